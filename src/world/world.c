/* Making a world, and its settings. */
#include "world/world.h"

#include "simd/dispatch.h"

/* A busy chunk takes about half a microsecond, and handing work to a spinning thread about as long in each
 * of six phases. */
enum { CHUNKS_PER_THREAD = 24 };

enum { MAX_GRAVITY = 256 };

scree_world_def scree_world_def_default(void) {
    return (scree_world_def){
        .width_cells = 1024, .height_cells = 1024, .gravity = 64, .levelling = true, .momentum = true};
}

static scree_status validate(const scree_world_def *def, scree_error *error) {
    REQUIRE_NO_RESERVED(error, def);
    if (!def->unbounded && (def->width_cells < 1 || def->height_cells < 1))
        return FAIL_AT(error, SCREE_BAD_ARGUMENT, def->width_cells < 1 ? "width_cells" : "height_cells",
                       "a world is at least 1x1, not %dx%d", def->width_cells, def->height_cells);
    if (!def->unbounded && max_i32(def->width_cells, def->height_cells) > SCREE_COORDINATE_LIMIT)
        return FAIL(error, SCREE_TOO_LARGE, "a world's side is at most %d cells", SCREE_COORDINATE_LIMIT);
    REQUIRE(error, def->gravity >= 1 && def->gravity <= MAX_GRAVITY, "gravity", "is 1 to %d, not %u",
            MAX_GRAVITY, def->gravity);
    REQUIRE(error, def->data_bits <= MAX_LAYER_BITS, "data_bits", "is 0 to %d, not %u", MAX_LAYER_BITS,
            def->data_bits);
    TRY(collapse_check(def->collapse, def->island_side_cells, error));
    TRY(executor_check(def->executor, error));
    REQUIRE_ALLOCATOR(error, def->allocator);
    return SCREE_OK;
}

scree_status scree_world_create(const scree_world_def *def, scree_world **world, scree_error *error) {
    REQUIRE_GIVEN(error, def);
    REQUIRE_GIVEN(error, world);
    scree_world_def settings = *def;
    scree_materials *materials;
    TRY(validate(def, error));
    TRY(scree_simd_resolve(&settings.simd, error));
    TRY(scree_materials_copy(def->materials, def->allocator, &materials, error));

    heap memory = {.allocator = def->allocator};
    scree_world *made = scree_heap_take_zeroed(&memory, sizeof *made);
    if (!made) {
        scree_materials_destroy(materials);
        return out_of_memory(error);
    }
    made->memory = memory;
    made->executor = def->executor;
    made->chunks_per_thread = CHUNKS_PER_THREAD;
    made->edits.cells = made->currents.cells = &made->sim.cells;
    scree_simulation_init(&made->sim, &made->memory, &settings, materials);
    scree_leveller_init(&made->level, &made->sim.cells, settings.simd);
    *world = made;
    return SCREE_OK;
}

void scree_world_destroy(scree_world *world) {
    if (!world || world->sim.stepping) return;
    byte_array *owned[] = {&world->log.events.bytes,    &world->changes.order.bytes,
                           &world->changes.rects.bytes, &world->task_scratch.bytes,
                           &world->profile.loops.bytes, &world->profile.tasks.bytes,
                           &world->layers.jobs.bytes};
    for (size_t i = 0; i < COUNT_OF(owned); i++) scree_array_free(&world->memory, owned[i]);
    editor_free(&world->edits);
    scree_light_free(&world->light, &world->memory);
    scree_atlas_free(&world->outlines, &world->memory);
    scree_leveller_free(&world->level);
    scree_currents_free(&world->currents);
    scree_simulation_free(&world->sim);
    scree_heap_give(&world->memory, world, sizeof *world);
}

scree_world_def scree_world_describe(const scree_world *world) {
    if (world_check(world) != SCREE_OK) return (scree_world_def){0};
    const grid *cells = &world->sim.cells;
    const bool bounded = grid_is_bounded(cells);
    return (scree_world_def){bounded ? cells->bounds.x1 : 0,
                             bounded ? cells->bounds.y1 : 0,
                             !bounded,
                             cells->seed,
                             cells->gravity,
                             cells->levelling,
                             cells->materials,
                             world->executor,
                             cells->simd,
                             world->memory.allocator,
                             cells->collapse,
                             cells->island_side,
                             cells->layers.bits[LAYER_DATA],
                             .momentum = cells->momentum};
}

scree_status scree_world_set_executor(scree_world *world, scree_executor executor) {
    TRY(world_check(world));
    TRY(executor_check(executor, NULL));
    world->executor = executor;
    return SCREE_OK;
}

scree_status scree_world_set_collapse(scree_world *world, scree_collapse collapse,
                                      int32_t island_side_cells) {
    TRY(world_check(world));
    TRY(collapse_check(collapse, island_side_cells, NULL));
    if (world->sim.cells.collapse && !collapse) scree_forget_cuts(&world->sim.cells);
    grid_set_collapse(&world->sim.cells, collapse, island_side_cells);
    return SCREE_OK;
}

scree_status scree_world_set_active_areas(scree_world *world, const scree_rect *areas, uint32_t area_count) {
    TRY(world_check(world));
    return scree_simulation_set_areas(&world->sim, areas, area_count);
}

scree_rule_def scree_rule_def_default(void) {
    return (scree_rule_def){.wake_cells = 1};
}

scree_status scree_world_add_rule(scree_world *world, const scree_rule_def *def) {
    TRY(world_check(world));
    return scree_simulation_add_rule(&world->sim, def);
}

scree_status scree_world_remove_rule(scree_world *world, scree_rule_fn *run, const void *context) {
    TRY(world_check(world));
    return scree_simulation_remove_rule(&world->sim, run, context);
}

scree_rect scree_world_bounds(const scree_world *world) {
    return box_to_rect(world ? world->sim.cells.bounds : NO_BOX);
}

uint64_t scree_world_seed(const scree_world *world) {
    return world ? world->sim.cells.seed : 0;
}

const scree_materials *scree_world_materials(const scree_world *world) {
    return world ? world->sim.materials : NULL;
}

scree_material scree_world_material(const scree_world *world, const char *name) {
    return scree_materials_find(scree_world_materials(world), name);
}

uint64_t scree_world_hash(scree_world *world) {
    return world_check(world) == SCREE_OK ? scree_simulation_hash(&world->sim) : 0;
}

scree_stats scree_world_stats(const scree_world *world) {
    if (world_check(world) != SCREE_OK) return (scree_stats){0};
    const bool pending = world->sim.cells.first_woken ||
                         (world->sim.particles.held_count && world->sim.particles.room_may_have_changed);
    scree_stats stats = {.steps = world->sim.cells.step,
                         .awake_chunks =
                             world->sim.roster.awake_count ? world->sim.roster.awake_count : pending,
                         .flying_particles = world->sim.particles.count - world->sim.particles.held_count,
                         .held_particles = world->sim.particles.held_count,
                         .bodies = world->sim.bodies.body_count,
                         .stored_chunks = world->sim.cells.stored_count,
                         .memory_bytes = world->memory.bytes_held + world->sim.materials->memory.bytes_held,
                         .simd = world->sim.cells.simd};
    memcpy(stats.phase_ns, world->phase_ns, sizeof world->phase_ns);
    return stats;
}
