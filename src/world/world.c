/* Making a world, and its settings. */
#include "world/world.h"

#include "base/error.h"
#include "grid/hash.h"
#include "grid/wake.h"
#include "simd/dispatch.h"
#include "threads/parallel.h"
#include "world/creation.h"

/* A busy chunk takes about half a microsecond, and handing work to a spinning thread about as long in each
 * of six phases. A chunk under a custom rule takes tens of microseconds. */
enum { CHUNKS_PER_THREAD = 24, RULE_CHUNKS_PER_THREAD = 2 };

enum { MAX_GRAVITY = 256 };

scree_world_def scree_world_def_default(void) {
    return (scree_world_def){.width_cells = 1024, .height_cells = 1024, .gravity = 64, .levelling = true};
}

static scree_status validate(const scree_world_def *def, scree_error *error) {
    if (!RESERVED_IS_ZERO(def)) return fail_reserved(error);
    if (!def->unbounded && (def->width_cells < 1 || def->height_cells < 1))
        return FAIL(error, SCREE_BAD_ARGUMENT, "a world is at least 1x1, not %dx%d", def->width_cells,
                    def->height_cells);
    if (!def->unbounded && max_i32(def->width_cells, def->height_cells) > SCREE_COORDINATE_LIMIT)
        return FAIL(error, SCREE_TOO_LARGE, "a world's side is at most %d cells", SCREE_COORDINATE_LIMIT);
    if (def->gravity < 1 || def->gravity > MAX_GRAVITY)
        return FAIL(error, SCREE_BAD_ARGUMENT, "gravity is 1 to %d, not %u", MAX_GRAVITY, def->gravity);
    if (!collapse_is_valid(def->collapse, def->island_side_cells))
        return FAIL(error, SCREE_BAD_ARGUMENT,
                    "the kind of collapse is unknown, or an island's side is not 0 to %d",
                    SCREE_MAX_ISLAND_SIDE);
    if (!executor_is_valid(def->executor))
        return FAIL(error, SCREE_BAD_ARGUMENT, "an executor needs both functions and at most %d threads",
                    SCREE_MAX_THREADS);
    if (!allocator_is_valid(def->allocator))
        return FAIL(error, SCREE_BAD_ARGUMENT, "an allocator needs both functions");
    return SCREE_OK;
}

scree_status scree_world_create(const scree_world_def *def, scree_world **created, scree_error *error) {
    if (!def || !created) return fail_plainly(error, SCREE_BAD_ARGUMENT);
    scree_simd simd = def->simd;
    scree_materials *materials;
    scree_status status = validate(def, error);
    if (status == SCREE_OK) status = scree_simd_resolve(&simd, error);
    if (status == SCREE_OK) status = copy_materials(def->materials, def->allocator, &materials, error);
    if (status != SCREE_OK) return status;

    heap memory = {.allocator = def->allocator};
    scree_world *world = scree_heap_take_zeroed(&memory, sizeof *world);
    if (!world) {
        scree_materials_destroy(materials);
        return fail_plainly(error, SCREE_OUT_OF_MEMORY);
    }
    world->memory = memory;
    world->materials = materials;
    world->executor = def->executor;

    world->gravity = def->gravity;
    world->levelling = def->levelling;
    world->chunks_per_thread = CHUNKS_PER_THREAD;
    box bounds = def->unbounded ? box_grow(NO_BOX, SCREE_COORDINATE_LIMIT)
                                : (box){0, 0, def->width_cells, def->height_cells};
    scree_grid_init(&world->cells, &world->memory, materials, bounds, def->seed);
    world->cells.simd = simd;
    grid_set_collapse(&world->cells, def->collapse, def->island_side_cells);
    scree_roster_init(&world->roster, &world->cells);
    scree_leveller_init(&world->level, &world->cells, simd);
    if (!def->unbounded) world->cells.active = (active_areas){{grid_chunks(&world->cells)}, 1};
    *created = world;
    return SCREE_OK;
}

void scree_world_destroy(scree_world *world) {
    if (world_check(world) != SCREE_OK) return;
    array *owned[] = {&world->particles.particles, &world->particles.shown, &world->log.events,
                      &world->scratch[0],          &world->scratch[1],      &world->changes,
                      &world->task_scratch,        &world->write_tables,    &world->profile.loops,
                      &world->profile.tasks};
    for (size_t i = 0; i < COUNT_OF(owned); i++) scree_array_free(&world->memory, owned[i]);
    scree_world_free_snapshots(world);
    scree_store_free(&world->bodies, &world->memory);
    scree_atlas_free(&world->outlines, &world->memory);
    scree_leveller_free(&world->level);
    scree_roster_free(&world->roster);
    scree_grid_free(&world->cells);
    scree_materials_destroy(world->materials);
    scree_heap_give(&world->memory, world, sizeof *world);
}

scree_status scree_world_set_executor(scree_world *world, scree_executor executor) {
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    if (!executor_is_valid(executor)) return SCREE_BAD_ARGUMENT;
    world->executor = executor;
    return SCREE_OK;
}

scree_status scree_world_set_active_areas(scree_world *world, const scree_rect *areas, uint32_t area_count) {
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    if (area_count > SCREE_MAX_ACTIVE_AREAS) return SCREE_TOO_LARGE;
    active_areas wanted = {.count = area_count};
    for (uint32_t i = 0; i < area_count; i++) {
        if (!areas || !rect_is_valid(areas[i])) return SCREE_BAD_ARGUMENT;
        wanted.chunks[i] = box_in_tiles(box_clip_rect(world->cells.bounds, areas[i]), CHUNK_SHIFT);
        if (!scree_grid_has_pages(&world->cells, wanted.chunks[i])) return SCREE_OUT_OF_REACH;
    }
    world->roster.areas_changed |= scree_grid_activate(&world->cells, &wanted);
    return SCREE_OK;
}

scree_rule_def scree_rule_def_default(void) {
    return (scree_rule_def){.wake_cells = 1};
}

static bool rule_is_valid(const scree_world *world, const scree_rule_def *def) {
    if (!def || !RESERVED_IS_ZERO(def) || !def->run || def->wake_cells < 1 ||
        def->wake_cells > SCREE_MAX_REACH)
        return false;
    for (uint32_t i = 0; i < def->subject_count; i++)
        if (!def->subjects || def->subjects[i] >= world->materials->count) return false;
    return true;
}

scree_status scree_world_add_rule(scree_world *world, const scree_rule_def *def) {
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    if (!rule_is_valid(world, def)) return SCREE_BAD_ARGUMENT;
    if (world->custom.count == SCREE_MAX_RULES) return SCREE_TOO_LARGE;
    world->custom.rules[world->custom.count].run = def->run;
    world->custom.rules[world->custom.count++].context = def->context;
    world->chunks_per_thread = min_u32(world->chunks_per_thread, RULE_CHUNKS_PER_THREAD);

    grid *cells = &world->cells;
    cells->usage.rule_reach = max_i32(cells->usage.rule_reach, (int32_t)def->wake_cells);
    for (uint32_t i = 0; i < def->subject_count; i++) bitset_add(cells->subjects, def->subjects[i]);
    world->custom.act_on_all |= !def->subjects;
    world_admit_for_rules(world);
    scree_grid_wake(cells, cells->bounds);
    return SCREE_OK;
}

scree_rect scree_world_bounds(const scree_world *world) {
    return box_to_rect(world ? world->cells.bounds : NO_BOX);
}

uint64_t scree_world_seed(const scree_world *world) {
    return world ? world->cells.seed : 0;
}

const scree_materials *scree_world_materials(const scree_world *world) {
    return world ? world->materials : NULL;
}

scree_material scree_world_material(const scree_world *world, const char *name) {
    return scree_materials_find(scree_world_materials(world), name);
}

uint64_t scree_world_hash(scree_world *world) {
    if (world_check(world) != SCREE_OK) return 0;
    uint64_t hash = scree_grid_hash(&world->cells) + scree_store_hash(&world->bodies);
    for (uint32_t i = 0; i < world->particles.count; i++) {
        const particle *each = particle_at(&world->particles, i);
        const uint64_t motion = (uint64_t)(uint16_t)each->velocity_x << 48 |
                                (uint64_t)(uint16_t)each->velocity_y << 32 |
                                (uint64_t)each->fraction_x << 24 | (uint64_t)each->fraction_y << 16 |
                                (uint64_t)(each->material * LOOKS + each->look);
        hash += hash_at(mix64(motion) + each->state, each->x, each->y);
    }
    return hash;
}

scree_stats scree_world_stats(const scree_world *world) {
    if (world_check(world) != SCREE_OK) return (scree_stats){0};
    const bool pending =
        world->cells.first_woken || (world->particles.held_count && world->particles.room_may_have_changed);
    scree_stats stats = {.steps = world->cells.step,
                         .awake_chunks = world->roster.awake_count ? world->roster.awake_count : pending,
                         .flying_particles = world->particles.count - world->particles.held_count,
                         .held_particles = world->particles.held_count,
                         .bodies = world->bodies.body_count,
                         .stored_chunks = world->cells.stored_count,
                         .memory_bytes = world->memory.bytes_held + world->materials->memory.bytes_held,
                         .simd = world->cells.simd};
    memcpy(stats.phase_ns, world->phase_ns, sizeof stats.phase_ns);
    return stats;
}
