#include "grid/tiles.h"

void scree_grid_read_tiles(const grid *cells, scree_rect rect, box wanted, tile_use use, tile_reader *reader,
                           const void *context) {
    const box chunks = box_in_tiles(wanted, CHUNK_SHIFT);
    tile codes;
    FOR_EACH_CELL (at, chunks) {
        const tile_place place = tile_place_at(cells, rect, wanted, at);
        KERNEL_FOR(cells->simd, scree_unpack)(cells, place.chunk, place.inside, use, &codes);
        reader(context, &codes, place);
    }
}

static void blank(scree_rect rect, void *rows, size_t stride_bytes, size_t cell_bytes, int byte) {
    for (size_t y = 0; y < (size_t)rect.height; y++)
        memset((char *)rows + y * stride_bytes, byte, (size_t)rect.width * cell_bytes);
}

void scree_grid_blank_outside(const grid *cells, scree_rect rect, void *rows, size_t stride_bytes,
                              size_t cell_bytes, int byte) {
    if (box_area(box_clip_rect(cells->bounds, rect)) != (uint64_t)rect.width * (uint64_t)rect.height)
        blank(rect, rows, stride_bytes, cell_bytes, byte);
}

void scree_grid_read_layer(const grid *cells, layer each, scree_rect rect, uint32_t *rows, size_t stride) {
    blank(rect, rows, stride * sizeof *rows, sizeof *rows, 0);
    const box wanted = box_clip_rect(cells->bounds, rect), chunks = box_in_tiles(wanted, CHUNK_SHIFT);
    FOR_EACH_CELL (at, chunks) {
        const tile_place place = tile_place_at(cells, rect, wanted, at);
        const cell_planes *planes = place.chunk ? place.chunk->cells : NULL;
        for (int first = 0; planes && first < planes->layer_bits[each]; first += TILE_PLANES) {
            const uint64_t *from[TILE_PLANES];
            for (int i = 0; i < TILE_PLANES; i++)
                from[i] = first + i < planes->layer_bits[each] ? planes->layers[each][first + i]
                                                               : cells->wall.plane[0];
            tile half;
            KERNEL_FOR(cells->simd, scree_transpose)(from, half.words, place.inside.x0, place.inside.x1);
            for (int y = 0; y < place.inside.y1 - place.inside.y0; y++) {
                const uint16_t *numbers = tile_row(&half, place.inside.y0 + y) + place.inside.x0 * TILE_STEP;
                uint32_t *to = rows + (place.row + (size_t)y) * stride + place.column;
                for (int x = 0; x < place.inside.x1 - place.inside.x0; x++)
                    to[x] |= (uint32_t)numbers[x * TILE_STEP] << first;
            }
        }
    }
}
