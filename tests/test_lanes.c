#include "lanes_probe.h"
#include "simd/x86_features.h"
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

TEST(a_cpu_needs_every_extension_that_its_kernels_are_built_with) {
    const x86_features xeon_phi = {~0u, ~X86_AVX512VL, 0xe7, ~0u}, old_system = {~0u, ~0u, 7, ~0u},
                       all = {~0u, ~0u, 0xe7, ~0u};
    assert_true(x86_runs(xeon_phi, SCREE_SIMD_AVX2) && !x86_runs(xeon_phi, SCREE_SIMD_AVX512));
    assert_true(x86_runs(old_system, SCREE_SIMD_AVX2) && !x86_runs(old_system, SCREE_SIMD_AVX512));
    assert_true(x86_runs(all, SCREE_SIMD_AVX512));
    assert_false(x86_runs((x86_features){~0u, ~0u, 7, ~(uint32_t)X86_LZCNT}, SCREE_SIMD_AVX2));
    assert_false(x86_runs((x86_features){~0u, ~(uint32_t)X86_BMI2, 7, ~0u}, SCREE_SIMD_AVX2));
}

RUN_TESTS(T(a_cpu_needs_every_extension_that_its_kernels_are_built_with),
          T(every_primitive_agrees_with_the_portable_one))
