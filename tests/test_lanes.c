#include "lanes_probe.h"
#include "support.h"

TEST(every_primitive_agrees_with_the_portable_one) {
    uint64_t seed = 1, words[PROBE_WORDS];
    for (int round = 0; round < 2000; round++) {
        for (int i = 0; i < PROBE_WORDS; i++)
            words[i] = roll(&seed, 0, 15) >= round % 17 ? 0
                       : round % 2                      ? mix64(seed)
                                                        : (uint64_t)1 << roll(&seed, 0, 63);
        probe_results expected = {0};
        probe_lanes_portable(words, &expected);
        assert_int_equal(expected.low[5] | expected.high[5], words[5]);
        assert_int_equal(expected.shifted[5], words[4]);
        assert_int_equal(expected.counted[5], count_bits(words[5]));
        for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++) {
            if (!scree_simd_available(simd)) continue;
            probe_results found = {0};
            KERNEL_FOR(simd, probe_lanes)(words, &found);
            assert_memory_equal(&found, &expected, sizeof found);
        }
    }
}

RUN_TESTS(T(every_primitive_agrees_with_the_portable_one))
