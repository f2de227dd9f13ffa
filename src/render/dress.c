/* Dressing: choosing each cell's look by what is around it. It is all logic on planes, so drawing stays one
 * look-up a pixel. */
#include "grid/view.h"
#include "render/draw.h"

typedef struct dressing {
    const grid *cells;
    const chunk *chunk;
    view own, over, under;
    uint64_t (*planes)[CHUNK];
    int material_bits;
    /* With a column more on each side. Open is air or gas. */
    uint64_t open[CHUNK + 2];
    plane_words liquid; /* What is left for dress_liquids. */
} dressing;

ALWAYS_INLINE lanes open_at(view of, int x) {
    return ~(view_plane(of, PLANE_FALLS, x) | view_plane(of, PLANE_SOLID, x));
}

ALWAYS_INLINE lanes in_motion(view of, int x) {
    return of.planes ? moving_at(of.planes, x) | drifting_at(of.planes, x) : NO_LANES;
}

ALWAYS_INLINE void put_bits(dressing *job, int x, int plane, lanes cells, lanes bits) {
    lanes_store(&job->planes[plane][x], lanes_select(cells, bits, lanes_load(&job->planes[plane][x])));
}

/* One of the looks from LOOK_TOP on. */
ALWAYS_INLINE void put_trim(dressing *job, int x, lanes cells, lanes sides, lanes light) {
    put_bits(job, x, 0, cells, light);
    put_bits(job, x, 1, cells, sides);
    lanes_or_into(&job->planes[2][x], cells);
    lanes_or_into(&job->planes[3][x], cells);
}

/* Squares of a checkerboard, for dithering. */
ALWAYS_INLINE lanes checkers(int x) {
    return lanes_all(0x5555555555555555u) ^ (0 - ((lanes_counting() + (uint64_t)x) & 1));
}

/* By how far down it is from the nearest open stretch. A bubble is too short to count. */
ALWAYS_INLINE void put_depths(dressing *job, int x, lanes liquid, lanes open, lanes open_over) {
    static const int steps[SHADE_COUNT - 1] = {2, 2, 3, 3, 4, 5, 6};
    lanes near = open & beneath(open, open_over, 1) & beneath(open, open_over, 2),
          near_over = open_over & open_over >> 1 & open_over >> 2;
    near |= beneath(near, near_over, 1);
    near_over |= near_over >> 1;
    lanes depth[SHADE_BITS] = {NO_LANES, NO_LANES, NO_LANES};
#pragma GCC unroll 7
    for (int level = 1; level < SHADE_COUNT; level++) {
        near |= beneath(near, near_over, steps[level - 1]);
        near_over |= near_over >> steps[level - 1];
        const lanes deeper = ~(near | (beneath(near, near_over, 1) & checkers(x)));
#pragma GCC unroll 3
        for (int bit = 0; bit < SHADE_BITS; bit++)
            if ((level ^ (level - 1)) >> bit & 1) depth[bit] ^= deeper;
    }
    for (int bit = 0; bit < SHADE_BITS; bit++) put_bits(job, x, bit, liquid, depth[bit]);
}

/* Three shears leave single cells sticking out of a turned corner. Such a cell has one neighbour, and nothing
 * past its tip, which sets it apart from a step in a thin line. */
static void remove_spikes(dressing *job) {
    /* The body cells, and those over and under them, with a column more on each side. */
    uint64_t own[CHUNK + 2], over[CHUNK + 2], under[CHUNK + 2];
    lanes any = NO_LANES;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) any |= view_plane(job->own, PLANE_BODY, x);
    if (!lanes_any(any)) return;
    for (int beside = -1; beside <= 1; beside++) {
        view column[3];
        for (int row = 0; row < 3; row++)
            column[row] = view_at(job->cells, job->chunk->x + beside, job->chunk->y + row - 1);
        for (int x = max_i32(beside * CHUNK, -1); x < min_i32((beside + 1) * CHUNK, CHUNK + 1); x++) {
            own[x + 1] = view_word(column[1], PLANE_BODY, x);
            over[x + 1] = own[x + 1] >> 1 | view_word(column[0], PLANE_BODY, x) << (CHUNK - 1);
            under[x + 1] = own[x + 1] << 1 | view_word(column[2], PLANE_BODY, x) >> (CHUNK - 1);
        }
    }
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const lanes left = lanes_load(own + x), right = lanes_load(own + x + 2),
                    up = lanes_load(over + x + 1), down = lanes_load(under + x + 1),
                    up_left = lanes_load(over + x), up_right = lanes_load(over + x + 2),
                    down_left = lanes_load(under + x), down_right = lanes_load(under + x + 2);
        const lanes tips = (down & (down_left | down_right) & ~(up | left | right | up_left | up_right)) |
                           (up & (up_left | up_right) & ~(down | left | right | down_left | down_right)) |
                           (left & (up_left | down_left) & ~(right | up | down | up_right | down_right)) |
                           (right & (up_right | down_right) & ~(left | up | down | up_left | down_left)),
                    spikes = lanes_load(own + x + 1) & tips &
                             (lanes_load(job->open + x) | lanes_load(job->open + x + 2));
        for (int plane = 0; lanes_any(spikes) && plane < LOOK_BITS + job->material_bits; plane++)
            put_bits(job, x, plane, spikes, NO_LANES);
    }
}

ALWAYS_INLINE void dress_vector(dressing *job, int x) {
    const phases own = view_phases(job->own, x);
    const lanes open = lanes_load(job->open + x + 1), open_over = open_at(job->over, x),
                top = beneath(open, open_over, 1),
                beside = lanes_load(job->open + x) | lanes_load(job->open + x + 2),
                bottom = above(open, open_at(job->under, x), 1), burning = lanes_load(&job->planes[3][x]),
                light = lanes_load(&job->planes[2][x]);
    if (lanes_any(burning)) {
        put_bits(job, x, 0, burning, lanes_load(&job->planes[1][x]));
        put_bits(job, x, 1, burning, light);
        put_bits(job, x, 2, burning, NO_LANES);
    }
    const lanes liquid = own.liquid & ~burning, exposed = (top | beside | bottom) & ~open & ~burning;
    lanes_store(job->liquid + x, liquid);

    if (lanes_any(liquid)) put_depths(job, x, liquid, open, open_over);
    if (!lanes_any(exposed)) return;
    const lanes moving = lanes_any(exposed & ~own.solid) ? in_motion(job->own, x) : NO_LANES,
                tops = exposed & top & ~liquid & ~moving,
                foam = exposed & liquid & (moving | bottom | (beside & ~top)) & (top | checkers(x));
    put_trim(job, x, tops | (exposed & own.solid) | foam | (exposed & liquid & top),
             (own.solid & ~top) | foam, lanes_select(liquid, checkers(x), light));
}

/* A liquid with a pattern shows it where it lies, so that it is not stirred into speckle. One with a texture
 * keeps its cells' shades. */
static void dress_liquids(dressing *job) {
    const int end_plane = job->cells->usage.material_planes;
    for (int first = 0; first < CHUNK; first++)
        while (job->liquid[first]) {
            const scree_material material =
                view_first_material(job->own, first, job->liquid[first], end_plane);
            const texture *own = &job->cells->materials->appearances[material].texture;
            const bool stays = !job->own.planes || !job->cells->materials->defs[material].texture.pixels;
            for (int x = round_down(first, LANE_COUNT); x < CHUNK; x += LANE_COUNT) {
                const lanes found =
                    lanes_load(job->liquid + x) & view_matching(job->own, x, material, end_plane);
                lanes_store(job->liquid + x, lanes_load(job->liquid + x) ^ found);
                if (!own->words) continue;
                uint64_t rows[LANE_COUNT];
                lanes_store(rows, found & ~lanes_load(&job->planes[3][x]));
                FOR_EACH_BIT (lane, lanes_nonzero(found)) {
                    const texture_place at =
                        texture_at(own, job->chunk->x * CHUNK + x + lane, job->chunk->y * CHUNK + CHUNK - 1);
                    for (int bit = 0; bit < SHADE_BITS; bit++) {
                        uint64_t *word = &job->planes[bit][x + lane];
                        *word ^= (*word ^ (stays ? texture_word(at, bit)
                                                 : job->own.planes->plane[PLANE_SHADE + bit][x + lane])) &
                                 rows[lane];
                    }
                }
            }
        }
}

/* Trim with a colour of its own goes up to three cells deep, raggedly. */
static void deepen_trim(dressing *job, scree_material material) {
    const int end_plane = job->cells->usage.material_planes;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const lanes open = lanes_load(job->open + x + 1), open_over = open_at(job->over, x),
                    second = beneath(open, open_over, 2), third = beneath(open, open_over, 3);
        if (!lanes_any((second | third) & ~open)) continue;
        const lanes ragged = lanes_load(&job->planes[0][x]),
                    kind = view_matching(job->own, x, material, end_plane) & ~in_motion(job->own, x) &
                           ~lanes_load(&job->planes[3][x]);
        put_trim(job, x, kind & (second | (third & ragged)), NO_LANES, second & ragged);
    }
}

void KERNEL(scree_dress)(const grid *cells, const chunk *read, code_planes *planes, tile *room) {
    dressing job;
    job.cells = cells;
    job.chunk = read;
    job.own = view_at(cells, read->x, read->y);
    job.over = view_at(cells, read->x, read->y - 1);
    job.under = view_at(cells, read->x, read->y + 1);
    job.planes = room->words;
    job.material_bits = planes->material_bits;
    for (int plane = 0; plane < LOOK_BITS + planes->material_bits;
         planes->of[plane] = room->words[plane], plane++)
        if (planes->of[plane] != room->words[plane])
            memcpy(room->words[plane], planes->of[plane], sizeof(plane_words));
    for (int x = 0; x < CHUNK; x += LANE_COUNT) lanes_store(job.open + x + 1, open_at(job.own, x));
    for (int x = -1; x <= CHUNK; x += CHUNK + 1) {
        const view beside = view_at(cells, read->x + (x < 0 ? -1 : 1), read->y);
        job.open[x + 1] = ~(view_word(beside, PLANE_FALLS, x) | view_word(beside, PLANE_SOLID, x));
    }
    for (int x = 0; x < CHUNK; x += LANE_COUNT) dress_vector(&job, x);
    if (cells->marked) remove_spikes(&job);
    dress_liquids(&job);
    for (uint32_t i = 0; i < cells->materials->trimmed_count; i++)
        if (bitset_has(cells->usage.present, cells->materials->trimmed[i]))
            deepen_trim(&job, cells->materials->trimmed[i]);
    if (KERNEL(scree_is_near_gas)(cells, read))
        KERNEL(scree_add_clouds)(cells, read, planes->material_bits, room);
}
