/* A piece is the hull of a stack of runs, one in each row, and the stack is as tall as a hull can fit it.
 * Unlike a triangulation, that has no trouble with holes, slivers or ragged edges. */
#include "rigid/pieces.h"

typedef struct stack_of_runs {
    int32_t top, height;
    int32_t ends[2][SCREE_MAX_BODY_SIDE]; /* Left, then right. */
} stack_of_runs;

typedef struct hull {
    scree_point corners[2 * SCREE_MAX_BODY_SIDE + 2];
    int count;
} hull;

static int64_t cross(scree_point from, scree_point to, scree_point other) {
    return (int64_t)(to.x - from.x) * (other.y - from.y) - (int64_t)(to.y - from.y) * (other.x - from.x);
}

/* The square of how far a point is from a line. */
static double squared_distance(scree_point from, scree_point to, scree_point other) {
    const double area = (double)cross(from, to, other), dx = to.x - from.x, dy = to.y - from.y;
    return area * area / (dx * dx + dy * dy);
}

/* Goes down the right side or up the left, as in Andrew's monotone chain. False if a run ends too far inside.
 */
static bool add_side(hull *made, const stack_of_runs *runs, int height, bool right) {
    const int first = made->count;
    const int32_t *ends = runs->ends[right];
    for (int i = 0; i <= height; i++) {
        const int line = right ? i : height - i;
        const int32_t one = ends[max_i32(line - 1, 0)], other = ends[min_i32(line, height - 1)];
        const scree_point next = {right ? max_i32(one, other) : min_i32(one, other), runs->top + line};
        while (made->count > first + 1 &&
               cross(made->corners[made->count - 2], made->corners[made->count - 1], next) <= 0)
            made->count--;
        made->corners[made->count++] = next;
    }
    for (const scree_point *edge = made->corners + first; edge + 1 < made->corners + made->count; edge++)
        for (int32_t y = min_i32(edge[0].y, edge[1].y); y < max_i32(edge[0].y, edge[1].y); y++) {
            /* In half cells, to the middle of the run's end. */
            const scree_point from = {2 * edge[0].x, 2 * edge[0].y}, to = {2 * edge[1].x, 2 * edge[1].y};
            if (squared_distance(from, to, (scree_point){2 * ends[y - runs->top], 2 * y + 1}) > 4)
                return false;
        }
    return true;
}

/* The square of how far the corners between two others are from the edge that would replace them. */
static double cut_depth(const hull *full, int from, int to) {
    double deepest = 0;
    for (int i = (from + 1) % full->count; i != to; i = (i + 1) % full->count) {
        const double depth = squared_distance(full->corners[from], full->corners[to], full->corners[i]);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

/* Drops the shallowest corners until few enough are left. False if that would cut off more than a cell. */
static bool thin_out(const hull *full, float scale, scree_piece *made) {
    int kept[COUNT_OF(full->corners)], count = full->count;
    for (int i = 0; i < count; i++) kept[i] = i;
    while (count > SCREE_MAX_PIECE_VERTICES) {
        int shallowest = -1;
        double least = 1;
        for (int i = 0; i < count; i++) {
            const double depth = cut_depth(full, kept[(i + count - 1) % count], kept[(i + 1) % count]);
            if (depth >= least) continue;
            least = depth;
            shallowest = i;
        }
        if (shallowest < 0) return false;
        memmove(kept + shallowest, kept + shallowest + 1, (size_t)(--count - shallowest) * sizeof *kept);
    }
    *made = (scree_piece){.vertex_count = (uint32_t)count};
    for (int i = 0; i < count; i++)
        made->vertices[i] =
            (scree_vertex){(float)full->corners[kept[i]].x * scale, (float)full->corners[kept[i]].y * scale};
    return true;
}

static bool fit(const stack_of_runs *runs, int height, float scale, scree_piece *made) {
    hull full;
    full.count = 0;
    return add_side(&full, runs, height, true) && add_side(&full, runs, height, false) &&
           thin_out(&full, scale, made);
}

typedef struct cutting {
    box extent;
    uint16_t *values; /* Those that no piece has yet. */
} cutting;

static uint16_t *value_at(const cutting *job, int32_t x, int32_t y) {
    return job->values + (y - job->extent.y0) * (job->extent.x1 - job->extent.x0) + x - job->extent.x0;
}

/* Adds the first run of the next row that has a cell in some columns. */
static bool add_run(const cutting *job, stack_of_runs *runs, int32_t left, int32_t end) {
    const int32_t y = runs->top + runs->height;
    if (y == job->extent.y1) return false;
    while (left < end && !*value_at(job, left, y)) left++;
    if (left == end) return false;
    for (end = left; end < job->extent.x1 && *value_at(job, end, y);) end++;
    while (left > job->extent.x0 && *value_at(job, left - 1, y)) left--;
    runs->ends[0][runs->height] = left;
    runs->ends[1][runs->height++] = end;
    return true;
}

/* Doubles the height while it fits, and then halves the difference. A single run always fits. */
static scree_piece cut_piece(const cutting *job, const scree_materials *set, scree_point first, float scale) {
    stack_of_runs runs;
    runs.top = first.y;
    runs.height = 0;
    scree_piece made = {0};
    int fits = 0;
    if (add_run(job, &runs, first.x, first.x + 1)) fits = fit(&runs, 1, scale, &made);
    for (int too_tall = 0; fits && too_tall != fits + 1;) {
        int height = too_tall ? (fits + too_tall) / 2 : 2 * fits;
        while (runs.height < height &&
               add_run(job, &runs, runs.ends[0][runs.height - 1], runs.ends[1][runs.height - 1]))
            continue;
        height = min_i32(height, runs.height);
        if (height == fits) break;
        *(fit(&runs, height, scale, &made) ? &fits : &too_tall) = height;
    }
    moments sums = {0};
    for (int row = 0; row < fits; row++) {
        const box run = {runs.ends[0][row], runs.top + row, runs.ends[1][row], runs.top + row + 1};
        uint16_t *values = value_at(job, run.x0, run.y0);
        FOR_EACH_STREAK (each, values, run) moments_add(&sums, each, set);
        memset(values, 0, (size_t)box_area(run) * sizeof *values);
    }
    made.mass = scree_mass_of(sums);
    return made;
}

bool scree_rigid_pieces(rigid *body, const grid *cells, float scale, array *scratch, array *pieces,
                        uint32_t *count) {
    const size_t bytes = (size_t)box_area(body->extent) * sizeof(uint16_t);
    if (!scree_array_reserve(cells->memory, scratch, bytes)) return false;
    const cutting job = {body->extent, memcpy(scratch->items, rigid_values(body), bytes)};
    *count = 0;
    FOR_EACH_CELL (cell, job.extent) {
        if (!*value_at(&job, cell.x, cell.y)) continue;
        if (!scree_array_reserve(cells->memory, pieces, (*count + 1) * sizeof(scree_piece))) return false;
        ((scree_piece *)pieces->items)[(*count)++] = cut_piece(&job, cells->materials, cell, scale);
    }
    return true;
}
