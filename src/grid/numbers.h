/* Arithmetic on the numbers of a layer, for a few columns at once. `words` is their place in its first plane.
 */
#pragma once

#include "grid/directory.h"
#include "grid/masks.h"

/* Which rows may be read. The window of another thread may own the rest. */
typedef enum row_reach { LOWER_HALF, UPPER_HALF, WHOLE_COLUMN } row_reach;

ALWAYS_INLINE lanes lanes_within(const uint64_t *words, row_reach rows) {
    return rows == WHOLE_COLUMN ? lanes_load(words) : lanes_load_half(words, rows == UPPER_HALF);
}

/* The least number of a layer, which is below 0 for one that is signed. */
ALWAYS_INLINE int32_t least_number(layer of) {
    return of == LAYER_HEAT ? INT16_MIN : 0;
}

/* Null where the chunk lacks the layer. */
ALWAYS_INLINE uint64_t *layer_at(const cell_planes *cells, layer of, int x) {
    return cells->layers[of] ? *cells->layers[of] + x : NULL;
}

/* Null words are all 0. */
ALWAYS_INLINE lanes numbers_at_least(const uint64_t *words, layer of, row_reach rows, int32_t limit) {
    const int bits = facts_of_layer((int)of).bits;
    const int32_t above_least = limit - least_number(of);
    if (!words) return lanes_all(limit <= 0 ? ALL_BITS : 0);
    if (above_least <= 0 || above_least >> bits) return lanes_all(above_least <= 0 ? ALL_BITS : 0);
    lanes enough = ~NO_LANES;
    for (int bit = 0; bit < bits; bit++) {
        const lanes own =
            lanes_within(words + bit * CHUNK, rows) ^ broadcast_bit((uint64_t)-least_number(of), bit);
        enough = lanes_select(own ^ broadcast_bit((uint64_t)above_least, bit), own, enough);
    }
    return enough;
}

ALWAYS_INLINE void numbers_put(uint64_t *words, int bits, lanes cells, int32_t number) {
    for (int bit = 0; bit < bits; bit++)
        lanes_store(words + bit * CHUNK, lanes_select(cells, lanes_all(broadcast_bit((uint32_t)number, bit)),
                                                      lanes_load(words + bit * CHUNK)));
}

/* It wraps round. */
ALWAYS_INLINE void numbers_add(uint64_t *words, int bits, lanes cells, int32_t number) {
    lanes carry = NO_LANES;
    for (int bit = 0; bit < bits; bit++) {
        const lanes own = lanes_load(words + bit * CHUNK),
                    added = cells & broadcast_bit((uint32_t)number, bit);
        lanes_store(words + bit * CHUNK, own ^ added ^ carry);
        carry = lanes_select(own ^ added, carry, own);
    }
}

ALWAYS_INLINE lanes numbers_nonzero(const uint64_t *words, int bits, row_reach rows) {
    lanes any = NO_LANES;
    for (int bit = 0; words && bit < bits; bit++) any |= lanes_within(words + bit * CHUNK, rows);
    return any;
}

/* Gives those of some cells that have no colour the one at their place in a texture. */
ALWAYS_INLINE void add_texture_colors(const texture *from, const chunk *place, int x, lanes cells,
                                      uint64_t *words) {
    uint64_t rows[LANE_COUNT];
    cells &= ~numbers_nonzero(words, COLOR_BITS, WHOLE_COLUMN);
    lanes_store(rows, cells);
    FOR_EACH_BIT (lane, lanes_nonzero(cells)) {
        const texture_place at = texture_at(from, place->x * CHUNK + x + lane, place->y * CHUNK + CHUNK - 1);
        for (int bit = 0; bit < COLOR_BITS; bit++)
            words[bit * CHUNK + lane] |= texture_word(at, SHADE_BITS + bit) & rows[lane];
    }
}
