#pragma once

#include "simd/dispatch.h"

enum { PROBE_WORDS = 16 };

/* What each primitive makes of some words, laid out so that the lane count does not show. */
typedef struct probe_results {
    uint64_t shifted[PROBE_WORDS], low[PROBE_WORDS], high[PROBE_WORDS], from_bits[PROBE_WORDS];
    uint64_t looked_up[PROBE_WORDS], picked[PROBE_WORDS], spread[PROBE_WORDS], scaled[PROBE_WORDS],
        slid[PROBE_WORDS], counted[PROBE_WORDS];
    uint32_t halves[2][PROBE_WORDS];
    uint64_t nonzero, folded, any;
} probe_results;

typedef void probe_fn(const uint64_t words[PROBE_WORDS], probe_results *results);
DECLARE_KERNEL(probe_fn, probe_lanes);
