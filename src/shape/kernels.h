/* The inner loops of shaping, compiled once for each instruction set. */
#pragma once

#include "shape/map.h"
#include "simd/dispatch.h"

enum { CHANCE_BITS = 16 };

/* Contexts for the band functions below. */
typedef struct noise_job {
    bitmap *to;
    uint64_t seed;
    uint32_t chance; /* In 65536ths, short of a whole. */
} noise_job;

typedef struct round_job {
    bitmap *to;
    const bitmap *from;
    uint32_t birth, survival, neighbors;
} round_job;

typedef struct run_job {
    const bitmap *bits;
    uint32_t *row_starts;
    run *runs;
    uint32_t *parents; /* A forest of runs, in which no parent comes after its child. */
    bool diagonal;
} run_job;

DECLARE_KERNEL(band_fn, scree_noise_band);
DECLARE_KERNEL(band_fn, scree_round_band);

/* These are scalar. They are compiled for each set to get its bit-counting instructions. */
typedef struct run_kernels {
    uint32_t (*count_cells)(const bitmap *bits);
    band_fn *count_runs; /* Puts each row's count in the next row's start. */
    band_fn *find_runs;  /* Lists them, and joins those that touch within the band. */
    void (*join_to_row_above)(const run_job *job, int32_t y);
} run_kernels;

DECLARE_KERNEL(const run_kernels, scree_run_kernels);
