/* Finding the terrain that has been cut loose. Whatever removes a cell of terrain marks it as cut, and a
 * search starts from each neighbour of such a cell. It ends as soon as it meets a wall or outgrows the limit.
 */
#include "base/sort.h"
#include "grid/flood_fill.h"
#include "grid/wake.h"

/* Cells of one chunk that a search has yet to reach. A chunk may have several such lists. */
typedef struct suspects {
    uint64_t columns[CHUNK];
    int32_t x, y;
} suspects;

typedef struct collapsing {
    scree_world *world;
    cell_filter terrain;
    flood_fill search;
    uint32_t count;
    const keyed *order; /* Of the lists, by position. */
} collapsing;

static bool add_suspects(collapsing *job, int32_t x, int32_t y, const uint64_t near_cuts[CHUNK]) {
    const grid *cells = &job->world->cells;
    const chunk *there =
        areas_contain(&cells->active, x, y) ? scree_directory_find(&cells->pages, x, y) : NULL;
    const box inside = box_within_chunk(cells->bounds, x, y);
    suspects found = {.x = x, .y = y};
    uint64_t any = 0;
    for (int column = 0; there && column < inside.x1; column++)
        if (near_cuts[column])
            any |= found.columns[column] =
                filter_column(&job->terrain, there, column, near_cuts[column] & row_bits(0, inside.y1));
    array *lists = &job->world->bodies.benches;
    if (any && !scree_array_reserve(cells->memory, lists, (job->count + 1) * sizeof found)) return false;
    if (any) ((suspects *)lists->items)[job->count++] = found;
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
    body_store *all = &job->world->bodies;
    if (!scree_array_reserve(&job->world->memory, &all->order, 2 * job->count * sizeof(keyed))) return false;
    keyed *order = all->order.items;
    for (uint32_t i = 0; i < job->count; i++) {
        suspects *each = (suspects *)all->benches.items + i;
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
    const grid *cells = &job->world->cells;
    box all = NO_BOX;
    scree_flood_start(&job->search, start.x, start.y);
    for (const flood_part *part; (part = scree_flood_next(&job->search));) {
        const box own = box_shift(box_of_part(part), part->x * CHUNK, part->y * CHUNK);
        all = box_union(all, own);
        clear_reached(job, part);
        if (max_i32(all.x1 - all.x0, all.y1 - all.y0) > cells->island_side || meets_wall(cells, own))
            return NO_BOX;
    }
    return job->search.status == SCREE_OK ? all : NO_BOX;
}

/* Into a body if one is given. Otherwise rubble takes each cell's place, or a cell without any falls as it
 * is. */
static void remove_part(scree_world *world, const flood_part *part, rigid *body) {
    grid *cells = &world->cells;
    chunk *under = scree_directory_find(&cells->pages, part->x, part->y);
    for (int x = 0; x < CHUNK; x++)
        FOR_EACH_BIT (bit, part->cells.columns[x]) {
            const scree_point at = {part->x * CHUNK + x, part->y * CHUNK + CHUNK - 1 - bit};
            const cell_bits old =
                cell_read(under->cells, at.x, at.y, PLANE_SHADE, cells->usage.material_planes);
            const unsigned value = body ? value_of(old) : scree_crumb_of(cells, value_of(old));
            const bool stays = !value_is_solid(cells->materials, value);
            cell_flip(under->cells, at.x, at.y,
                      old ^ plane_bit(PLANE_SOLID) ^ (stays ? cell_of_value(cells->materials, value) : 0));
            if (body)
                *rigid_value_at(body, (scree_point){at.x - body->placed.x, at.y - body->placed.y}) =
                    (uint16_t)value;
            else if (!stays)
                scree_drop_crumb(world, at, value);
        }
    scree_grid_touch(cells, under, box_of_part(part));
}

static bool bring_down(collapsing *job, box island) {
    scree_world *world = job->world;
    grid *cells = &world->cells;
    uint64_t size = 0;
    for (uint32_t i = 0; i < job->search.count; i++) {
        const flood_part *part = flood_part_at(&job->search, i);
        size += selection_size(&part->cells);
        if (!scree_grid_make_writable(cells, scree_directory_find(&cells->pages, part->x, part->y)))
            return false;
    }
    rigid *body = NULL;
    if (cells->collapse == SCREE_COLLAPSE_TO_BODIES && size >= SCREE_MIN_BODY_CELLS &&
        world->bodies.body_count < SCREE_MAX_BODIES) {
        const box extent = centred_box(island.x1 - island.x0, island.y1 - island.y0);
        if (!scree_store_reserve(&world->bodies, &world->memory, 1) ||
            !(body = scree_rigid_create(&world->memory, extent)))
            return false;
        rigid_start_at(body, (pose){(int64_t)(island.x0 - extent.x0) * (1 << POSE_BITS),
                                    (int64_t)(island.y0 - extent.y0) * (1 << POSE_BITS), 0});
    } else if (scree_particles_reserve(world, size) != SCREE_OK) {
        return false;
    }
    for (uint32_t i = 0; i < job->search.count; i++) remove_part(world, flood_part_at(&job->search, i), body);
    if (!body) return true;
    scree_rigid_refresh(body, world->materials);
    store_report(&world->bodies, SCREE_BODY_COLLAPSED, scree_store_add(&world->bodies, body),
                 (scree_body){0});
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

static void forget_cuts(grid *cells) {
    for (chunk *changed; (changed = journal_first(cells, FOR_COLLAPSE));
         journal_drop_first(cells, FOR_COLLAPSE)) {
        journal_add(cells, FOR_SNAPSHOT, changed);
        chunk_history(changed)->cut_whole = false;
        if (changed->cells)
            memset(changed->cells->plane[PLANE_CUT], 0, sizeof changed->cells->plane[PLANE_CUT]);
    }
}

/* If memory runs out, the cuts stay for the next step. */
void scree_collapse_islands(scree_world *world) {
    grid *cells = &world->cells;
    collapsing job = {world, .search = {world, &job.terrain, cells->bounds, true, .most_chunks = UINT32_MAX}};
    scree_filter_init(&job.terrain, world, NULL, SCREE_ANY_SOLID);
    job.terrain.without_bodies = true;
    for (chunk *changed = journal_first(cells, FOR_COLLAPSE); changed;
         changed = journal_after(changed, FOR_COLLAPSE))
        if (!list_suspects(&job, changed)) return;
    if (!sort_suspects(&job)) return;
    for (uint32_t i = 0; i < job.count; i++)
        if (!search_from(&job, job.order[i].item)) return;
    forget_cuts(cells);
}

scree_status scree_world_set_collapse(scree_world *world, scree_collapse collapse,
                                      int32_t island_side_cells) {
    const scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    if (!collapse_is_valid(collapse, island_side_cells)) return SCREE_BAD_ARGUMENT;
    if (world->cells.collapse && !collapse) forget_cuts(&world->cells);
    grid_set_collapse(&world->cells, collapse, island_side_cells);
    return SCREE_OK;
}
