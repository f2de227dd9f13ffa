/* A world as a stream of bytes. */
#include "base/error.h"
#include "game/render_kernel.h"
#include "game/state_format.h"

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

static void put_cells(exporting *job, const chunk *saved) {
    static const uint64_t empty[CHUNK];
    const uint64_t *speed_planes[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++)
        speed_planes[i] = i < SPEED_BITS ? saved->cells->plane[PLANE_SPEED + i] : empty;
    speed_planes[SPEED_BITS] = saved->cells->plane[PLANE_BODY];
    speed_planes[SPEED_BITS + 1] = saved->cells->plane[PLANE_CUT];
    tile values, speeds;
    KERNEL_FOR(job->cells->simd, scree_unpack)(job->cells, saved, WHOLE_CHUNK, false, &values);
    KERNEL_FOR(job->cells->simd, scree_transpose)(speed_planes, speeds.words, 0, CHUNK);
    saved_cells record;
    for (int y = 0; y < CHUNK; y++) {
        const uint16_t *value = tile_row(&values, y), *speed = tile_row(&speeds, y);
        for (int x = 0; x < CHUNK; x++) {
            record.material_low[y][x] = (uint8_t)(value[x * TILE_STEP] / LOOKS);
            record.material_high[y][x] = (uint8_t)(value[x * TILE_STEP] / LOOKS >> 8 |
                                                   speed[x * TILE_STEP] >> SPEED_BITS << HIGH_MATERIAL_BITS);
            record.state[y][x] = (uint8_t)(value[x * TILE_STEP] % LOOKS + speed[x * TILE_STEP] * LOOKS);
        }
    }
    put(job, &record, sizeof record);
}

static void put_chunk(void *context, chunk *saved) {
    exporting *job = context;
    if (job->failed || !is_worth_saving(saved)) return;
    const small_box dirty = box_shrink(box_intersect(saved->dirty, WHOLE_CHUNK));
    const saved_chunk record = {seal_of(job->record_count++),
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

static void put_particles(exporting *job, const flight *air) {
    for (uint32_t first = 0; first < air->count; first += PARTICLES_PER_SEAL) {
        const uint64_t seal = seal_of(job->record_count++);
        const uint32_t count = min_u32(air->count - first, PARTICLES_PER_SEAL);
        saved_particle records[PARTICLES_PER_SEAL];
        for (uint32_t i = 0; i < count; i++) {
            const particle *each = particle_at(air, first + i);
            records[i] = (saved_particle){each->x,          each->y,          each->velocity_x,
                                          each->velocity_y, each->material,   each->state,
                                          each->fraction_x, each->fraction_y, each->look};
        }
        put(job, &seal, sizeof seal);
        put(job, records, count * sizeof *records);
    }
}

static void put_berth(exporting *job, const berth *saved) {
    rigid *body = saved->body;
    const uint32_t flags = body ? SAVED_BODY | (body->laid ? SAVED_LAID : 0u) |
                                      (body->torn ? SAVED_TORN : 0u) | (body->reshaped ? SAVED_RESHAPED : 0u)
                                : 0;
    put(job, &(saved_berth){saved->generation, flags}, sizeof(saved_berth));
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
         first += SPRITE_CELLS_PER_SEAL) {
        put(job, &(uint64_t){seal_of(job->record_count++)}, sizeof(uint64_t));
        put(job, rigid_values(body) + first,
            min_u32(count - first, SPRITE_CELLS_PER_SEAL) * sizeof(uint16_t));
    }
    put(job, rigid_covered(body), frame_words(body->frame) * sizeof(uint64_t));
    put(job, rigid_shown(body), frame_words(body->frame) * sizeof(uint64_t));
}

static saved_world describe(const scree_world *world) {
    const grid *cells = &world->cells;
    const bool unbounded = !grid_is_bounded(cells);
    saved_world header = {SCREE_SAVE_VERSION,
                          (unbounded ? SAVED_UNBOUNDED : 0u) | (world->levelling ? SAVED_LEVELLING : 0u) |
                              (cells->demands.heat ? SAVED_HEAT : 0u) |
                              (world->air.room_may_have_changed ? SAVED_ROOM_CHANGED : 0u),
                          unbounded ? 0 : cells->bounds.x1,
                          unbounded ? 0 : cells->bounds.y1,
                          cells->seed,
                          cells->step,
                          0,
                          world->gravity,
                          world->materials->count,
                          cells->active.count,
                          world->air.count};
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
    put(&job, &(saved_rigidity){cells->collapse, cells->island_side, world->bodies.berth_count},
        sizeof(saved_rigidity));
    for (const box *area = cells->active.chunks; area < cells->active.chunks + cells->active.count; area++)
        put(&job,
            &(scree_rect){area->x0 * CHUNK, area->y0 * CHUNK, (area->x1 - area->x0) * CHUNK,
                          (area->y1 - area->y0) * CHUNK},
            sizeof(scree_rect));
    uint8_t in_play[SCREE_MAX_MATERIALS];
    for (uint32_t material = 0; material < header.material_count; material++)
        in_play[material] = bitset_has(cells->demands.present, material);
    put(&job, in_play, header.material_count);
    scree_directory_visit(&cells->pages, grid_chunks(cells), put_chunk, &job);
    put_particles(&job, &world->air);
    for (uint32_t i = 0; i < world->bodies.berth_count; i++) put_berth(&job, fleet_berth(&world->bodies, i));
    return job.failed ? FAIL(error, SCREE_SYSTEM_ERROR, "a write failed") : SCREE_OK;
}
