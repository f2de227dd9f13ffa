#include "grid/states.h"
#include "query/query.h"

void scree_tile_temperatures(const grid *cells, tile *codes, tile_place place) {
    const cell_planes *planes = place.chunk ? place.chunk->cells : NULL;
    const box inside = place.inside;
    const bool has_heat = planes && planes->layers[LAYER_HEAT];
    tile heat;
    if (has_heat) {
        const uint64_t *from[TILE_PLANES];
        for (int bit = 0; bit < TILE_PLANES; bit++) from[bit] = planes->layers[LAYER_HEAT][bit];
        KERNEL_FOR(cells->simd, scree_transpose)(from, heat.words, inside.x0, inside.x1);
    }
    for (int row = 0; row < TILE_PLANES; row++)
        for (int at = inside.x0 * TILE_STEP; at < inside.x1 * TILE_STEP; at++)
            codes->values[row][at] = (uint16_t)temperature_of_code(
                cells->materials, codes->values[row][at], (int16_t)(has_heat ? heat.values[row][at] : 0));
}

typedef struct degree_rows {
    const grid *cells;
    float *degrees;
    size_t stride;
} degree_rows;

static void copy_tile(const void *context, tile *codes, tile_place place) {
    const degree_rows *out = context;
    scree_tile_temperatures(out->cells, codes, place);
    for (int y = place.inside.y0; y < place.inside.y1; y++, place.row++) {
        float *to = out->degrees + place.row * out->stride + place.column;
        for (int x = place.inside.x0; x < place.inside.x1; x++)
            *to++ = (float)(int16_t)tile_row(codes, y)[x * TILE_STEP] / DEGREE;
    }
}

void scree_query_temperatures(const grid *cells, scree_rect rect, float *degrees, size_t stride) {
    scree_grid_blank_outside(cells, rect, degrees, stride * sizeof *degrees, sizeof *degrees, 0);
    scree_grid_read_tiles(cells, rect, box_clip_rect(cells->bounds, rect), AS_STORED, copy_tile,
                          &(degree_rows){cells, degrees, stride});
}

float scree_query_temperature(const grid *cells, int32_t x, int32_t y) {
    if (!box_contains(cells->bounds, x, y)) return 0;
    const chunk *home = grid_chunk_at(cells, x, y);
    const cell_value cell = home && home->cells
                                ? value_read(home->cells, x, y, cells->usage.material_planes)
                                : value_of_bits(cell_of(cells->materials, home ? home->material : SCREE_AIR));
    return (float)value_temperature(cells->materials, cell) / DEGREE;
}
