#include "liquid/parts.h"

/* A lake with no face this fast lies still. */
enum { LEAST_STIRRING = CURRENT_UNIT / 16 };

typedef struct sorting {
    flowing *own;
    reshaping *change;
    uint64_t stirred; /* A bit for each block. */
    alignas(CACHE_LINE) plane_words part;
} sorting;

/* No CPU can predict how many cells a column has, so the first few are written whether it has them or not. */
ALWAYS_INLINE spot_range list_spots(const sorting *job, int kind, uint64_t columns) {
    enum { AHEAD = 2 };
    flowing *own = job->own;
    const uint32_t first = own->spot_counts[kind];
    uint32_t count = first;
    FOR_EACH_BIT (x, columns) {
        uint64_t rows = job->part[x] & job->change->spots[kind][x];

        spot *next = own->spots[kind] + count;
        count = min_u32(count + (uint32_t)count_bits(rows), MAX_SPOTS);
        do
            for (int i = 0; i < AHEAD; i++, rows &= rows - 1)
                *next++ = (spot)(x * CHUNK + lowest_bit(rows | (uint64_t)1 << (CHUNK - 1)));
        while (rows);
    }
    own->spot_counts[kind] = count;
    return (spot_range){.first = (uint16_t)first, .count = (uint16_t)(count - first)};
}

static void add_part(sorting *job, uint64_t columns) {
    lake_part *part = &job->own->parts[job->own->part_count++];
    uint64_t top = 0, bottom = 0, changing[2] = {0, 0}, stirred = 0;
    const span covered = span_of_box(box_of_bits(columns, 1));
    FOR_COLUMNS (x, covered) {
        const lanes own = lanes_load(job->part + x);
        top |= lanes_nonzero(own >> (CHUNK - 1)) << x;
        bottom |= lanes_nonzero(own & 1) << x;
        for (int kind = EMPTIES; kind <= FILLS; kind++)
            changing[kind] |= lanes_nonzero(own & lanes_load(job->change->spots[kind] + x)) << x;
    }
    for (int x = covered.first + BLOCK / 2; x < covered.end && !stirred; x += BLOCK)
        stirred = job->part[x] & MIDDLE_ROWS & rows_of_blocks(job->stirred, x);
    *part = (lake_part){{[SIDE_ABOVE] = top,
                         [SIDE_BELOW] = bottom,
                         [SIDE_LEFT] = job->part[0],
                         [SIDE_RIGHT] = job->part[CHUNK - 1]},
                        .material = job->change->material,
                        .is_stirred = stirred};
    part->spots[EMPTIES] = list_spots(job, EMPTIES, changing[EMPTIES]);
    part->spots[FILLS] = list_spots(job, FILLS, changing[FILLS]);
    FOR_COLUMNS (x, covered) lanes_store(job->part + x, NO_LANES);
}

ALWAYS_INLINE void add_parts(sorting *job, int x, uint64_t seeds) {
    while ((seeds &= job->change->joined[x]) && job->own->part_count < MAX_PARTS)
        add_part(job, flood_columns(job->change->joined, job->part, x, seeds & (0 - seeds)));
}

static uint64_t stirred_blocks(const flowing *own) {
    block_values fastest;
    for (int i = 0; i < BLOCK_COUNT; i++)
        fastest[i] = (int16_t)max_i32(size_of(own->new_rightward[i]), size_of(own->new_upward[i]));
    return blocks_reaching(fastest, 2 * LEAST_STIRRING);
}

void KERNEL(scree_find_parts)(flowing *own, reshaping *change, const patch *fill) {
    sorting job;
    job.own = own;
    job.change = change;
    job.stirred = stirred_blocks(own);
    lanes everywhere = ~NO_LANES;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) everywhere &= lanes_load(change->joined + x);
    const bool is_whole = !lanes_any(~everywhere);
    memset(job.part, is_whole ? 0xff : 0, sizeof job.part);
    if (is_whole) {
        add_part(&job, ALL_BITS);
        return;
    }

    for (int x = BLOCK / 2; x < CHUNK; x += BLOCK)
        add_parts(&job, x, rows_of_blocks(own->wet, x) & MIDDLE_ROWS);
    uint64_t left = 0, right = 0, below = 0, over = 0;
    for (int along = 0; along < BLOCKS_ACROSS; along++) {
        left |= (uint64_t)(fill->at[patch_index(-1, along)] >= WET_BLOCK) << along;
        right |= (uint64_t)(fill->at[patch_index(BLOCKS_ACROSS, along)] >= WET_BLOCK) << along;
        below |= (uint64_t)(fill->at[patch_index(along, -1)] >= WET_BLOCK) << along;
        over |= (uint64_t)(fill->at[patch_index(along, BLOCKS_ACROSS)] >= WET_BLOCK) << along;
    }
    add_parts(&job, 0, rows_of_byte(left));
    add_parts(&job, CHUNK - 1, rows_of_byte(right));
    uint64_t bottom = 0;
    for (int x = 0; x < CHUNK; x += LANE_COUNT)
        bottom |= lanes_nonzero(lanes_load(change->joined + x) & 1) << x;
    FOR_EACH_BIT (x, bottom & rows_of_byte(below)) add_parts(&job, x, 1);
    FOR_EACH_BIT (along, over) add_parts(&job, along * BLOCK + BLOCK / 2, (uint64_t)1 << (CHUNK - 1));
}
