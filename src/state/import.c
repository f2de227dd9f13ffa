/* A world from a stream of bytes. */
#include "state/import.h"

#include "grid/wake.h"
#include "simd/transpose.h"
#include "world/creation.h"

/* The planes that come before a cell's value, and then the solid, body and cut ones. */
enum { MOTION_BITS = PLANE_SHADE, SOLID_BIT = 1 << MOTION_BITS };

/* A cell gets only what its material can have of speed, shade and fire. */
static void take_cells(importing *job, chunk *target) {
    grid *cells = &job->world->cells;

    if (!take(job, &job->record, sizeof job->record)) return;
    const box inside = box_within_chunk(cells->bounds, target->x, target->y);
    cell_bits any = 0;
    for (int y = 0; y < CHUNK; y++) {
        uint16_t *value = tile_row(&job->values, y), *motion = tile_row(&job->motions, y);
        for (int x = 0; x < CHUNK; x++) {
            const uint32_t material = job->record.material_low[y][x] |
                                      (job->record.material_high[y][x] & ((1u << HIGH_MATERIAL_BITS) - 1))
                                          << 8,
                           marks = (job->record.material_high[y][x] >> HIGH_MATERIAL_BITS & 3u) << PLANE_BODY,
                           state = job->record.state[y][x];
            if (!job->forms[material].admitted && !admit(job, material)) return;
            const cell_bits plain = job->forms[material].plain, freedom = job->forms[material].freedom;
            /* Only a solid can be a body's, or else a guard. */
            const cell_bits firm = plain | (marks >> 1 & (cell_bits)!material << PLANE_SOLID);
            const cell_bits cell =
                box_contains(inside, x, y)
                    ? firm | (marks & (firm << 1 | plane_bit(PLANE_CUT))) |
                          (freedom & (state % LOOKS << PLANE_SHADE | min_u32(state / LOOKS, TOP_SPEED)))
                    : plane_bit(PLANE_SOLID);
            value[x * TILE_STEP] = (uint16_t)value_of(cell);
            motion[x * TILE_STEP] = (uint16_t)(cell % SOLID_BIT | cell >> PLANE_SOLID << MOTION_BITS);
            any |= cell;
        }
    }
    admit_fire(job, any & plane_bit(PLANE_BURNING));
    cell_planes *planes = scree_grid_make_writable(cells, target);
    if (!succeeds(job, planes ? SCREE_OK : SCREE_OUT_OF_MEMORY)) return;
    const uint64_t *value_rows[TILE_PLANES], *motion_rows[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++) {
        value_rows[i] = job->values.words[i];
        motion_rows[i] = job->motions.words[i];
    }
    KERNEL_FOR(cells->simd, scree_transpose)(value_rows, planes->plane + PLANE_SHADE, 0, CHUNK);
    KERNEL_FOR(cells->simd, scree_transpose)(motion_rows, job->motions.words, 0, CHUNK);
    memcpy(planes->plane, job->motions.words, MOTION_BITS * sizeof *job->motions.words);
    memcpy(planes->plane + PLANE_SOLID, job->motions.words + MOTION_BITS,
           (PLANE_BUSY - PLANE_SOLID) * sizeof *job->motions.words);
    cells->marked |= any >> PLANE_BODY;
}

static void take_chunk(importing *job) {
    grid *cells = &job->world->cells;
    saved_chunk record;
    if (!take(job, &record, sizeof record) || !check_guard(job, record.guard) ||
        !admit(job, record.material) ||
        !require(job, box_contains(grid_chunks(cells), record.x, record.y), "a chunk is outside the world") ||
        !succeeds(job, scree_grid_reserve_pages(cells, chunk_box(record.x, record.y))))
        return;
    chunk *target = scree_directory_find(&cells->pages, record.x, record.y);
    scree_grid_reset(cells, target, (scree_material)record.material, record.fill_step);
    if (record.flags & SAVED_HAS_CELLS) take_cells(job, target);
    chunk_history(target)->cut_whole = record.flags & SAVED_CUT_WHOLE;
    scree_grid_adopt(cells, target,
                     box_intersect((box){record.dirty[0], record.dirty[1], record.dirty[2], record.dirty[3]},
                                   WHOLE_CHUNK));
}

static void take_particles(importing *job, uint32_t count) {
    scree_world *world = job->world;
    saved_particle records[PARTICLES_PER_GUARD] = {{0}};
    uint64_t guard = 0;
    if (!take(job, &guard, sizeof guard) || !check_guard(job, guard) ||
        !take(job, records, count * sizeof *records) || !succeeds(job, scree_particles_reserve(world, count)))
        return;
    for (const saved_particle *each = records; each < records + count; each++) {
        if (!admit(job, each->material) ||
            !require(job, box_contains(world->cells.bounds, each->x, each->y) && each->state <= HELD,
                     "a particle makes no sense"))
            return;
        admit_fire(job, each->look & SHADE_COUNT);
        keep_particle(&world->particles, world->materials,
                      (particle){each->x, each->y, limit_speed(each->velocity_x),
                                 limit_speed(each->velocity_y), each->material, each->fraction_x,
                                 each->fraction_y, (uint8_t)each->look, (uint8_t)each->state});
    }
}

static void take_content(importing *job, const saved_world *header) {
    scree_world *world = job->world;
    scree_rect areas[SCREE_MAX_ACTIVE_AREAS];
    uint8_t in_play[SCREE_MAX_MATERIALS];
    saved_rigidity rigidity = {0};
    if (!take(job, &rigidity, header->version >= 2 ? sizeof rigidity : 0) ||
        !require(job,
                 rigidity.slot_count <= SCREE_MAX_BODIES &&
                     scree_world_set_collapse(world, (scree_collapse)rigidity.collapse,
                                              rigidity.island_side) == SCREE_OK,
                 "it is past a limit") ||
        !take(job, areas, header->area_count * sizeof *areas) ||
        !take(job, in_play, header->material_count) ||
        !require(job, scree_world_set_active_areas(world, areas, header->area_count) == SCREE_OK,
                 "an active area makes no sense"))
        return;
    for (uint32_t material = 0; material < header->material_count; material++)
        if (in_play[material]) admit(job, material);
    admit_fire(job, header->flags & SAVED_HEAT);
    world->cells.step = header->step;
    world->particles.room_may_have_changed = header->flags & SAVED_ROOM_CHANGED;
    world->particles.moved = true;
    for (uint64_t i = 0; i < header->chunk_count && job->status == SCREE_OK; i++) take_chunk(job);
    for (uint32_t first = 0; first < header->particle_count && job->status == SCREE_OK;
         first += PARTICLES_PER_GUARD)
        take_particles(job, min_u32(header->particle_count - first, PARTICLES_PER_GUARD));
    for (uint32_t i = 0; i < rigidity.slot_count && job->status == SCREE_OK; i++) scree_import_slot(job);
}

static bool create_world(importing *job, const saved_world *header, const scree_load_def *def) {
    const bool unbounded = header->flags & SAVED_UNBOUNDED;
    if (!require(job,
                 header->version >= 1 && header->version <= SCREE_SAVE_VERSION &&
                     header->flags <= SAVED_FLAGS,
                 "its version is unknown") ||
        !require(job,
                 header->area_count <= SCREE_MAX_ACTIVE_AREAS &&
                     header->particle_count <= SCREE_MAX_PARTICLES,
                 "it is past a limit"))
        return false;
    const scree_world_def settings = {header->width,   header->height,
                                      unbounded,       header->seed,
                                      header->gravity, .levelling = header->flags & SAVED_LEVELLING};
    job->status = create_for_loading(settings, def, &job->world, job->error);
    if (job->status == SCREE_OK && header->material_count != job->world->materials->count)
        job->status = FAIL(job->error, SCREE_BAD_DATA, "the world had %u materials, but the set has %u",
                           header->material_count, job->world->materials->count);
    return job->status == SCREE_OK;
}

scree_status scree_world_import(scree_source source, const scree_load_def *def, scree_world **world,
                                scree_error *error) {
    if (!source.read || !world) return fail_plainly(error, SCREE_BAD_ARGUMENT);
    if (def && !RESERVED_IS_ZERO(def)) return fail_reserved(error);
    heap memory = {.allocator = def ? def->allocator : (scree_allocator){0}};
    if (!allocator_is_valid(memory.allocator)) return fail_plainly(error, SCREE_BAD_ARGUMENT);
    importing *job = scree_heap_take_zeroed(&memory, sizeof *job);
    if (!job) return fail_plainly(error, SCREE_OUT_OF_MEMORY);
    job->source = source;
    job->error = error;
    saved_world header;
    if (take(job, &header, sizeof header) && create_world(job, &header, def ? def : &(scree_load_def){0}))
        take_content(job, &header);
    const scree_status status = job->status;
    if (status == SCREE_OK)
        *world = job->world;
    else
        scree_world_destroy(job->world);
    scree_heap_give(&memory, job, sizeof *job);
    return status;
}
