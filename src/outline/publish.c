/* From tracings to the chains that the host sees. */
#include "base/sort.h"
#include "outline/atlas.h"

/* The vertex beyond one end of a strand, as the neighbour simplified it. With no neighbour, it goes straight
 * on. */
static scree_point find_ghost(const atlas *all, const leaflet *own, const strand *ending, bool after) {
    const dot *dots = tracing_dots(leaflet_tracing(own)) + ending->first;
    const dot end = dots[after ? ending->count - 1 : 0], inner = dots[after ? ending->count - 2 : 1];
    const int32_t dx = (end.x == LAST_DOT) - (end.x == FIRST_DOT),
                  dy = (end.y == LAST_DOT) - (end.y == FIRST_DOT);
    tracing *other = leaflet_tracing(scree_atlas_find(all, own->x + dx, own->y + dy));
    for (uint32_t i = 0; other && i < other->strand_count && !other->strands[i].is_loop; i++) {
        const dot *shared = tracing_dots(other) + other->strands[i].first +
                            (after ? 0 : other->strands[i].count - 1),
                  *next = after ? shared + 1 : shared - 1;
        if (shared->x + 2 * CHUNK * dx == end.x && shared->y + 2 * CHUNK * dy == end.y)
            return (scree_point){next->x + 2 * CHUNK * dx, next->y + 2 * CHUNK * dy};
    }
    return (scree_point){2 * end.x - inner.x, 2 * end.y - inner.y};
}

static void mend_ghosts(const atlas *all, leaflet *own) {
    tracing *traced = leaflet_tracing(own);
    for (uint32_t i = 0; traced && i < traced->strand_count && !traced->strands[i].is_loop; i++)
        for (int after = 0; after < 2; after++) {
            const scree_point found = find_ghost(all, own, &traced->strands[i], after);
            int16_t *ghost = traced->strands[i].ghosts[after];
            own->news |= ghost[0] != found.x || ghost[1] != found.y;
            ghost[0] = (int16_t)found.x;
            ghost[1] = (int16_t)found.y;
        }
}

/* Leaves just the news on the work list. */
static void join_neighbours(atlas *all) {
    static const scree_point near[] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (uint32_t i = 0, count = all->work_count; i < count; i++) {
        leaflet *each = atlas_work(all, i);
        for (size_t way = 0; each->traced && way < COUNT_OF(near); way++) {
            leaflet *other = scree_atlas_find(all, each->x + near[way].x, each->y + near[way].y);
            /* One that was traced too mends its own, or has. */
            if (!other || (way && other->traced)) continue;
            mend_ghosts(all, other);
            scree_atlas_list(all, other);
        }
    }
    const uint32_t count = all->work_count;
    all->work_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        leaflet *each = atlas_work(all, i);
        each->listed = each->traced = false;
        if (each->news) scree_atlas_list(all, each);
    }
}

static scree_vertex *write_chain(tracing *traced, const strand *source, float half_cell, scree_chain *chain,
                                 scree_vertex *next) {
    *chain = (scree_chain){next, source->count + (source->is_loop ? 0u : 2u), .is_loop = source->is_loop};
    for (int i = source->is_loop ? 0 : -1; next < chain->vertices + chain->vertex_count; i++) {
        const bool ghost = i < 0 || i == source->count;
        const dot *own = tracing_dots(traced) + source->first + (ghost ? 0 : i);
        *next++ = (scree_vertex){(float)(ghost ? source->ghosts[i > 0][0] : own->x) * half_cell,
                                 (float)(ghost ? source->ghosts[i > 0][1] : own->y) * half_cell};
    }
    return next;
}

static bool reserve_lists(atlas *all, heap *memory) {
    size_t chains = 0, vertices = 0;
    for (uint32_t i = 0; i < all->work_count; i++) {
        const tracing *traced = leaflet_tracing(atlas_work(all, i));
        chains += traced ? traced->strand_count : 0;
        vertices += traced ? traced->dot_count + 2 * traced->strand_count : 0;
    }
    return ARRAY_RESERVE(memory, all->outlines, all->dropped_count + all->work_count) &&
           ARRAY_RESERVE(memory, all->chains, chains) && ARRAY_RESERVE(memory, all->vertices, vertices) &&
           ARRAY_RESERVE(memory, all->order, 2 * all->work_count);
}

bool scree_atlas_publish(atlas *all, heap *memory, scree_outline_list *outlines) {
    join_neighbours(all);
    if (!reserve_lists(all, memory)) return false;
    /* Tasks list changed chunks in any order, and a physics engine's results depend on the order of its
     * shapes. */
    keyed *order = all->order.items;
    for (uint32_t i = 0; i < all->work_count; i++)
        order[i] = (keyed){position_key(atlas_work(all, i)->y, atlas_work(all, i)->x), atlas_work(all, i)};
    if (all->work_count) scree_sort_keyed(order, order + all->work_count, all->work_count);

    scree_outline *next = all->outlines.items;
    scree_chain *chain = all->chains.items;
    scree_vertex *vertex = all->vertices.items;
    *outlines = (scree_outline_list){next, all->dropped_count + all->work_count};
    for (uint32_t i = 0; i < all->dropped_count; i++) {
        const scree_point gone = all->dropped.items[i];
        *next++ = (scree_outline){.corner = {gone.x * CHUNK, gone.y * CHUNK}};
    }
    for (uint32_t i = 0; i < all->work_count; i++, next++) {
        leaflet *each = order[i].item;
        tracing *traced = leaflet_tracing(each);
        *next = (scree_outline){{each->x * CHUNK, each->y * CHUNK}, chain, traced ? traced->strand_count : 0};
        for (uint32_t j = 0; traced && j < traced->strand_count; j++)
            vertex = write_chain(traced, &traced->strands[j], all->def.scale / 2, chain++, vertex);
        each->listed = each->news = false;
    }
    all->work_count = all->dropped_count = 0;
    return true;
}
