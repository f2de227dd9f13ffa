/* The public calls that read cells, or draw them. */
#include "grid/tiles.h"
#include "query/query.h"
#include "world/world.h"

#include <scree/flow.h>
#include <scree/heat.h>

scree_material scree_world_get(const scree_world *world, int32_t x, int32_t y) {
    return world_check(world) == SCREE_OK ? scree_grid_material(&world->sim.cells, x, y) : SCREE_NO_MATERIAL;
}

scree_status scree_world_get_cell(const scree_world *world, int32_t x, int32_t y, scree_cell_info *cell) {
    TRY(world_check(world));
    return scree_query_cell(&world->sim.bodies, x, y, cell);
}

scree_status scree_world_read(const scree_world *world, scree_rect rect, scree_material *cells,
                              size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, cells);
    scree_query_read(&world->sim.cells, rect, cells, NULL, stride_cells);
    return SCREE_OK;
}

scree_status scree_world_read_data(const scree_world *world, scree_rect rect, uint32_t *data,
                                   size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, data);
    scree_grid_read_layer(&world->sim.cells, LAYER_DATA, rect, data, stride_cells);
    return SCREE_OK;
}

scree_status scree_world_count(const scree_world *world, scree_rect rect, uint64_t *counts) {
    return scree_world_count_area(world, scree_area_rect(rect), counts);
}

scree_status scree_world_count_area(const scree_world *world, scree_area area, uint64_t *counts) {
    TRY(world_check(world));
    return scree_query_count(&world->sim.bodies, area, counts);
}

scree_status scree_world_tally(const scree_world *world, scree_area area, const scree_filter *filter,
                               scree_tally *tallies, uint32_t capacity, uint32_t *count) {
    TRY(world_check(world));
    return scree_query_tally(&world->sim.bodies, area, filter, tallies, capacity, count);
}

scree_status scree_world_overlaps(const scree_world *world, scree_rect rect, const scree_filter *filter,
                                  bool *overlaps) {
    TRY(world_check(world));
    return scree_query_overlaps(&world->sim.cells, rect, filter, overlaps);
}

scree_status scree_world_move(const scree_world *world, scree_mover *mover, scree_vector by) {
    TRY(world_check(world));
    return scree_query_move(&world->sim.cells, mover, by);
}

scree_status scree_world_find_spot(const scree_world *world, scree_rect wanted, int32_t radius_cells,
                                   bool on_floor, const scree_filter *filter, scree_point *spot) {
    TRY(world_check(world));
    return scree_query_find_spot(&world->sim.cells, wanted, radius_cells, on_floor, filter, spot);
}

scree_status scree_world_raycast(const scree_world *world, scree_vector from, scree_vector to,
                                 const scree_filter *filter, scree_hit *hit) {
    TRY(world_check(world));
    return scree_query_raycast(&world->sim.cells, from, to, filter, hit);
}

static scenery scenery_of(const scree_world *world) {
    return (scenery){&world->sim.particles, &world->light, world->executor};
}

scree_status scree_world_render(const scree_world *world, const scree_canvas *canvas) {
    TRY(world_check(world));
    return scree_render(scenery_of(world), canvas);
}

scree_status scree_world_take_changes(scree_world *world, scree_rect view, scree_rect_list *changes) {
    TRY(world_check(world));
    return scree_take_changes(&world->sim.particles, &world->changes, view, changes);
}

scree_status scree_world_render_changes(scree_world *world, const scree_canvas *canvas,
                                        scree_rect_list *changes) {
    TRY(world_check(world));
    return scree_render_changes(scenery_of(world), &world->sim.particles, &world->changes, canvas, changes);
}

scree_status scree_world_render_planes(const scree_world *world, scree_rect rect, scree_material *materials,
                                       uint8_t *shades, size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, materials);
    REQUIRE_GIVEN(NULL, shades);
    scree_query_read(&world->sim.cells, rect, materials, shades, stride_cells);
    scree_render_particle_planes(&world->sim.particles, rect, materials, shades, stride_cells);
    return SCREE_OK;
}

scree_vector scree_world_flow_at(const scree_world *world, int32_t x, int32_t y) {
    float flow[2] = {0, 0};
    scree_world_read_flow(world, (scree_rect){x, y, 1, 1}, flow, 1);
    return (scree_vector){(double)flow[0], (double)flow[1]};
}

scree_status scree_world_read_flow(const scree_world *world, scree_rect rect, float *flow,
                                   size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, flow);
    scree_query_flow(&world->sim.cells, rect, flow, stride_cells);
    return SCREE_OK;
}

float scree_world_temperature_at(const scree_world *world, int32_t x, int32_t y) {
    return world_check(world) == SCREE_OK ? scree_query_temperature(&world->sim.cells, x, y) : 0;
}

scree_status scree_world_read_temperature(const scree_world *world, scree_rect rect, float *degrees,
                                          size_t stride_cells) {
    TRY(world_check_rows(world, rect, stride_cells));
    REQUIRE_GIVEN(NULL, degrees);
    scree_query_temperatures(&world->sim.cells, rect, degrees, stride_cells);
    return SCREE_OK;
}

scree_vector scree_world_wind_at(const scree_world *world, int32_t x, int32_t y) {
    return world_check(world) == SCREE_OK ? scree_wind_felt(&world->sim.cells, x, y) : (scree_vector){0, 0};
}

scree_status scree_world_render_looks(const scree_world *world, scree_rect rect,
                                      const scree_look_planes *planes) {
    REQUIRE_GIVEN(NULL, planes);
    REQUIRE_NO_RESERVED(NULL, planes);
    TRY(world_check_rows(world, rect, planes->stride_cells));
    scree_render_looks(scenery_of(world), rect, planes);
    return SCREE_OK;
}

scree_status scree_world_update_light(scree_world *world, const scree_light_def *def) {
    TRY(world_check(world));
    return scree_light_update(&world->light, &world->sim.cells, world->executor, def);
}

scree_light_map scree_world_light_map(const scree_world *world) {
    return world_check(world) == SCREE_OK ? scree_light_describe(&world->light) : (scree_light_map){0};
}

float scree_world_brightness_at(const scree_world *world, int32_t x, int32_t y) {
    return world_check(world) == SCREE_OK ? scree_light_brightness(&world->light, x, y) : 0;
}
