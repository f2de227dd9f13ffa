/* A piece is the hull of a stack of runs, one in each row, and the stack is as tall as a hull can fit it.
 * Unlike a triangulation, that has no trouble with holes, slivers or ragged edges. */
#include "bodies/pieces.h"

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

/* In the engine's lengths, with a tenth to spare. Box2D 3's hull welds vertices that are within 0.02 of each
 * other, drops one that is within 0.01 of the line past it, and fails with fewer than three. */
#define SHORTEST_EDGE 0.022
#define SHALLOWEST_CORNER 0.011

/* Whether the engine would merge a corner into another, or into the line between its neighbours. */
static bool is_too_fine(const scree_piece *piece, uint32_t corner) {
    const uint32_t count = piece->vertex_count;
    const scree_vertex at = piece->vertices[corner], from = piece->vertices[(corner + count - 1) % count],
                       to = piece->vertices[(corner + 1) % count];
    for (uint32_t other = 0; other < count; other++) {
        const double dx = (double)(piece->vertices[other].x - at.x),
                     dy = (double)(piece->vertices[other].y - at.y);
        if (other != corner && dx * dx + dy * dy < SHORTEST_EDGE * SHORTEST_EDGE) return true;
    }
    const double line_x = (double)(to.x - from.x), line_y = (double)(to.y - from.y),
                 area = (double)(at.x - from.x) * line_y - (double)(at.y - from.y) * line_x;
    return area * area < SHALLOWEST_CORNER * SHALLOWEST_CORNER * (line_x * line_x + line_y * line_y);
}

/* Drops the corners that are too fine. False if that would leave under four, which could halve a piece. */
static bool coarsen(scree_piece *piece) {
    for (uint32_t corner = 0; corner < piece->vertex_count; corner++) {
        if (!is_too_fine(piece, corner)) continue;
        if (piece->vertex_count <= 4) return false;
        memmove(piece->vertices + corner, piece->vertices + corner + 1,
                (--piece->vertex_count - corner) * sizeof *piece->vertices);
        piece->vertices[piece->vertex_count] = (scree_vertex){0, 0};
        corner = UINT32_MAX; /* The next turn starts again. */
    }
    return true;
}

/* Stands in for a piece that is too thin or small: the rectangle around it that lies along its longest edge,
 * with sides that are long enough. */
static void replace_with_rectangle(scree_piece *piece) {
    const scree_vertex *all = piece->vertices;
    scree_vector way = {1, 0};
    double longest = 0, least[2] = {1e30, 1e30}, most[2] = {-1e30, -1e30};
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const scree_vertex next = all[(i + 1) % piece->vertex_count];
        const scree_vector edge = {(double)(next.x - all[i].x), (double)(next.y - all[i].y)};
        if (edge.x * edge.x + edge.y * edge.y <= longest) continue;
        longest = edge.x * edge.x + edge.y * edge.y;
        way = edge;
    }
    /* Near enough to a unit vector, from 1 to the root of 2 long, with no maths library. */
    const double across = way.x < 0 ? -way.x : way.x, down = way.y < 0 ? -way.y : way.y,
                 major = across > down ? across : down;
    way = (scree_vector){way.x / major, way.y / major};
    const double square = way.x * way.x + way.y * way.y;
    for (uint32_t i = 0; i < 2 * piece->vertex_count; i++) {
        const double x = (double)all[i / 2].x, y = (double)all[i / 2].y,
                     along = (i % 2 ? y * way.x - x * way.y : x * way.x + y * way.y) / square;
        least[i % 2] = along < least[i % 2] ? along : least[i % 2];
        most[i % 2] = along > most[i % 2] ? along : most[i % 2];
    }
    *piece = (scree_piece){.vertex_count = 4};
    for (int i = 0; i < 4; i++) {
        double at[2];
        for (int axis = 0; axis < 2; axis++) {
            const double length =
                most[axis] - least[axis] > SHORTEST_EDGE ? most[axis] - least[axis] : SHORTEST_EDGE;
            at[axis] = (least[axis] + most[axis] + ((i + 1 - axis) & 2 ? length : -length)) / 2;
        }
        piece->vertices[i] =
            (scree_vertex){(float)(at[0] * way.x - at[1] * way.y), (float)(at[0] * way.y + at[1] * way.x)};
    }
}

static bool fit(const stack_of_runs *runs, int height, float scale, scree_piece *made) {
    hull full;
    full.count = 0;
    return add_side(&full, runs, height, true) && add_side(&full, runs, height, false) &&
           thin_out(&full, scale, made);
}

typedef struct cutting {
    box extent;
    uint16_t *codes; /* Those that no piece has yet. */
} cutting;

static uint16_t *code_at(const cutting *job, int32_t x, int32_t y) {
    return job->codes + (y - job->extent.y0) * (job->extent.x1 - job->extent.x0) + x - job->extent.x0;
}

/* Adds the first run of the next row that has a cell in some columns. */
static bool add_run(const cutting *job, stack_of_runs *runs, int32_t left, int32_t end) {
    const int32_t y = runs->top + runs->height;
    if (y == job->extent.y1) return false;
    while (left < end && !*code_at(job, left, y)) left++;
    if (left == end) return false;
    for (end = left; end < job->extent.x1 && *code_at(job, end, y);) end++;
    while (left > job->extent.x0 && *code_at(job, left - 1, y)) left--;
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
    scree_piece coarse = made;
    if (coarsen(&coarse))
        made = coarse;
    else
        replace_with_rectangle(&made);
    moments sums = {0};
    for (int row = 0; row < fits; row++) {
        const box run = {runs.ends[0][row], runs.top + row, runs.ends[1][row], runs.top + row + 1};
        uint16_t *codes = code_at(job, run.x0, run.y0);
        FOR_EACH_STREAK (each, codes, run) moments_add(&sums, each, set);
        memset(codes, 0, (size_t)box_area(run) * sizeof *codes);
    }
    made.mass = scree_mass_of(sums);
    return made;
}

bool scree_rigid_pieces(rigid *body, const grid *cells, float scale, byte_array *scratch, piece_array *pieces,
                        uint32_t *count) {
    const size_t bytes = (size_t)box_area(body->extent) * sizeof(uint16_t);
    if (!scree_array_reserve(cells->memory, scratch, bytes)) return false;
    const cutting job = {body->extent, memcpy(scratch->items, rigid_codes(body), bytes)};
    *count = 0;
    FOR_EACH_CELL (cell, job.extent) {
        if (!*code_at(&job, cell.x, cell.y)) continue;
        if (!ARRAY_RESERVE(cells->memory, *pieces, *count + 1)) return false;
        pieces->items[(*count)++] = cut_piece(&job, cells->materials, cell, scale);
    }
    return true;
}
