/* A map's cells, in and out. */
#include "shape/kernels.h"
#include "shape/map.h"

#include <string.h>

scree_rect scree_map_bounds(const scree_map *map) {
    return box_to_rect(map ? bitmap_box(&map->cells) : NO_BOX);
}

scree_cell scree_map_get(const scree_map *map, int32_t x, int32_t y) {
    return map && box_contains(bitmap_box(&map->cells), x, y) && bitmap_get(&map->cells, x, y) ? SCREE_OPEN
                                                                                               : SCREE_CLOSED;
}

scree_status scree_map_fill(scree_map *map, scree_rect rect, scree_cell cell) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_RECT(NULL, rect);
    scree_bitmap_fill(&map->cells, box_clip_rect(bitmap_box(&map->cells), rect), cell != SCREE_CLOSED);
    return SCREE_OK;
}

uint32_t scree_map_count(const scree_map *map, scree_cell cell) {
    if (!map) return 0;
    uint32_t open = KERNEL_FOR(map->simd, scree_run_kernels)->count_cells(&map->cells);
    return cell != SCREE_CLOSED ? open : (uint32_t)box_area(bitmap_box(&map->cells)) - open;
}

scree_status scree_map_stamp(scree_map *map, const scree_map *stamp, int32_t x, int32_t y,
                             scree_stamp_mode mode) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE(NULL, stamp && stamp != map, "stamp", "is null, or the map itself");
    REQUIRE(NULL, (unsigned)mode <= SCREE_STAMP_PLUG, "mode", "is unknown");
    scree_bitmap_stamp(&map->cells, &stamp->cells, x, y, mode);
    return SCREE_OK;
}

scree_status scree_map_write_bytes(scree_map *map, const uint8_t *bytes, size_t stride_bytes,
                                   uint8_t threshold) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_GIVEN(NULL, bytes);
    REQUIRE_STRIDE(NULL, stride_bytes, map->cells.width);
    for (int32_t y = 0; y < map->cells.height; y++)
        ROW_FROM_TEST(&map->cells, y, x, bytes[(size_t)y * stride_bytes + (size_t)x] >= threshold);
    return SCREE_OK;
}

scree_status scree_map_write_floats(scree_map *map, const float *values, size_t stride_values,
                                    float threshold) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_GIVEN(NULL, values);
    REQUIRE_STRIDE(NULL, stride_values, map->cells.width);
    REQUIRE(NULL, threshold == threshold, "threshold", "is not a number");
    for (int32_t y = 0; y < map->cells.height; y++)
        ROW_FROM_TEST(&map->cells, y, x, values[(size_t)y * stride_values + (size_t)x] >= threshold);
    return SCREE_OK;
}

/* One byte, 0 or 1, for each of eight bits. */
static uint64_t bytes_of_bits(uint64_t bits) {
    const uint64_t each_byte = 0x0101010101010101u;
    return ((((bits & 255) * each_byte) & 0x8040201008040201u) + 0x7f * each_byte) >> 7 & each_byte;
}

scree_status scree_map_read_bytes(const scree_map *map, uint8_t *bytes, size_t stride_bytes,
                                  uint8_t open_byte, uint8_t closed_byte) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_GIVEN(NULL, bytes);
    REQUIRE_STRIDE(NULL, stride_bytes, map->cells.width);
    const int32_t width = map->cells.width;
    for (int32_t y = 0; y < map->cells.height; y++) {
        const uint8_t *row = (const uint8_t *)bitmap_row(&map->cells, y);
        uint8_t *out = bytes + (size_t)y * stride_bytes;
        for (int32_t x = 0; x < width; x += 8) {
            uint64_t eight =
                closed_byte * 0x0101010101010101u ^ bytes_of_bits(row[x / 8]) * (open_byte ^ closed_byte);
            if (x + 8 <= width)
                memcpy(out + x, &eight, 8);
            else
                memcpy(out + x, &eight, (size_t)(width - x));
        }
    }
    return SCREE_OK;
}

scree_status scree_map_list(const scree_map *map, scree_cell cell, scree_point origin, scree_point *points,
                            size_t capacity) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE(NULL, capacity >= scree_map_count(map, cell), "capacity", "is less than the count of such cells");
    REQUIRE(NULL, points || !capacity, "points", "is null");
    const bitmap *cells = &map->cells;
    REQUIRE(NULL, origin.x <= INT32_MAX - cells->width + 1 && origin.y <= INT32_MAX - cells->height + 1,
            "origin", "puts the map past 32 bits");
    for (int32_t y = 0; capacity && y < cells->height; y++)
        for (int32_t word = 0; word < cells->stride; word++) {
            uint64_t open = bitmap_row(cells, y)[word];
            FOR_EACH_BIT (bit, cell != SCREE_CLOSED ? open : ~open & bitmap_cells_of_word(cells, word))
                *points++ = (scree_point){origin.x + (word * 64 + bit), origin.y + y};
        }
    return SCREE_OK;
}
