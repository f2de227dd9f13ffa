#include "simd/transpose.h"

#include "simd/lanes.h"

/* One level of the recursive bit-matrix transpose (Warren, Hacker's Delight, 7-3). */
ALWAYS_INLINE void exchange_blocks(lanes *rows, int count, int distance, uint64_t low_blocks) {
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
        if (i & distance) continue;
        lanes differs = (rows[i] >> distance ^ rows[i + distance]) & low_blocks;
        rows[i + distance] ^= differs;
        rows[i] ^= differs << distance;
    }
}

ALWAYS_INLINE void transpose(const uint64_t *const *from, uint64_t (*to)[TILE_SIDE], int count, int x0,
                             int x1) {
    for (int x = round_down(x0, LANE_COUNT); x < x1; x += LANE_COUNT) {
        lanes rows[TILE_PLANES];
#pragma GCC unroll 16
        for (int i = 0; i < count; i++) rows[i] = lanes_load(from[i] + x);
        if (count == TILE_PLANES) exchange_blocks(rows, count, 8, 0x00ff00ff00ff00ffu);
        exchange_blocks(rows, count, 4, 0x0f0f0f0f0f0f0f0fu);
        exchange_blocks(rows, count, 2, 0x3333333333333333u);
        exchange_blocks(rows, count, 1, 0x5555555555555555u);
#pragma GCC unroll 16
        for (int i = 0; i < count; i++) lanes_store(to[i] + x, rows[i]);
    }
}

void KERNEL(scree_transpose)(const uint64_t *const from[TILE_PLANES], uint64_t (*to)[TILE_SIDE], int x0,
                             int x1) {
    transpose(from, to, TILE_PLANES, x0, x1);
}

void KERNEL(scree_transpose_bytes)(const uint64_t *const from[BYTE_PLANES], uint64_t (*to)[TILE_SIDE], int x0,
                                   int x1) {
    transpose(from, to, BYTE_PLANES, x0, x1);
}
