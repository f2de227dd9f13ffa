#include "outline/atlas.h"

#include "grid/journal.h"
#include "grid/view.h"
#include "threads/parallel.h"

static leaflet *find_in(const active_areas *areas, leaflet *first, int32_t x, int32_t y) {
    for (const box *area = areas->chunks; area < areas->chunks + areas->count; first += box_area(*area++))
        if (box_contains(*area, x, y)) return first + (y - area->y0) * (area->x1 - area->x0) + x - area->x0;
    return NULL;
}

leaflet *scree_atlas_find(const atlas *all, int32_t x, int32_t y) {
    return find_in(&all->areas, all->leaflets.items, x, y);
}

void scree_atlas_list(atlas *all, leaflet *listed) {
    if (!listed || listed->listed) return;
    listed->listed = true;
    all->work.items[all->work_count++] = listed;
}

static uint64_t chunks_in(const active_areas *areas) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < areas->count; i++) count += box_area(areas->chunks[i]);
    return count;
}

void scree_atlas_free(atlas *all, heap *memory) {
    for (uint64_t i = 0, count = chunks_in(&all->areas); i < count; i++)
        scree_array_free(memory, &all->leaflets.items[i].block);
    byte_array *owned[] = {&all->leaflets.bytes, &all->work.bytes,   &all->dropped.bytes, &all->order.bytes,
                           &all->outlines.bytes, &all->chains.bytes, &all->vertices.bytes};
    for (size_t i = 0; i < COUNT_OF(owned); i++) scree_array_free(memory, owned[i]);
}

/* The walls at the right and the bottom of a world are in the squares of the chunks beyond. */
static active_areas areas_to_cover(const grid *cells) {
    active_areas wanted = cells->active;
    for (box *area = wanted.chunks; area < wanted.chunks + wanted.count; area++) {
        area->x1 += area->x1 * CHUNK == cells->bounds.x1;
        area->y1 += area->y1 * CHUNK == cells->bounds.y1;
    }
    return wanted;
}

static void move_leaflets(atlas *all, heap *memory, const active_areas *wanted, leaflet *fresh) {
    all->work_count = 0;
    leaflet *next = fresh;
    for (uint32_t i = 0; i < wanted->count; i++)
        FOR_EACH_CELL (at, wanted->chunks[i]) {
            leaflet *old = scree_atlas_find(all, at.x, at.y);
            *next = (leaflet){.x = at.x, .y = at.y, .stale = true};
            if (find_in(wanted, fresh, at.x, at.y) == next) {
                if (old) *next = *old;
                if (old) *old = (leaflet){0};
                if (next->listed || next->stale) {
                    next->listed = false;
                    scree_atlas_list(all, next);
                }
            }
            next++;
        }
    for (uint64_t i = 0, count = chunks_in(&all->areas); all->leaflets.items && i < count; i++) {
        leaflet *old = all->leaflets.items + i;
        if (old->block.items || old->news)
            all->dropped.items[all->dropped_count++] = (scree_point){old->x, old->y};
        scree_array_free(memory, &old->block);
    }
}

static scree_status follow_areas(atlas *all, const grid *cells) {
    const active_areas wanted = areas_to_cover(cells);
    if (areas_equal(&wanted, &all->areas)) return SCREE_OK;
    if (chunks_in(&cells->active) > SCREE_MAX_OUTLINE_CHUNKS)
        return FAIL(NULL, SCREE_TOO_LARGE, "outlines cover at most %d active chunks",
                    SCREE_MAX_OUTLINE_CHUNKS);
    const size_t count = (size_t)chunks_in(&wanted), old_count = (size_t)chunks_in(&all->areas);
    ARRAY(leaflet) fresh = {0};
    if (!ARRAY_RESERVE(cells->memory, all->work, count) ||
        !ARRAY_RESERVE(cells->memory, all->dropped, all->dropped_count + old_count) ||
        !ARRAY_RESERVE(cells->memory, fresh, count + 1))
        return out_of_memory(NULL);
    move_leaflets(all, cells->memory, &wanted, fresh.items);
    ARRAY_FREE(cells->memory, all->leaflets);
    all->leaflets.bytes = fresh.bytes;
    all->areas = wanted;
    return SCREE_OK;
}

static void list_stale(atlas *all, int32_t x, int32_t y) {
    leaflet *found = scree_atlas_find(all, x, y);
    if (found) found->stale = true;
    scree_atlas_list(all, found);
}

static void follow_def(atlas *all, scree_outline_def def) {
    if (def.tolerance_cells == all->def.tolerance_cells && def.scale == all->def.scale &&
        def.with_powder == all->def.with_powder)
        return;
    all->def = def;
    for (uint32_t i = 0; i < all->areas.count; i++)
        FOR_EACH_CELL (at, all->areas.chunks[i]) {
            leaflet *each = scree_atlas_find(all, at.x, at.y);
            each->changed |= each->block.items != NULL;
            list_stale(all, at.x, at.y);
        }
}

typedef struct surveying {
    const atlas *all;
    const grid *cells;
} surveying;

/* Columns `first` up to the last of a chunk. */
ALWAYS_INLINE void read_terrain(const surveying *job, int32_t x, int32_t y, int first,
                                uint64_t *restrict words) {
    const view there = view_at(job->cells, x, y);
    for (int column = first; column < CHUNK; column++)
        words[column - first] = view_word(there, PLANE_SOLID, column) & ~view_word(there, PLANE_BODY, column);
    for (int column = first; job->all->def.with_powder && column < CHUNK; column++) {
        uint64_t resting = view_word(there, PLANE_FALLS, column) & ~view_word(there, PLANE_FLOWS, column);
        for (int bit = 0; bit < SPEED_BITS; bit++) resting &= ~view_word(there, PLANE_SPEED + bit, column);
        words[column - first] |= resting;
    }
}

static void read_relief(const surveying *job, const leaflet *of, relief *terrain) {
    uint64_t upper[CHUNK], any = 0;
    read_terrain(job, of->x - 1, of->y, CHUNK - 1, terrain->columns);
    read_terrain(job, of->x, of->y, 0, terrain->columns + 1);
    read_terrain(job, of->x - 1, of->y - 1, CHUNK - 1, &terrain->corner);
    read_terrain(job, of->x, of->y - 1, 0, upper);
    terrain->corner &= 1;
    terrain->above = 0;
    for (int x = 0; x < CHUNK; x++) any |= upper[x];
    for (int x = 0; any & 1 && x < CHUNK; x++) terrain->above |= (upper[x] & 1) << x;
}

static bool is_flat(const relief *terrain) {
    const uint64_t first = broadcast_bit(terrain->corner, 0);
    uint64_t differs = (terrain->above ^ first) | (terrain->columns[0] ^ first);
    for (int x = 1; x <= CHUNK; x++) differs |= terrain->columns[x] ^ first;
    return !differs;
}

static void compare_terrain(void *context, uint32_t index) {
    const surveying *job = context;
    leaflet *each = atlas_work(job->all, index);
    if (!each->stale) return;
    relief terrain;
    read_relief(job, each, &terrain);
    const tracing *old = leaflet_tracing(each);
    each->changed =
        each->changed || (old ? memcmp(&old->terrain, &terrain, sizeof terrain) != 0 : !is_flat(&terrain));
    if (each->changed) each->edge_count = scree_count_edges(&terrain);
    each->stale = false;
}

static void retrace(void *context, uint32_t index) {
    const surveying *job = context;
    leaflet *each = atlas_work(job->all, index);
    if (!each->changed) return;
    each->changed = false;
    each->traced = each->news = true;
    if (!each->edge_count) return;
    read_relief(job, each, &leaflet_tracing(each)->terrain);
    scree_trace(leaflet_tracing(each), job->all->def.tolerance_cells);
}

scree_status scree_atlas_update(atlas *all, grid *cells, scree_outline_def def, scree_executor executor) {
    enum { COMPARISONS_PER_THREAD = 64, TRACINGS_PER_THREAD = 4 };
    const scree_status status = follow_areas(all, cells);
    if (status != SCREE_OK) return status;
    follow_def(all, def);
    for (chunk *changed; (changed = journal_first(cells, FOR_OUTLINES));
         journal_drop_first(cells, FOR_OUTLINES))
        for (int seer = 0; seer < 4; seer++) list_stale(all, changed->x + seer % 2, changed->y + seer / 2);

    surveying job = {all, cells};
    scree_executor team = executor_limit(executor, all->work_count / COMPARISONS_PER_THREAD);
    scree_parallel_for(&team, all->work_count, compare_terrain, &job);
    uint32_t changed_count = 0;
    for (uint32_t i = 0; i < all->work_count; i++) {
        leaflet *each = atlas_work(all, i);
        if (!each->changed) continue;
        changed_count++;
        if (!each->edge_count)
            scree_array_free(cells->memory, &each->block);
        else if (!scree_array_reserve(cells->memory, &each->block, tracing_bytes(each->edge_count)))
            return out_of_memory(NULL);
    }
    team = executor_limit(executor, changed_count / TRACINGS_PER_THREAD);
    if (changed_count) scree_parallel_for(&team, all->work_count, retrace, &job);
    return SCREE_OK;
}
