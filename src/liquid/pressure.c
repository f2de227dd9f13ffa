/* The pressure that keeps a lake's volume, and the speeds that it gives. The loops are plain, for the
 * compiler to vectorise. */
#include "liquid/flowing.h"

/* From the last step's pressure, six red-black sweeps are enough. They are over-relaxed by 1.5. A few
 * blocks need only half as many. */
enum { SWEEPS = 6, FEW_BLOCKS = 16, RELAX_BITS = 14, RELAXATION = 3 << (RELAX_BITS - 1), FULL_GIVE = 16 };

/* In 4096ths of a speed, each step. */
enum { DRAG_BITS = 12, LEAST_DRAG = 16 };

typedef struct faces {
    patch width, give;
} faces;

/* A surface is nearer than the next block's middle, so the pressure falls to nothing sooner (Gibou and
 * others, 2002). */
ALWAYS_INLINE void measure_faces(const patch *fill, const patch *kind, const patch *edges, int back,
                                 faces *found) {
    enum { NEAREST_SURFACE = 3, END = END_OWN + 16 };
    patch to_surface;
    for (int i = FIRST_OWN; i < END; i++) {
        uint16_t open = (uint16_t)(edges->at[i] & edges->at[i - back] >> 8 & 255);
        open = (uint16_t)(open - (open >> 1 & 0x55));
        open = (uint16_t)((open & 0x33) + (open >> 2 & 0x33));
        /* Two liquids are walls to each other, since only a surface can move. */
        const int16_t own_kind = kind->at[i], other_kind = kind->at[i - back], one = fill->at[i],
                      other = fill->at[i - back];
        found->width.at[i] = (int16_t)((open + (open >> 4)) & 15 &
                                       -((own_kind == other_kind) | (own_kind == 0) | (other_kind == 0)));
        const int16_t both =
            (int16_t)(one + other - WET_BLOCK + (FULL_BLOCK & -((one >= WET_BLOCK) & (other >= WET_BLOCK))));
        to_surface.at[i] = (int16_t)max_i32(min_i32(both, FULL_BLOCK), NEAREST_SURFACE);
        found->give.at[i] =
            (int16_t)(FULL_GIVE * FULL_BLOCK &
                      -((found->width.at[i] > 0) & ((one >= WET_BLOCK) | (other >= WET_BLOCK))));
    }
    for (int i = FIRST_OWN; i < END; i++)
        found->give.at[i] = (int16_t)divide_small(found->give.at[i], to_surface.at[i]);
}

enum { OWN_COUNT = END_OWN - FIRST_OWN };

/* For the blocks from FIRST_OWN on. */
typedef struct equations {
    alignas(CACHE_LINE) int32_t left[OWN_COUNT], right[OWN_COUNT], bottom[OWN_COUNT], top[OWN_COUNT];
    int32_t outflow[OWN_COUNT];
    int32_t scale[2][OWN_COUNT]; /* For the red sweep and the black. 0 leaves a block alone. */
} equations;

ALWAYS_INLINE void set_up(const speed_patches *was, const faces *across, const faces *up, int32_t gravity,
                          equations *made) {
#define COLUMN_PAIR 2, 2, 0, 1, 0, 1, 0, 1, 0, 1, 2, 2, 2, 2, 1, 0, 1, 0, 1, 0, 1, 0, 2, 2
    static const int32_t colours[OWN_COUNT] = {COLUMN_PAIR, COLUMN_PAIR, COLUMN_PAIR, COLUMN_PAIR};
    for (int own = 0; own < OWN_COUNT; own++) {
        const int i = FIRST_OWN + own, next = i + PATCH_SIDE;
        made->left[own] = across->width.at[i] * across->give.at[i];
        made->right[own] = across->width.at[next] * across->give.at[next];
        made->bottom[own] = up->width.at[i] * up->give.at[i];
        made->top[own] = up->width.at[i + 1] * up->give.at[i + 1];
        made->outflow[own] = FULL_GIVE * (across->width.at[next] * was->rightward.at[next] -
                                          across->width.at[i] * was->rightward.at[i] +
                                          up->width.at[i + 1] * (was->upward.at[i + 1] - gravity) -
                                          up->width.at[i] * (was->upward.at[i] - gravity));
        const int32_t total = made->left[own] + made->right[own] + made->bottom[own] + made->top[own],
                      scale = divide_small(RELAXATION, max_i32(total, 1)) & -(was->fill.at[i] >= WET_BLOCK);
        made->scale[0][own] = scale & -(colours[own] == 0);
        made->scale[1][own] = scale & -(colours[own] == 1);
    }
}

/* Liquid cannot pull, so a pressure is never negative. */
ALWAYS_INLINE void sweep(const equations *all, int colour, const int32_t *restrict from,
                         int32_t *restrict to) {
    for (int own = 0; own < OWN_COUNT; own++) {
        const int i = FIRST_OWN + own;
        const int32_t here = from[i], excess = all->left[own] * (from[i - PATCH_SIDE] - here) +
                                               all->right[own] * (from[i + PATCH_SIDE] - here) +
                                               all->bottom[own] * (from[i - 1] - here) +
                                               all->top[own] * (from[i + 1] - here) - all->outflow[own];
        to[i] = limit_pressure(here +
                               ((excess * all->scale[colour][own] + (1 << (RELAX_BITS - 1))) >> RELAX_BITS));
    }
}

void KERNEL(scree_solve_pressure)(const grid *cells, flowing *own) {
    if (own->waits) return;
    if (!own->wet && !(own->around[ROW_OWN][0]->shores >> SIDE_RIGHT & 1) &&
        !(own->around[ROW_BELOW][COLUMN_OWN]->shores >> SIDE_ABOVE & 1)) {
        memset(own->left_give, 0, sizeof own->left_give);
        memset(own->bottom_give, 0, sizeof own->bottom_give);
        return;
    }
    speed_patches was;
    patch kind, sides, ends, pressure;
    faces across, up;
    GATHER(own, fill, &was.fill);
    GATHER(own, kind, &kind);
    GATHER(own, sides, &sides);
    GATHER(own, ends, &ends);
    GATHER(own, rightward, &was.rightward);
    GATHER(own, upward, &was.upward);
    GATHER(own, pressure, &pressure);
    measure_faces(&was.fill, &kind, &sides, PATCH_SIDE, &across);
    measure_faces(&was.fill, &kind, &ends, 1, &up);
    scatter(&across.give, own->left_give);
    scatter(&up.give, own->bottom_give);
    if (!own->wet) return;

    equations all;
    set_up(&was, &across, &up, (int32_t)cells->gravity, &all);
    alignas(CACHE_LINE) int32_t before[PATCH_COUNT], between[PATCH_COUNT];
    for (int i = 0; i < PATCH_COUNT; i++) before[i] = between[i] = pressure.at[i];
    const int first_colour = (int)(cells->step / PASS_COUNT % 2);
    for (int round = 0; round < (count_bits(own->wet) <= FEW_BLOCKS ? SWEEPS / 2 : SWEEPS); round++) {
        sweep(&all, first_colour, before, between);
        sweep(&all, !first_colour, between, before);
    }
    for (int i = FIRST_OWN; i < END_OWN; i++) pressure.at[i] = (int16_t)before[i];
    scatter(&pressure, own->pressure);
}

static int32_t drag_of(const grid *cells, const flowing *own) {
    const int32_t viscosity = cells->materials->traits[site_cells(own->site)->current.liquid].viscosity;
    return LEAST_DRAG + max_i32(own->age - AGE_OF_YOUTH, 0) / 4 + viscosity * viscosity * viscosity / 8192;
}

/* The dither, which is below one whole, lets a small speed lose less than 1 in a step. */
ALWAYS_INLINE void accelerate(const flowing *own, const block_values behind, const block_values give,
                              const block_values speeds, int32_t gravity, int32_t drag, int32_t dither,
                              int16_t *restrict found) {
    for (int i = 0; i < BLOCK_COUNT; i++) {
        const int32_t speed =
            limit_current(speeds[i] - gravity - give[i] * (own->pressure[i] - behind[i]) / FULL_GIVE);
        const int32_t lost = (speed * drag + (speed < 0 ? -dither : dither)) / (1 << DRAG_BITS);
        found[i] = (int16_t)((2 * (speed - lost) + 1) & -(give[i] != 0));
    }
}

void KERNEL(scree_project)(const grid *cells, flowing *own) {
    if (own->waits) return;
    enum { LAST_COLUMN = BLOCK_COUNT - BLOCKS_ACROSS };
    block_values left, below;
    memcpy(left, own->around[ROW_OWN][0]->pressure + LAST_COLUMN, BLOCKS_ACROSS * sizeof *left);
    memcpy(left + BLOCKS_ACROSS, own->pressure, LAST_COLUMN * sizeof *left);
    pressure_below(own, below);
    const int32_t drag = drag_of(cells, own),
                  dither = (int32_t)(cells->step * GOLDEN_GAMMA >> (64 - DRAG_BITS));
    accelerate(own, left, own->left_give, own->rightward, 0, drag, dither, own->new_rightward);
    accelerate(own, below, own->bottom_give, own->upward, (int32_t)cells->gravity, drag, dither,
               own->new_upward);
}
