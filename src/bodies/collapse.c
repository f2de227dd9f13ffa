/* Finding the terrain that has been cut loose. Whatever removes a cell of terrain marks it as cut, and a
 * search starts from each neighbour of such a cell. It ends as soon as it meets a wall or outgrows the limit.
 */
#include "bodies/store.h"
#include "grid/flood_fill.h"
#include "grid/wake.h"

/* Cells of one chunk that a search has yet to reach. A chunk may have several such lists. */
typedef struct suspects {
    uint64_t columns[CHUNK];
    int32_t x, y;
} suspects;

typedef struct collapsing {
    body_store *all;
    cell_filter terrain;
    flood_fill search;
    uint32_t count;
    const keyed *order; /* Of the lists, by position. */
} collapsing;

static bool add_suspects(collapsing *job, int32_t x, int32_t y, const uint64_t near_cuts[CHUNK]) {
    const grid *cells = job->all->cells;
    const chunk *there =
        areas_contain(&cells->active, x, y) ? scree_directory_find(&cells->pages, x, y) : NULL;
    const box inside = box_within_chunk(cells->bounds, x, y);
    suspects found = {.x = x, .y = y};
    uint64_t any = 0;
    for (int column = 0; there && column < inside.x1; column++)
        if (near_cuts[column])
            any |= found.columns[column] =
                filter_column(&job->terrain, there, column, near_cuts[column] & row_bits(0, inside.y1));
    if (any && !ARRAY_RESERVE(cells->memory, job->all->collapsing.lists, job->count + 1)) return false;
    if (any) job->all->collapsing.lists.items[job->count++] = found;
    return true;
}

static bool list_suspects(collapsing *job, chunk *changed) {
    const bool whole = chunk_history(changed)->cut_whole;
    uint64_t cuts[CHUNK + 2] = {0}, any = 0;
    for (int x = 0; (whole || changed->cells) && x < CHUNK; x++)
        any |= cuts[x + 1] = whole ? ALL_BITS : changed->cells->plane[PLANE_CUT][x];
    if (!any) return true;
    uint64_t own[CHUNK], upper[CHUNK], lower[CHUNK], left[CHUNK] = {0}, right[CHUNK] = {cuts[CHUNK]};
    left[CHUNK - 1] = cuts[1];
    for (int x = 0; x < CHUNK; x++) {
        own[x] = cuts[x] | cuts[x + 2] | cuts[x + 1] << 1 | cuts[x + 1] >> 1;
        upper[x] = cuts[x + 1] >> (CHUNK - 1);
        lower[x] = cuts[x + 1] << (CHUNK - 1);
    }
    const int32_t x = changed->x, y = changed->y;
    return add_suspects(job, x, y, own) && add_suspects(job, x, y - 1, upper) &&
           add_suspects(job, x, y + 1, lower) && add_suspects(job, x - 1, y, left) &&
           add_suspects(job, x + 1, y, right);
}

static bool sort_suspects(collapsing *job) {
    body_store *all = job->all;
    if (!ARRAY_RESERVE(job->all->cells->memory, all->collapsing.order, 2 * job->count)) return false;
    keyed *order = all->collapsing.order.items;
    for (uint32_t i = 0; i < job->count; i++) {
        suspects *each = all->collapsing.lists.items + i;
        order[i] = (keyed){position_key(each->x, each->y), each};
    }
    if (job->count) scree_sort_keyed(order, order + job->count, job->count);
    /* One list for each chunk, since the journal's order is not the same from run to run. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job->count; i++) {
        if (!kept || order[kept - 1].key != order[i].key) order[kept++] = order[i];
        suspects *first = order[kept - 1].item, *other = order[i].item;
        for (int x = 0; x < CHUNK; x++) first->columns[x] |= other->columns[x];
    }
    job->order = order;
    job->count = kept;
    return true;
}

static void clear_reached(const collapsing *job, const flood_part *part) {
    const uint64_t key = position_key(part->x, part->y);
    uint32_t first = 0;
    for (uint32_t end = job->count; first + 1 < end;) {
        const uint32_t middle = (first + end) / 2;
        *(job->order[middle].key <= key ? &first : &end) = middle;
    }
    suspects *list = job->order[first].item;
    for (int x = 0; job->order[first].key == key && x < CHUNK; x++)
        list->columns[x] &= ~part->cells.columns[x];
}

static box box_of_part(const flood_part *part) {
    uint64_t columns = 0, rows = 0;
    for (int x = 0; x < CHUNK; x++) {
        columns |= (uint64_t)(part->cells.columns[x] != 0) << x;
        rows |= part->cells.columns[x];
    }
    return box_of_bits(columns, rows);
}

/* What is outside the active areas counts as a wall. */
static bool meets_wall(const grid *cells, box reached_cells) {
    const box near = box_grow(reached_cells, 1), chunks = box_in_tiles(near, CHUNK_SHIFT);
    FOR_EACH_CELL (at, chunks)
        if (!areas_contain(&cells->active, at.x, at.y)) return true;
    return !box_covers(cells->bounds, near);
}

/* Gives the box around the island, or none if the terrain there is held up. */
static box find_island(collapsing *job, scree_point start) {
    const grid *cells = job->all->cells;
    box island = NO_BOX;
    scree_flood_start(&job->search, start.x, start.y);
    for (const flood_part *part; (part = scree_flood_next(&job->search));) {
        const box own = box_shift(box_of_part(part), part->x * CHUNK, part->y * CHUNK);
        island = box_union(island, own);
        clear_reached(job, part);
        if (max_i32(island.x1 - island.x0, island.y1 - island.y0) > cells->island_side ||
            meets_wall(cells, own))
            return NO_BOX;
    }
    return job->search.status == SCREE_OK ? island : NO_BOX;
}

/* Into a body if one is given. Otherwise rubble takes each cell's place, or a cell without any falls as it
 * is. */
static void remove_part(body_store *all, const flood_part *part, rigid *body) {
    grid *cells = all->cells;
    chunk *under = scree_directory_find(&cells->pages, part->x, part->y);
    for (int x = 0; x < CHUNK; x++)
        FOR_EACH_BIT (bit, part->cells.columns[x]) {
            const scree_point at = {part->x * CHUNK + x, part->y * CHUNK + CHUNK - 1 - bit};
            const cell_value old = value_exchange(under->cells, at.x, at.y, cells->usage.material_planes,
                                                  value_of_bits(0)),
                             crumb = body ? old : scree_crumb_of(cells, old);
            if (body)
                sprite_write(body, (scree_point){at.x - body->placed.x, at.y - body->placed.y},
                             value_leaving(cells->materials, old, at));
            else if (crumb.bits & plane_bit(PLANE_SOLID))
                scree_drop_crumb(all->particles, at, crumb);
            else
                value_exchange(under->cells, at.x, at.y, cells->usage.material_planes, crumb);
        }
    scree_grid_touch(cells, under, box_of_part(part));
}

static bool bring_down(collapsing *job, box island) {
    body_store *all = job->all;
    grid *cells = all->cells;
    uint64_t size = 0;
    for (uint32_t i = 0; i < job->search.count; i++) {
        const flood_part *part = flood_part_at(&job->search, i);
        size += selection_size(&part->cells);
        if (!scree_grid_make_writable(cells, scree_directory_find(&cells->pages, part->x, part->y)))
            return false;
    }
    rigid *body = NULL;
    if (cells->collapse == SCREE_COLLAPSE_TO_BODIES && size >= SCREE_MIN_BODY_CELLS &&
        all->body_count < SCREE_MAX_BODIES) {
        const box extent = centred_box(island.x1 - island.x0, island.y1 - island.y0);
        if (!scree_store_reserve(all, 1) ||
            !(body = scree_rigid_create(
                  all->cells, extent,
                  (layer_set)(scree_layers_in(all->cells, box_in_tiles(island, CHUNK_SHIFT)) |
                              (all->cells->usage.colored_solids ? LAYER_SET(COLOR) : 0)))))
            return false;
        rigid_start_at(body, (pose){(int64_t)(island.x0 - extent.x0) * (1 << POSE_BITS),
                                    (int64_t)(island.y0 - extent.y0) * (1 << POSE_BITS), 0});
    } else if (scree_particles_reserve(all->particles, size) != SCREE_OK) {
        return false;
    }
    for (uint32_t i = 0; i < job->search.count; i++) remove_part(all, flood_part_at(&job->search, i), body);
    if (!body) return true;
    scree_rigid_refresh(body, all->cells->materials);
    store_report(all, SCREE_BODY_COLLAPSED, scree_store_add(all, body), (scree_body){0});
    return true;
}

static bool search_from(collapsing *job, suspects *list) {
    for (int x = 0; x < CHUNK; x++)
        while (list->columns[x]) {
            const int bit = lowest_bit(list->columns[x]);
            list->columns[x] &= list->columns[x] - 1;
            const box island =
                find_island(job, (scree_point){list->x * CHUNK + x, list->y * CHUNK + CHUNK - 1 - bit});
            if (job->search.status != SCREE_OK || (!box_is_empty(island) && !bring_down(job, island)))
                return false;
        }
    return true;
}

void scree_forget_cuts(grid *cells) {
    for (chunk *changed; (changed = journal_first(cells, FOR_COLLAPSE));
         journal_drop_first(cells, FOR_COLLAPSE)) {
        journal_add(cells, FOR_SNAPSHOT, changed);
        chunk_history(changed)->cut_whole = false;
        if (changed->cells)
            memset(changed->cells->plane[PLANE_CUT], 0, sizeof changed->cells->plane[PLANE_CUT]);
    }
}

/* If memory runs out, the cuts stay for the next step. */
void scree_collapse_islands(body_store *all) {
    grid *cells = all->cells;
    collapsing job = {all, .search = {&all->collapsing.search, &job.terrain, cells->bounds,
                                      .active_only = true, .most_chunks = UINT32_MAX}};
    scree_filter_init(&job.terrain, cells, NULL, SCREE_ANY_SOLID);
    job.terrain.without_bodies = true;
    for (chunk *changed = journal_first(cells, FOR_COLLAPSE); changed;
         changed = journal_after(changed, FOR_COLLAPSE))
        if (!list_suspects(&job, changed)) return;
    if (!sort_suspects(&job)) return;
    for (uint32_t i = 0; i < job.count; i++)
        if (!search_from(&job, job.order[i].item)) return;
    scree_forget_cuts(cells);
}
