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
    if (!window || material >= window->cells->materials->count) return SCREE_BAD_ARGUMENT;
    uint64_t random = hash_at(window->key, x, y);
    cell_planes *planes = locate(window, &x, &y);
    if (!planes) return SCREE_OUT_OF_REACH;
    cell_bits old = cell_read(planes, x, y, 0, PLANE_COUNT);
    if (material_of(old) == material) return SCREE_OK;
    const cell_bits cell = cell_shaded(window->cells->materials, material, random) | plane_bit(PLANE_BUSY);
    cell_flip(planes, x, y, old ^ cell_replacing(window->cells, old, cell));
    window_mark(window->site, box_of_cell(x, y));
    return SCREE_OK;
}

scree_status scree_window_swap(scree_window *window, int32_t x, int32_t y, int32_t other_x, int32_t other_y) {
    const cell_planes *one = locate(window, &x, &y), *other = locate(window, &other_x, &other_y);
    if (!one || !other || cell_read(one, x, y, PLANE_BODY, PLANE_BODY + 1) ||
        cell_read(other, other_x, other_y, PLANE_BODY, PLANE_BODY + 1))
        return SCREE_OUT_OF_REACH;
    window_swap(window->site, x, y, other_x, other_y, 0, PLANE_BODY);
    window_mark(window->site, box_union(box_of_cell(x, y), box_of_cell(other_x, other_y)));
    return SCREE_OK;
}

scree_status scree_window_stay_awake(scree_window *window, int32_t x, int32_t y) {
    if (!locate(window, &x, &y)) return SCREE_OUT_OF_REACH;
    window_mark(window->site, box_of_cell(x, y));
    return SCREE_OK;
}
