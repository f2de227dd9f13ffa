#include "schedule/roster.h"

#include "grid/wake.h"

/* A sleeping site costs a few nanoseconds a step and a trim about 40, so trims can be this far apart. */
enum { STEPS_BETWEEN_TRIMS = 32 };

void scree_roster_init(roster *list, grid *cells) {
    *list = (roster){.cells = cells,
                     .spare_sites.block_bytes = sizeof(site),
                     .spare_reports.block_bytes = MAX_REPORTS * sizeof(report)};
}

static void give_back(roster *list, site *leaving) {
    if (leaving->reports) scree_free_list_give(&list->spare_reports, leaving->reports);
    scree_free_list_give(&list->spare_sites, leaving);
}

void scree_roster_free(roster *list) {
    heap *memory = list->cells->memory;
    for (uint32_t i = 0; i < list->site_count; i++) give_back(list, roster_site(list, i));
    scree_free_list_free(memory, &list->spare_reports);
    scree_free_list_free(memory, &list->spare_sites);
    ARRAY_FREE(memory, list->sites);
    ARRAY_FREE(memory, list->sort_scratch);
    ARRAY_FREE(memory, list->stacks);
    ARRAY_FREE(memory, list->rows);
    ARRAY_FREE(memory, list->pass_sites);
}

/* One more is the chunk above, and the lowest bits give the pass. */
static uint64_t sort_key(const chunk *of) {
    return pack_position(of->x + SCREE_COORDINATE_LIMIT, SCREE_COORDINATE_LIMIT - of->y);
}

static int pass_of_key(uint64_t key) {
    return pass_of_chunk((int32_t)(key >> 32), (int32_t)(uint32_t)key);
}

static void set_neighbour(const roster *list, site *owner, int row, int column, site *neighbour) {
    owner->around[row][column] = neighbour;
    owner->cells[row][column] = neighbour ? neighbour->chunk->cells : &list->cells->wall;
}

static bool add_site(roster *list, chunk *joining) {
    heap *memory = list->cells->memory;
    if (!ARRAY_RESERVE(memory, list->sites, list->site_count + 1) ||
        !scree_free_list_reserve(memory, &list->spare_sites, 1) ||
        !scree_grid_make_writable(list->cells, joining))
        return false;
    site *added = joining->site = scree_free_list_take(memory, &list->spare_sites);
    memset(added, 0, sizeof *added);
    list->has_reports = false;
    added->chunk = joining;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            chunk *near =
                scree_directory_find(&list->cells->pages, joining->x + column - 1, joining->y + row - 1);
            site *neighbour = near ? near->site : NULL;
            set_neighbour(list, added, row, column, neighbour);
            if (neighbour) set_neighbour(list, neighbour, 2 - row, 2 - column, added);
        }
    list->sites.items[list->site_count++] = (keyed){sort_key(joining), added};
    list->unsorted = true;
    return true;
}

static void drop_unneeded(roster *list) {
    keyed *entries = list->sites.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->site_count; i++) {
        site *leaving = entries[i].item;
        if (leaving->needed) {
            entries[kept++] = entries[i];
            continue;
        }
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                if (leaving->around[row][column])
                    set_neighbour(list, leaving->around[row][column], 2 - row, 2 - column, NULL);
        leaving->chunk->site = NULL;
        scree_grid_compact(list->cells, leaving->chunk);
        give_back(list, leaving);
        list->unsorted = true;
    }
    list->site_count = kept;
}

static bool surround(roster *list, site *middle) {
    grid *cells = list->cells;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            int32_t x = middle->chunk->x + column - 1, y = middle->chunk->y + row - 1;
            site *neighbour = middle->around[row][column];
            if (!neighbour) {
                if (!areas_contain(&cells->active, x, y)) continue;
                chunk *near = scree_directory_make(cells->memory, &cells->pages, x, y);
                if (!near || !add_site(list, near)) return false;
                neighbour = near->site;
            }
            neighbour->needed = true;
        }
    return true;
}

static bool leans_on_chunk_below(const site *upper) {
    uint64_t falls = 0;
    for (int x = 0; x < CHUNK; x++) falls |= site_cells(upper)->plane[PLANE_FALLS][x];
    return falls & 1;
}

/* Whatever leans on an awake chunk must fall in the same step as its support, or a gap would open along
 * the border. So those chunks are made ready too, though they sleep. */
static bool enlist(roster *list, site *awake) {
    site *end = awake;
    for (; end && !end->surrounded && (end == awake || leans_on_chunk_below(end)); end = site_above(end))
        if (!surround(list, end)) return false;
    /* Only now, so that a second try after a failure walks the whole way again. */
    for (site *ready = awake; ready != end; ready = site_above(ready)) {
        ready->surrounded = true;
        list->surrounded_count++;
    }
    return true;
}

/* Starts again from the awake chunks alone. */
static bool trim(roster *list) {
    if (list->areas_changed) {
        for (uint32_t i = 0; i < list->site_count; i++) {
            site *each = roster_site(list, i);
            each->needed = areas_contain(&list->cells->active, each->chunk->x, each->chunk->y);
        }
        drop_unneeded(list);
    }
    for (uint32_t i = 0; i < list->site_count; i++)
        roster_site(list, i)->surrounded = roster_site(list, i)->needed = false;
    list->surrounded_count = list->awake_count = 0;
    list->areas_changed = true; /* Until the trim is whole, so that a failure brings another. */
    for (uint32_t i = 0; i < list->site_count; i++) {
        if (!site_is_awake(roster_site(list, i))) continue;
        if (!enlist(list, roster_site(list, i))) return false;
        list->awake_count++;
    }
    drop_unneeded(list);
    list->areas_changed = false;
    list->steps_since_trim = list->stack_count = 0;
    list->unsorted = true;
    return true;
}

static bool wants_trim(const roster *list) {
    if (list->areas_changed) return true;
    if (list->surrounded_count <= list->awake_count) return false;
    return list->steps_since_trim >= STEPS_BETWEEN_TRIMS || (!list->awake_count && !list->cells->first_woken);
}

static bool enlist_outgrown(roster *list) {
    stack *stacks = list->stacks.items;
    for (uint32_t i = 0; i < list->stack_count; i++) {
        if (!stacks[i].outgrown) continue;
        for (site *each = stacks[i].bottom; each; each = site_above(each))
            if (!each->surrounded && site_is_awake(each) && !enlist(list, each)) return false;
        stacks[i].outgrown = false;
    }
    return true;
}

static bool enlist_woken(roster *list) {
    grid *cells = list->cells;
    /* All are judged first, since enlisting stores a chunk's neighbours, which then seem less calm. */
    for (chunk *woken = cells->first_woken; woken; woken = woken->next_woken)
        if (areas_contain(&cells->active, woken->x, woken->y) && scree_grid_is_calm(cells, woken))
            grid_set_dirty(cells, woken, NO_BOX);
    for (chunk *woken; (woken = cells->first_woken); cells->first_woken = woken->next_woken) {
        if (!box_is_empty(woken->dirty) && areas_contain(&cells->active, woken->x, woken->y)) {
            if ((!woken->site && !add_site(list, woken)) || !enlist(list, woken->site)) return false;
            list->awake_count++; /* May count one twice. It only sizes the team, and the step recounts. */
        }
        woken->woken = false;
    }
    return true;
}

static bool list_tasks(roster *list) {
    heap *memory = list->cells->memory;
    keyed *entries = list->sites.items;
    uint32_t count = list->site_count, stack_count = 0, next[PASS_COUNT + 1] = {0};
    if (!ARRAY_RESERVE(memory, list->sort_scratch, count) ||
        !ARRAY_RESERVE(memory, list->pass_sites, count) || !ARRAY_RESERVE(memory, list->rows, count))
        return false;
    scree_sort_keyed(entries, list->sort_scratch.items, count);
    for (uint32_t i = 0; i < count; i++) {
        stack_count += i == 0 || entries[i].key != entries[i - 1].key + 1;
        next[pass_of_key(entries[i].key) + 1]++;
    }
    if (!ARRAY_RESERVE(memory, list->stacks, stack_count)) return false;

    for (int pass = 0; pass < PASS_COUNT; pass++) next[pass + 1] += next[pass];
    memcpy(list->pass_start, next, sizeof next);
    list->stack_count = list->row_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!roster_site(list, i)->around[ROW_OWN][0])
            list->rows.items[list->row_count++] = roster_site(list, i);
        if (i == 0 || entries[i].key != entries[i - 1].key + 1)
            list->stacks.items[list->stack_count++] = (stack){.bottom = entries[i].item};
        list->pass_sites.items[next[pass_of_key(entries[i].key)]++] = entries[i].item;
    }
    list->unsorted = false;
    return true;
}

static layer_set carried_around(const site *middle, bool *has_current) {
    layer_set carried = site_cells(middle)->carried;
    *has_current = false;
    for (int near = 0; near < 9; near++) {
        carried |= middle->cells[near / 3][near % 3]->carried & LOOSE_LAYERS;
        *has_current |= middle->cells[near / 3][near % 3]->current.life != 0;
    }
    return carried;
}

/* No built-in rule takes a cell further in one step than the next chunk, so a layer is needed only around
 * those that carry it. A current may bring one from afar, and so may a custom rule. */
bool scree_roster_attach_layers(const roster *list) {
    grid *cells = list->cells;
    layer_set everywhere =
        (layer_set)((list->has_custom_rules ? cells->layers.enabled & LAYER_SET(DATA) : 0) |
                    (cells->usage.grows ? LAYER_SET(GROWTH) : 0) |
                    (cells->usage.stains && cells->usage.chemistry ? LAYER_SET(STAIN) : 0));
    if (!everywhere && !cells->layers.attached_count) return true;
    layer_set in_currents = 0;
    bool has_current;
    for (uint32_t i = 0; i < list->site_count; i++) {
        const layer_set near = carried_around(roster_site(list, i), &has_current);
        if (has_current) in_currents |= near & LOOSE_LAYERS;
        if (list->has_custom_rules) everywhere |= near;
    }
    for (uint32_t i = 0; i < list->site_count; i++) {
        const site *each = roster_site(list, i);
        layer_set wanted = everywhere | carried_around(each, &has_current);
        if (has_current) wanted |= in_currents;
        if (wanted == site_cells(each)->attached) continue;
        scree_layers_detach(&cells->layers, site_cells(each), (layer_set)~wanted);
        if (!scree_layers_attach(&cells->layers, cells->memory, site_cells(each), wanted)) return false;
    }
    return true;
}

static bool make_room_for_reports(roster *list) {
    if (list->has_reports || !(list->cells->usage.chemistry || list->has_custom_rules)) return true;
    for (uint32_t i = 0; i < list->site_count; i++) {
        site *each = roster_site(list, i);
        if (!each->reports) each->reports = scree_free_list_take(list->cells->memory, &list->spare_reports);
        if (!each->reports) return false;
    }
    list->has_reports = true;
    return true;
}

bool scree_roster_prepare(roster *list) {
    if (!(wants_trim(list) ? trim(list) : enlist_outgrown(list)) || !enlist_woken(list)) return false;
    if ((list->unsorted && !list_tasks(list)) || !make_room_for_reports(list)) return false;
    list->steps_since_trim++;
    return true;
}
