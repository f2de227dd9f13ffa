#include "rules/custom.h"

#include "schedule/window.h"

struct scree_window {
    const grid *cells;
    site *site;
    box reach; /* In the world's coordinates, as is the origin. */
    int32_t origin_x, origin_y;
    uint64_t key;
};

void scree_custom_rules_run(const custom_rules *list, const grid *cells, site *owner) {
    scree_window window = {cells, owner, .origin_x = owner->chunk->x * CHUNK,
                           .origin_y = owner->chunk->y * CHUNK};
    window.reach = box_intersect(box_shift(WINDOW, window.origin_x, window.origin_y), cells->bounds);
    for (uint32_t i = 0; i < list->count; i++) {
        window.key = hash_with(grid_key(cells, PURPOSE_CUSTOM_RULE, cells->step), i);
        list->rules[i].run(list->rules[i].context, &window);
    }
}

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
    return material_of(cell_read(planes, x, y, PLANE_MATERIAL, window->cells->usage.material_planes));
}

bool scree_window_moved(const scree_window *window, int32_t x, int32_t y) {
    const cell_planes *planes = locate(window, &x, &y);
    return planes && cell_read(planes, x, y, PLANE_BUSY, PLANE_BUSY + 1);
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
    cell_bits old = cell_read(planes, x, y, 0, PLANE_COUNT);
    if (material_of(old) == material) return SCREE_OK;
    const cell_bits cell = cell_shaded(window->cells->materials, material, random) | plane_bit(PLANE_BUSY);
    cell_flip(planes, x, y, old ^ cell_replacing(window->cells, old, cell));
    layers_write(planes, x, y, value_of_bits(0));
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
    const cell_planes *one = locate(window, &x, &y), *other = locate(window, &other_x, &other_y);
    if (!one || !other) return out_of_reach();
    if (cell_bit(one, PLANE_BODY, x, y) || cell_bit(other, PLANE_BODY, other_x, other_y))
        return FAIL(NULL, SCREE_OUT_OF_REACH, "a body's cell cannot be swapped");
    window_swap(window->site, x, y, other_x, other_y, 0, PLANE_BODY);
    window_mark(window->site, box_union(box_of_cell(x, y), box_of_cell(other_x, other_y)));
    return SCREE_OK;
}

scree_status scree_window_stay_awake(scree_window *window, int32_t x, int32_t y) {
    if (!locate(window, &x, &y)) return out_of_reach();
    window_mark(window->site, box_of_cell(x, y));
    return SCREE_OK;
}
