#include "grid/hash.h"
#include "simd/lanes.h"

/* NH, from UMAC (Black and others, 1999): one small multiplication a word. */
uint64_t KERNEL(scree_digest)(const uint64_t words[CHUNK], const uint64_t keys[CHUNK]) {
    lanes sums = NO_LANES;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const lanes keyed = lanes_load(words + x) + lanes_load(keys + x);
        sums += (keyed & UINT32_MAX) * (keyed >> 32);
    }
    return lanes_fold_sum(sums);
}
