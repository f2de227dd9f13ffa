/* Saves of versions 1 and 2, which have no sections, and a byte for each cell where version 3 has planes. */
#include "simd/transpose.h"
#include "state/import.h"

typedef struct old_header {
    uint32_t flags;
    int32_t width, height;
    uint32_t seed[2], step[2], chunk_count[2];
    uint32_t gravity, material_count, area_count, particle_count;
    /* From version 2 on. */
    uint32_t collapse;
    int32_t island_side;
    uint32_t slot_count;
} old_header;

static uint64_t join_halves(const uint32_t halves[2]) {
    return (uint64_t)halves[1] << 32 | halves[0];
}

void scree_import_old_header(importing *job) {
    old_header old = {0};
    job->bytes_left = UINT64_MAX;
    take(job, &old, job->version == 1 ? offsetof(old_header, collapse) : sizeof old);
    require(job, old.particle_count <= SCREE_MAX_PARTICLES && old.slot_count <= SCREE_MAX_BODIES,
            "it is past a limit");
    job->world = (saved_world){old.flags,
                               old.gravity,
                               old.width,
                               old.height,
                               join_halves(old.seed),
                               join_halves(old.step),
                               old.material_count,
                               old.collapse,
                               old.island_side,
                               0};
    job->chunk_count = join_halves(old.chunk_count);
    job->area_count = old.area_count;
    job->particle_count = old.particle_count;
    job->slot_count = old.slot_count;
}

static void take_bytes_as_planes(importing *job, chunk *target) {
    enum { M = PLANE_MATERIAL, S = PLANE_SHADE, V = PLANE_SPEED, NONE = -1 };
    static const int planes[3][8] = {{M, M + 1, M + 2, M + 3, M + 4, M + 5, M + 6, M + 7},
                                     {M + 8, M + 9, M + 10, M + 11, PLANE_BODY, PLANE_CUT, NONE, NONE},
                                     {S, S + 1, S + 2, PLANE_BURNING, V, V + 1, V + 2, V + 3}};
    uint8_t bytes[CHUNK][CHUNK];
    tile sliced;
    for (int part = 0; part < 3 && take(job, bytes, sizeof bytes); part++) {
        for (int y = 0; y < CHUNK; y++)
            for (int x = 0; x < CHUNK; x++) tile_row(&sliced, y)[x * TILE_STEP] = bytes[y][x];
        tile_to_planes(job->sim->cells.simd, &sliced, 0, CHUNK);
        for (int bit = 0; bit < 8 && planes[part][bit] != NONE; bit++)
            memcpy(target->cells->plane[planes[part][bit]], sliced.words[bit], sizeof(plane_words));
    }
}

void scree_import_old_content(importing *job) {
    scree_import_areas(job, job->area_count);
    scree_import_in_play(job);
    for (uint64_t i = 0; i < job->chunk_count && take_guard(job); i++)
        scree_import_chunk(job, take_bytes_as_planes);
    for (uint32_t first = 0; first < job->particle_count && take_guard(job); first += PARTICLES_PER_GUARD)
        scree_import_particles(job, min_u32(job->particle_count - first, PARTICLES_PER_GUARD));
    for (uint32_t i = 0; i < job->slot_count && job->status == SCREE_OK; i++) scree_import_slot(job);
}
