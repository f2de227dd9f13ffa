/* The calls of a custom rule on single cells. */
#include "rules/custom_window.h"
#include "rules/rewrite.h"

/* Turns a cell's coordinates into the chunk's, and gives its planes. Null if it is out of reach. */
static cell_planes *locate(const scree_window *window, int32_t *x, int32_t *y) {
    if (!window || !box_contains(window->reach, *x, *y)) return NULL;
    *x -= window->origin_x;
    *y -= window->origin_y;
    cell_planes *found = window_cells(window->site, *x, *y);
    return found == &window->cells->wall ? NULL : found;
}

static scree_status out_of_reach(void) {
    return FAIL(NULL, SCREE_OUT_OF_REACH, "the cell is outside the window, the world or the active areas");
}

scree_rect scree_window_dirty(const scree_window *window) {
    if (!window) return (scree_rect){0};
    box dirty = box_shift(window->site->chunk->dirty, window->origin_x, window->origin_y);
    return box_to_rect(box_intersect(dirty, window->reach));
}

scree_rect scree_window_bounds(const scree_window *window) {
    return box_to_rect(window ? box_shift(WINDOW, window->origin_x, window->origin_y) : NO_BOX);
}

uint64_t scree_window_step(const scree_window *window) {
    return window ? window->cells->step : 0;
}

scree_material scree_window_get(const scree_window *window, int32_t x, int32_t y) {
    const cell_planes *planes = locate(window, &x, &y);
    if (!planes) return SCREE_NO_MATERIAL;
    return material_of(cell_read(planes, x, y, PLANE_MATERIAL, window->end_plane));
}

bool scree_window_moved(const scree_window *window, int32_t x, int32_t y) {
    const cell_planes *planes = locate(window, &x, &y);
    return planes && (cell_bit(planes, PLANE_REACTED, x, y) ||
                      cell_read(planes, x, y, PLANE_SPEED, PLANE_SPEED + SPEED_BITS));
}

uint64_t scree_window_random(const scree_window *window, int32_t x, int32_t y, uint32_t draw) {
    return window ? hash_with(hash_at(window->key, x, y), draw) : 0;
}

scree_status scree_window_set(scree_window *window, int32_t x, int32_t y, scree_material material) {
    REQUIRE_GIVEN(NULL, window);
    TRY(grid_check_material(window->cells, material));
    uint64_t random = hash_at(window->key, x, y);
    cell_planes *planes = locate(window, &x, &y);
    if (!planes) return out_of_reach();
    if (material_of(cell_read(planes, x, y, PLANE_MATERIAL, window->end_plane)) == material) return SCREE_OK;
    note_placed(window, material);
    rewrite_cell(window->cells, window->site, x, y, replacing_with(window->cells->materials, material),
                 random);
    window_mark(window->site, box_of_cell(x, y));
    return SCREE_OK;
}

uint32_t scree_window_get_data(const scree_window *window, int32_t x, int32_t y) {
    const cell_planes *planes = locate(window, &x, &y);
    return planes ? layer_read(planes, LAYER_DATA, x, y) : 0;
}

scree_status scree_window_set_data(scree_window *window, int32_t x, int32_t y, uint32_t data) {
    REQUIRE_GIVEN(NULL, window);
    TRY(grid_check_layer(window->cells, LAYER_DATA, data));
    const bool is_matter = scree_window_get(window, x, y) != SCREE_AIR;
    cell_planes *planes = locate(window, &x, &y);
    if (!planes) return out_of_reach();
    const uint32_t flips = is_matter ? layer_read(planes, LAYER_DATA, x, y) ^ data : 0;
    layer_flip(planes, LAYER_DATA, x, y, flips);
    if (flips) window_mark(window->site, box_of_cell(x, y));
    return SCREE_OK;
}

scree_status scree_window_swap(scree_window *window, int32_t x, int32_t y, int32_t other_x, int32_t other_y) {
    cell_planes *one = locate(window, &x, &y), *other = locate(window, &other_x, &other_y);
    if (!one || !other) return out_of_reach();
    if (cell_bit(one, PLANE_BODY, x, y) || cell_bit(other, PLANE_BODY, other_x, other_y))
        return FAIL(NULL, SCREE_OUT_OF_REACH, "a body's cell cannot be swapped");
    window_swap(window->site, x, y, other_x, other_y, 0, PLANE_BODY);
    cell_bit_flip(one, PLANE_REACTED, x, y, !cell_bit(one, PLANE_REACTED, x, y));
    cell_bit_flip(other, PLANE_REACTED, other_x, other_y, !cell_bit(other, PLANE_REACTED, other_x, other_y));
    window_mark(window->site, box_union(box_of_cell(x, y), box_of_cell(other_x, other_y)));
    return SCREE_OK;
}

scree_status scree_window_stay_awake(scree_window *window, int32_t x, int32_t y) {
    if (!locate(window, &x, &y)) return out_of_reach();
    window_mark(window->site, box_of_cell(x, y));
    return SCREE_OK;
}

scree_status scree_window_get_cell(const scree_window *window, int32_t x, int32_t y, scree_cell_info *cell) {
    REQUIRE_GIVEN(NULL, cell);
    const cell_planes *planes = locate(window, &x, &y);
    if (!planes) return out_of_reach();
    *cell = describe_cell(window->cells->materials,
                          layers_read(planes, x, y, cell_read(planes, x, y, 0, window->end_plane)));
    return SCREE_OK;
}

scree_status scree_window_emit(scree_window *window, int32_t x, int32_t y, uint32_t code) {
    const scree_material material = scree_window_get(window, x, y);
    if (!locate(window, &x, &y)) return out_of_reach();
    if (window->watched_events & SCREE_EVENT_RULE)
        site_report(window->site, (report){SCREE_EVENT_RULE, (int8_t)x, (int8_t)y, material, .code = code});
    return SCREE_OK;
}

static int16_t quantise_speed(double speed) {
    return (int16_t)clamp_i64((int64_t)(speed * 256), -SCREE_MAX_PARTICLE_SPEED * 256,
                              SCREE_MAX_PARTICLE_SPEED * 256);
}

scree_status scree_window_launch(scree_window *window, int32_t x, int32_t y, scree_material material,
                                 scree_vector velocity) {
    if (!locate(window, &x, &y)) return out_of_reach();
    TRY(grid_check_material(window->cells, material));
    REQUIRE(NULL, phase_moves(window->cells->materials->traits[material].phase), "material",
            "is not a powder, a liquid or a gas");
    REQUIRE(NULL, is_within(velocity.x, 1e9) && is_within(velocity.y, 1e9), "velocity",
            "is not a number, or is over a billion");
    const report launch = {REPORT_LAUNCH, (int8_t)x, (int8_t)y, material,
                           .velocity = {quantise_speed(velocity.x), quantise_speed(velocity.y)}};
    return site_report(window->site, launch)
               ? SCREE_OK
               : FAIL(NULL, SCREE_TOO_LARGE, "a chunk launches at most %d particles in a step",
                      MAX_PARTICLE_REPORTS);
}
