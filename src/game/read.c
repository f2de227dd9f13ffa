#include "game/read.h"

static void unpack(const scree_world *world, const chunk *read, box inside, tile *values) {

    cell_planes scratch;
    const cell_planes *planes = scree_grid_view(&world->cells, read, &scratch);
    const uint64_t *from[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++) from[i] = planes->plane[PLANE_SHADE + i];
    KERNEL_FOR(world->simd, scree_transpose)(from, values->words, inside.x0, inside.x1);
}

void scree_world_read_tiles(const scree_world *world, scree_rect rect, tile_reader *reader, void *context) {
    box wanted = box_clip_rect(world->cells.bounds, rect), chunks = box_in_tiles(wanted, CHUNK_SHIFT);
    tile values;
    for (int32_t y = chunks.y0; y < chunks.y1; y++)
        for (int32_t x = chunks.x0; x < chunks.x1; x++) {
            const chunk *found = scree_directory_find(&world->cells.pages, x, y);
            box inside = box_within_chunk(wanted, x, y);
            if (found && (found->cells || found->material != SCREE_AIR))
                unpack(world, found, inside, &values);
            else
                memset(&values, 0, sizeof values);
            reader(context, &values, inside, (int64_t)x * CHUNK - rect.x, (int64_t)y * CHUNK - rect.y);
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
    return material_of(cell_read(found->cells, x, y, PLANE_MATERIAL, world->cells.demands.material_planes));
}

typedef struct cell_rows {
    scree_material *cells;
    size_t stride;
} cell_rows;

static void copy_materials(void *context, tile *values, box inside, int64_t left, int64_t top) {
    const cell_rows *out = context;
    for (int y = inside.y0; y < inside.y1; y++) {
        const uint16_t *from = tile_row(values, y);
        scree_material *to = out->cells + (size_t)(top + y) * out->stride + (left + inside.x0);
        for (int x = inside.x0; x < inside.x1; x++) *to++ = material_of_value(from[x * TILE_STEP]);
    }
}

scree_status scree_world_read(const scree_world *world, scree_rect rect, scree_material *cells,
                              size_t stride_cells) {
    scree_status status = world_check_rect(world, rect, cells && stride_cells >= (size_t)rect.width);
    if (status != SCREE_OK) return status;
    scree_world_blank_outside(world, rect, cells, stride_cells * sizeof *cells, sizeof *cells, 0xff);
    scree_world_read_tiles(world, rect, copy_materials, &(cell_rows){cells, stride_cells});
    return SCREE_OK;
}
