/* Shearing bit planes. A column slides by a shift. Rows slide through a barrel shifter: one sweep for each
 * bit of the distance, which moves just the rows that have that bit. */
#include "bodies/raster.h"

#include "grid/masks.h"
#include "simd/transpose.h"

#include <stdlib.h>

/* A square of the stencil, with a row above and below and a column to the right, of which the lowest row is
 * in bit 0. */
static void read_square(rigid *body, const scree_materials *set, int quarters, scree_point corner,
                        tile *square) {
    const box wanted = {corner.x, corner.y - 1, corner.x + SQUARE + 1, corner.y + SQUARE + 1},
              there = box_intersect(wanted, box_turned(body->extent, quarters));
    memset(square, 0, sizeof *square);
    const ptrdiff_t along =
        rigid_code_at(body,
                      cell_turned((scree_point){there.x0 + (there.x1 > there.x0 + 1), there.y0}, -quarters)) -
        rigid_code_at(body, cell_turned((scree_point){there.x0, there.y0}, -quarters));
    for (int32_t y = there.y0; y < there.y1; y++) {
        const uint16_t *from = rigid_code_at(body, cell_turned((scree_point){there.x0, y}, -quarters));
        uint16_t *to = tile_row(square, TILE_SIDE + y - wanted.y1);
        for (int32_t x = 0; x < there.x1 - there.x0; x++)
            to[x * TILE_STEP] = !body->torn || code_is_solid(set, from[x * along]) ? from[x * along] : 0;
    }
    const uint64_t *rows[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++) rows[i] = square->words[i];
    KERNEL(scree_transpose)(rows, square->words, 0, SQUARE + 1);
}

/* The shears can put two cells of a row a knight's move apart. A seam is the left one of a pair with nothing
 * to fill that gap. Returns whether there is any. */
static bool write_square(const rigid *body, const tile *square, bool clockwise, uint64_t (*masks)[SQUARE]) {
    uint64_t matter[SQUARE + 1] = {0}, any_seam = 0;
    for (int bit = lowest_bit(LOOKS); bit < CODE_BITS; bit++)
        for (int x = 0; x <= SQUARE; x++) matter[x] |= square->words[bit][x];
    for (int x = 0; x < SQUARE; x++) masks[0][x] = (uint32_t)(matter[x] >> 1);
    FOR_EACH_BIT (bit, body->varying_bits) {
        masks++;
        for (int x = 0; x < SQUARE; x++) masks[0][x] = (uint32_t)(square->words[bit][x] >> 1);
    }
    for (int x = 0; x < SQUARE; x++) {
        const uint64_t fillers = matter[x + !clockwise] << 1 | matter[x + clockwise] >> 1;
        any_seam |= masks[1][x] = (uint32_t)((matter[x] & matter[x + 1] & ~fillers) >> 1);
    }
    return any_seam != 0;
}

#define FOR_SQUARES(corner, cells)                                                                           \
    for (scree_point corner = {0, (cells).y0}; corner.y < (cells).y1; corner.y += SQUARE)                    \
        for (corner.x = (cells).x0; corner.x < (cells).x1; corner.x += SQUARE)

static void cut_stencil(rigid *body, const scree_materials *set, const shears *by) {
    const int octant = 2 * by->quarters + (by->tangent >= 0);
    if (body->stencil_octant == octant) return;
    uint64_t(*masks)[SQUARE] = (uint64_t(*)[SQUARE])rigid_stencil(body);
    const box turned = box_turned(body->extent, by->quarters);
    body->stencil_octant = octant;
    body->has_seams = false;
    FOR_SQUARES (corner, turned) {
        tile square;
        read_square(body, set, by->quarters, corner, &square);
        body->has_seams |= write_square(body, &square, by->tangent >= 0, masks);
        masks += 2 + count_bits(body->varying_bits);
    }
}

/* How far each of a run of rows or columns slides. */
typedef struct ramp {
    lanes fine;
    uint64_t stride, gap;
} ramp;

/* Keeps negative numbers right through an unsigned shift. */
#define RAMP_BIAS ((uint64_t)1 << 32)

ALWAYS_INLINE ramp ramp_from(int32_t slope, int32_t line, int32_t way, int32_t rounding) {
    const uint64_t gap = (uint64_t)(int64_t)(2 * slope * way);
    return (ramp){lanes_counting() * gap +
                      ((uint64_t)(int64_t)fine_slide(slope, line, rounding) + (RAMP_BIAS << SHEAR_BITS)),
                  gap * LANE_COUNT, gap};
}

/* `origin` less each slide. */
ALWAYS_INLINE lanes ramp_short_of(const ramp *slides, int32_t origin) {
    return RAMP_BIAS + (uint64_t)(int64_t)origin - (slides->fine >> SHEAR_BITS);
}

/* All ones where the next line slides by another distance. */
ALWAYS_INLINE lanes ramp_steps(const ramp *slides) {
    return 0 - ((slides->fine ^ (slides->fine + slides->gap)) >> SHEAR_BITS & 1);
}

/* A square on its way. It grows to 46 rows, which slide by up to 33 columns. */
enum { TALLEST = 48, SLIDE_BITS = 6, BELT_START = 32, BELT_WORDS = BELT_START + 72 + 2 * MAX_LANES };

typedef struct belt {
    alignas(CACHE_LINE) uint64_t masks[MAX_MASKS][BELT_WORDS];
    int count, seams; /* The masks, and which of them has the seams, if one does. */
    int32_t left, bottom, height;
} belt;

ALWAYS_INLINE void slide_columns_in(belt *on, const shears *by, scree_point corner, const uint64_t *square) {
    const int32_t one = slide(by->tangent, corner.x, FIRST_ROUNDING),
                  other = slide(by->tangent, corner.x + SQUARE - 1, FIRST_ROUNDING);
    on->left = corner.x;
    on->bottom = corner.y + SQUARE - 1 + max_i32(one, other);
    on->height = SQUARE + abs(one - other);
    for (int mask = 0; mask < on->count; mask++)
#pragma GCC unroll 16
        for (int x = 0; x < BELT_WORDS; x += LANE_COUNT) lanes_store(&on->masks[mask][x], NO_LANES);
    ramp slides = ramp_from(by->tangent, corner.x, 1, FIRST_ROUNDING);
    for (int x = 0; x < SQUARE; x += LANE_COUNT, slides.fine += slides.stride) {
        const lanes lift = ramp_short_of(&slides, max_i32(one, other));
        for (int mask = 0; mask < on->count; mask++) {
            const lanes cells = lanes_shift_by(lanes_load(square + mask * SQUARE + x), lift);
            lanes_store(&on->masks[mask][BELT_START + x],
                        mask && mask == on->seams ? cells & ramp_steps(&slides) : cells);
        }
    }
}

ALWAYS_INLINE void slide_rows(belt *on, const shears *by) {
    const int32_t one = slide(-by->sine, on->bottom, MIDDLE_ROUNDING),
                  other = slide(-by->sine, on->bottom - on->height + 1, MIDDLE_ROUNDING),
                  least = min_i32(one, other), farthest = abs(one - other);
    uint64_t moving[SLIDE_BITS] = {0};
    ramp slides = ramp_from(-by->sine, on->bottom, -1, MIDDLE_ROUNDING);
    for (int row = 0; farthest && row < TALLEST; row += LANE_COUNT, slides.fine += slides.stride) {
        const lanes distances = 0 - ramp_short_of(&slides, least);
#pragma GCC unroll 6
        for (int bit = 0; bit < SLIDE_BITS; bit++) moving[bit] |= lanes_nonzero(distances & 1u << bit) << row;
    }
    const uint64_t steps = (moving[0] ^ moving[0] >> 1) << (by->tangent >= 0);
    for (int x = 0; on->seams && x < SQUARE; x++) on->masks[on->seams][BELT_START + x] &= ~steps;
    on->left += least;
    for (int bit = 0; farthest >> bit; bit++) {
        const int last = round_down(SQUARE - 1 + min_i32(farthest, (2 << bit) - 1), LANE_COUNT);
        for (int mask = 0; mask < on->count; mask++)
            for (uint64_t *first = &on->masks[mask][BELT_START], *at = first + last; at >= first;
                 at -= LANE_COUNT)
                lanes_store(
                    at, lanes_select(lanes_all(moving[bit]), lanes_load(at - (1 << bit)), lanes_load(at)));
    }
}

ALWAYS_INLINE void slide_columns_out(const belt *on, const shears *by, frame part, const raster *into) {
    const size_t mask_words = frame_words(into->frame);
    for (int32_t band = part.first_band; band < part.end_band; band++) {
        ramp slides = ramp_from(by->tangent, part.x0 - by->x, 1, LAST_ROUNDING);
        for (int32_t x = part.x0; x < part.x1; x += LANE_COUNT, slides.fine += slides.stride) {
            const lanes lift = ramp_short_of(&slides, band * CHUNK + CHUNK - 1 - by->y - on->bottom);
            const int from = BELT_START + x - by->x - on->left;
            uint64_t *to = into->masks + frame_index(into->frame, x, band);
            for (int mask = 0; mask < on->count - (on->seams != 0); mask++, to += mask_words)
                lanes_or_into(to, lanes_shift_by(lanes_load(&on->masks[mask][from]), lift));
            if (on->seams)
                lanes_or_into(to,
                              lanes_shift_by(lanes_load(&on->masks[on->seams][from]) & ramp_steps(&slides),
                                             by->tangent >= 0 ? lift - 1 : lift + 1));
        }
    }
}

raster KERNEL(scree_rasterise)(rigid *body, const scree_materials *set, placement at, uint64_t *scratch) {
    const shears by = scree_shears_of(at);
    const box turned = box_turned(body->extent, by.quarters), all = scree_box_sheared(&by, turned);
    const int plain_masks = 1 + count_bits(body->varying_bits);
    const bool lone_square = max_i32(turned.x1 - turned.x0, turned.y1 - turned.y0) <= SQUARE;
    cut_stencil(body, set, &by);
    belt on;
    on.seams = body->has_seams && by.tangent ? plain_masks : 0;
    on.count = plain_masks + (on.seams != 0);
    raster made = {frame_around(all), scratch, NULL};
    if (on.seams) made.plugs = scratch + (size_t)on.seams * frame_words(made.frame);
    memset(scratch, 0, (size_t)on.count * frame_words(made.frame) * sizeof *scratch);
    const uint64_t *square = rigid_stencil(body);
    FOR_SQUARES (corner, turned) {
        /* One column more, for the plugs at its right side. */
        const box cells =
            box_intersect(turned, (box){corner.x, corner.y, corner.x + SQUARE + 1, corner.y + SQUARE});
        slide_columns_in(&on, &by, corner, square);
        slide_rows(&on, &by);
        slide_columns_out(&on, &by,
                          lone_square ? made.frame
                                      : frame_around(box_intersect(all, scree_box_sheared(&by, cells))),
                          &made);
        square += (plain_masks + 1) * SQUARE;
    }
    return made;
}

void KERNEL(scree_cover)(rigid *body, placement at, const raster *shape) {
    const frame all = shape->frame;
    box around = NO_BOX;
    size_t index = 0;
    for (int32_t band = all.first_band; band < all.end_band; band++)
        for (int32_t left = all.x0; left < all.x1; left += CHUNK) {
            tally found = {NO_LANES, 0};
            for (int x = 0; x < min_i32(CHUNK, all.x1 - left); x += LANE_COUNT, index += LANE_COUNT) {
                const lanes cells = lanes_load(shape->masks + index) |
                                    (shape->plugs ? lanes_load(shape->plugs + index) : NO_LANES);
                lanes_store(rigid_covered(body) + index, cells);
                tally_add(&found, x, cells);
            }
            around = box_union(around, box_shift(tally_box(&found), left, band * CHUNK));
        }
    body->placed = at;
    body->frame = all;
    body->around = box_is_empty(around) ? NO_BOX : around;
    body->modified = true;
}
