/* Where a chunk's current fills and empties cells. The shape of each liquid is carried up or down and then
 * sideways, and every cell of the chunk looks upstream to see whether it changes. */
#include "liquid/parts.h"
#include "liquid/strides.h"

/* The most fill that a block beside a true surface has. */
enum { DENSEST_SURFACE = 26 };

/* A film of another liquid rides on the waves if it is no thicker. */
enum { THICKEST_FILM = 4 };

/* A stride can start in the block beyond each side. */
#define WIDE_COLUMNS ((span){-BLOCK, CHUNK + BLOCK})
enum { WIDE_BLOCKS = BLOCKS_ACROSS + 2 };

typedef struct shore {
    const grid *cells;
    flowing *own;
    const speed_patches *speeds;
    /* For each column of blocks: the rows that are wet, those beside such a block, and those beside a dry
     * one. */
    uint64_t wet[WIDE_BLOCKS], near_wet[WIDE_BLOCKS], near_dry[WIDE_BLOCKS];
    uint64_t slack[BLOCKS_ACROSS];
    stride_field up;
    strides sideways[CHUNK / LANE_COUNT]; /* Only near wet blocks. */
    plane_words unclaimed;                /* The air that no liquid is to fill yet. */

    /* For one liquid. */
    matcher match;
    strip liquid, vacant,
        flying; /* After the move up or down. Vacant cells are air, or matter on its way through. */
    reshaping change;
} shore;

ALWAYS_INLINE int wide_block(int x) {
    return (int)((unsigned)(x + BLOCK) / BLOCK);
}

ALWAYS_INLINE lanes vacant_at(const cell_planes *cells, int x) {
    return ~(resting_at(cells, x) | phases_at(cells, x).gas);
}

ALWAYS_INLINE lanes liquid_at(const shore *job, int row, int x) {
    const site *owner = job->own->site;
    const cell_planes *cells = owner->cells[row][window_third(x)];
    const int column = x & (CHUNK - 1);
    if (job->change.material)
        return pooled_at(cells, column) & words_matching(&cells->plane[PLANE_MATERIAL][column], &job->match);
    return row == ROW_OWN ? sodden_at(cells, owner->cells[ROW_BELOW][window_third(x)], column)
                          : pooled_at(cells, column);
}

/* The blocks with so little pressure that they can pull away from a ceiling. One that the ceiling has shut
 * goes by the one beneath. */
static void map_slack(shore *job) {
    block_values lower;
    pressure_below(job->own, lower);
    uint8_t flags[BLOCK_COUNT];
    const int16_t gravity = (int16_t)job->cells->gravity;
    for (int i = 0; i < BLOCK_COUNT; i++)
        flags[i] = (uint8_t) - ((job->own->pressure[i] == 0) & (lower[i] <= gravity));
    memcpy(job->slack, flags, sizeof flags);
}

ALWAYS_INLINE uint64_t slack_rows(const shore *job, int x) {
    return x >= 0 && x < CHUNK ? job->slack[x / BLOCK] : 0;
}

typedef struct lift {
    lanes filled, emptied, riding;
} lift;

/* Gravity sees to the faces that look down. */
ALWAYS_INLINE lift lift_surface(const shore *job, int x, lanes liquid, lanes vacant) {
    const int third = window_third(x), column = x & (CHUNK - 1);
    cell_planes *(*around)[3] = job->own->site->cells;
    const cell_planes *cells = around[ROW_OWN][third], *upper = around[ROW_ABOVE][third];
    const uint64_t near = job->near_wet[wide_block(x)];
    const lanes liquid_below = liquid_at(job, ROW_BELOW, x), liquid_above = pooled_at(upper, column);
    lift found = {NO_LANES, NO_LANES, NO_LANES};
    if (!lanes_any(liquid | liquid_below >> (CHUNK - LONGEST_STRIDE)) ||
        !lanes_any((~pooled_at(cells, column) | ~liquid | ~liquid_above << (CHUNK - LONGEST_STRIDE)) &
                   (near | near << BLOCK)))
        return found;
    const lanes other = pooled_at(cells, column) & ~liquid;
    lanes through = vacant;
    if (lanes_any(other & liquid << 1)) {
        for (int rows = 0; rows < THICKEST_FILM; rows++) through |= other & through >> 1;
        found.riding = stacked_on(liquid << 1, other & through) & near;
    }
    /* Liquid gives way under a slab, which then falls into the gap. */
    const lanes slabs = lanes_load(job->own->around[ROW_OWN][third]->slabs + column),
                slabs_above = lanes_load(job->own->around[ROW_ABOVE][third]->slabs + column),
                pressed = beneath(slabs, slabs_above, 1) | beneath(slabs, slabs_above, 4) |
                          beneath(slabs, slabs_above, 8);
    const lanes loose = liquid & slack_rows(job, x) &
                        beneath(plane_at(cells, PLANE_SOLID, column) | other,
                                plane_at(upper, PLANE_SOLID, column), 1),
                open = through | loose << 1 | slabs,
                open_above = vacant_at(upper, column) | loose >> (CHUNK - 1) | slabs_above,
                vacant_below = vacant_at(around[ROW_BELOW][third], column);
    const strides going = strides_at(&job->up, x, true);
    lanes filling = vacant & going.forward & near,
          emptying = liquid & ~slabs & ~going.forward & near & (pressed | job->near_dry[wide_block(x)]);
#pragma GCC unroll 7
    for (int rows = 1; rows <= LONGEST_STRIDE; rows++) {
        const lanes far = going_as_far(going, rows);
        if (rows % 2 == 0 && !lanes_any((filling | emptying) & far)) break;
        found.filled |= filling & far & above(liquid | found.riding, liquid_below, rows);
        found.emptied |= emptying & far & beneath(open, open_above, rows);
        filling &= above(vacant, vacant_below, rows);
        emptying &= beneath(liquid, liquid_above, rows);
    }
    return found;
}

ALWAYS_INLINE void move_vertically(shore *job, int x) {
    const int column = x & (CHUNK - 1);
    const cell_planes *cells = job->own->site->cells[ROW_OWN][window_third(x)];
    const lanes liquid = liquid_at(job, ROW_OWN, x), vacant = vacant_at(cells, column);
    const lift moved = job->near_wet[wide_block(x)] ? lift_surface(job, x, liquid, vacant)
                                                    : (lift){NO_LANES, NO_LANES, NO_LANES};
    strip_put(&job->liquid, x, liquid ^ moved.filled ^ moved.emptied);
    strip_put(&job->vacant, x, vacant ^ moved.filled ^ moved.emptied);
    strip_put(&job->flying, x, vacant & plane_at(cells, PLANE_FALLS, column));
    if (x != column) return;
    lanes_store(job->change.spots[EMPTIES] + x, liquid);
    lanes_store(job->change.joined + x, liquid | moved.filled | moved.riding);
}

/* Cells in flight take up room at a front. So a stride that passes one goes two cells further. */
ALWAYS_INLINE lanes move_sideways(const shore *job, int x) {
    const lanes liquid = strip_at(&job->liquid, x);
    const uint64_t near = job->near_wet[wide_block(x)];
    if (!near) return liquid;
    const strides going = job->sideways[x / LANE_COUNT];
    const lanes rightward = going.forward;
    const lanes moving = going_as_far(going, 1);
    lanes looking = (strip_at(&job->vacant, x) | (liquid & job->near_dry[wide_block(x)])) & near & moving,
          changed = NO_LANES, crowded = NO_LANES, far = moving, nearly = moving, almost = moving;
#pragma GCC unroll 7
    for (int columns = 1; columns <= LONGEST_STRIDE; columns++) {
        if (columns % 2 == 1 && !lanes_any(looking & almost)) break;
        const lanes wet = lanes_select(rightward, strip_at(&job->liquid, x - columns),
                                       strip_at(&job->liquid, x + columns)),
                    dry = lanes_select(rightward, strip_at(&job->vacant, x - columns),
                                       strip_at(&job->vacant, x + columns));
        changed |= looking & lanes_select(liquid, dry, wet) & (far | (crowded & almost));
        looking &= lanes_select(liquid, wet, dry);
        crowded |=
            lanes_select(rightward, strip_at(&job->flying, x - columns), strip_at(&job->flying, x + columns));
        almost = nearly;
        nearly = far;
        far = going_as_far(going, columns + 1);
    }
    return liquid ^ changed;
}

static void reshape(shore *job) {
    const site *owner = job->own->site;
    reshaping *change = &job->change;
    FOR_COLUMNS (x, WIDE_COLUMNS) move_vertically(job, x);
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const lanes before = lanes_load(change->spots[EMPTIES] + x), after = move_sideways(job, x),
                    filled = after & lanes_load(job->unclaimed + x);
        lanes_store(job->unclaimed + x, lanes_load(job->unclaimed + x) ^ filled);
        /* Grains stay, or they would turn up all over the lake. */
        lanes_store(change->spots[EMPTIES] + x,
                    before & ~after & plane_at(site_cells(owner), PLANE_FLOWS, x));
        lanes_store(change->spots[FILLS] + x, filled);
        lanes_or_into(job->own->over_air + x, filled &
                                                  ~above(resting_at(site_cells(owner), x),
                                                         resting_at(cells_beside(owner, SIDE_BELOW), x), 1) &
                                                  ~strip_at(&job->liquid, x));
        lanes_or_into(change->joined + x, after);
    }
}

static void keep_shape(shore *job) {
    memset(job->change.spots, 0, sizeof job->change.spots);
    for (int x = 0; x < CHUNK; x += LANE_COUNT)
        lanes_store(job->change.joined + x, liquid_at(job, ROW_OWN, x));
}

/* Whether any cell in or just beyond the chunk could make way for liquid, or let it pull back. */
static bool has_room(const shore *job) {
    cell_planes *(*around)[3] = job->own->site->cells;
    FOR_COLUMNS (x, WIDE_COLUMNS) {
        const int third = window_third(x), column = x & (CHUNK - 1);
        const cell_planes *cells = around[ROW_OWN][third];
        if (lanes_any(vacant_at(cells, column) |
                      vacant_at(around[ROW_ABOVE][third], column) << (CHUNK - LONGEST_STRIDE) |
                      (pooled_at(cells, column) & slack_rows(job, x)) |
                      lanes_load(job->own->around[ROW_OWN][third]->slabs + column) |
                      lanes_load(job->own->around[ROW_ABOVE][third]->slabs + column)
                          << (CHUNK - LONGEST_STRIDE)))
            return true;
    }
    return false;
}

/* The middles of the wet blocks in and beside the chunk, and of those just under it. */
typedef struct samples {
    uint64_t rows[2 * WIDE_BLOCKS], holding;
} samples;

/* The chunk's own come first. */
ALWAYS_INLINE int sample_column(int index) {
    return (index + 1) % WIDE_BLOCKS * BLOCK - BLOCK / 2;
}

/* Takes one liquid's cells out of the samples. Air when there is none left. */
static scree_material next_liquid(const shore *job, samples *left, bool takes_all) {
    const int end_plane = job->cells->usage.moving_planes;
    scree_material found = SCREE_AIR;
    FOR_EACH_BIT (i, left->holding) {
        const int x = sample_column(i);
        const cell_planes *cells =
            job->own->site->cells[i < WIDE_BLOCKS ? ROW_OWN : ROW_BELOW][window_third(x)];
        if (!found) found = column_material(cells, x & (CHUNK - 1), left->rows[i], end_plane, &(uint64_t){0});
        if (takes_all) break;
        left->rows[i] &= ~column_matching(cells, x & (CHUNK - 1), found, end_plane);
        left->holding ^= (uint64_t)!left->rows[i] << i;
    }
    if (takes_all) left->holding = 0;
    return found;
}

static uint64_t pooled_in_column(const cell_planes *cells, int x) {
    return cells->plane[PLANE_FALLS][x] & cells->plane[PLANE_FLOWS][x] & ~cells->plane[PLANE_BUSY][x];
}

/* A chunk that is still dry takes a mixture as it comes. */
static bool flows_as_one(const flowing *own) {
    return own->is_mixture ||
           (!own->wet && (own->around[ROW_OWN][0]->is_mixture || own->around[ROW_OWN][2]->is_mixture ||
                          own->around[ROW_BELOW][COLUMN_OWN]->is_mixture));
}

static void plan_liquids(shore *job, bool can_change) {
    flowing *own = job->own;
    samples left;
    left.holding = 0;
#pragma GCC unroll 20
    for (int i = 0; i < 2 * WIDE_BLOCKS; i++) {
        const int x = sample_column(i), block = wide_block(x);
        const uint64_t wet = i < WIDE_BLOCKS
                                 ? job->wet[block] & MIDDLE_ROWS
                                 : (uint64_t)(job->speeds->fill.at[patch_index(block - 1, -1)] >= WET_BLOCK)
                                       << (CHUNK - BLOCK / 2);
        left.rows[i] =
            wet ? wet & pooled_in_column(
                            own->site->cells[i < WIDE_BLOCKS ? ROW_OWN : ROW_BELOW][window_third(x)],
                            x & (CHUNK - 1))
                : 0;
        left.holding |= (uint64_t)(left.rows[i] != 0) << i;
    }
    const bool as_one = flows_as_one(own);
    for (scree_material liquid; own->part_count < MAX_PARTS && (liquid = next_liquid(job, &left, as_one));) {
        if (!own->part_count) site_cells(own->site)->current.liquid = liquid;
        job->change.material = as_one ? SCREE_AIR : liquid;
        matcher_init(&job->match, liquid, job->cells->usage.moving_planes);
        if (can_change &&
            job->cells->materials->traits[job->change.material].viscosity < TOO_THICK_FOR_MOMENTUM)
            reshape(job);
        else
            keep_shape(job);
        KERNEL(scree_find_parts)(own, &job->change, &job->speeds->fill);
    }
}

/* The rows of each column of blocks whose flags are set. Those are 0 or 255. */
ALWAYS_INLINE void rows_of_patch(const uint8_t *flags, uint64_t rows[WIDE_BLOCKS]) {
    for (int block = 0; block < WIDE_BLOCKS; block++)
        memcpy(rows + block, flags + patch_index(block - 1, 0), sizeof *rows);
}

/* Returns whether any block is near a wet one. */
static bool map_blocks(shore *job) {
    const int16_t *fill = job->speeds->fill.at;
    uint8_t wet[PATCH_COUNT], wet_column[PATCH_COUNT], dry[PATCH_COUNT];
    for (int i = 0; i < PATCH_COUNT; i++) {
        wet[i] = (uint8_t) - (fill[i] >= WET_BLOCK);
        dry[i] = (uint8_t) - (fill[i] <= DENSEST_SURFACE);
    }
    wet_column[0] = wet_column[PATCH_COUNT - 1] = 0;
    for (int i = 1; i < PATCH_COUNT - 1; i++) wet_column[i] = wet[i - 1] | wet[i] | wet[i + 1];
    uint8_t near_wet[PATCH_COUNT], near_dry[PATCH_COUNT];
    for (int i = PATCH_SIDE; i < PATCH_COUNT - PATCH_SIDE; i++) {
        near_wet[i] = wet_column[i - PATCH_SIDE] | wet_column[i] | wet_column[i + PATCH_SIDE];
        /* Froth within a lake is left to gravity. To draw on it would undermine what lies above. */
        near_dry[i] = dry[i - PATCH_SIDE] | dry[i] | dry[i + 1] | dry[i + PATCH_SIDE];
    }
    rows_of_patch(wet, job->wet);
    rows_of_patch(near_wet, job->near_wet);
    rows_of_patch(near_dry, job->near_dry);
    return !words_are_zero(job->near_wet + 1, BLOCKS_ACROSS);
}

/* Liquid that leaves a lake takes the current's sideways speed: what has begun to fall, and a thin tongue on
 * the ground. */
static void shed_drift(const shore *job) {
    site *owner = job->own->site;
    cell_planes *cells = site_cells(owner);
    uint8_t flags[BLOCK_COUNT];
    uint64_t brisk[BLOCKS_ACROSS];
    for (int i = 0; i < BLOCK_COUNT; i++)
        flags[i] = (uint8_t) - (size_of(job->own->middle_rightward[i]) >= CURRENT_UNIT / 2);
    memcpy(brisk, flags, sizeof flags);
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const uint64_t near = job->near_wet[wide_block(x)] & brisk[x / BLOCK];
        if (!near) continue;
        const uint64_t wet = job->wet[wide_block(x)],
                       afloat = wet | wet << BLOCK |
                                (job->speeds->fill.at[patch_index(x / BLOCK, -1)] >= WET_BLOCK ? 255 : 0);
        lanes leaving = phases_at(cells, x).liquid & ~drifting_at(cells, x) & near &
                        (plane_at(cells, PLANE_BUSY, x) | ~afloat);

        /* A drift is half a cell more than its speed, and is rounded up. */
        const strides going = job->sideways[x / LANE_COUNT];

        lanes carry = ~going_as_far(going, TOP_DRIFT);
        for (int bit = 0; bit < DRIFT_BITS; bit++) {
            const lanes set = going.bit[bit];
            lanes_or_into(&cells->plane[PLANE_DRIFT + bit][x], leaving & (set ^ carry));
            carry &= set;
        }
        lanes_or_into(&cells->plane[PLANE_LEFTWARD][x], leaving & ~going.forward);
        owner->slice_drift[0] |= lanes_nonzero(leaving) << x;
    }
}

static void note_middle_speeds(flowing *own, const speed_patches *speeds) {
    patch across, up;
    for (int i = FIRST_OWN; i < END_OWN; i++) {
        across.at[i] =
            (int16_t)((int16_t)(speeds->rightward.at[i] + speeds->rightward.at[i + PATCH_SIDE]) / 2);
        up.at[i] = (int16_t)((int16_t)(speeds->upward.at[i] + speeds->upward.at[i + 1]) / 2);
    }
    scatter(&across, own->middle_rightward);
    scatter(&up, own->middle_upward);
    for (int i = 0; i < BLOCK_COUNT; i++)
        own->middle_speed[i] =
            (int16_t)max_i32(size_of(own->middle_rightward[i]), size_of(own->middle_upward[i]));
}

static void prepare_moves(shore *job) {
    const site *owner = job->own->site;
    stride_field across;
    stride_field_init(&across, &job->speeds->rightward, false, job->cells->step, owner->chunk);
    stride_field_init(&job->up, &job->speeds->upward, true, job->cells->step, owner->chunk);
    note_middle_speeds(job->own, job->speeds);
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        lanes_store(job->unclaimed + x, phases_at(site_cells(owner), x).air);
        lanes_store(job->own->over_air + x, NO_LANES);
        if (job->near_wet[wide_block(x)]) job->sideways[x / LANE_COUNT] = strides_at(&across, x, false);
    }
}

void KERNEL(scree_plan_surface)(const grid *cells, flowing *own, const speed_patches *speeds) {
    shore job;
    job.cells = cells;
    job.own = own;
    job.speeds = speeds;
    if (!map_blocks(&job)) return;
    map_slack(&job);
    const bool can_change = has_room(&job);
    if (can_change) prepare_moves(&job);
    plan_liquids(&job, can_change);
    if (can_change) shed_drift(&job);
}
