/* A world as a stream of bytes. */
#include "base/error.h"
#include "render/draw.h"
#include "state/format.h"

typedef struct exporting {
    const grid *cells;
    scree_sink sink;
    uint64_t record_count;
    bool failed;
} exporting;

static void put(exporting *job, const void *bytes, size_t count) {
    job->failed = job->failed || (count && !job->sink.write(job->sink.context, bytes, count));
}

static bool is_worth_saving(chunk *tested) {
    return tested->cells || chunk_history(tested)->cut_whole || tested->material != SCREE_AIR ||
           !box_is_empty(tested->dirty);
}

static void count_chunk(void *count, chunk *counted) {
    *(uint64_t *)count += is_worth_saving(counted);
}

/* Eight planes as a byte for each cell. A negative one is all zeroes. */
static void put_layer(exporting *job, const chunk *saved, const int planes[8]) {
    static const uint64_t empty[CHUNK];
    const uint64_t *from[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++)
        from[i] = i < 8 && planes[i] >= 0 ? saved->cells->plane[planes[i]] : empty;
    tile values;
    KERNEL_FOR(job->cells->simd, scree_transpose)(from, values.words, 0, CHUNK);
    uint8_t bytes[CHUNK][CHUNK];
    for (int y = 0; y < CHUNK; y++)
        for (int x = 0; x < CHUNK; x++) bytes[y][x] = (uint8_t)tile_row(&values, y)[x * TILE_STEP];
    put(job, bytes, sizeof bytes);
}

static void put_cells(exporting *job, const chunk *saved) {
    enum { M = PLANE_MATERIAL, S = PLANE_SHADE };
    put_layer(job, saved, (const int[]){M, M + 1, M + 2, M + 3, M + 4, M + 5, M + 6, M + 7});
    put_layer(job, saved, (const int[]){M + 8, M + 9, M + 10, M + 11, PLANE_BODY, PLANE_CUT, -1, -1});
    put_layer(job, saved, (const int[]){S, S + 1, S + 2, PLANE_BURNING, 0, 1, 2, 3});
}

static void put_chunk(void *context, chunk *saved) {
    exporting *job = context;
    if (job->failed || !is_worth_saving(saved)) return;
    const small_box dirty = box_shrink(box_intersect(saved->dirty, WHOLE_CHUNK));
    const saved_chunk record = {guard_of(job->record_count++),
                                saved->x,
                                saved->y,
                                {dirty.x0, dirty.y0, dirty.x1, dirty.y1},
                                saved->fill_step,
                                saved->cells ? SCREE_AIR : saved->material,
                                (saved->cells ? SAVED_HAS_CELLS : 0u) |
                                    (chunk_history(saved)->cut_whole ? SAVED_CUT_WHOLE : 0u)};
    put(job, &record, sizeof record);
    if (saved->cells) put_cells(job, saved);
}

static void put_particles(exporting *job, const particle_system *particles) {
    for (uint32_t first = 0; first < particles->count; first += PARTICLES_PER_GUARD) {
        const uint64_t guard = guard_of(job->record_count++);
        const uint32_t count = min_u32(particles->count - first, PARTICLES_PER_GUARD);
        put(job, &guard, sizeof guard);
        for (uint32_t i = 0; i < count; i++) {
            const particle *each = particle_at(particles, first + i);
            const saved_particle record = {each->x,          each->y,          each->velocity_x,
                                           each->velocity_y, each->material,   each->state,
                                           each->fraction_x, each->fraction_y, each->look};
            put(job, &record, sizeof record);
        }
    }
}

static void put_slot(exporting *job, const body_slot *saved) {
    rigid *body = saved->body;
    const uint32_t flags = body ? SAVED_BODY | (body->in_sync ? SAVED_IN_SYNC : 0u) |
                                      (body->torn ? SAVED_TORN : 0u) | (body->reshaped ? SAVED_RESHAPED : 0u)
                                : 0;
    put(job, &(saved_slot){saved->generation, flags}, sizeof(saved_slot));
    if (!body) return;
    const saved_body record = {
        body->user_data,
        {body->at.x, body->at.y, body->at.angle},
        {body->next.x, body->next.y, body->next.angle},
        {body->speed.x, body->speed.y, body->speed.angle},
        {body->placed.x, body->placed.y, body->placed.angle},
        body->grain_bits,
        {body->extent.x0, body->extent.y0, body->extent.x1, body->extent.y1},
        {body->around.x0, body->around.y0, body->around.x1, body->around.y1},
        {body->frame.x0, body->frame.x1, body->frame.first_band, body->frame.end_band}};
    put(job, &record, sizeof record);
    for (uint32_t first = 0, count = (uint32_t)box_area(body->extent); first < count;
         first += SPRITE_CELLS_PER_GUARD) {
        put(job, &(uint64_t){guard_of(job->record_count++)}, sizeof(uint64_t));
        put(job, rigid_values(body) + first,
            min_u32(count - first, SPRITE_CELLS_PER_GUARD) * sizeof(uint16_t));
    }
    put(job, rigid_covered(body), frame_words(body->frame) * sizeof(uint64_t));
    put(job, rigid_shown(body), frame_words(body->frame) * sizeof(uint64_t));
}

static saved_world describe(const scree_world *world) {
    const grid *cells = &world->cells;
    const bool unbounded = !grid_is_bounded(cells);
    saved_world header = {SCREE_SAVE_VERSION,
                          (unbounded ? SAVED_UNBOUNDED : 0u) | (world->levelling ? SAVED_LEVELLING : 0u) |
                              (cells->usage.heat ? SAVED_HEAT : 0u) |
                              (world->particles.room_may_have_changed ? SAVED_ROOM_CHANGED : 0u),
                          unbounded ? 0 : cells->bounds.x1,
                          unbounded ? 0 : cells->bounds.y1,
                          cells->seed,
                          cells->step,
                          0,
                          world->gravity,
                          world->materials->count,
                          cells->active.count,
                          world->particles.count};
    scree_directory_visit(&cells->pages, grid_chunks(cells), count_chunk, &header.chunk_count);
    return header;
}

scree_status scree_world_export(const scree_world *world, scree_sink sink, scree_error *error) {
    scree_status status = sink.write ? world_check(world) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return fail_plainly(error, status);
    const grid *cells = &world->cells;
    exporting job = {.cells = cells, .sink = sink};
    const saved_world header = describe(world);
    put(&job, &header, sizeof header);
    put(&job, &(saved_rigidity){cells->collapse, cells->island_side, world->bodies.slot_count},
        sizeof(saved_rigidity));
    for (const box *area = cells->active.chunks; area < cells->active.chunks + cells->active.count; area++)
        put(&job,
            &(scree_rect){area->x0 * CHUNK, area->y0 * CHUNK, (area->x1 - area->x0) * CHUNK,
                          (area->y1 - area->y0) * CHUNK},
            sizeof(scree_rect));
    uint8_t in_play[SCREE_MAX_MATERIALS];
    for (uint32_t material = 0; material < header.material_count; material++)
        in_play[material] = bitset_has(cells->usage.present, material);
    put(&job, in_play, header.material_count);
    scree_directory_visit(&cells->pages, grid_chunks(cells), put_chunk, &job);
    put_particles(&job, &world->particles);
    for (uint32_t i = 0; i < world->bodies.slot_count; i++) put_slot(&job, store_slot(&world->bodies, i));
    return job.failed ? FAIL(error, SCREE_SYSTEM_ERROR, "a write failed") : SCREE_OK;
}
