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
    scree_layers_enable(&cells->layers, LAYER_DATA, def->data_bits);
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

void scree_simulation_admit_for_rules(simulation *sim) {
    for (uint32_t material = 1; sim->custom.count && material < sim->materials->count; material++) {
        grid_admit(&sim->cells, (scree_material)material);
        if (sim->custom.act_on_all) bitset_add(sim->cells.subjects, material);
    }
}

scree_status scree_simulation_add_rule(simulation *sim, const scree_rule_def *def) {
    grid *cells = &sim->cells;
    REQUIRE_GIVEN(NULL, def);
    REQUIRE_NO_RESERVED(NULL, def);
    REQUIRE(NULL, def->run, "run", "is null");
    REQUIRE(NULL, def->wake_cells >= 1 && def->wake_cells <= SCREE_MAX_REACH, "wake_cells",
            "is 1 to %d, not %u", SCREE_MAX_REACH, def->wake_cells);
    for (uint32_t i = 0; i < def->subject_count; i++)
        REQUIRE(NULL, def->subjects && def->subjects[i] < sim->materials->count, "subjects",
                "is null, or has a material that is not in the set");
    if (sim->custom.count == SCREE_MAX_RULES)
        return FAIL(NULL, SCREE_TOO_LARGE, "a world has at most %d rules", SCREE_MAX_RULES);

    sim->custom.rules[sim->custom.count].run = def->run;
    sim->custom.rules[sim->custom.count++].context = def->context;
    sim->custom.act_on_all |= !def->subjects;
    sim->roster.has_custom_rules = true;
    cells->usage.rule_reach = max_i32(cells->usage.rule_reach, (int32_t)def->wake_cells);
    for (uint32_t i = 0; i < def->subject_count; i++) bitset_add(cells->subjects, def->subjects[i]);
    scree_simulation_admit_for_rules(sim);
    scree_grid_wake(cells, cells->bounds);
    return SCREE_OK;
}

uint64_t scree_simulation_hash(simulation *sim) {
    return scree_grid_hash(&sim->cells) + scree_store_hash(&sim->bodies) +
           scree_particles_hash(&sim->particles);
}
