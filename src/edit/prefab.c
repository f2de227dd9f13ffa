#include "edit/edit.h"
#include "grid/tiles.h"

enum { MOST_CELLS = 16384 * 16384 };

static size_t bytes_of(const scree_prefab *prefab) {
    return (size_t)prefab->width * (size_t)prefab->height * sizeof *prefab->cells;
}

scree_status scree_prefab_create(int32_t width, int32_t height, scree_allocator allocator,
                                 scree_prefab *prefab) {
    REQUIRE_GIVEN(NULL, prefab);
    REQUIRE(NULL, width >= 1 && height >= 1, "width", "and height are at least 1, not %d and %d", width,
            height);
    REQUIRE_ALLOCATOR(NULL, allocator);
    if ((int64_t)width * height > MOST_CELLS)
        return TOO_LARGE(NULL, "width", "times height is at most 16384 times 16384");
    scree_prefab made = {width, height, .allocator = allocator};
    made.cells = scree_heap_take(&(heap){.allocator = allocator}, bytes_of(&made));
    if (!made.cells) return out_of_memory(NULL);
    memset(made.cells, 0xff, bytes_of(&made));
    *prefab = made;
    return SCREE_OK;
}

static scree_status add_rows(const scree_prefab *prefab, uint32_t **rows) {
    if (!*rows) *rows = scree_heap_take_zeroed(&(heap){.allocator = prefab->allocator}, 2 * bytes_of(prefab));
    return *rows ? SCREE_OK : out_of_memory(NULL);
}

scree_status scree_prefab_add_data(scree_prefab *prefab) {
    REQUIRE(NULL, prefab && prefab->cells, "prefab", "is null, or has no cells");
    return add_rows(prefab, &prefab->data);
}

scree_status scree_prefab_add_colors(scree_prefab *prefab) {
    REQUIRE(NULL, prefab && prefab->cells, "prefab", "is null, or has no cells");
    return add_rows(prefab, &prefab->colors);
}

scree_status scree_prefab_create_for(const grid *cells, scree_rect size, layer_set layers,
                                     scree_prefab *prefab) {
    REQUIRE_GIVEN(NULL, prefab);
    scree_prefab made;
    TRY(scree_prefab_create(size.width, size.height, cells->memory->allocator, &made));
    made.shades = scree_heap_take_zeroed(&(heap){.allocator = made.allocator}, bytes_of(&made) / 2);
    scree_status status = made.shades ? SCREE_OK : out_of_memory(NULL);
    if (status == SCREE_OK && cells->layers.bits[LAYER_DATA]) status = add_rows(&made, &made.data);
    if (status == SCREE_OK && layers & LAYER_SET(COLOR)) status = add_rows(&made, &made.colors);
    if (status == SCREE_OK && layers & LAYER_SET(STAIN)) status = add_rows(&made, &made.stains);
    if (status == SCREE_OK)
        *prefab = made;
    else
        scree_prefab_destroy(&made);
    return status;
}

void scree_prefab_destroy(scree_prefab *prefab) {
    if (!prefab) return;
    scree_heap_give(&(heap){prefab->allocator, bytes_of(prefab)}, prefab->cells, bytes_of(prefab));
    scree_heap_give(&(heap){prefab->allocator, bytes_of(prefab)}, prefab->shades, bytes_of(prefab) / 2);
    for (int each = 0; each < LAYER_COUNT; each++)
        scree_heap_give(&(heap){prefab->allocator, 2 * bytes_of(prefab)}, layers_of_prefab(prefab).of[each],
                        2 * bytes_of(prefab));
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
    for (int y = inside.y0; y < inside.y1; y++) {
        const uint16_t *from = tile_row(codes, y) + inside.x0 * TILE_STEP;
        const size_t first = (place.row + (size_t)(y - inside.y0)) * width + place.column;
        scree_material *materials = job->into->cells + first;
        uint8_t *shades = job->into->shades + first;
        for (int x = 0; x < inside.x1 - inside.x0; x++) materials[x] = material_of_code(from[x * TILE_STEP]);
        for (int x = 0; x < inside.x1 - inside.x0; x++) shades[x] = from[x * TILE_STEP] % SHADE_COUNT;
    }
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
    const bool has_colors = cells->usage.colored_solids || cells->usage.colored_loose;
    const box inside =
        (int64_t)rect.width * rect.height <= MOST_CELLS ? box_clip_rect(cells->bounds, rect) : NO_BOX;
    TRY(scree_prefab_create_for(cells, rect,
                                (layer_set)(scree_layers_in(cells, box_in_tiles(inside, CHUNK_SHIFT)) |
                                            (has_colors ? LAYER_SET(COLOR) : 0)),
                                prefab));
    scree_grid_read_tiles(cells, rect, box_clip_rect(cells->bounds, rect), AS_STORED, copy_tile, &job);
    FOR_EACH_LAYER (each, cells->layers.enabled)
        if (layers_of_prefab(prefab).of[each])
            scree_grid_read_layer(cells, (layer)each, rect, layers_of_prefab(prefab).of[each],
                                  (size_t)rect.width);
    const box textured = has_colors ? inside : NO_BOX;
    FOR_EACH_CELL (at, textured) {
        const size_t index = (size_t)(at.y - rect.y) * (size_t)rect.width + (size_t)(at.x - rect.x);
        if (!prefab->colors[index] && prefab->cells[index] != SCREE_NO_MATERIAL)
            prefab->colors[index] =
                texture_color(&cells->materials->appearances[prefab->cells[index]].texture, at.x, at.y);
    }
    return SCREE_OK;
}
