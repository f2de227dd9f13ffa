#include "grid/states.h"
#include "grid/tiles.h"
#include "query/query.h"

typedef struct cell_rows {
    scree_material *materials;
    uint8_t *shades; /* May be null. */
    size_t stride;
} cell_rows;

static void copy_tile(const void *context, tile *codes, tile_place place) {
    const cell_rows *out = context;
    const int width = place.inside.x1 - place.inside.x0;
    for (int y = place.inside.y0; y < place.inside.y1; y++, place.row++) {
        const uint16_t *from = tile_row(codes, y) + place.inside.x0 * TILE_STEP;
        const size_t first = place.row * out->stride + place.column;
        scree_material *materials = out->materials + first;
        for (int x = 0; x < width; x++) materials[x] = material_of_code(from[x * TILE_STEP]);
        if (!out->shades) continue;
        uint8_t *shades = out->shades + first;
        for (int x = 0; x < width; x++) shades[x] = from[x * TILE_STEP] % LOOKS;
    }
}

void scree_query_read(const grid *cells, scree_rect rect, scree_material *materials, uint8_t *shades,
                      size_t stride) {
    scree_grid_blank_outside(cells, rect, materials, stride * sizeof *materials, sizeof *materials, 0xff);
    if (shades) scree_grid_blank_outside(cells, rect, shades, stride, 1, 0);
    scree_grid_read_tiles(cells, rect, box_clip_rect(cells->bounds, rect), shades ? FOR_THE_EYE : AS_STORED,
                          copy_tile, &(cell_rows){materials, shades, stride});
}

scree_status scree_query_cell(const body_store *bodies, int32_t x, int32_t y, scree_cell_info *cell) {
    const grid *cells = bodies->cells;
    REQUIRE_GIVEN(NULL, cell);
    if (!box_contains(cells->bounds, x, y))
        return FAIL(NULL, SCREE_NOT_FOUND, "%d, %d is outside the world", x, y);
    const chunk *home = grid_chunk_at(cells, x, y);
    cell_value found = {0};
    if (home && home->cells)
        found = layers_read(home->cells, x, y, cell_read(home->cells, x, y, 0, cells->usage.material_planes));
    if (home && !home->cells)
        found.bits = scree_grid_fresh_cell(cells, home, home->fill_step, (scree_point){x, y}, home->material);
    *cell = describe_cell(cells->materials, found);
    cell->body = scree_store_body_at(bodies, x, y);
    return SCREE_OK;
}
