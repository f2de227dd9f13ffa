/* Wind. It has no field of its own: each area, gust and fire is a draught along one axis, which moves the
 * cells that it reaches. So it cannot feed itself, and cells that it cannot move sleep. It leaves a cell its
 * turn. */
#include "rules/kernels.h"
#include "rules/kinds.h"
#include "rules/roll.h"
#include "rules/shift.h"

#include <stdlib.h>

enum { UPDRAUGHT_SPEED = 160 };

/* A hop is long enough that at most three quarters of the cells take it. A full cloud would block itself. */
enum { SPEED_PER_HOP = 192 };

enum { SHORTEST_JUMP = 3 };

typedef struct blowing {
    const grid *cells;
    site *site;
    span columns;
    uint64_t step_key, key; /* The second moves on with every roll. */
    side way;
    strip reached;           /* The cells that the draught may move. */
    strip grounded;          /* Those of them that lie at rest. */
    strip ground[3], air[3]; /* By row of chunks. */
    strip free;              /* Those that have room to go straight. */
    strip near, far;
    kind_walk walk;
} blowing;

ALWAYS_INLINE bool is_sideways(side way) {
    return way == SIDE_LEFT || way == SIDE_RIGHT;
}

ALWAYS_INLINE lanes ground_at(const site *owner, int row, int x) {
    return window_plane(owner, row, PLANE_SOLID, x) |
           (window_plane(owner, row, PLANE_FALLS, x) & ~window_in_motion(owner, row, x));
}

/* The cells of a box, which is in the chunk's coordinates. */
ALWAYS_INLINE lanes inside_box(box cells, int row, int x) {
    const int first = max_i32(cells.x0 - x, 0), end = min_i32(cells.x1 - x, LANE_COUNT);
    return first < end ? lanes_from_bits(bit_range(first, end)) & band_rows(cells, row - ROW_OWN) : NO_LANES;
}

/* The cells that have one of a set at some distance downwind. */
ALWAYS_INLINE lanes ahead(const blowing *job, const strip set[3], int x, int distance) {
    if (is_sideways(job->way)) return strip_at(&set[ROW_OWN], x + step_towards(job->way).x * distance);
    return job->way == SIDE_ABOVE
               ? beneath(strip_at(&set[ROW_OWN], x), strip_at(&set[ROW_ABOVE], x), distance)
               : above(strip_at(&set[ROW_OWN], x), strip_at(&set[ROW_BELOW], x), distance);
}

static void map_room(blowing *job, int distance) {
    const int margin = is_sideways(job->way) ? round_up(distance, LANE_COUNT) : 0,
              next = job->way == SIDE_ABOVE ? ROW_ABOVE : ROW_BELOW;
    FOR_COLUMNS (x, ((span){job->walk.columns.first - margin, job->walk.columns.end + margin})) {
        strip_put(&job->air[ROW_OWN], x, window_phases(job->site, ROW_OWN, x).air);
        if (distance > 1) strip_put(&job->ground[ROW_OWN], x, ground_at(job->site, ROW_OWN, x));
        if (margin) continue;
        strip_put(&job->air[next], x, window_phases(job->site, next, x).air);
        if (distance > 1) strip_put(&job->ground[next], x, ground_at(job->site, next, x));
    }
}

/* A cell that leaves the chunk is marked, or it would be blown again in the next. One that falls is slowed.
 */
static void hop(blowing *job, const strip *cells, int distance, int rise) {
    const scree_point by = {step_towards(job->way).x * distance, step_towards(job->way).y * distance - rise};
    const scree_materials *set = job->cells->materials;
    const scree_material material = job->walk.material;
    const cell_bits planes =
        planes_in_play(&job->cells->usage, cell_of(set, material) | cell_freedom(set, material)) |
        PLANES_OF(BUSY) | PLANES_OF(REACTED);
    cell_planes *own = site_cells(job->site);
    uint64_t columns = 0;
    FOR_COLUMNS (x, job->walk.columns) {
        const lanes going = strip_at(cells, x);
        columns |= lanes_nonzero(going) << x;
        lanes_or_into(&own->plane[PLANE_REACTED][x],
                      going & ~inside_box(box_shift(WHOLE_CHUNK, -by.x, -by.y), ROW_OWN, x));
        if (planes & PLANES_OF(SPEED))
            numbers_put(&own->plane[PLANE_SPEED][x], SPEED_BITS, going & moving_at(own, x), 1);
    }
    scree_shift_cells(job->site, &cells->words[strip_index(0)], columns, by, planes);
}

/* Keeps the cells awake, and then each with the chance that gives a mean speed. Those of a puff go together.
 */
static bool roll_hops(blowing *job, strip *cells, int32_t speed, int distance) {
    tally able = {NO_LANES, 0};
    FOR_COLUMNS (x, job->walk.columns) tally_add(&able, x, strip_at(cells, x));
    if (!able.columns) return false;
    window_mark(job->site, tally_box(&able));
    const chance odds = (chance)(((uint64_t)speed << 24) / (uint64_t)distance);
    if (job->cells->materials->traits[job->walk.material].billows)
        return (chance)(hash_with(job->step_key, job->way) >> 32) < odds;
    return strip_roll(cells, job->walk.columns, odds, &job->cells->noise, mix64(job->key += GOLDEN_GAMMA));
}

/* A grain at rest jumps onto the next row up. That is so far ahead that it builds no slope that could slide
 * back. */
static void lift_grains(blowing *job, int32_t speed) {
    const int distance = max_i32((speed + SPEED_PER_HOP - 1) / SPEED_PER_HOP, SHORTEST_JUMP),
              margin = round_up(distance, LANE_COUNT);
    const span columns = job->walk.columns;
    FOR_COLUMNS (x, ((span){columns.first - margin, columns.end + margin}))
        strip_put(
            &job->air[ROW_OWN], x,
            beneath(window_phases(job->site, ROW_OWN, x).air, window_phases(job->site, ROW_ABOVE, x).air, 1));
    FOR_COLUMNS (x, columns) {
        lanes jumping =
            strip_at(&job->walk.cells, x) & strip_at(&job->grounded, x) & ~strip_at(&job->free, x);
        for (int passed = 0; passed <= distance && lanes_any(jumping); passed++)
            jumping &= ahead(job, job->air, x, passed);
        strip_put(&job->near, x, jumping);
    }
    if (roll_hops(job, &job->near, speed / 4 + 1, distance)) hop(job, &job->near, distance, 1);
}

/* Near an obstacle, a cell that has no room for a whole hop goes one cell. */
static void blow_kind(blowing *job, int32_t speed, uint64_t lifted) {
    const kind_walk *walk = &job->walk;
    const int distance = (speed + SPEED_PER_HOP - 1) / SPEED_PER_HOP;
    map_room(job, distance);
    FOR_COLUMNS (x, walk->columns) {
        const lanes own = strip_at(&walk->cells, x) & (~strip_at(&job->grounded, x) | lifted);
        lanes far = own & ahead(job, job->air, x, distance);
        for (int passed = 1; passed < distance; passed++) far &= ~ahead(job, job->ground, x, passed);
        const lanes any = far | (own & ahead(job, job->air, x, 1));
        strip_put(&job->far, x, far);
        strip_put(&job->near, x, any);
        strip_put(&job->free, x, any);
    }
    if (!roll_hops(job, &job->near, speed, distance)) return;
    FOR_COLUMNS (x, walk->columns) {
        strip_put(&job->far, x, strip_at(&job->far, x) & strip_at(&job->near, x));
        strip_put(&job->near, x, strip_at(&job->near, x) & ~strip_at(&job->far, x));
    }
    hop(job, &job->far, distance, 0);
    if (distance == 1) return;
    map_room(job, 1);
    FOR_COLUMNS (x, walk->columns)
        strip_put(&job->near, x, strip_at(&job->near, x) & ahead(job, job->air, x, 1));
    hop(job, &job->near, 1, 0);
}

ALWAYS_INLINE lanes carriable_at(const site *owner, int x) {
    const phases own = window_phases(owner, ROW_OWN, x);
    return (own.gas | own.powder) & ~window_plane(owner, ROW_OWN, PLANE_REACTED, x);
}

/* Moves the cells that are reached. */
static void blow_reached(blowing *job, int32_t speed) {
    kind_walk *walk = &job->walk;
    start_walk(walk, job->site, ROW_OWN, job->columns, job->cells->usage.moving_planes);
    FOR_COLUMNS (x, job->columns)
        strip_put(&walk->left, x, strip_at(&job->reached, x) & carriable_at(job->site, x));
    while (next_kind(walk)) {
        const int32_t windage = job->cells->materials->traits[walk->material].windage;
        if (!windage) continue;
        const int32_t taken = max_i32(speed * windage / 255, 1);
        const bool lifts = round_down(speed, BREEZE) * windage >= BREEZE * 255;
        blow_kind(job, taken, lifts ? ALL_BITS : 0);
        if (lifts && is_sideways(job->way) &&
            job->cells->materials->traits[walk->material].phase == SCREE_PHASE_POWDER)
            lift_grains(job, taken);
    }
}

/* Replaces blockers with the cells in their lee, in the task's columns. */
static void cast_lee(const blowing *job, strip *blockers) {
    const int back = -step_towards(job->way).x;
    uint64_t *words = &blockers->words[strip_index(back < 0 ? job->columns.end - 1 : job->columns.first)];
    int count = job->columns.end - job->columns.first + SHELTER;
    for (int length = 1; length < SHELTER; length *= 2) {
        count -= length;
        for (int i = 0; i < count; i++) words[back * i] |= words[back * (i + length)];
    }
    for (int i = 0; i < count - 1; i++) words[back * i] = words[back * (i + 1)];
}

/* A grain at rest feels the wind that passes over it. So a heap is stripped from the top. */
static void shelter_sideways(blowing *job, box area) {
    const span upwind = job->way == SIDE_RIGHT ? (span){job->columns.first - SHELTER, job->columns.end}
                                               : (span){job->columns.first, job->columns.end + SHELTER};
    strip *lee = &job->near, *lee_above = &job->far;
    FOR_COLUMNS (x, upwind) {
        const lanes ground = ground_at(job->site, ROW_OWN, x), inside = inside_box(area, ROW_OWN, x),
                    covered = beneath(ground, ground_at(job->site, ROW_ABOVE, x), 1);
        strip_put(lee, x, ground & inside);
        strip_put(lee_above, x, (covered | window_plane(job->site, ROW_OWN, PLANE_SOLID, x)) & inside);
        strip_put(&job->grounded, x, ground);
        strip_put(&job->ground[ROW_ABOVE], x, covered);
    }
    cast_lee(job, lee);
    cast_lee(job, lee_above);
    FOR_COLUMNS (x, job->columns)
        strip_put(&job->reached, x,
                  strip_at(&job->reached, x) &
                      ~lanes_select(strip_at(&job->grounded, x),
                                    strip_at(lee_above, x) | strip_at(&job->ground[ROW_ABOVE], x),
                                    strip_at(lee, x)));
}

/* Only solids shelter, and what is at rest stays. */
static void shelter_upright(blowing *job, box area) {
    const int row = job->way == SIDE_ABOVE ? ROW_BELOW : ROW_ABOVE;
    FOR_COLUMNS (x, job->columns) {
        lanes own = window_plane(job->site, ROW_OWN, PLANE_SOLID, x) & inside_box(area, ROW_OWN, x),
              next = window_plane(job->site, row, PLANE_SOLID, x) & inside_box(area, row, x);
        for (int rows = 1, length = 0; length < SHELTER; length += rows, rows = length) {
            own |= row == ROW_BELOW ? above(own, next, rows) : beneath(own, next, rows);
            next |= row == ROW_BELOW ? next << rows : next >> rows;
        }
        strip_put(&job->reached, x, strip_at(&job->reached, x) & ~own & ~ground_at(job->site, ROW_OWN, x));
        strip_put(&job->grounded, x, NO_LANES);
    }
}

/* `reached` has its cells, and `area` is where shelter counts. */
static void blow_draught(blowing *job, side way, int32_t speed, box area) {
    lanes any = NO_LANES;
    FOR_COLUMNS (x, job->columns) any |= strip_at(&job->reached, x) & carriable_at(job->site, x);
    if (!lanes_any(any)) return;
    job->way = way;
    (is_sideways(way) ? shelter_sideways : shelter_upright)(job, area);
    blow_reached(job, speed);
}

static box in_window(const site *owner, box cells) {
    const int32_t x = owner->chunk->x * CHUNK, y = owner->chunk->y * CHUNK;
    return box_shift(box_intersect(cells, box_shift(WINDOW, x, y)), -x, -y);
}

static bool touches_chunk(box cells) {
    return !box_is_empty(box_intersect(cells, WHOLE_CHUNK));
}

/* From the last area back, since it hides those before it. */
static void blow_areas(blowing *job) {
    strip unclaimed;
    FOR_COLUMNS (x, job->columns) strip_put(&unclaimed, x, ~NO_LANES);
    for (uint32_t index = job->cells->wind.area_count + 1; index-- > 0;) {
        const wind_area area = scree_wind_area_at(job->cells, index);
        const box cells = in_window(job->site, area.cells);
        if (!touches_chunk(cells)) continue;
        for (int axis = 0; axis < 2; axis++) {
            const int32_t speed = axis ? area.speed.y : area.speed.x;
            if (!speed) continue;
            FOR_COLUMNS (x, job->columns)
                strip_put(&job->reached, x, strip_at(&unclaimed, x) & inside_box(cells, ROW_OWN, x));
            blow_draught(job, (side)((axis ? SIDE_ABOVE : SIDE_LEFT) + (speed > 0)), abs(speed), cells);
        }
        FOR_COLUMNS (x, job->columns)
            strip_put(&unclaimed, x, strip_at(&unclaimed, x) & ~inside_box(cells, ROW_OWN, x));
    }
}

/* The part of a gust's disc in one column that is blown towards a side. The wedges overlap, which makes eight
 * directions. */
static uint64_t wedge_column(scree_point centre, int64_t radius, side towards, int x) {
    const int32_t dx = x - centre.x, height = (int32_t)integer_root(radius * radius - (int64_t)dx * dx),
                  away = dx * step_towards(towards).x;
    if (abs(dx) > radius || (is_sideways(towards) && away <= 0)) return 0;
    const int32_t most = is_sideways(towards) ? min_i32(height, 2 * away) : height, least = abs(dx) / 2 + 1;
    return band_rows((box){0, centre.y + (towards == SIDE_BELOW ? least : -most), 0,
                           centre.y + (towards == SIDE_ABOVE ? -least : most) + 1},
                     0);
}

static void blow_gust(blowing *job, const gust *each) {
    const int32_t speed = gust_speed(each, job->cells->step);
    if (!speed || !touches_chunk(in_window(job->site, gust_box(each)))) return;
    const scree_point centre = {each->centre.x - job->site->chunk->x * CHUNK,
                                each->centre.y - job->site->chunk->y * CHUNK};
    for (side towards = 0; towards < SIDE_COUNT; towards++) {
        box half = box_grow(box_of_cell(centre.x, centre.y), each->radius);
        if (towards == SIDE_ABOVE) half.y1 = centre.y;
        if (towards == SIDE_BELOW) half.y0 = centre.y;
        if (towards == SIDE_LEFT) half.x1 = centre.x;
        if (towards == SIDE_RIGHT) half.x0 = centre.x;
        for (int x = job->columns.first; x < job->columns.end; x++)
            job->reached.words[strip_index(x)] = wedge_column(centre, each->radius, towards, x);
        blow_draught(job, speed > 0 ? towards : towards ^ 1, abs(speed), half);
    }
}

static void find_hot(const blowing *job, int row, strip *hot) {
    const scree_materials *set = job->cells->materials;
    FOR_COLUMNS (x, job->columns) strip_put(hot, x, window_plane(job->site, row, PLANE_BURNING, x));
    for (uint32_t i = 0; i < set->furnace_count; i++) {
        if (!bitset_has(job->cells->usage.present, set->furnaces[i])) continue;
        matcher match;
        matcher_init(&match, set->furnaces[i], job->cells->usage.material_planes);
        FOR_COLUMNS (x, job->columns) strip_add(hot, x, row_material(job->site, row, x, &match));
    }
}

/* Hot air rises for 31 cells through all but solids. It lifts only what is off the ground, so that comes to
 * rest. */
static void blow_updraught(blowing *job) {
    lanes any = NO_LANES;
    FOR_COLUMNS (x, job->columns) {
        const lanes loose = carriable_at(job->site, x) & (window_plane(job->site, ROW_OWN, PLANE_FLOWS, x) |
                                                          moving_at(site_cells(job->site), x));
        strip_put(&job->reached, x, loose);
        strip_put(&job->grounded, x, NO_LANES);
        any |= loose;
    }
    if (!lanes_any(any)) return;
    find_hot(job, ROW_OWN, &job->near);
    find_hot(job, ROW_BELOW, &job->far);
    FOR_COLUMNS (x, job->columns) {
        lanes own = strip_at(&job->near, x), lower = strip_at(&job->far, x);
        const lanes loose = strip_at(&job->reached, x) & ~own;
        if (lanes_any(own | lower) && lanes_any(loose)) {
            lanes open = ~window_plane(job->site, ROW_OWN, PLANE_SOLID, x),
                  open_lower = ~window_plane(job->site, ROW_BELOW, PLANE_SOLID, x);
            for (int rows = 1; rows < SHELTER; rows *= 2) {
                own |= open & above(own, lower, rows);
                lower |= open_lower & lower << rows;
                open &= above(open, open_lower, rows);
                open_lower &= open_lower << rows;
            }
        }
        strip_put(&job->reached, x, loose & own);
    }
    job->way = SIDE_ABOVE;
    blow_reached(job, UPDRAUGHT_SPEED);
}

void KERNEL(scree_blow)(const void *context, site *owner, task_scratch *scratch) {
    const step_facts *facts = context;
    const grid *cells = facts->cells;
    IN_SCRATCH(blowing, job, scratch);
    job->cells = cells;
    job->site = owner;
    job->columns = span_of_box(owner->chunk->dirty);
    job->step_key = facts->wind_key;
    job->key = hash_at(facts->wind_key, owner->chunk->x, owner->chunk->y);
    if (cells->usage.wind_reach.x || cells->usage.wind_reach.y) blow_areas(job);
    for (uint32_t i = 0; i < cells->wind.gust_count; i++) blow_gust(job, &cells->wind.gusts[i]);
    if (cells->usage.fire || cells->usage.heat) blow_updraught(job);
}
