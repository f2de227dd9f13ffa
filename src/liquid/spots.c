/* Emptying and filling the cells that a chunk's parts were granted. */
#include "liquid/flowing.h"
#include "rules/columns.h"

/* So many moves at such a speed keep a chunk's current alive. The roughness of a still surface gives less. */
enum { STIRRING_MOVES = 3, BRISK_SPEED = CURRENT_UNIT / 6 };

/* It takes this speed to keep one young. */
enum { DRIVEN_SPEED = CURRENT_UNIT };

/* A surface that rises this fast throws off one cell in so many. */
enum { SPRAYING_SPEED = 2 * CURRENT_UNIT, CELLS_PER_DROP = 6 };

/* Goes through the granted spots of a range, which are spread evenly over it. */
typedef struct picker {
    const spot *spots;
    uint32_t place, stride; /* In 65536ths. */
    int32_t bit_sum;
} picker;

ALWAYS_INLINE picker start_picking(const spot *all, spot_range range, uint64_t random) {
    const uint32_t stride = ((uint32_t)range.count << 16) / range.granted;
    return (picker){all + range.first, random_below(random, stride), stride, 0};
}

ALWAYS_INLINE spot next_spot(picker *picks) {
    const spot picked = picks->spots[picks->place >> 16];
    picks->place += picks->stride;
    picks->bit_sum += spot_bit(picked);
    return picked;
}

ALWAYS_INLINE tally tally_of(const plane_words cells) {
    tally found = {NO_LANES, 0};
    for (int x = 0; x < CHUNK; x += LANE_COUNT) tally_add(&found, x, lanes_load(cells + x));
    return found;
}

static uint64_t chunk_key(const grid *all, const flowing *own) {
    return hash_at(grid_key(all, PURPOSE_CURRENT, all->step), own->site->chunk->x, own->site->chunk->y);
}

/* What all the cells of a part have, and the planes in which they may differ. */
typedef struct likeness {
    cell_bits common, free;
} likeness;

static likeness likeness_of(const grid *cells, scree_material material) {
    const cell_bits common =
                        material ? cell_of(cells->materials, material) : PLANES_OF(FALLS) | PLANES_OF(FLOWS),
                    free = material ? cell_freedom(cells->materials, material) : cells->usage.falling_bits;
    return (likeness){common, planes_in_play(&cells->usage, free) & ~(common | MOTION_PLANES)};
}

ALWAYS_INLINE cell_value read_spot(const cell_planes *cells, spot from, likeness kind) {
    cell_bits bits = kind.common;
    if (kind.free)
        FOR_PLANES(plane, kind.free & ~(MOTION_PLANES | PLANES_OF(FALLS)),
                   bits |= (cell_bits)(cells->plane[plane][spot_column(from)] >> spot_bit(from) & 1)
                           << plane);
    return layers_read(cells, spot_column(from), CHUNK - 1 - spot_bit(from), bits);
}

void KERNEL(scree_empty_spots)(const grid *all, flowing *own) {
    cell_planes *cells = site_cells(own->site);
    uint64_t random = chunk_key(all, own);
    alignas(CACHE_LINE) plane_words emptied = {0};
    cell_bits planes = 0;
    FOR_EACH_PART (part, own) {
        spot_range *range = &part->spots[EMPTIES];
        if (!range->granted) continue;
        const likeness kind = likeness_of(all, part->material);
        planes |= kind.common | kind.free;
        picker picks = start_picking(own->spots[EMPTIES], *range, mix64(random -= GOLDEN_GAMMA));
        for (cell_value *into = range->queued, *end = into + range->granted; into < end; into++) {
            const spot from = next_spot(&picks);
            emptied[spot_column(from)] |= (uint64_t)1 << spot_bit(from);
            *into = read_spot(cells, from, kind);
        }
        range->bit_sum = picks.bit_sum;
    }
    const tally changed = tally_of(emptied);
    FOR_EACH_BIT (x, first_lanes_of(changed.columns)) {
        const lanes gone = lanes_load(emptied + x);
        FOR_PLANES(plane, (planes & ~MOTION_PLANES) | SIDEWAYS_PLANES,
                   lanes_store(&cells->plane[plane][x], plane_at(cells, plane, x) & ~gone));
        layers_clear(cells, x, gone);
    }
    own->site->early_marks = box_union(own->site->early_marks, tally_box(&changed));
}

/* A cell that is pushed out sideways over air flies on at its block's speed. These are its planes of motion,
 * as a byte for each block, rounded in two ways so that cells do not fly in stripes. */
typedef struct launcher {
    uint64_t motions[2][BLOCKS_ACROSS];
} launcher;

_Static_assert(MOTION_PLANES == 255, "they are a byte");

ALWAYS_INLINE int16_t whole_cells(int16_t speed, int16_t least, int16_t most) {
    return within((int16_t)(speed >> 8), least, most);
}

ALWAYS_INLINE void aim(launcher *speeds, const flowing *own, uint64_t random) {
    for (int half = 0; half < 2; half++) {
        const int16_t dither = (int16_t)(random % (CURRENT_UNIT / 2) + (uint64_t)half * CURRENT_UNIT / 2);
        uint8_t motions[BLOCK_COUNT];
        for (int i = 0; i < BLOCK_COUNT; i++) {
            /* Cells in a jet get in each other's way, and a quarter more makes up for that. Without it, a
             * dam's front ends about 30% short of the measured one. */
            const int16_t size = size_of(own->middle_rightward[i]),
                          drift = whole_cells((int16_t)(size + (size >> 2) + CURRENT_UNIT / 2 + dither), 1,
                                              TOP_DRIFT);
            motions[i] = (uint8_t)(whole_cells((int16_t)(dither - own->middle_upward[i]), 1, TOP_SPEED) |
                                   drift << PLANE_DRIFT | (own->middle_rightward[i] < 0) << PLANE_LEFTWARD);
        }
        memcpy(speeds->motions[half], motions, sizeof motions);
    }
}

ALWAYS_INLINE void launch(cell_planes *cells, int x, lanes flying, const launcher *speeds, lanes coin) {
    const lanes one = lanes_all(speeds->motions[0][x / BLOCK]),
                other = lanes_all(speeds->motions[1][x / BLOCK]);
    FOR_PLANES(plane, MOTION_PLANES,
               lanes_or_into(&cells->plane[plane][x],
                             flying & lanes_select(coin, lanes_spread_top_bits(one << ((7 - plane) & 7)),
                                                   lanes_spread_top_bits(other << ((7 - plane) & 7)))));
}

ALWAYS_INLINE drop drop_of(spot from, int32_t rightward, int32_t rise, uint64_t random) {
    return (drop){from, (int16_t)(rightward + rise * ((int32_t)(random & 255) * 2 - 255) / 1024),
                  (int16_t)(-rise - rise * (int32_t)(random >> 8 & 255) / 512)};
}

/* Returns how many of the moves are brisk. */
ALWAYS_INLINE uint32_t fill_part(flowing *own, lake_part *part, uint64_t random, plane_words filled) {
    cell_planes *cells = site_cells(own->site);
    spot_range *range = &part->spots[FILLS];
    picker picks = start_picking(own->spots[FILLS], *range, random);
    uint32_t brisk_moves = 0;
    int32_t fastest = 0;
    for (const cell_value *cell = range->queued, *end = cell + range->granted; cell < end; cell++) {
        const spot to = next_spot(&picks);
        const int x = spot_column(to), block = block_of(x, spot_bit(to));
        const uint64_t row = (uint64_t)1 << spot_bit(to);
        filled[x] |= row;
        FOR_EACH_BIT (plane, cell->bits & ~PLANES_OF(FALLS)) cells->plane[plane][x] |= row;
        layers_write(cells, x, CHUNK - 1 - spot_bit(to), *cell);
        brisk_moves += own->middle_speed[block] >= BRISK_SPEED;
        fastest = max_i32(fastest, own->middle_speed[block]);
        if (own->middle_upward[block] < SPRAYING_SPEED || own->drop_count == MAX_DROPS) continue;
        random = mix64(random);
        if (!random_below(random, CELLS_PER_DROP))
            own->drops[own->drop_count++] =
                drop_of(to, own->middle_rightward[block], own->middle_upward[block], random);
    }
    range->bit_sum = picks.bit_sum;
    part->is_fast = fastest >= DRIVEN_SPEED;
    return brisk_moves;
}

void KERNEL(scree_fill_spots)(const grid *all, flowing *own) {
    cell_planes *cells = site_cells(own->site);
    uint64_t random = chunk_key(all, own);
    alignas(CACHE_LINE) plane_words filled = {0};
    uint32_t brisk_moves = 0;
    FOR_EACH_PART (part, own)
        if (part->spots[FILLS].granted)
            brisk_moves += fill_part(own, part, mix64(random += GOLDEN_GAMMA), filled);
    const tally changed = tally_of(filled);
    if (!changed.columns) return;
    launcher speeds;
    aim(&speeds, own, random);
    const noise coin = noise_draw(&all->noise, random, 0);
    FOR_EACH_BIT (x, first_lanes_of(changed.columns)) {
        const lanes come = lanes_load(filled + x), flying = come & lanes_load(own->over_air + x);
        lanes_or_into(&cells->plane[PLANE_FALLS][x], come);
        lanes_or_into(&cells->plane[PLANE_BUSY][x], flying);
        launch(cells, x, flying, &speeds, noise_lanes(coin, x));
    }
    own->site->slice_drift[0] |= changed.columns;
    own->site->early_marks = box_union(own->site->early_marks, tally_box(&changed));
    if (brisk_moves >= STIRRING_MOVES) cells->current.life = cells->current.churn = FULL_LIFE;
}
