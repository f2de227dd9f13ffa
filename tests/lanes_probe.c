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
        lanes_store(results->looked_up + i,
                    lanes_look_up(
                        value, (const uint32_t[16]){9, 8, 7, 6, 5, 4, 3, 2, 1, 10, 11, 12, 13, 14, 15, 16}));
        lanes_store(results->spread + i, lanes_spread_top_bits(value));
        lanes_store(results->scaled + i,
                    lanes_scale_quarters(value & 0x0fff0fff0fff0fffu, (value >> 60) * 0x0001000100010001u));
        lanes_store(results->picked + i, lanes_pick_equal(value, NO_LANES, ~value, value * 3));
        lanes_store_halves(results->halves[0] + i, results->halves[1] + i, value);
        lanes_store(results->slid + i,
                    lanes_shift_by(~value, lanes_counting() * 9 + (uint64_t)(i * 9) + words[1] % 240 - 191));
        lanes_store(results->counted + i, lanes_count_bits(value));
        results->nonzero |= lanes_nonzero(value) << i;
        results->folded |= lanes_fold_or(value);
        results->any |= lanes_any(value);
        before = value;
    }
}
