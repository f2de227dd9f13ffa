/* The public calls that change cells. */
#include "grid/wake.h"
#include "world/world.h"

#include <scree/cell.h>
#include <scree/color.h>
#include <scree/electricity.h>
#include <scree/flow.h>
#include <scree/heat.h>

scree_status scree_world_set(scree_world *world, int32_t x, int32_t y, scree_material material) {
    TRY(world_check(world));
    return scree_edit_set(&world->sim.cells, x, y, material);
}

scree_status scree_world_fill(scree_world *world, scree_rect rect, scree_material material) {
    return scree_world_paint(world, scree_area_rect(rect), material, NULL, NULL);
}

scree_status scree_world_dig(scree_world *world, scree_area area, const scree_filter *filter,
                             uint64_t *counts) {
    return scree_world_paint(world, area, SCREE_AIR, filter, counts);
}

scree_status scree_world_paint(scree_world *world, scree_area area, scree_material material,
                               const scree_filter *filter, uint64_t *counts) {
    TRY(world_check(world));
    return scree_edit_paint(&world->sim.cells, area, &(scree_brush){.material = material}, filter, counts);
}

scree_status scree_world_pour(scree_world *world, scree_area area, scree_material material,
                              uint64_t max_cells, const scree_filter *filter, uint64_t *counts) {
    TRY(world_check(world));
    return scree_edit_pour(&world->sim.cells, area, &(scree_brush){material, .max_cells = max_cells}, filter,
                           counts);
}

scree_status scree_world_paint_with(scree_world *world, scree_area area, const scree_brush *brush,
                                    const scree_filter *filter, uint64_t *counts) {
    TRY(world_check(world));
    REQUIRE_GIVEN(NULL, brush);
    REQUIRE_NO_RESERVED(NULL, brush);
    return (brush->max_cells ? scree_edit_pour : scree_edit_paint)(&world->sim.cells, area, brush, filter,
                                                                   counts);
}

scree_status scree_world_flood(scree_world *world, int32_t x, int32_t y, scree_rect within,
                               scree_material material, uint64_t *counts) {
    TRY(world_check(world));
    return scree_edit_flood(&world->edits, (scree_point){x, y}, within, material, counts);
}

scree_status scree_world_ignite(scree_world *world, scree_area area) {
    TRY(world_check(world));
    return scree_edit_ignite(&world->sim.cells, area);
}

scree_status scree_world_write(scree_world *world, scree_rect rect, const scree_material *cells,
                               size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, cells);
    return scree_edit_write(&world->edits, rect, cells, (layer_rows){0}, stride_cells, NULL);
}

scree_status scree_world_copy(scree_world *world, scree_rect rect, const scree_filter *filter,
                              scree_prefab *prefab) {
    TRY(world_check(world));
    return scree_edit_copy(&world->sim.cells, rect, filter, prefab);
}

scree_status scree_world_paste(scree_world *world, const scree_prefab *prefab, int32_t x, int32_t y,
                               const scree_filter *filter) {
    TRY(world_check(world));
    REQUIRE(NULL, prefab && prefab->cells && prefab->width >= 0 && prefab->height >= 0, "prefab",
            "is null, has no cells, or has a negative size");
    REQUIRE_NO_RESERVED(NULL, prefab);
    return scree_edit_paste(&world->edits, prefab, (scree_point){x, y}, filter);
}

scree_status scree_world_stamp_map(scree_world *world, const scree_map *map, int32_t x, int32_t y,
                                   int32_t scale, scree_material open, scree_material closed) {
    TRY(world_check(world));
    return scree_edit_stamp_map(&world->edits, map, (scree_point){x, y}, scale, open, closed);
}

scree_status scree_world_set_data(scree_world *world, scree_area area, uint32_t data,
                                  const scree_filter *filter) {
    TRY(world_check(world));
    return scree_edit_set_layer(&world->sim.cells, LAYER_DATA, area, data, filter);
}

scree_status scree_world_write_data(scree_world *world, scree_rect rect, const uint32_t *data,
                                    size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, data);
    return scree_edit_write_layer(&world->sim.cells, LAYER_DATA, rect, data, stride_cells);
}

scree_status scree_world_wake(scree_world *world, scree_rect rect) {
    TRY(world_check(world));
    REQUIRE_RECT(NULL, rect);
    grid *cells = &world->sim.cells;
    const box area = box_clip_rect(cells->bounds, rect);
    if (bitset_has(cells->subjects, SCREE_AIR)) TRY(scree_grid_reserve_pages(cells, area));
    scree_grid_wake(cells, area);
    return SCREE_OK;
}

scree_status scree_world_launch(scree_world *world, int32_t x, int32_t y, scree_material material,
                                scree_vector velocity) {
    TRY(world_check(world));
    return scree_particles_launch(&world->sim.particles, (scree_point){x, y}, material, velocity);
}

scree_status scree_world_throw(scree_world *world, scree_area area, scree_vector velocity) {
    TRY(world_check(world));
    return scree_particles_throw(&world->sim.particles, area, velocity);
}

scree_status scree_world_land_particles(scree_world *world) {
    TRY(world_check(world));
    return scree_land_particles(&world->sim.particles, ALL_AT_ONCE);
}

scree_status scree_world_explode(scree_world *world, const scree_blast *blast, uint64_t *counts) {
    TRY(world_check(world));
    REQUIRE_GIVEN(NULL, blast);
    REQUIRE_NO_RESERVED(NULL, blast);
    return scree_detonate(&world->sim.particles, &world->edits, *blast, EXPLOSION, counts);
}

scree_status scree_world_impulse(scree_world *world, int32_t x, int32_t y, int32_t radius_cells,
                                 float speed) {
    TRY(world_check(world));
    return scree_detonate(&world->sim.particles, &world->edits,
                          (scree_blast){x, y, radius_cells, .speed = speed}, IMPULSE, NULL);
}

scree_status scree_world_push(scree_world *world, scree_area area, scree_vector velocity) {
    TRY(world_check(world));
    return scree_edit_push(&world->sim.cells, area, velocity);
}

scree_status scree_world_extinguish(scree_world *world, scree_area area) {
    TRY(world_check(world));
    grid *cells = &world->sim.cells;
    zone shape;
    TRY(scree_zone_init(&shape, cells, area));
    TRY(scree_edit_extinguish(cells, area));
    scree_particles_extinguish(&world->sim.particles, &shape);
    FOR_EACH_BODY (body, &world->sim.bodies)
        if (!box_is_empty(box_intersect(body->around, shape.around))) scree_read_body_back(cells, body);
    return SCREE_OK;
}

scree_status scree_world_heat(scree_world *world, scree_area area, float degrees,
                              const scree_filter *filter) {
    TRY(world_check(world));
    return scree_edit_heat(&world->sim.cells, area, BY_DEGREES, degrees, filter);
}

scree_status scree_world_set_temperature(scree_world *world, scree_area area, float degrees,
                                         const scree_filter *filter) {
    TRY(world_check(world));
    return scree_edit_heat(&world->sim.cells, area, TO_DEGREES, degrees, filter);
}

scree_status scree_world_pulse(scree_world *world, scree_area area, uint32_t steps) {
    TRY(world_check(world));
    return scree_edit_pulse(&world->sim.cells, area, steps);
}

scree_status scree_world_set_wind(scree_world *world, scree_vector velocity) {
    TRY(world_check(world));
    return scree_wind_set(&world->sim.cells, velocity);
}

scree_status scree_world_set_wind_areas(scree_world *world, const scree_wind_area *areas,
                                        uint32_t area_count) {
    TRY(world_check(world));
    return scree_wind_set_areas(&world->sim.cells, areas, area_count);
}

scree_status scree_world_tint(scree_world *world, scree_area area, uint32_t color, float strength,
                              const scree_filter *filter) {
    TRY(world_check(world));
    return scree_edit_tint(&world->sim.cells, area, color, strength, filter);
}

scree_status scree_world_stain(scree_world *world, scree_area area, uint32_t color,
                               const scree_filter *filter) {
    TRY(world_check(world));
    TRY(grid_check_layer(&world->sim.cells, LAYER_COLOR, color));
    return scree_edit_set_layer(&world->sim.cells, LAYER_STAIN, area, stain_of_color(color), filter);
}

scree_status scree_world_write_colors(scree_world *world, scree_rect rect, const uint32_t *colors,
                                      size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, colors);
    return scree_edit_write_layer(&world->sim.cells, LAYER_COLOR, rect, colors, stride_cells);
}
