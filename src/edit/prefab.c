#include "edit/edit.h"
#include "grid/tiles.h"

static size_t bytes_of(const scree_prefab *prefab) {
    return (size_t)prefab->width * (size_t)prefab->height * sizeof *prefab->cells;
}

scree_status scree_prefab_create(int32_t width, int32_t height, scree_allocator allocator,
                                 scree_prefab *prefab) {
    REQUIRE_GIVEN(NULL, prefab);
    REQUIRE(NULL, width >= 1 && height >= 1, "width", "and height are at least 1, not %d and %d", width,
            height);
    REQUIRE_ALLOCATOR(NULL, allocator);
    if ((int64_t)width * height > 16384 * 16384)
        return TOO_LARGE(NULL, "width", "times height is at most 16384 times 16384");
    scree_prefab made = {width, height, .allocator = allocator};
    made.cells = scree_heap_take(&(heap){.allocator = allocator}, bytes_of(&made));
    if (!made.cells) return out_of_memory(NULL);
    memset(made.cells, 0xff, bytes_of(&made));
    *prefab = made;
    return SCREE_OK;
}

scree_status scree_prefab_add_data(scree_prefab *prefab) {
    REQUIRE(NULL, prefab && prefab->cells, "prefab", "is null, or has no cells");
    if (!prefab->data)
        prefab->data = scree_heap_take_zeroed(&(heap){.allocator = prefab->allocator}, 2 * bytes_of(prefab));
    return prefab->data ? SCREE_OK : out_of_memory(NULL);
}

scree_status scree_prefab_create_for(const grid *cells, int32_t width, int32_t height, scree_prefab *prefab) {
    REQUIRE_GIVEN(NULL, prefab);
    scree_prefab made;
    TRY(scree_prefab_create(width, height, cells->memory->allocator, &made));
    const scree_status status = cells->layers.bits[LAYER_DATA] ? scree_prefab_add_data(&made) : SCREE_OK;
    if (status == SCREE_OK)
        *prefab = made;
    else
        scree_prefab_destroy(&made);
    return status;
}

void scree_prefab_destroy(scree_prefab *prefab) {
    if (!prefab) return;
    scree_heap_give(&(heap){prefab->allocator, bytes_of(prefab)}, prefab->cells, bytes_of(prefab));
    scree_heap_give(&(heap){prefab->allocator, 2 * bytes_of(prefab)}, prefab->data, 2 * bytes_of(prefab));
    *prefab = (scree_prefab){0};
}

typedef struct copying {
    cell_filter filter;
    const scree_prefab *into;
} copying;

static void copy_tile(const void *context, tile *codes, tile_place place) {
    const copying *job = context;
    const box inside = place.inside;
    const size_t width = (size_t)job->into->width;
    scree_material *corner = job->into->cells + place.row * width + place.column;
    for (int y = inside.y0; y < inside.y1; y++)
        for (int x = inside.x0; x < inside.x1; x++)
            corner[(size_t)(y - inside.y0) * width + (size_t)(x - inside.x0)] =
                material_of_code(tile_row(codes, y)[x * TILE_STEP]);
    const uint64_t rows = row_bits(inside.y0, inside.y1);
    for (int x = inside.x0; x < inside.x1 && !filter_passes_all(&job->filter); x++)
        FOR_EACH_BIT (bit, rows & ~filter_column(&job->filter, place.chunk, x, rows))
            corner[(size_t)(CHUNK - 1 - bit - inside.y0) * width + (size_t)(x - inside.x0)] =
                SCREE_NO_MATERIAL;
}

scree_status scree_edit_copy(const grid *cells, scree_rect rect, const scree_filter *filter,
                             scree_prefab *prefab) {
    copying job = {.into = prefab};
    TRY(scree_filter_init(&job.filter, cells, filter, SCREE_ANYTHING));
    TRY(scree_prefab_create_for(cells, rect.width, rect.height, prefab));
    scree_grid_read_tiles(cells, rect, box_clip_rect(cells->bounds, rect), AS_STORED, copy_tile, &job);
    FOR_EACH_LAYER (each, cells->layers.enabled)
        if (layers_of_prefab(prefab).of[each])
            scree_grid_read_layer(cells, (layer)each, rect, layers_of_prefab(prefab).of[each],
                                  (size_t)rect.width);
    return SCREE_OK;
}
