/* The pressure that keeps a lake's volume, and the speeds that it gives. The loops are plain, for the
 * compiler to vectorise. */
#include "liquid/flowing.h"

/* From the last step's pressure, six red-black sweeps are enough. They are over-relaxed by 1.5. A few
 * blocks need only half as many. */
enum { SWEEPS = 6, FEW_BLOCKS = 16, FULL_GIVE = 16 };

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

/* The sweeps find only the change of pressure, in halves. That fits 16 bits, which doubles their speed. */
enum { GREATEST_CHANGE = 8191 };

/* For the blocks from FIRST_OWN on. */
typedef struct equations {
    alignas(CACHE_LINE) int16_t left[OWN_COUNT], right[OWN_COUNT], bottom[OWN_COUNT],
        top[OWN_COUNT]; /* Weights. */
    int16_t residual[OWN_COUNT];
    int16_t least[OWN_COUNT];    /* Liquid cannot pull, so a pressure is never negative. */
    int16_t swept[2][OWN_COUNT]; /* All ones for the wet blocks that are red, and those that are black. */
} equations;

ALWAYS_INLINE int16_t share_of(int32_t part, int32_t scale) {
    return (int16_t)min_i32(part * scale >> 8, INT16_MAX);
}

ALWAYS_INLINE void set_up(const speed_patches *was, const patch *pressure, const faces *across,
                          const faces *up, int16_t gravity, equations *made) {
#define COLUMN_PAIR 2, 2, 0, 1, 0, 1, 0, 1, 0, 1, 2, 2, 2, 2, 1, 0, 1, 0, 1, 0, 1, 0, 2, 2
    static const int16_t colours[OWN_COUNT] = {COLUMN_PAIR, COLUMN_PAIR, COLUMN_PAIR, COLUMN_PAIR};
    enum { EXACT = 1 << 23 };
    const int16_t *old = pressure->at;
    for (int own = 0; own < OWN_COUNT; own++) {
        const int i = FIRST_OWN + own, next = i + PATCH_SIDE;
        const int16_t left = (int16_t)(across->width.at[i] * across->give.at[i]),
                      right = (int16_t)(across->width.at[next] * across->give.at[next]),
                      bottom = (int16_t)(up->width.at[i] * up->give.at[i]),
                      top = (int16_t)(up->width.at[i + 1] * up->give.at[i + 1]);
        const int32_t outflow = (int16_t)(across->width.at[next] * was->rightward.at[next]) -
                                (int16_t)(across->width.at[i] * was->rightward.at[i]) +
                                (int16_t)(up->width.at[i + 1] * (was->upward.at[i + 1] - gravity)) -
                                (int16_t)(up->width.at[i] * (was->upward.at[i] - gravity));
        const int32_t excess = left * (int16_t)(old[i - PATCH_SIDE] - old[i]) +
                               right * (int16_t)(old[next] - old[i]) +
                               bottom * (int16_t)(old[i - 1] - old[i]) +
                               top * (int16_t)(old[i + 1] - old[i]) - FULL_GIVE * outflow;
        const int32_t total = max_i32((int16_t)(left + right + bottom + top), 1),
                      scale = divide_small(EXACT, total);
        made->left[own] = share_of(left, scale);
        made->right[own] = share_of(right, scale);
        made->bottom[own] = share_of(bottom, scale);
        made->top[own] = share_of(top, scale);
        made->residual[own] = (int16_t)max_i32(
            min_i32(divide_small(2 * max_i32(min_i32(excess, EXACT), -EXACT), total), GREATEST_CHANGE),
            -GREATEST_CHANGE);
        made->least[own] = (int16_t)(-2 * least_of(old[i], GREATEST_CHANGE / 2));
        for (int colour = 0; colour < 2; colour++)
            made->swept[colour][own] = (int16_t)(-(was->fill.at[i] >= WET_BLOCK) & -(colours[own] == colour));
    }
}

ALWAYS_INLINE void sweep(const equations *all, int colour, const int16_t *restrict from,
                         int16_t *restrict to) {
    for (int own = 0; own < OWN_COUNT; own++) {
        const int i = FIRST_OWN + own;
        const int16_t wanted = (int16_t)(weighted(from[i - PATCH_SIDE], all->left[own]) +
                                         weighted(from[i + PATCH_SIDE], all->right[own]) +
                                         weighted(from[i - 1], all->bottom[own]) +
                                         weighted(from[i + 1], all->top[own]) + all->residual[own]),
                      lack = (int16_t)((within(wanted, all->least[own], GREATEST_CHANGE) - from[i]) &
                                       all->swept[colour][own]);
        to[i] = within((int16_t)(from[i] + lack + (int16_t)(lack / 2)), all->least[own], GREATEST_CHANGE);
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
    set_up(&was, &pressure, &across, &up, (int16_t)cells->gravity, &all);
    patch change = {{0}}, between = {{0}};
    const int first_colour = (int)(cells->step / PASS_COUNT % 2);
    for (int round = 0; round < (count_bits(own->wet) <= FEW_BLOCKS ? SWEEPS / 2 : SWEEPS); round++) {
        sweep(&all, first_colour, change.at, between.at);
        sweep(&all, !first_colour, between.at, change.at);
    }
    for (int i = FIRST_OWN; i < END_OWN; i++)
        pressure.at[i] = limit_pressure(pressure.at[i] + change.at[i] - change.at[i] / 2);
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
