/* Boxes in a world: moving them, and finding room for them. */
#include "query/query.h"

/* The cells that pass among `count` rows of a column, from y down, with the first in the top bit. Cells
 * outside the world give `outside`. */
static uint64_t column_from(const cell_filter *through, int32_t x, int32_t y, int count, bool outside) {
    const box wanted = {x, y, x + 1, y + count}, inside = box_intersect(wanted, through->cells->bounds);
    uint64_t found =
        outside ? row_bits(0, count) & ~(box_is_empty(inside) ? 0 : row_bits(inside.y0 - y, inside.y1 - y))
                : 0;
    for (int32_t top = inside.y0, end; top < inside.y1; top = end) {
        const int32_t first = round_down(top, CHUNK);
        end = min_i32(first + CHUNK, inside.y1);
        const chunk *here =
            scree_directory_find(&through->cells->pages, x >> CHUNK_SHIFT, top >> CHUNK_SHIFT);
        found |= filter_column(through, here, x & (CHUNK - 1), row_bits(top - first, end - first))
                     << (top - first) >>
                 (top - y);
    }
    return found;
}

/* Finds a cell of a box that passes: the lowest in the first column that has one. */
static bool find_in(const cell_filter *through, box cells, bool outside, scree_point *at) {
    for (int32_t x = cells.x0; x < cells.x1; x++)
        for (int32_t end = cells.y1, top; end > cells.y0; end = top) {
            top = max_i32(end - CHUNK, cells.y0);
            const uint64_t found = column_from(through, x, top, end - top, outside);
            if (found && at) *at = (scree_point){x, top + CHUNK - 1 - lowest_bit(found)};
            if (found) return true;
        }
    return false;
}

/* The cells that a box would newly cover after a step of one cell. */
static box leading_edge(box cells, int32_t dx, int32_t dy) {
    if (dx)
        return (box){dx > 0 ? cells.x1 : cells.x0 - 1, cells.y0, dx > 0 ? cells.x1 + 1 : cells.x0, cells.y1};
    return (box){cells.x0, dy > 0 ? cells.y1 : cells.y0 - 1, cells.x1, dy > 0 ? cells.y1 + 1 : cells.y0};
}

static bool try_step(const cell_filter *blocking, box *cells, int32_t dx, int32_t dy) {
    if (find_in(blocking, leading_edge(*cells, dx, dy), true, NULL)) return false;
    *cells = box_shift(*cells, dx, dy);
    return true;
}

static bool is_grounded(const cell_filter *blocking, box cells) {
    return !try_step(blocking, &cells, 0, 1);
}

/* A step sideways, up onto a ledge if need be, and down again if the ground drops by no more than that. */
static bool walk(const cell_filter *blocking, box *cells, int32_t dx, int32_t climb_cells,
                 int32_t drop_cells) {
    box moved = *cells;
    for (int32_t lift = 0; !try_step(blocking, &moved, dx, 0); lift++)
        if (lift == climb_cells || !try_step(blocking, &moved, 0, -1)) return false;
    *cells = moved;
    for (int32_t drop = 0; drop_cells && drop <= drop_cells; drop++)
        if (!try_step(blocking, &moved, 0, 1)) {
            *cells = moved;
            break;
        }
    return true;
}

static void find_contacts(const cell_filter *blocking, box cells, scree_mover *mover) {
    cell_filter liquids;
    scree_filter_init(&liquids, blocking->cells, NULL, SCREE_ANY_LIQUID);
    int32_t wet = 0;
    for (int32_t x = cells.x0; x < cells.x1; x++)
        for (int32_t y = cells.y0; y < cells.y1; y += CHUNK)
            wet += count_bits(column_from(&liquids, x, y, min_i32(CHUNK, cells.y1 - y), false));
    mover->submerged = (float)wet / (float)box_area(cells);
    scree_point at = {0, 0};
    mover->liquid = wet && find_in(&liquids, cells, false, &at)
                        ? scree_grid_material(blocking->cells, at.x, at.y)
                        : SCREE_AIR;
    mover->grounded = is_grounded(blocking, cells);
    mover->ground = mover->grounded && find_in(blocking, leading_edge(cells, 0, 1), false, &at)
                        ? scree_grid_material(blocking->cells, at.x, at.y)
                        : SCREE_AIR;
}

static bool is_box_size(int32_t width, int32_t height) {
    return min_i32(width, height) >= 1 && max_i32(width, height) <= SCREE_MAX_BOX_SIDE;
}

static scree_status check_move(const scree_mover *mover, scree_vector by) {
    const double farthest = 2.0 * SCREE_COORDINATE_LIMIT;
    REQUIRE_GIVEN(NULL, mover);
    REQUIRE_NO_RESERVED(NULL, mover);
    REQUIRE(NULL, is_box_size(mover->width, mover->height), "mover", "is 1 to %d cells on a side, not %dx%d",
            SCREE_MAX_BOX_SIDE, mover->width, mover->height);
    REQUIRE(NULL, mover->step_cells >= 0 && mover->step_cells <= SCREE_MAX_BOX_SIDE, "step_cells",
            "is 0 to %d", SCREE_MAX_BOX_SIDE);
    REQUIRE(NULL, is_within(mover->position.x, farthest) && is_within(mover->position.y, farthest),
            "position", "is not a number, or is far outside any world");
    REQUIRE(NULL, is_within(by.x, SCREE_MAX_MOVE_CELLS) && is_within(by.y, SCREE_MAX_MOVE_CELLS), "by",
            "is not a number, or is over %d cells", SCREE_MAX_MOVE_CELLS);
    return SCREE_OK;
}

scree_status scree_query_move(const grid *terrain, scree_mover *mover, scree_vector by) {
    cell_filter blocking;
    TRY(check_move(mover, by));
    TRY(scree_filter_init(&blocking, terrain, mover->blocking, SCREE_ANY_GROUND));
    const scree_vector goal = {mover->position.x + by.x, mover->position.y + by.y};
    const int32_t x = floor_to_int(mover->position.x), y = floor_to_int(mover->position.y);
    const int32_t way_x = by.x < 0 ? -1 : 1, way_y = by.y < 0 ? -1 : 1;
    const int32_t across = (floor_to_int(goal.x) - x) * way_x, down = (floor_to_int(goal.y) - y) * way_y;
    box cells = {x, y, x + mover->width, y + mover->height};
    const bool swimming = mover->submerged > 0;
    bool stopped_x = false, stopped_y = false;
    /* The two axes take turns in proportion, and a blocked one tries again, so the box slides round corners.
     */
    for (int32_t done_x = 0, done_y = 0; done_x < across || done_y < down;) {
        if ((2 * done_x + 1) * down < (2 * done_y + 1) * across || done_y == down) {
            const bool grounded = is_grounded(&blocking, cells);
            stopped_x = !walk(&blocking, &cells, way_x, grounded || swimming ? mover->step_cells : 0,
                              grounded && by.y >= 0 ? mover->step_cells : 0);
            done_x++;
        } else {
            stopped_y = !try_step(&blocking, &cells, 0, way_y);
            done_y++;
        }
    }
    find_contacts(&blocking, cells, mover);
    /* A fraction of a cell is dropped where it would push into something. */
    stopped_y |= by.y > 0 && mover->grounded;
    mover->position =
        (scree_vector){cells.x0 + (stopped_x ? 0.5 + 0.499 * way_x : goal.x - floor_to_int(goal.x)),
                       cells.y0 + (stopped_y ? 0 : goal.y - floor_to_int(goal.y))};
    mover->hit_wall = stopped_x;
    mover->hit_ceiling = stopped_y && by.y < 0;
    return SCREE_OK;
}

typedef struct search {
    cell_filter blocking;
    scree_rect wanted;
    bool on_floor;
    int64_t least; /* The squared distance to the best so far. */
    scree_point best;
} search;

/* Goes down the rows that the box could cover at one x, counting the clear ones. */
static void search_at(search *job, int32_t dx) {
    const scree_rect wanted = job->wanted;
    const int32_t reach = (int32_t)integer_root(job->least - (int64_t)dx * dx),
                  end = wanted.y + reach + wanted.height + 1;
    int32_t clear = 0;
    for (int32_t top = wanted.y - reach; top < end; top += CHUNK) {
        const int count = min_i32(CHUNK, end - top);
        uint64_t blocked = 0;
        for (int32_t x = 0; x < wanted.width && blocked != row_bits(0, count); x++)
            blocked |= column_from(&job->blocking, wanted.x + dx + x, top, count, true);
        for (int row = 0; row < count; row++) {
            const bool floor = blocked >> bit_of_row(row) & 1;
            const int32_t y = top + row - wanted.height;
            const int64_t distance = (int64_t)dx * dx + (int64_t)(y - wanted.y) * (y - wanted.y);
            if (clear >= wanted.height && (floor || !job->on_floor) && distance < job->least) {
                job->least = distance;
                job->best = (scree_point){wanted.x + dx, y};
            }
            clear = floor ? 0 : clear + 1;
        }
    }
}

scree_status scree_query_find_spot(const grid *terrain, scree_rect wanted, int32_t radius_cells,
                                   bool on_floor, const scree_filter *filter, scree_point *spot) {
    REQUIRE_GIVEN(NULL, spot);
    REQUIRE(NULL, is_box_size(wanted.width, wanted.height), "wanted", "is 1 to %d cells on a side",
            SCREE_MAX_BOX_SIDE);
    REQUIRE(NULL, radius_cells >= 0 && radius_cells <= SCREE_MAX_SEARCH_CELLS, "radius_cells", "is 0 to %d",
            SCREE_MAX_SEARCH_CELLS);
    const int64_t too_far = (int64_t)radius_cells * radius_cells + 1;
    search job = {.wanted = wanted, .on_floor = on_floor, .least = too_far};
    TRY(scree_filter_init(&job.blocking, terrain, filter, SCREE_ANY_GROUND));
    if (!box_contains(box_grow(terrain->bounds, radius_cells), wanted.x, wanted.y))
        return FAIL(NULL, SCREE_NOT_FOUND, "the box fits nowhere within the radius");
    const box cells = box_of_rect(wanted);
    if (!find_in(&job.blocking, cells, true, NULL) && (!on_floor || is_grounded(&job.blocking, cells))) {
        *spot = (scree_point){wanted.x, wanted.y};
        return SCREE_OK;
    }
    for (int32_t dx = 0; (int64_t)dx * dx < job.least; dx = dx < 0 ? -dx : -dx - 1) search_at(&job, dx);
    if (job.least == too_far) return FAIL(NULL, SCREE_NOT_FOUND, "the box fits nowhere within the radius");
    *spot = job.best;
    return SCREE_OK;
}
