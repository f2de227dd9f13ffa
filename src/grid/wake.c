#include "grid/wake.h"

scree_status scree_grid_reserve_pages(grid *cells, box changed) {
    if (box_is_empty(changed)) return SCREE_OK;
    if (max_i32(changed.x1 - changed.x0, changed.y1 - changed.y0) > SCREE_MAX_EDIT_SIDE)
        return FAIL(NULL, SCREE_TOO_LARGE, "an edit spans at most %d cells", SCREE_MAX_EDIT_SIDE);
    if (cells->pages.confined) return SCREE_OK;
    box pages = box_in_tiles(box_intersect(box_grow(changed, SCREE_MAX_REACH), cells->bounds),
                             CHUNK_SHIFT + PAGE_SHIFT);
    for (int32_t y = pages.y0; y < pages.y1; y++)
        for (int32_t x = pages.x0; x < pages.x1; x++)
            if (!scree_directory_make(cells->memory, &cells->pages, x * PAGE_SIDE, y * PAGE_SIDE))
                return out_of_memory(NULL);
    return SCREE_OK;
}

void scree_grid_list_woken(grid *cells, chunk *woken) {
    if (woken->woken) return;
    woken->woken = true;
    woken->next_woken = cells->first_woken;
    cells->first_woken = woken;
}

static bool holds_matter(const grid *cells, const chunk *tested) {
    if (!tested->cells) return tested->material != SCREE_AIR;
    /* The wall has no material either. */
    const size_t bytes = (size_t)(cells->usage.material_planes - PLANE_MATERIAL) * sizeof *cells->wall.plane;
    return memcmp(tested->cells->plane + PLANE_MATERIAL, cells->wall.plane + PLANE_MATERIAL, bytes) != 0;
}

typedef struct waking {
    grid *cells;
    box area;
} waking;

/* Sleeping air stays asleep, as it must on a missing page: which pages exist depends on what was restored. */
static void wake_chunk(void *context, chunk *woken) {
    waking *job = context;
    if (!box_is_empty(woken->dirty) || bitset_has(job->cells->subjects, SCREE_AIR) ||
        holds_matter(job->cells, woken))
        grid_set_dirty(job->cells, woken,
                       box_union(woken->dirty, box_within_chunk(job->area, woken->x, woken->y)));
    scree_grid_list_woken(job->cells, woken);
}

void scree_grid_wake(grid *cells, box changed) {
    if (box_is_empty(changed)) return;
    waking job = {cells, box_intersect(wake_box(&cells->usage, changed), cells->bounds)};
    scree_directory_visit(&cells->pages, box_in_tiles(job.area, CHUNK_SHIFT), wake_chunk, &job);
}

void scree_grid_touch(grid *cells, chunk *changed, box inside) {
    grid_note_change(cells, changed, inside);
    const box woken = wake_box(&cells->usage, inside);
    changed->dirty = box_union(changed->dirty,
                               box_intersect(woken, box_within_chunk(cells->bounds, changed->x, changed->y)));
    scree_grid_list_woken(cells, changed);
    if (!box_covers(WHOLE_CHUNK, woken))
        scree_grid_wake(cells, box_shift(inside, changed->x * CHUNK, changed->y * CHUNK));
}

/* SCREE_NO_MATERIAL for a stored chunk. */
static scree_material uniform_material(const chunk *tested) {
    return !tested ? SCREE_AIR : tested->cells ? SCREE_NO_MATERIAL : tested->material;
}

/* Nothing happens between two such materials. */
static bool is_inert(const grid *cells, scree_material material) {
    if (material == SCREE_NO_MATERIAL) return false;
    const chemistry *acts = &cells->materials->chemistry[material];
    return !phase_moves(cells->materials->traits[material].phase) &&
           !(cells->usage.chemistry && (acts->entry_count || acts->ignites || acts->feels_heat ||
                                        cells->materials->appearances[material].stain)) &&
           !(cells->usage.heat && cells->materials->thermals[material].rise);
}

/* Whether something can happen in the midst of one material. */
static bool acts_alone(const grid *cells, scree_material material) {
    const chemistry *acts = &cells->materials->chemistry[material];
    for (uint32_t i = 0; i < acts->entry_count; i++) {
        const reaction *each = reaction_of(cells->materials, acts, i);
        if (each->inputs[1] == NO_INPUT || reaction_takes(cells->materials, each, 1, material)) return true;
    }
    if (phase_moves(cells->materials->traits[material].phase) &&
        texture_has_colors(&cells->materials->appearances[material].texture))
        return true;
    return acts->life.tick || acts->age_limit || acts->pulse_period || (acts->ignites && acts->catches) ||
           acts->ignition_temperature <= cells->materials->thermals[material].start ||
           bitset_has(cells->subjects, material);
}

bool scree_grid_is_calm(const grid *cells, const chunk *woken) {
    scree_material own = uniform_material(woken);
    if (own == SCREE_NO_MATERIAL || acts_alone(cells, own)) return false;
    for (int32_t y = woken->y - 1; y <= woken->y + 1; y++)
        for (int32_t x = woken->x - 1; x <= woken->x + 1; x++) {
            if (!areas_contain(&cells->active, x, y)) continue;
            scree_material other = uniform_material(scree_directory_find(&cells->pages, x, y));
            if (other != own && !(is_inert(cells, own) && is_inert(cells, other))) return false;
        }
    return true;
}

static void list_woken(void *cells, chunk *woken) {
    scree_grid_list_woken(cells, woken);
}

/* Its neighbours are listed too, so that what was cached of them is dropped. */
void scree_grid_adopt(grid *cells, chunk *replaced, box dirty) {
    cells->bodies_cut = true;
    scree_grid_compact(cells, replaced);
    grid_note_change(cells, replaced, WHOLE_CHUNK);
    grid_set_dirty(cells, replaced, dirty);
    scree_directory_visit(&cells->pages, box_grow(box_of_cell(replaced->x, replaced->y), 1), list_woken,
                          cells);
}

typedef struct frontier {
    const active_areas *areas[2];
    chunk_visitor *visit;
    void *context;
} frontier;

static void visit_if_near_change(void *context, chunk *tested) {
    const frontier *job = context;
    bool near = false;
    for (int32_t y = tested->y - 1; y <= tested->y + 1; y++)
        for (int32_t x = tested->x - 1; x <= tested->x + 1 && !near; x++)
            near = areas_contain(job->areas[0], x, y) != areas_contain(job->areas[1], x, y);
    if (near) job->visit(job->context, tested);
}

void scree_grid_visit_frontier(grid *cells, const active_areas *others, chunk_visitor *visit, void *context) {
    if (areas_equal(&cells->active, others)) return;
    frontier job = {{&cells->active, others}, visit, context};
    for (int set = 0; set < 2; set++)
        for (uint32_t i = 0; i < job.areas[set]->count; i++)
            scree_directory_visit(&cells->pages, job.areas[set]->chunks[i], visit_if_near_change, &job);
}

/* Even one that has left is listed, so that what was cached of it is dropped. */
static void activate_chunk(void *context, chunk *visited) {
    grid *cells = context;
    if (holds_matter(cells, visited)) grid_set_dirty(cells, visited, WHOLE_CHUNK);
    if (visited->cells && cells->usage.fire)
        chunk_note_change(visited, WHOLE_CHUNK); /* Fire flickers only while active. */
    scree_grid_list_woken(cells, visited);
}

bool scree_grid_activate(grid *cells, const active_areas *areas) {
    if (areas_equal(&cells->active, areas)) return false;
    scree_grid_visit_frontier(cells, areas, activate_chunk, cells);
    cells->active = *areas;
    return true;
}
