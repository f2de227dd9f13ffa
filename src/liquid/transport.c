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

/* Walks one kind of run through a lake, with their counts scaled to a common total. */
typedef struct cursor {
    uint32_t scales[2], carry; /* In 65536ths, for brisk runs and slow ones. */
    const lake_part *part, *start;
    const run *next, *end, *run;
    site *site;
    int wanted, steps_left;
    int across, down; /* A step along the run. */

    /* The cell that it has come to: from the corner of the run's chunk, and in the planes. */
    int x, y, bit;
    cell_planes *cells;
    uint64_t *words;
} cursor;

ALWAYS_INLINE void enter_part(cursor *walk, const lake_part *part, int kind) {
    walk->part = part;
    walk->site = part->home->site;
    walk->next = part->home->runs[kind] + part->first_run[kind];
    walk->end = part->home->runs[kind] + part->end_run[kind];
}

ALWAYS_INLINE bool start_next_run(cursor *walk, int kind) {
    do {
        while (walk->next == walk->end) {
            if (walk->part->next == walk->start) return false;
            enter_part(walk, walk->part->next, kind);
        }
        walk->run = walk->next++;
        walk->carry += walk->run->count * walk->scales[walk->run->slow];
        walk->wanted = (int)(walk->carry >> 16);
        walk->carry &= 0xffff;
    } while (!walk->wanted);
    const int sign = kind == FILLS ? 1 : -1;
    walk->across = sign * rightward_of(walk->run->outward);
    walk->down = -sign * upward_of(walk->run->outward);
    walk->steps_left = LONGEST_RUN;
    walk->x = walk->run->x - (kind == FILLS ? 0 : walk->across);
    walk->y = CHUNK - 1 - walk->run->bit - (kind == FILLS ? 0 : walk->down);
    return true;
}

ALWAYS_INLINE uint64_t word_at(const cursor *walk, int plane) {
    return walk->words[plane * CHUNK];
}

/* In a mixture, a grain on the surface goes along too. */
ALWAYS_INLINE uint64_t takeable(const cursor *walk, int end_plane) {
    const uint64_t loose = word_at(walk, PLANE_FALLS) & ~word_at(walk, PLANE_BUSY);
    if (!walk->part->material)
        return walk->steps_left >= LONGEST_RUN - 2 ? loose : loose & word_at(walk, PLANE_FLOWS);
    return loose & column_matching(walk->cells, walk->x & (CHUNK - 1), walk->part->material, end_plane);
}

/* Finds the next air to fill, or the next cell of the liquid to take. No run goes through anything firm. */
ALWAYS_INLINE bool advance(cursor *walk, int kind, int end_plane) {
    for (;;) {
        if ((!walk->wanted | !walk->steps_left) && !start_next_run(walk, kind)) return false;
        walk->x += walk->across;
        walk->y += walk->down;
        walk->steps_left--;
        walk->cells = window_cells(walk->site, walk->x, walk->y);
        walk->words = (uint64_t *)walk->cells + (walk->x & (CHUNK - 1));
        walk->bit = bit_of_row(walk->y);
        const uint64_t falls = word_at(walk, PLANE_FALLS), flows = word_at(walk, PLANE_FLOWS),
                       solid = word_at(walk, PLANE_SOLID);
        if ((kind == FILLS ? ~(falls | flows | solid) : takeable(walk, end_plane)) >> walk->bit & 1) {
            walk->wanted--;
            return true;
        }
        walk->wanted &= (int)((solid | (falls & ~flows & ~word_at(walk, PLANE_BUSY))) >> walk->bit & 1) - 1;
    }
}

ALWAYS_INLINE void note_move(const cursor *walk) {
    box *reach = &walk->part->home->moved;
    *reach = (box){min_i32(reach->x0, walk->x), min_i32(reach->y0, walk->y), max_i32(reach->x1, walk->x + 1),
                   max_i32(reach->y1, walk->y + 1)};
}

/* The cell comes without its drift. */
ALWAYS_INLINE void move_cell(const cursor *from, const cursor *to, int end_plane) {
    const uint64_t taken = (uint64_t)1 << from->bit;
    uint64_t *source = from->words, *sink = to->words;
    for (int plane = PLANE_DRIFT; plane < PLANE_FALLS; plane++) source[plane * CHUNK] &= ~taken;
    for (int at = PLANE_FALLS * CHUNK; at < end_plane * CHUNK; at += CHUNK) {
        const uint64_t word = source[at];
        source[at] = word & ~taken;
        sink[at] |= (word >> from->bit & 1) << to->bit;
    }
    layers_swap(from->cells, (scree_point){from->x, from->y}, to->cells, (scree_point){to->x, to->y});
}

/* A cell that is pushed out sideways over air flies on at the current's speed. */
ALWAYS_INLINE void launch(const cursor *walk, uint64_t random) {
    const cell_planes *under = window_cells(walk->site, walk->x, walk->y + 1);
    const int column = walk->x & (CHUNK - 1);
    if (!(walk->across & (int)(~resting_at(under, column) >> bit_of_row(walk->y + 1)) & 1)) return;
    const int32_t speed = (-walk->run->upward + (int32_t)(random >> 8 & 255)) / CURRENT_UNIT;
    const uint64_t motion =
        (cell_bits)clamp_i64(speed, 1, TOP_SPEED) | drift_of(walk->run->rightward, random & 255);
    for (int plane = 0; plane < PLANE_FALLS; plane++)
        walk->words[plane * CHUNK] |= (motion >> plane & 1) << walk->bit;
    walk->words[PLANE_BUSY * CHUNK] |= (uint64_t)1 << walk->bit;
    walk->site->around[window_third(walk->y)][window_third(walk->x)]->slice_drift[0] |= (uint64_t)1 << column;
}

ALWAYS_INLINE int32_t row_of(const cursor *walk) {
    return walk->site->chunk->y * CHUNK + walk->y;
}

typedef struct mover {
    const grid *cells;
    sprayer spray;
    uint32_t spray_left;
    uint64_t random;
} mover;

ALWAYS_INLINE void throw_drop(mover *job, const cursor *walk, uint64_t random) {
    const int32_t rise = walk->run->upward, scatter = rise * ((int32_t)(random & 255) * 2 - 255) / 1024;
    job->spray.throw_cell(
        job->spray.context, (scree_point){walk->site->chunk->x * CHUNK + walk->x, row_of(walk)},
        value_exchange(walk->cells, walk->x, walk->y, job->cells->usage.moving_planes, value_of_bits(0)),
        (scree_point){walk->run->rightward + scatter, -rise - rise * (int32_t)(random >> 8 & 255) / 512});
    job->spray_left--;
}

ALWAYS_INLINE cursor start_walk(const lake_part *first, const lake_part *start, int kind, uint32_t offered,
                                uint64_t total, uint32_t carry) {
    /* No run gives more than it has steps. */
    const uint32_t scale = (uint32_t)clamp_i64((int64_t)((total << 16) / offered + 1), 0, LONGEST_RUN << 16);
    cursor walk = {{scale, offered > first->asked[kind][false] ? scale : 0}, .carry = carry, .start = start};
    enter_part(&walk, start, kind);
    return walk;
}

/* The solve is not exact, so the two counts differ a little. They meet halfway. */
static void move_lake(mover *job, const lake_part *first) {
    const int end_plane = job->cells->usage.moving_planes;
    uint32_t offered[2];
    for (int kind = EMPTIES; kind <= FILLS; kind++)
        offered[kind] =
            first->asked[kind][false] +
            (2 * first->asked[kind][false] < first->asked[!kind][false] ? first->asked[kind][true] : 0);
    const uint64_t total =
        min_u32((offered[FILLS] + offered[EMPTIES] + 1) / 2, 2 * min_u32(offered[FILLS], offered[EMPTIES]));
    if (!total || !first->is_stirred) return;
    /* Some runs fail, so the end of the longer walk goes unserved. It must not be the same stretch of surface
     * in every step. */
    const uint64_t choice = mix64(job->random += GOLDEN_GAMMA);
    const lake_part *start = first;
    for (uint32_t skipped = random_below(choice, first->ring_count); skipped; skipped--) start = start->next;
    cursor sink = start_walk(first, start, FILLS, offered[FILLS], total, choice & 0xffff),
           source = start_walk(first, start, EMPTIES, offered[EMPTIES], total, choice & 0xffff);
    int64_t spare_descent = 0;
    site *driven = NULL;
    while (advance(&source, EMPTIES, end_plane) && advance(&sink, FILLS, end_plane)) {
        const uint64_t random = mix64(job->random += GOLDEN_GAMMA);
        move_cell(&source, &sink, end_plane);
        if ((sink.run->upward >= SPRAYING_SPEED) & !random_below(random, CELLS_PER_DROP) && job->spray_left)
            throw_drop(job, &sink, random);
        else
            launch(&sink, random);
        note_move(&source);
        note_move(&sink);
        const int32_t speed = max_i32(max_i32(sink.run->rightward, -sink.run->rightward),
                                      max_i32(sink.run->upward, -sink.run->upward));
        sink.part->home->brisk_moves += speed >= BRISK_SPEED;
        driven = speed >= DRIVEN_SPEED ? sink.site : driven;
        spare_descent += row_of(&sink) - row_of(&source) - DRIVEN_DESCENT;
    }
    current *young = driven && spare_descent >= LEAST_DRIVE ? &site_cells(driven)->current : NULL;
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
            if (part == first) first->last = first->next = first;
            first->is_stirred |= part->is_stirred;
            if (part == first || !memcmp(part->first_run, part->end_run, sizeof part->end_run)) continue;
            part->next = first;
            first->ring_count++;
            first->last->next = part;
            first->last = part;
            for (int kind = EMPTIES; kind <= FILLS; kind++)
                for (int slow = 0; slow < 2; slow++) first->asked[kind][slow] += part->asked[kind][slow];
        }
    mover job = {cells, spray, spray.throw_cell ? MOST_SPRAY : 0,
                 grid_key(cells, PURPOSE_CURRENT, cells->step)};
    for (const flowing *each = all; each < all + count; each++)
        for (const lake_part *part = each->parts; part < each->parts + each->part_count; part++)
            if (part->last) move_lake(&job, part);
    for (const flowing *each = all; each < all + count; each++) {
        if (!box_is_empty(each->moved))
            each->site->early_marks = box_union(each->site->early_marks, each->moved);
        if (each->brisk_moves >= STIRRING_MOVES)
            site_cells(each->site)->current.life = site_cells(each->site)->current.churn = FULL_LIFE;
    }
}
