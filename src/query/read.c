#include "query/read.h"

#include <scree/render.h>

void scree_world_read_tiles(const scree_world *world, scree_rect rect, box wanted, bool shown,
                            tile_reader *reader, const void *context) {
    const box chunks = box_in_tiles(wanted, CHUNK_SHIFT);
    tile values;
    for (int32_t y = chunks.y0; y < chunks.y1; y++)
        for (int32_t x = chunks.x0; x < chunks.x1; x++) {
            const box inside = box_within_chunk(wanted, x, y);
            const tile_place place = {scree_directory_find(&world->cells.pages, x, y), inside,
                                      (size_t)((int64_t)x * CHUNK + inside.x0 - rect.x),
                                      (size_t)((int64_t)y * CHUNK + inside.y0 - rect.y)};
            KERNEL_FOR(world->cells.simd, scree_unpack)(&world->cells, place.chunk, inside, shown, &values);
            reader(context, &values, place);
        }
}

void scree_world_blank_outside(const scree_world *world, scree_rect rect, void *rows, size_t stride_bytes,
                               size_t cell_bytes, int byte) {
    if (box_area(box_clip_rect(world->cells.bounds, rect)) == (uint64_t)rect.width * (uint64_t)rect.height)
        return;
    for (size_t y = 0; y < (size_t)rect.height; y++)
        memset((char *)rows + y * stride_bytes, byte, (size_t)rect.width * cell_bytes);
}

scree_material scree_world_get(const scree_world *world, int32_t x, int32_t y) {
    if (world_check(world) != SCREE_OK || !box_contains(world->cells.bounds, x, y)) return SCREE_NO_MATERIAL;
    const chunk *found = scree_directory_find(&world->cells.pages, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
    if (!found || !found->cells) return found ? found->material : SCREE_AIR;
    return material_of(cell_read(found->cells, x, y, PLANE_MATERIAL, world->cells.usage.material_planes));
}

typedef struct cell_rows {
    scree_material *materials;
    uint8_t *shades; /* May be null. */
    size_t stride;
} cell_rows;

static void copy_tile(const void *context, tile *values, tile_place place) {
    const cell_rows *out = context;
    const int width = place.inside.x1 - place.inside.x0;
    for (int y = place.inside.y0; y < place.inside.y1; y++, place.row++) {
        const uint16_t *from = tile_row(values, y) + place.inside.x0 * TILE_STEP;
        const size_t first = place.row * out->stride + place.column;
        scree_material *materials = out->materials + first;
        for (int x = 0; x < width; x++) materials[x] = material_of_value(from[x * TILE_STEP]);
        if (!out->shades) continue;
        uint8_t *shades = out->shades + first;
        for (int x = 0; x < width; x++) shades[x] = from[x * TILE_STEP] % LOOKS;
    }
}

static scree_status read_rows(const scree_world *world, scree_rect rect, cell_rows out) {
    scree_status status = world_check_rect(world, rect, out.materials && out.stride >= (size_t)rect.width);
    if (status != SCREE_OK) return status;
    scree_world_blank_outside(world, rect, out.materials, out.stride * sizeof *out.materials,
                              sizeof *out.materials, 0xff);
    if (out.shades) scree_world_blank_outside(world, rect, out.shades, out.stride, 1, 0);
    scree_world_read_tiles(world, rect, box_clip_rect(world->cells.bounds, rect), out.shades != NULL,
                           copy_tile, &out);
    return SCREE_OK;
}

scree_status scree_world_read(const scree_world *world, scree_rect rect, scree_material *cells,
                              size_t stride_cells) {
    return read_rows(world, rect, (cell_rows){cells, NULL, stride_cells});
}

scree_status scree_world_render_planes(const scree_world *world, scree_rect rect, scree_material *materials,
                                       uint8_t *shades, size_t stride_cells) {
    scree_status status =
        shades ? read_rows(world, rect, (cell_rows){materials, shades, stride_cells}) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return status;
    const box shown = box_clip_rect(world->cells.bounds, rect);
    for (uint32_t i = 0; i < world->particles.count; i++) {
        const particle *each = particle_at(&world->particles, i);
        if (each->state == HELD || !box_contains(shown, each->x, each->y)) continue;
        const size_t at =
            (size_t)((int64_t)each->y - rect.y) * stride_cells + (size_t)((int64_t)each->x - rect.x);
        materials[at] = each->material;
        shades[at] = each->look;
    }
    return SCREE_OK;
}
