#include "outline/simplify.h"

/* The bits of a column's cells that differ from the one above. */
static uint64_t flat_edges(const relief *terrain, int x) {
    const uint64_t column = terrain->columns[x + 1];
    return column ^ (column >> 1 | (x < 0 ? terrain->corner : terrain->above >> x) << (CHUNK - 1));
}

uint32_t scree_count_edges(const relief *terrain) {
    int count = count_bits(terrain->above ^ (terrain->above << 1 | terrain->corner)) +
                count_bits(flat_edges(terrain, -1));
    for (int x = 0; x < CHUNK; x++)
        count +=
            count_bits(flat_edges(terrain, x)) + count_bits(terrain->columns[x] ^ terrain->columns[x + 1]);
    return (uint32_t)count;
}

/* For the centre of a cell, in half cells. */
static bool is_terrain(const relief *terrain, int x, int y) {
    x >>= 1;
    y >>= 1;
    if (y < 0) return (x < 0 ? terrain->corner : terrain->above >> x) & 1;
    return terrain->columns[x + 1] >> bit_of_row(y) & 1;
}

/* Every edge's dot, and a loop's first once more. */
enum { MOST_EDGES = 2 * CHUNK * (CHUNK + 1), MOST_DOTS = MOST_EDGES + MOST_EDGES / 4 };

typedef struct tracer {
    tracing *made;
    dot_set seen;
    int count;
    dot dots[MOST_DOTS];
} tracer;

/* Follows an edge that has terrain towards (-dy, dx), until it leaves the chunk or comes round. Cells that
 * touch at a corner are joined, as they are to sand. */
static void follow(tracer *job, int x, int y, int dx, int dy) {
    const relief *terrain = &job->made->terrain;
    strand *added = &job->made->strands[job->made->strand_count++];
    *added = (strand){.first = (uint16_t)job->count};
    for (;; x += dx, y += dy) {
        job->dots[job->count++] = (dot){(int8_t)x, (int8_t)y};
        added->count++;
        added->is_loop = bitset_has(job->seen.words, dot_index(x, y));
        bitset_add(job->seen.words, dot_index(x, y));
        x += dx;
        y += dy;
        if (added->is_loop || min_i32(x, y) < FIRST_DOT || max_i32(x, y) > LAST_DOT) return;
        const int turn = is_terrain(terrain, x + dx + dy, y + dy - dx)   ? -1
                         : is_terrain(terrain, x + dx - dy, y + dy + dx) ? 0
                                                                         : 1,
                  was_dx = dx;
        dx = turn ? -turn * dy : dx;
        dy = turn ? turn * was_dx : dy;
    }
}

static void follow_if_edge(tracer *job, int x, int y, int dx, int dy) {
    const relief *terrain = &job->made->terrain;
    if (is_terrain(terrain, x - dy, y + dx) && !is_terrain(terrain, x + dy, y - dx) &&
        !bitset_has(job->seen.words, dot_index(x, y)))
        follow(job, x, y, dx, dy);
}

void scree_trace(tracing *made, float tolerance_cells) {
    tracer job;
    job.made = made;
    job.count = 0;
    memset(&job.seen, 0, sizeof job.seen);
    made->strand_capacity = most_strands(scree_count_edges(&made->terrain));
    made->strand_count = made->dot_count = 0;
    for (int at = 0; at < LAST_DOT; at += 2) {
        follow_if_edge(&job, FIRST_DOT, at, 1, 0);
        follow_if_edge(&job, LAST_DOT, at, -1, 0);
        follow_if_edge(&job, at, FIRST_DOT, 0, 1);
        follow_if_edge(&job, at, LAST_DOT, 0, -1);
    }
    for (int x = 0; x < CHUNK; x++)
        FOR_EACH_BIT (bit, flat_edges(&made->terrain, x) & made->terrain.columns[x + 1])
            follow_if_edge(&job, 2 * x + 1, 2 * (CHUNK - 1 - bit), 1, 0);
    for (strand *each = made->strands; each < made->strands + made->strand_count; each++) {
        each->count =
            (uint16_t)scree_simplify(job.dots + each->first, each->count, each->is_loop, tolerance_cells,
                                     &job.seen, tracing_dots(made) + made->dot_count);
        each->first = (uint16_t)made->dot_count;
        made->dot_count += each->count;
    }
}
