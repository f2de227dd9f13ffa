#include "lanes_probe.h"

#include "simd/lanes.h"

void KERNEL(probe_lanes)(const uint64_t words[PROBE_WORDS], probe_results *results) {
    lanes before = NO_LANES;
    for (int i = 0; i < PROBE_WORDS; i += LANE_COUNT) {
        lanes value = lanes_load(words + i);
        lanes_store(results->shifted + i, lanes_shift_in(before, value));
        lanes_store(results->low + i, lanes_load_half(words + i, 0));
        lanes_store(results->high + i, lanes_load_half(words + i, 1));
        lanes_store(results->from_bits + i, lanes_from_bits(words[0] >> i));
        results->nonzero |= lanes_nonzero(value) << i;
        results->folded |= lanes_fold_or(value);
        results->any |= lanes_any(value);
        before = value;
    }
}
