/* Moving the surface of each lake. A move takes a cell from a run that empties to one that fills, so matter
 * is exact. */
#include "base/forest.h"
#include "liquid/flowing.h"
#include "schedule/window.h"

/* A run passes over what others have done, for at most so many cells. */
enum { LONGEST_RUN = 12 };

/* So many moves at such a speed keep a chunk's current alive. The roughness of a still surface gives less. */
enum { STIRRING_MOVES = 3, BRISK_SPEED = CURRENT_UNIT / 6 };

/* A current stays young while it is this fast, and takes its lake down by so many cells a move. That needs a
 * supply of energy. */
enum { DRIVEN_SPEED = CURRENT_UNIT, DRIVEN_DESCENT = BLOCK, LEAST_DRIVE = 4 * BLOCK };

/* A surface that rises this fast throws off one cell in so many. */
enum { SPRAYING_SPEED = 2 * CURRENT_UNIT, CELLS_PER_DROP = 6 };

typedef struct spot {
    cell_planes *cells;
    int x, y; /* From the corner of the run's chunk. */
} spot;

/* Walks one kind of run through a lake, with their counts scaled to a common total. */
typedef struct cursor {
    int sign;                          /* 1 for those that fill, and -1 for those that empty. */
    uint64_t scales[RUN_KINDS], carry; /* In 65536ths. */
    const lake_part *part;
    uint32_t next_run;
    const run *run;
    int wanted, walked;
    int across, down; /* A step along the run. */
    spot at;
} cursor;

static bool start_next_run(cursor *walk) {
    for (walk->wanted = 0; !walk->wanted;) {
        while (walk->next_run == walk->part->end_run) {
            if (!(walk->part = walk->part->next)) return false;
            walk->next_run = walk->part->first_run;
        }
        walk->run = &walk->part->home->runs[walk->next_run++];
        walk->carry += walk->run->count * walk->scales[walk->run->kind];
        walk->wanted = (int)(walk->carry >> 16);
        walk->carry &= 0xffff;
    }
    const side outward = walk->run->outward;
    walk->across = walk->sign * ((outward == SIDE_RIGHT) - (outward == SIDE_LEFT));
    walk->down = walk->sign * ((outward == SIDE_BELOW) - (outward == SIDE_ABOVE));
    walk->walked = 0;
    walk->at.x = walk->run->x - (walk->sign < 0 ? walk->across : 0);
    walk->at.y = CHUNK - 1 - walk->run->bit - (walk->sign < 0 ? walk->down : 0);
    return true;
}

ALWAYS_INLINE uint64_t bit_at(spot at, int plane) {
    return at.cells->plane[plane][at.x & (CHUNK - 1)] >> bit_of_row(at.y) & 1;
}

/* Finds the next air to fill, or the next cell of the liquid to take. No run goes through anything firm. */
ALWAYS_INLINE bool advance(const grid *cells, cursor *walk, bool fills) {
    for (;;) {
        if ((!walk->wanted || walk->walked == LONGEST_RUN) && !start_next_run(walk)) return false;
        spot *at = &walk->at;
        at->x += walk->across;
        at->y += walk->down;
        at->cells = window_cells(walk->part->home->site, at->x, at->y);
        walk->walked++;
        const bool falls = bit_at(*at, PLANE_FALLS), flows = bit_at(*at, PLANE_FLOWS),
                   busy = bit_at(*at, PLANE_BUSY);
        const scree_material liquid = walk->part->material;
        if (bit_at(*at, PLANE_SOLID) || (falls && !flows && !busy && (fills || liquid || walk->walked > 2))) {
            walk->wanted = 0;
        } else if (fills ? !falls && !flows
                         : falls && !busy &&
                               (!liquid || column_matching(at->cells, at->x & (CHUNK - 1), liquid,
                                                           cells->usage.moving_planes) >>
                                                   bit_of_row(at->y) &
                                               1)) {
            walk->wanted--;
            return true;
        }
    }
}

ALWAYS_INLINE void note_move(const cursor *walk) {
    box *marks = &walk->part->home->site->early_marks;
    if (!box_contains(*marks, walk->at.x, walk->at.y))
        *marks = box_union(*marks, box_of_cell(walk->at.x, walk->at.y));
}

/* Without its drift. */
ALWAYS_INLINE cell_value take_cell(spot from, int end_plane) {
    const int bit = bit_of_row(from.y);
    uint64_t *words = (uint64_t *)from.cells + (from.x & (CHUNK - 1));
    cell_bits cell = 0;
    for (int plane = end_plane - 1; plane >= PLANE_DRIFT; plane--) {
        cell = 2 * cell + (words[plane * CHUNK] >> bit & 1);
        words[plane * CHUNK] &= ~((uint64_t)1 << bit);
    }
    const cell_value taken = layers_read(from.cells, from.x, from.y, cell << PLANE_DRIFT & ~MOTION_PLANES);
    layers_clear_column(from.cells, from.x & (CHUNK - 1), (uint64_t)1 << bit);
    return taken;
}

/* One that is put over air flies on at the current's speed. */
ALWAYS_INLINE void put_cell(const cursor *walk, cell_value cell, uint64_t random) {
    const spot to = walk->at, under = {window_cells(walk->part->home->site, to.x, to.y + 1), to.x, to.y + 1};
    const int column = to.x & (CHUNK - 1);
    const uint64_t bit = (uint64_t)1 << bit_of_row(to.y);
    if (walk->across && !bit_at(under, PLANE_SOLID) &&
        (!bit_at(under, PLANE_FALLS) || bit_at(under, PLANE_BUSY))) {
        const int32_t speed = (-walk->run->upward + (int32_t)(random >> 8 & 255)) / CURRENT_UNIT;
        cell.bits |= (cell_bits)clamp_i64(speed, 1, TOP_SPEED) |
                     drift_of(walk->run->rightward, random & 255) | PLANES_OF(BUSY);
        walk->part->home->site->around[window_third(to.y)][window_third(to.x)]->slice_drift[0] |= (uint64_t)1
                                                                                                  << column;
    }
    FOR_EACH_BIT (plane, cell.bits) to.cells->plane[plane][column] |= bit;
    if (to.cells->attached) layers_write(to.cells, to.x, to.y, cell);
}

ALWAYS_INLINE int32_t row_of(const cursor *walk) {
    return walk->part->home->site->chunk->y * CHUNK + walk->at.y;
}

typedef struct mover {
    const grid *cells;
    sprayer spray;
    uint32_t spray_left;
    uint64_t random;
} mover;

static void throw_drop(mover *job, const cursor *walk, cell_value cell, uint64_t random) {
    const chunk *home = walk->part->home->site->chunk;
    const int32_t rise = walk->run->upward, scatter = rise * ((int32_t)(random & 255) * 2 - 255) / 1024;
    job->spray.throw_cell(
        job->spray.context, (scree_point){home->x * CHUNK + walk->at.x, row_of(walk)}, cell,
        (scree_point){walk->run->rightward + scatter, -rise - rise * (int32_t)(random >> 8 & 255) / 512});
    job->spray_left--;
}

static cursor start_walk(const lake_part *first, int kind, uint32_t offered, uint64_t total, uint64_t carry) {
    cursor walk = {kind == FILLS ? 1 : -1, .carry = carry, first, first->first_run};
    walk.scales[kind] = (total << 16) / offered + 1;
    walk.scales[kind + SLOW] = offered > first->asked[kind] ? walk.scales[kind] : 0;
    return walk;
}

/* The solve is not exact, so the two counts differ a little. They meet halfway. */
static void move_lake(mover *job, const lake_part *first) {
    const grid *cells = job->cells;
    uint32_t offered[2];
    for (int kind = EMPTIES; kind <= FILLS; kind++)
        offered[kind] = first->asked[kind] +
                        (2 * first->asked[kind] < first->asked[!kind] ? first->asked[kind + SLOW] : 0);
    const uint64_t total =
        min_u32((offered[FILLS] + offered[EMPTIES] + 1) / 2, 2 * min_u32(offered[FILLS], offered[EMPTIES]));
    if (!total || !first->is_stirred) return;
    const uint64_t start = mix64(job->random += GOLDEN_GAMMA) & 0xffff;
    cursor sink = start_walk(first, FILLS, offered[FILLS], total, start),
           source = start_walk(first, EMPTIES, offered[EMPTIES], total, start);

    int64_t spare_descent = 0;
    flowing *driven = NULL;
    while (advance(cells, &source, false) && advance(cells, &sink, true)) {
        const uint64_t random = mix64(job->random += GOLDEN_GAMMA);
        const cell_value cell = take_cell(source.at, cells->usage.moving_planes);
        if (sink.run->upward >= SPRAYING_SPEED && job->spray_left && !random_below(random, CELLS_PER_DROP))
            throw_drop(job, &sink, cell, random);
        else
            put_cell(&sink, cell, random);
        note_move(&source);
        note_move(&sink);
        const int32_t speed = max_i32(max_i32(sink.run->rightward, -sink.run->rightward),
                                      max_i32(sink.run->upward, -sink.run->upward));
        sink.part->home->brisk_moves += speed >= BRISK_SPEED;
        if (speed >= DRIVEN_SPEED) driven = sink.part->home;
        spare_descent += row_of(&sink) - row_of(&source) - DRIVEN_DESCENT;
    }
    current *young = driven && spare_descent >= LEAST_DRIVE ? &site_cells(driven->site)->current : NULL;
    if (young && young->age > AGE_OF_YOUTH / 2) young->age -= 2;
}

static void join_across(const flowing *own, const flowing *other, side towards, uint32_t *parents) {
    for (uint32_t i = 0; i < own->part_count; i++)
        for (uint32_t j = 0; j < other->part_count; j++)
            if ((own->is_mixture || other->is_mixture ||
                 own->parts[i].material == other->parts[j].material) &&
                own->parts[i].borders[towards] & other->parts[j].borders[towards ^ 1])
                forest_join(parents, own->first_part + i, other->first_part + j);
}

void scree_move_surfaces(const grid *cells, flowing *all, uint32_t count, uint32_t *parents, sprayer spray) {
    /* The roster's order puts the chunks to the left and below first. */
    for (uint32_t chunk_index = 0; chunk_index < count; chunk_index++) {
        flowing *each = all + chunk_index;
        each->first_part = chunk_index * MAX_PARTS;
        for (uint32_t i = 0; i < each->part_count; i++) parents[each->first_part + i] = each->first_part + i;
        join_across(each, each->around[ROW_OWN][0], SIDE_LEFT, parents);
        join_across(each, each->around[ROW_BELOW][COLUMN_OWN], SIDE_BELOW, parents);
    }
    for (flowing *each = all; each < all + count; each++)
        for (lake_part *part = each->parts; part < each->parts + each->part_count; part++) {
            const uint32_t root = forest_root(parents, each->first_part + (uint32_t)(part - each->parts));
            lake_part *first = &all[root / MAX_PARTS].parts[root % MAX_PARTS];
            if (part == first) first->last = first;
            first->is_stirred |= part->is_stirred;
            if (part == first || part->first_run == part->end_run) continue;
            first->last->next = part;
            first->last = part;
            for (int kind = 0; kind < RUN_KINDS; kind++) first->asked[kind] += part->asked[kind];
        }
    mover job = {cells, spray, spray.throw_cell ? MOST_SPRAY : 0,
                 grid_key(cells, PURPOSE_CURRENT, cells->step)};
    for (const flowing *each = all; each < all + count; each++)
        for (const lake_part *part = each->parts; part < each->parts + each->part_count; part++)
            if (part->last) move_lake(&job, part);
    for (const flowing *each = all; each < all + count; each++)
        if (each->brisk_moves >= STIRRING_MOVES)
            site_cells(each->site)->current.life = site_cells(each->site)->current.churn = FULL_LIFE;
}
