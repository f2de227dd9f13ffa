/* Choosing and making one lake's moves: from its highest surface to its lowest openings. */
#pragma once

#include "grid/wake.h"
#include "liquid/basin.h"

typedef struct move {
    port ends[ROLE_COUNT];
} move;

/* A place in a heap of ports. It stands for all of a piece's ports until that piece's best comes up. */
typedef struct candidate {
    int64_t order; /* The port's. */
    const port *port;
    const piece *unopened;
} candidate;

/* A lake that is not level, in one channel. */
typedef struct transfer {
    const piece *pieces; /* A list of those with ports. */
    const port *highest, *lowest;
    channel channel;
    scree_material liquid;
    int64_t fall;        /* From its highest source to its lowest opening, as a head. */
    uint32_t port_count; /* Of the lake, which bounds the candidates of each role. */
    uint32_t move_count; /* At first the most that it may make. */
    move *moves;
    candidate *candidates;
} transfer;

/* False if the lake is level. Otherwise sets all but the two arrays. */
bool scree_transfer_size(const grid *cells, const piece *pieces, channel through, transfer *sized);

/* Touches nothing but its own arrays. */
void scree_transfer_choose(const grid *cells, transfer *chosen);

/* Wakes the cells that its moves may change. False if memory runs out. */
bool scree_transfer_wake(grid *cells, const transfer *planned);

/* Gives their chunks the layers that the moves may bring. */
bool scree_transfer_share_layers(grid *cells, const transfer *planned);

/* Those cells must have been woken, and the roster prepared. A move that an earlier one spoilt is dropped. */
void scree_transfer_make(const grid *cells, const transfer *made);

/* Nearly every move is bare, and needs no probe: the liquid only goes down. */
static inline void carry_bare(const grid *cells, scree_material liquid, cell_planes *from, scree_point source,
                              cell_planes *to, scree_point opening) {
    const cell_bits taken = cell_read(from, source.x, source.y, 0, cells->usage.moving_planes);
    const cell_bits kind = ~((cell_bits)(LOOKS - 1) << PLANE_SHADE);
    if ((taken & kind) != cell_of(cells->materials, liquid) ||
        cell_read(to, opening.x, opening.y, PLANE_FALLS, PLANE_SHADE))
        return;
    cell_flip(from, source.x, source.y, taken);
    cell_flip(to, opening.x, opening.y, taken);
    layers_swap(from, source, to, opening);
}

/* A bare cell needs only storage and gravity. Its neighbours wake for the next step, from its mark. */
static inline void wake_within(grid *cells, chunk *home, box bare) {
    if (box_covers(home->dirty, bare)) return;
    if (box_is_empty(home->dirty)) scree_grid_list_woken(cells, home);
    grid_set_dirty(cells, home, box_union(home->dirty, bare));
}
