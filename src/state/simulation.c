#include "state/simulation.h"

#include "grid/hash.h"
#include "grid/wake.h"

void scree_simulation_init(simulation *sim, heap *memory, const scree_world_def *def,
                           scree_materials *materials) {
    grid *cells = &sim->cells;
    const box bounds = def->unbounded ? box_grow(NO_BOX, SCREE_COORDINATE_LIMIT)
                                      : (box){0, 0, def->width_cells, def->height_cells};
    scree_grid_init(cells, memory, materials, bounds, def->seed);
    cells->simd = def->simd;
    cells->gravity = def->gravity;
    cells->levelling = def->levelling;
    cells->momentum = def->momentum;
    grid_set_collapse(cells, def->collapse, def->island_side_cells);
    if (!def->unbounded) cells->active = (active_areas){{grid_chunks(cells)}, 1};
    for (layer each = 0; each < LAYER_COUNT; each++)
        scree_layers_enable(&cells->layers, each,
                            each == LAYER_DATA ? def->data_bits : facts_of_layer((int)each).bits);
    scree_wind_refresh(cells);
    scree_roster_init(&sim->roster, cells);
    sim->materials = materials;
    sim->particles.cells = sim->bodies.cells = cells;
    sim->bodies.particles = &sim->particles;
}

void scree_simulation_free(simulation *sim) {
    scree_simulation_free_snapshots(sim);
    scree_store_free(&sim->bodies);
    scree_particles_free(&sim->particles);
    scree_roster_free(&sim->roster);
    scree_grid_free(&sim->cells);
    scree_materials_destroy(sim->materials);
}

scree_status scree_simulation_set_areas(simulation *sim, const scree_rect *areas, uint32_t area_count) {
    if (area_count > SCREE_MAX_ACTIVE_AREAS)
        return TOO_LARGE(NULL, "area_count", "is at most %d, not %u", SCREE_MAX_ACTIVE_AREAS, area_count);
    active_areas wanted = {.count = area_count};
    for (uint32_t i = 0; i < area_count; i++) {
        REQUIRE_GIVEN(NULL, areas);
        REQUIRE_RECT(NULL, areas[i]);
        wanted.chunks[i] = box_in_tiles(box_clip_rect(sim->cells.bounds, areas[i]), CHUNK_SHIFT);
        if (!scree_grid_has_pages(&sim->cells, wanted.chunks[i]))
            return FAIL_AT(NULL, SCREE_OUT_OF_REACH, "areas",
                           "area %u covers a page that is not in the world", i);
    }
    sim->roster.areas_changed |= scree_grid_activate(&sim->cells, &wanted);
    return SCREE_OK;
}

scree_status scree_simulation_add_rule(simulation *sim, const scree_rule_def *def) {
    TRY(scree_custom_rules_add(&sim->custom, &sim->cells, def));
    sim->roster.has_custom_rules = sim->cells.takes_turns = true;
    scree_grid_wake(&sim->cells, sim->cells.bounds);
    return SCREE_OK;
}

scree_status scree_simulation_remove_rule(simulation *sim, scree_rule_fn *run, const void *context) {
    TRY(scree_custom_rules_remove(&sim->custom, &sim->cells, run, context));
    sim->roster.has_custom_rules = sim->custom.count;
    return SCREE_OK;
}

uint64_t scree_simulation_hash(simulation *sim) {
    return scree_grid_hash(&sim->cells) + scree_store_hash(&sim->bodies) +
           scree_particles_hash(&sim->particles);
}
