#include "liquid/puddles.h"

#include "liquid/moves.h"
#include "schedule/site.h"

/* These decide the order of moves, so they must be the same on every platform. */
enum { MAX_PORTS = 256, MAX_MOVES = 64, MAX_TRICKLES = 256, TRICKLES_PER_PIECE = 12 };
_Static_assert(TRICKLES_PER_PIECE * sizeof(trickle) <= sizeof(piece), "they take its place");

typedef struct trickle_list {
    trickle items[MAX_TRICKLES];
    uint32_t count;
    box stirred;
} trickle_list;

static bool is_plain(const port *end, const chunk *home) {
    return end->bare && end->x >> CHUNK_SHIFT == home->x && end->y >> CHUNK_SHIFT == home->y;
}

/* False, with the list as it was, if the piece has to stay. */
static bool plan_puddle(const grid *cells, piece *puddle, trickle_list *list) {
    if (puddle->borders[0] | puddle->borders[1] | puddle->borders[2] | puddle->borders[3]) return false;
    transfer sized;
    if (scree_transfer_size(cells, puddle, BY_TRADE, &sized)) return false;
    if (!scree_transfer_size(cells, puddle, THROUGH_AIR, &sized)) return true;
    if (sized.port_count > MAX_PORTS || sized.move_count > MAX_MOVES || !sized.highest->bare) return false;
    move moves[MAX_MOVES];
    candidate candidates[ROLE_COUNT * MAX_PORTS];
    sized.moves = moves;
    sized.candidates = candidates;
    scree_transfer_choose(cells, &sized);
    if (sized.move_count > min_u32(TRICKLES_PER_PIECE, MAX_TRICKLES - list->count)) return false;

    box stirred = box_union(list->stirred, cell_in_chunk(sized.highest->x, sized.highest->y));
    for (uint32_t i = 0; i < sized.move_count; i++) {
        trickle *made = &list->items[list->count + i];
        made->liquid = puddle->material;
        for (role end = 0; end < ROLE_COUNT; end++) {
            const port *at = &moves[i].ends[end];
            if (!is_plain(at, puddle->home)) return false;
            made->x[end] = (uint8_t)(at->x & (CHUNK - 1));
            made->y[end] = (uint8_t)(at->y & (CHUNK - 1));
            stirred = box_union(stirred, cell_in_chunk(at->x, at->y));
        }
    }
    list->count += sized.move_count;
    list->stirred = stirred;
    return true;
}

void scree_puddles_plan(const grid *cells, basin *surveyed) {
    trickle_list list;
    list.count = 0;
    list.stirred = NO_BOX;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < surveyed->piece_count; i++)
        if (!plan_puddle(cells, &surveyed->pieces[i], &list)) surveyed->pieces[kept++] = surveyed->pieces[i];
    surveyed->piece_count = kept;
    surveyed->trickle_count = list.count;
    surveyed->stirred = box_shrink(list.stirred);
    memcpy(surveyed->pieces + kept, list.items, list.count * sizeof(trickle));
}

void scree_puddles_trickle(const grid *cells, const chunk *home) {
    const basin *own = home->basin;
    const trickle *trickles = (const trickle *)(own->pieces + own->piece_count);
    home->site->early_marks = box_union(home->site->early_marks, box_widen(own->stirred));
    for (const trickle *each = trickles; each < trickles + own->trickle_count; each++)
        carry_bare(cells, each->liquid, home->cells, (scree_point){each->x[SOURCE], each->y[SOURCE]},
                   home->cells, (scree_point){each->x[OPENING], each->y[OPENING]});
}
