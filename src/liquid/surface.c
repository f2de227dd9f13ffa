/* Where a chunk's current fills and empties cells: at each face of a lake's surface, as many as flow through
 * it. */
#include "liquid/flowing.h"
#include "rules/strips.h"

/* The most fill, half a block out from it, that a true surface has. */
enum { DENSEST_SURFACE = 26 };

/* A lake with no face this fast lies still. */
enum { LEAST_STIRRING = CURRENT_UNIT / 16 };

/* A film of another liquid rides on the waves if it is no thicker. */
enum { THICKEST_FILM = 4 };

typedef struct shore {
    const grid *cells;
    flowing *own;
    const speed_patches *speeds;
    uint64_t wet, near_wet, stirred; /* A bit for each block. */
    uint16_t run_counts[2];
    bool has_room; /* Whether any cell in or beside the chunk is not pooled liquid. */
    plane_words unclaimed, part;
    /* By side: the part's cells that have a face there, and those where that has room beyond it. */
    plane_words exposed[SIDE_COUNT], fillable[SIDE_COUNT];
    uint64_t exposed_columns[SIDE_COUNT];
    strip open, vacant; /* What is not at rest, and that without gas. */
} shore;

/* Bilinear. The place is in half cells from the first face that the patch has for the chunk. */
ALWAYS_INLINE int32_t sample(const patch *speeds, int x, int y) {
    enum { SIDE = 2 * BLOCK };
    const int16_t *corner = speeds->at + patch_index(-1, -1) + (unsigned)(x + SIDE) / SIDE * PATCH_SIDE +
                            (unsigned)(y + SIDE) / SIDE;
    x &= SIDE - 1;
    y &= SIDE - 1;
    return ((corner[0] * (SIDE - y) + corner[1] * y) * (SIDE - x) +
            (corner[PATCH_SIDE] * (SIDE - y) + corner[PATCH_SIDE + 1] * y) * x) /
           (SIDE * SIDE);
}

enum { DITHER_SLOPE = 5 };

/* Neighbours round alike, which keeps a surface smooth. From step to step the rounding goes by the golden
 * ratio. */
ALWAYS_INLINE int32_t dither_at(const shore *job, int32_t along) {
    return (int32_t)(((uint32_t)job->cells->step * 158 + (uint32_t)along * DITHER_SLOPE) % CURRENT_UNIT);
}

/* NOLINTBEGIN(clang-analyzer-core.*): it cannot tell that a list is filled as far as its count. */
/* No CPU can predict which faces move, so they are listed first and then judged without a branch. */
ALWAYS_INLINE void add_runs(shore *job, side outward) {
    enum { MOST_FACES = 512, AHEAD = 2 };
    const int across = rightward_of(outward), up = upward_of(outward);
    const chunk *home = job->own->site->chunk;
    uint16_t faces[MOST_FACES + CHUNK];
    int face_count = 0;
    FOR_EACH_BIT (x, job->exposed_columns[outward]) {
        uint64_t rows = job->exposed[outward][x];
        uint16_t *next = faces + face_count;
        face_count = min_i32(face_count + count_bits(rows), MOST_FACES);
        do
            for (int i = 0; i < AHEAD; i++, rows &= rows - 1)
                *next++ = (uint16_t)(x * CHUNK + lowest_bit(rows | (uint64_t)1 << (CHUNK - 1)));
        while (rows);
    }
    uint16_t moving[2][MOST_FACES + 1];
    int16_t counts[MOST_FACES]; /* In 256ths, with the lowest bit for a slow one. */
    uint32_t found[2] = {0, 0};
    const patch *field = across ? &job->speeds->rightward : &job->speeds->upward;
    const int32_t first_dither = dither_at(job, across ? home->y * CHUNK : home->x * CHUNK);
    for (int i = 0; i < face_count; i++) {
        const int x = faces[i] / CHUNK, bit = faces[i] % CHUNK;
        const int32_t out = (across + up) * sample(field, 2 * x + 1 + (across ? across : -BLOCK),
                                                   2 * bit + 1 + (across ? -BLOCK : up)),
                      dither = (first_dither + DITHER_SLOPE * (across ? -bit : x)) & (CURRENT_UNIT - 1);
        const int32_t speed = max_i32(out, -out);
        counts[i] = (int16_t)(((speed + dither) & -CURRENT_UNIT) | (speed < SLOW_SURFACE));
        moving[EMPTIES][found[EMPTIES]] = moving[FILLS][found[FILLS]] = (uint16_t)i;
        found[EMPTIES] += (uint32_t)(CURRENT_UNIT - 1 + out - dither) >> 31;
        found[FILLS] +=
            (uint32_t)(CURRENT_UNIT - 1 - out - dither) >> 31 & (uint32_t)(job->fillable[outward][x] >> bit);
    }
    for (int kind = EMPTIES; kind <= FILLS; kind++) {
        run *added = job->own->runs[kind] + job->run_counts[kind];
        const uint32_t count = min_u32(found[kind], MAX_RUNS - (uint32_t)job->run_counts[kind]);
        job->run_counts[kind] = (uint16_t)(job->run_counts[kind] + count);
        for (const uint16_t *i = moving[kind]; i < moving[kind] + count; i++)
            *added++ = (run){(int8_t)(faces[*i] / CHUNK),
                             (int8_t)(faces[*i] % CHUNK),
                             (uint8_t)outward,
                             (uint8_t)(counts[*i] / CURRENT_UNIT),
                             counts[*i] & 1,
                             0,
                             0};
    }
}

/* NOLINTEND(clang-analyzer-core.*) */

static void finish_runs(shore *job, lake_part *part) {
    run *emptying = job->own->runs[EMPTIES];
    uint32_t kept = part->first_run[EMPTIES];
    for (uint32_t i = kept; i < job->run_counts[EMPTIES]; i++) {
        const run each = emptying[kept] = emptying[i];
        /* Froth within a lake is left to gravity. To draw on it would undermine what lies above. */
        const bool is_surface =
            sample(&job->speeds->fill, 2 * each.x + 1 - BLOCK + rightward_of(each.outward) * (BLOCK + 1),
                   2 * each.bit + 1 - BLOCK + upward_of(each.outward) * (BLOCK + 1)) <= DENSEST_SURFACE;
        part->asked[EMPTIES][each.slow] += each.count * (uint32_t)is_surface;
        kept += is_surface;
    }
    part->end_run[EMPTIES] = job->run_counts[EMPTIES] = (uint16_t)kept;
    part->end_run[FILLS] = job->run_counts[FILLS];
    for (run *each = job->own->runs[FILLS] + part->first_run[FILLS];
         each < job->own->runs[FILLS] + part->end_run[FILLS]; each++) {
        const int face_x = 2 * each->x + 1 + rightward_of(each->outward),
                  face_y = 2 * each->bit + 1 + upward_of(each->outward);
        each->rightward = (int16_t)sample(&job->speeds->rightward, face_x, face_y - BLOCK);
        each->upward = (int16_t)sample(&job->speeds->upward, face_x - BLOCK, face_y);
        part->asked[FILLS][each->slow] += each->count;
    }
}

/* The rows of a column with so little pressure that they can pull away from a ceiling. A block that the
 * ceiling has shut goes by the one beneath. */
static uint64_t slack_rows(const shore *job, int x) {
    const int first = block_of(x, 0);
    uint64_t slack = 0;
    for (int i = first, lower = job->own->around[ROW_BELOW][COLUMN_OWN]->pressure[first + BLOCKS_ACROSS - 1];
         i < first + BLOCKS_ACROSS; lower = job->own->pressure[i++])
        slack |= (uint64_t)(!job->own->pressure[i] && lower <= (int)job->cells->gravity) << i;
    return rows_of_blocks(slack, x);
}

/* Gravity sees to those that face down. */
static void find_faces(shore *job, int first) {
    const site *owner = job->own->site;
    const lanes own = lanes_load(job->part + first) & rows_of_blocks(job->near_wet, first);
    if (!lanes_any(own)) return;
    const cell_planes *cells = site_cells(owner), *upper = cells_beside(owner, SIDE_ABOVE);
    const lanes open = strip_at(&job->open, first), vacant = strip_at(&job->vacant, first),
                open_above = ~resting_at(upper, first);
    const lanes film = pooled_at(cells, first) & ~lanes_load(job->part + first);
    lanes through = vacant;
    for (int rows = 0; rows < THICKEST_FILM && lanes_any(film); rows++) through |= film & through >> 1;
    const lanes roofed =
        own & beneath(plane_at(cells, PLANE_SOLID, first) | film, plane_at(upper, PLANE_SOLID, first), 1);
    const lanes exposed[SIDE_COUNT] = {[SIDE_ABOVE] =
                                           (own & beneath(open | through, open_above, 1)) |
                                           (lanes_any(roofed) ? roofed & slack_rows(job, first) : NO_LANES),

                                       [SIDE_LEFT] = own & strip_at(&job->open, first - 1),
                                       [SIDE_RIGHT] = own & strip_at(&job->open, first + 1)};
    for (side at = 0; at < SIDE_COUNT; at++) {
        lanes_store(job->exposed[at] + first, exposed[at]);
        job->exposed_columns[at] |= lanes_nonzero(exposed[at]) << first;
    }
    lanes_store(job->fillable[SIDE_ABOVE] + first,
                beneath(through, open_above & ~phases_at(upper, first).gas, 1));

    lanes_store(job->fillable[SIDE_LEFT] + first, strip_at(&job->vacant, first - 1));
    lanes_store(job->fillable[SIDE_RIGHT] + first, strip_at(&job->vacant, first + 1));
}

/* Moves the cells that are joined to a seed from `unclaimed` to `part`. */
static scree_material flood_part(shore *job, int seed_x, uint64_t seed) {
    const cell_planes *cells = site_cells(job->own->site);
    const int end_plane = job->cells->usage.moving_planes;
    const scree_material material = column_material(cells, seed_x, seed, end_plane, &(uint64_t){0});
    matcher match;
    matcher_init(&match, material, end_plane);
    plane_words kind;
    lanes everywhere = ~NO_LANES;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const lanes found = lanes_load(job->unclaimed + x) &
                            (job->own->is_mixture ? ~NO_LANES : window_material(job->own->site, x, &match));
        lanes_store(kind + x, found);
        everywhere &= found;
    }
    const bool is_whole = !lanes_any(~everywhere);
    memset(job->part, is_whole ? 0xff : 0, sizeof job->part);
    if (!is_whole) flood_columns(kind, job->part, seed_x, seed);
    for (int x = 0; x < CHUNK; x += LANE_COUNT)
        lanes_store(job->unclaimed + x, lanes_load(job->unclaimed + x) & ~lanes_load(job->part + x));
    if (!job->own->part_count) site_cells(job->own->site)->current.liquid = material;
    return job->own->is_mixture ? SCREE_AIR : material;
}

ALWAYS_INLINE uint64_t middles_of(uint64_t blocks, int x) {
    return rows_of_blocks(blocks, x) & ALL_BITS / 255 << BLOCK / 2;
}

static void add_parts(shore *job, int seed_x, uint64_t seeds) {
    flowing *own = job->own;
    while ((seeds &= job->unclaimed[seed_x]) && own->part_count < MAX_PARTS) {
        lake_part *part = &own->parts[own->part_count];
        *part = (lake_part){.home = own,
                            .ring_count = 1,
                            .first_run = {job->run_counts[EMPTIES], job->run_counts[FILLS]},
                            .material = flood_part(job, seed_x, seeds & (0 - seeds))};
        for (int x = BLOCK / 2; x < CHUNK; x += BLOCK)
            part->is_stirred |= (job->part[x] & middles_of(job->stirred, x)) != 0;
        part->borders[SIDE_LEFT] = job->part[0];
        part->borders[SIDE_RIGHT] = job->part[CHUNK - 1];
        memset(job->exposed_columns, 0, sizeof job->exposed_columns);
        const bool flows =
            job->has_room && job->cells->materials->traits[part->material].viscosity < TOO_THICK_FOR_MOMENTUM;
        for (int x = 0; x < CHUNK; x += LANE_COUNT) {
            part->borders[SIDE_ABOVE] |= lanes_nonzero(lanes_load(job->part + x) >> (CHUNK - 1)) << x;
            part->borders[SIDE_BELOW] |= lanes_nonzero(lanes_load(job->part + x) & 1) << x;
            if (flows) find_faces(job, x);
        }
        add_runs(job, SIDE_ABOVE);

        add_runs(job, SIDE_LEFT);
        add_runs(job, SIDE_RIGHT);
        finish_runs(job, part);
        own->part_count++;
    }
}

/* A part has the middle of a wet block, or borders on one of the next chunk. */
static void find_parts(shore *job) {
    const patch *fill = &job->speeds->fill;
    for (int x = BLOCK / 2; x < CHUNK; x += BLOCK) add_parts(job, x, middles_of(job->wet, x));
    for (int along = 0; along < BLOCKS_ACROSS; along++) {
        const int middle = along * BLOCK + BLOCK / 2;
        if (fill->at[patch_index(along, -1)] >= WET_BLOCK) add_parts(job, middle, 1);
        if (fill->at[patch_index(along, BLOCKS_ACROSS)] >= WET_BLOCK)
            add_parts(job, middle, (uint64_t)1 << (CHUNK - 1));
        if (fill->at[patch_index(-1, along)] >= WET_BLOCK) add_parts(job, 0, (uint64_t)1 << middle);
        if (fill->at[patch_index(BLOCKS_ACROSS, along)] >= WET_BLOCK)
            add_parts(job, CHUNK - 1, (uint64_t)1 << middle);
    }
}

static void map_blocks(shore *job) {
    const int16_t *fill = job->speeds->fill.at;
    patch columns, near;
    for (int i = 1; i < PATCH_COUNT - 1; i++)
        columns.at[i] = (int16_t)max_i32(fill[i], max_i32(fill[i - 1], fill[i + 1]));
    for (int i = FIRST_OWN; i < END_OWN; i++)
        near.at[i] =
            (int16_t)max_i32(columns.at[i], max_i32(columns.at[i - PATCH_SIDE], columns.at[i + PATCH_SIDE]));
    block_values fullest;
    scatter(&near, fullest);
    job->wet = blocks_reaching(job->own->fill, WET_BLOCK);
    job->near_wet = blocks_reaching(fullest, WET_BLOCK);

    block_values fastest;
    for (int i = 0; i < BLOCK_COUNT; i++) {
        const int32_t rightward = job->own->new_rightward[i], upward = job->own->new_upward[i];
        fastest[i] = (int16_t)max_i32(max_i32(rightward, -rightward), max_i32(upward, -upward));
    }
    job->stirred = blocks_reaching(fastest, 2 * LEAST_STIRRING);
}

static void map_room(shore *job) {
    const site *owner = job->own->site;
    lanes any = NO_LANES;
    for (int x = -LANE_COUNT; x < CHUNK + LANE_COUNT; x += LANE_COUNT) {
        const cell_planes *cells = window_cells(owner, x, 0);
        const int column = x & (CHUNK - 1);
        strip_put(&job->open, x, ~resting_at(cells, column));
        strip_put(&job->vacant, x, ~(resting_at(cells, column) | phases_at(cells, column).gas));
        if (x != column) continue;
        lanes_store(job->unclaimed + x, job->own->is_mixture ? sodden_at(owner, x) : pooled_at(cells, x));
        any |= ~pooled_at(cells, x) | (~pooled_at(cells_beside(owner, SIDE_ABOVE), x) & 1);
    }
    job->has_room = lanes_any(any) || strip_word(&job->open, -1) || strip_word(&job->open, CHUNK);
}

/* Liquid that leaves a lake takes the current's sideways speed: what has begun to fall, and a thin tongue on
 * the ground. */
static void shed_drift(const shore *job) {
    site *owner = job->own->site;
    cell_planes *cells = site_cells(owner);
    const uint64_t key =
        hash_at(grid_key(job->cells, PURPOSE_CURRENT, job->cells->step), owner->chunk->x, owner->chunk->y);
    block_values beneath_each;
    for (int column = 0; column < BLOCKS_ACROSS; column++)
        memcpy(beneath_each + column * BLOCKS_ACROSS, job->speeds->fill.at + patch_index(column, -1),
               BLOCKS_ACROSS * sizeof *beneath_each);
    const uint64_t afloat = job->wet | blocks_reaching(beneath_each, WET_BLOCK);
    for (int first = 0; first < CHUNK; first += BLOCK) {
        uint64_t candidates[BLOCK], any = 0;
        const uint64_t near = rows_of_blocks(job->near_wet, first), aground = ~rows_of_blocks(afloat, first);
        for (int x = first; x < first + BLOCK; x += LANE_COUNT) {
            const lanes found = phases_at(cells, x).liquid & ~drifting_at(cells, x) & near &
                                (plane_at(cells, PLANE_BUSY, x) | aground);
            lanes_store(candidates + (x - first), found);
            any |= lanes_fold_or(found);
        }
        for (int row; any; any &= ~((uint64_t)255 << row * BLOCK)) {
            row = lowest_bit(any) / BLOCK;
            const int32_t speed = sample(&job->speeds->rightward, 2 * first + BLOCK, 2 * row * BLOCK);
            if (max_i32(speed, -speed) < CURRENT_UNIT / 2) continue;
            const uint64_t rows = (uint64_t)255 << row * BLOCK;
            FOR_EACH_BIT (plane,
                          drift_of(speed, (uint32_t)hash_with(key, (uint64_t)(first + row)) % CURRENT_UNIT))
                for (int x = 0; x < BLOCK; x++) cells->plane[plane][first + x] |= candidates[x] & rows;
            owner->slice_drift[0] |= (uint64_t)255 << first;
        }
    }
}

void KERNEL(scree_plan_surface)(const grid *cells, flowing *own, const speed_patches *speeds) {
    shore job;
    job.cells = cells;
    job.own = own;
    job.speeds = speeds;
    job.run_counts[EMPTIES] = job.run_counts[FILLS] = 0;
    map_blocks(&job);
    if (!job.near_wet) return;
    map_room(&job);
    find_parts(&job);

    if (job.has_room) shed_drift(&job);
}
