/* A shortcut is taken only if no other dot lies between it and the stretch that it replaces (Saalfeld, 1999).
 * Then no two edges can come to cross, whatever the tolerance. */
#include "outline/simplify.h"

static int32_t cross(dot from, dot to, int x, int y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

static int32_t along(dot from, dot to, int x, int y) {
    return (to.x - from.x) * (x - from.x) + (to.y - from.y) * (y - from.y);
}

/* How a stretch lies against the segment between its ends. */
typedef struct bulge {
    int farthest;
    int64_t distance; /* Squared, and times the square of the segment's length. */
    int32_t least_cross, most_cross;
    box around;
} bulge;

static bulge measure(const dot *line, int first, int last) {
    const dot from = line[first], to = line[last];
    const int32_t length = along(from, to, to.x, to.y);
    bulge found = {(first + last) / 2,
                   .around = box_union(box_of_cell(from.x, from.y), box_of_cell(to.x, to.y))};
    for (int i = first + 1; i < last; i++) {
        const int32_t aside = cross(from, to, line[i].x, line[i].y),
                      ahead = along(from, to, line[i].x, line[i].y);
        const int64_t beyond = ahead - clamp_i64(ahead, 0, length),
                      distance = (int64_t)aside * aside + beyond * beyond;
        if (distance > found.distance) found.farthest = i;
        if (distance > found.distance) found.distance = distance;
        found.least_cross = min_i32(found.least_cross, aside);
        found.most_cross = max_i32(found.most_cross, aside);
        found.around =
            (box){min_i32(found.around.x0, line[i].x), min_i32(found.around.y0, line[i].y),
                  max_i32(found.around.x1, line[i].x + 1), max_i32(found.around.y1, line[i].y + 1)};
    }
    return found;
}

/* On the shortcut, or inside the polygon that it closes, by the even-odd rule. */
static bool is_swept(const dot *line, int first, int last, int x, int y) {
    const dot from = line[first], to = line[last];
    if (!cross(from, to, x, y) && along(from, to, x, y) >= 0 && along(to, from, x, y) >= 0) return true;
    bool inside = false;
    for (int i = first; i <= last; i++) {
        const dot one = line[i], other = line[i == last ? first : i + 1];
        inside ^= (one.y > y) != (other.y > y) && (cross(one, other, x, y) > 0) == (other.y > one.y);
    }
    return inside;
}

static bool sweeps_another(const dot *line, int first, int last, bulge shape, const dot_set *others) {
    const dot from = line[first], to = line[last];
    const int32_t dx = to.x - from.x, dy = to.y - from.y;
    for (int x = shape.around.x0; x < shape.around.x1; x++) {
        int top = shape.around.y0, bottom = shape.around.y1 - 1;
        if (dx) {
            /* The rows as near to the shortcut as the stretch is. Division rounds to 0, which loses none. */
            const int one = (shape.least_cross + dy * (x - from.x)) / dx,
                      other = (shape.most_cross + dy * (x - from.x)) / dx;
            top = max_i32(top, from.y + min_i32(one, other));
            bottom = min_i32(bottom, from.y + max_i32(one, other));
        }
        for (int y = top; y <= bottom; y++)
            if (bitset_has(others->words, dot_index(x, y)) && is_swept(line, first, last, x, y)) return true;
    }
    return false;
}

static bool is_clear(const dot *line, int first, int last, bulge shape, dot_set *all) {
    const dot from = line[first], to = line[last];
    /* Along the border, it could lie on the neighbour's. */
    if ((from.x == to.x && (to.x == FIRST_DOT || to.x == LAST_DOT)) ||
        (from.y == to.y && (to.y == FIRST_DOT || to.y == LAST_DOT)))
        return false;
    if (!shape.distance) return true;
    for (int i = first; i <= last; i++) dot_set_flip(all, line[i]);
    const bool clear = !sweeps_another(line, first, last, shape, all);
    for (int i = first; i <= last; i++) dot_set_flip(all, line[i]);
    return clear;
}

/* How many edges a line runs along an axis from a dot, up to a limit. */
static int straight_run(const dot *line, int count, bool is_loop, int from, int way, int most) {
    int run = 0;
    for (int next; run < most; run++, from = next) {
        next = is_loop ? (from + way + count - 1) % (count - 1) : from + way;
        if (next < 0 || next == count || (line[next].x != line[from].x && line[next].y != line[from].y))
            break;
    }
    return run;
}

/* Where a wall meets a floor, both ends of the bevel stay. With only one, the floor would tilt. A bevel on
 * the border may be just a stair of a slope, so that takes a longer floor to tell. */
static void pin_corners(const dot *line, int count, bool is_loop, uint64_t *pinned) {
    enum { SHORTEST_RUN = 2, SHORTEST_LONE_RUN = 16 };
    for (int i = 0; i < count - 1; i++) {
        if (line[i].x == line[i + 1].x || line[i].y == line[i + 1].y) continue;
        const bool first = !is_loop && i == 0, last = !is_loop && i == count - 2;
        const int wanted = first || last ? SHORTEST_LONE_RUN : SHORTEST_RUN;
        if ((!first && straight_run(line, count, is_loop, i, -1, wanted) < wanted) ||
            (!last && straight_run(line, count, is_loop, i + 1, 1, wanted) < wanted))
            continue;
        bitset_add(pinned, (size_t)i);
        bitset_add(pinned, (size_t)i + 1);
    }
}

/* Box2D wants four vertices in a loop. */
static void pin_quarters(const dot *line, int count, uint64_t *pinned) {
    int opposite = 2;
    for (int i = 3; i < count - 2; i++)
        if (along(line[0], line[i], line[i].x, line[i].y) >
            along(line[0], line[opposite], line[opposite].x, line[opposite].y))
            opposite = i;
    bitset_add(pinned, (size_t)opposite);
    bitset_add(pinned, (size_t)measure(line, 0, opposite).farthest);
    bitset_add(pinned, (size_t)measure(line, opposite, count - 1).farthest);
}

int scree_simplify(const dot *line, int count, bool is_loop, float tolerance_cells, dot_set *all, dot *kept) {
    const int64_t tolerance = (int64_t)(tolerance_cells * 32); /* In 16ths of a half cell. */
    dot_set pins;
    uint64_t *pinned = memset(pins.words, 0, (size_t)(count / 64 + 1) * sizeof *pinned);
    bitset_add(pinned, (size_t)count - 1);
    pin_corners(line, count, is_loop, pinned);
    if (is_loop) pin_quarters(line, count, pinned);
    int kept_count = 0;
    for (int first = 0; first < count - 1;) {
        int last = first + 1;
        while (!bitset_has(pinned, (size_t)last)) last++;
        const bulge shape = measure(line, first, last);
        const int64_t length = along(line[first], line[last], line[last].x, line[last].y);
        if (last > first + 1 && (shape.distance * 256 > tolerance * tolerance * length ||
                                 !is_clear(line, first, last, shape, all))) {
            bitset_add(pinned, (size_t)shape.farthest);
            continue;
        }
        kept[kept_count++] = line[first];
        first = last;
    }
    if (!is_loop) kept[kept_count++] = line[count - 1];
    return kept_count;
}
