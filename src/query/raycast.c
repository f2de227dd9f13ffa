/* A ray crosses the world a block at a time: a missing page, a uniform chunk, or one column of a stored
 * chunk. */
#include "query/query.h"

typedef struct ray {
    double from[2], to[2], along[2], inverse[2]; /* By axis. The inverse is 0 where it does not move. */
    double fraction;                             /* Where it came into the cell. */
    int32_t cell[2], normal[2];
} ray;

static int32_t cell_at(const ray *cast, int axis, double fraction, int32_t least, int32_t end) {
    const double place = cast->from[axis] + cast->along[axis] * fraction;
    return place <= least ? least : place >= end ? end - 1 : floor_to_int(place);
}

/* Where it leaves a stretch of one axis. Past the ray's end if it never does. */
static double leaves_at(const ray *cast, int axis, int32_t least, int32_t end) {
    return cast->inverse[axis] == 0
               ? 2
               : ((cast->along[axis] > 0 ? end : least) - cast->from[axis]) * cast->inverse[axis];
}

static void cross(ray *cast, int axis, double fraction) {
    cast->fraction = fraction > cast->fraction ? fraction : cast->fraction;
    cast->normal[axis] = cast->along[axis] > 0 ? -1 : 1;
    cast->normal[!axis] = 0;
}

/* Brings a ray to the world's edge if it starts outside. False if it misses. */
static bool enter(ray *cast, box bounds) {
    const int32_t least[2] = {bounds.x0, bounds.y0}, end[2] = {bounds.x1, bounds.y1};
    double last = 1;
    for (int axis = 0; axis < 2; axis++) {
        const bool inside = cast->from[axis] >= least[axis] && cast->from[axis] < end[axis];
        if (!inside && cast->inverse[axis] == 0) return false;
        const double in = leaves_at(cast, axis, end[axis], least[axis]),
                     out = leaves_at(cast, axis, least[axis], end[axis]);
        if (!inside && in >= cast->fraction) cross(cast, axis, in);
        if (!inside && out <= 0) return false;
        last = out < last ? out : last;
    }
    for (int axis = 0; axis < 2; axis++)
        cast->cell[axis] = cell_at(cast, axis, cast->fraction, least[axis], end[axis]);
    return cast->fraction <= last;
}

/* leaves_at, but past the end too if the ray stops short. An edge belongs to the larger coordinate. */
static double passes_at(const ray *cast, int axis, int32_t least, int32_t end) {
    const bool passes = cast->along[axis] > 0 ? cast->to[axis] >= end : cast->to[axis] < least;
    return passes ? leaves_at(cast, axis, least, end) : 2;
}

/* Whether an edge of one axis comes before one of the other. At a corner, x is first. */
static bool comes_first(int axis, double own, double other) {
    return own <= 1 && (axis ? own < other : own <= other);
}

/* Goes to the last cell of a block that the ray touches. Returns the axis that it leaves by, and when. The
 * cell is checked against its edges, so that rounding gives one path whatever the size of the blocks. */
static int cross_block(const ray *cast, box block, int32_t last[2], double *fraction) {
    const int32_t least[2] = {block.x0, block.y0}, end[2] = {block.x1, block.y1};
    const double by_x = passes_at(cast, 0, block.x0, block.x1), by_y = passes_at(cast, 1, block.y0, block.y1);
    const int axis = comes_first(1, by_y, by_x), other = !axis;
    *fraction = axis ? by_y : by_x;
    last[axis] = cast->along[axis] > 0 ? end[axis] - 1 : least[axis];
    const int32_t way = cast->along[other] > 0 ? 1 : -1;
    int32_t found = cell_at(cast, other, *fraction < 1 ? *fraction : 1, least[other], end[other]);
    if (comes_first(other, passes_at(cast, other, found, found + 1), *fraction))
        found += way;
    else if (!comes_first(other, passes_at(cast, other, found + 1, found), *fraction))
        found -= way;
    last[other] = way > 0 ? max_i32(found, cast->cell[other]) : min_i32(found, cast->cell[other]);
    return axis;
}

/* Moves the ray to the first cell of a column that passes, if it touches one before row `last`. */
static bool hit_in_column(ray *cast, const cell_filter *through, const cell_planes *planes, int32_t last) {
    const int first_row = cast->cell[1] & (CHUNK - 1), last_row = last & (CHUNK - 1);
    const uint64_t found =
        scree_filter_stored(through, planes, cast->cell[0] & (CHUNK - 1),
                            row_bits(min_i32(first_row, last_row), max_i32(first_row, last_row) + 1));
    if (!found) return false;
    const int row = CHUNK - 1 - (last_row > first_row ? highest_bit(found) : lowest_bit(found));
    cast->cell[1] += row - first_row;
    if (row != first_row) cross(cast, 1, leaves_at(cast, 1, cast->cell[1] + 1, cast->cell[1]));
    return true;
}

static box aligned_block(const ray *cast, int32_t width, int32_t height) {
    const int32_t x = round_down(cast->cell[0], width), y = round_down(cast->cell[1], height);
    return (box){x, y, x + width, y + height};
}

static bool trace(ray *cast, const cell_filter *through) {
    const grid *cells = through->cells;
    const chunk *here = NULL;
    while (box_contains(cells->bounds, cast->cell[0], cast->cell[1])) {
        const int32_t x = cast->cell[0] >> CHUNK_SHIFT, y = cast->cell[1] >> CHUNK_SHIFT;
        if (!here || here->x != x || here->y != y) here = scree_directory_find(&cells->pages, x, y);
        const bool stored = here && here->cells;
        if (!stored && scree_filter_passes(through, here ? here->material : SCREE_AIR)) return true;
        const int32_t length = here ? CHUNK : CHUNK * PAGE_SIDE;
        int32_t last[2];
        double fraction;
        const int axis =
            cross_block(cast, box_intersect(aligned_block(cast, stored ? 1 : length, length), cells->bounds),
                        last, &fraction);
        if (stored && hit_in_column(cast, through, here->cells, last[1])) return true;
        if (fraction > 1) return false;
        cross(cast, axis, fraction);
        cast->cell[0] = last[0] - cast->normal[0];
        cast->cell[1] = last[1] - cast->normal[1];
    }
    return false;
}

scree_status scree_query_raycast(const grid *cells, scree_vector from, scree_vector to,
                                 const scree_filter *filter, scree_hit *hit) {
    const double farthest = 1e12, slowest = 1e-200;
    cell_filter through;
    REQUIRE_GIVEN(NULL, hit);
    REQUIRE(NULL, is_within(from.x, farthest) && is_within(from.y, farthest), "from",
            "is not a number, or is far outside any world");
    REQUIRE(NULL, is_within(to.x, farthest) && is_within(to.y, farthest), "to",
            "is not a number, or is far outside any world");
    TRY(scree_filter_init(&through, cells, filter, SCREE_ANY_GROUND));
    ray cast = {{from.x, from.y}, {to.x, to.y}, .along = {to.x - from.x, to.y - from.y}};
    for (int axis = 0; axis < 2; axis++)
        cast.inverse[axis] = is_within(cast.along[axis], slowest) ? 0 : 1 / cast.along[axis];
    if (!enter(&cast, cells->bounds) || !trace(&cast, &through))
        return FAIL(NULL, SCREE_NOT_FOUND, "the ray hits nothing");
    *hit = (scree_hit){{cast.cell[0], cast.cell[1]},
                       {cast.normal[0], cast.normal[1]},
                       {from.x + cast.along[0] * cast.fraction, from.y + cast.along[1] * cast.fraction},
                       cast.fraction,
                       .material = scree_grid_material(cells, cast.cell[0], cast.cell[1])};
    return SCREE_OK;
}
