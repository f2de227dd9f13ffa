#include "grid/grid.h"

void scree_grid_init(grid *cells, heap *memory, const scree_materials *materials, box bounds, uint64_t seed) {
    memset(cells, 0, sizeof *cells);
    cells->memory = memory;
    cells->materials = materials;
    cells->bounds = bounds;
    cells->seed = seed;
    cells->spare_cells.block_bytes = sizeof(cell_planes);
    cells->usage = scree_usage_of_air();
    noise_tables_fill(&cells->noise, seed);
    memset(cells->wall.plane[PLANE_SOLID], 0xff, sizeof cells->wall.plane[PLANE_SOLID]);
}

static void release_cells(void *context, chunk *stored) {
    grid *cells = context;
    if (!stored->cells) return;
    scree_layers_detach(&cells->layers, stored->cells, stored->cells->attached);
    scree_free_list_give(&cells->spare_cells, stored->cells);
    stored->cells = NULL;
    cells->stored_count--;
}

void scree_grid_free(grid *cells) {
    scree_directory_visit(&cells->pages, grid_chunks(cells), release_cells, cells);
    scree_free_list_free(cells->memory, &cells->spare_cells);
    for (int each = 0; each < LAYER_COUNT; each++)
        scree_free_list_free(cells->memory, &cells->layers.spare[each]);
    scree_directory_free(cells->memory, &cells->pages);
}

void scree_grid_shades(const grid *cells, int32_t x, int32_t y, uint32_t step, noise shades[SHADE_BITS]) {
    uint64_t key = hash_at(grid_key(cells, PURPOSE_SHADE, step), x, y);
    for (unsigned bit = 0; bit < SHADE_BITS; bit++) shades[bit] = noise_draw(&cells->noise, key, bit);
}

cell_bits scree_grid_fresh_cell(const grid *cells, const chunk *home, uint32_t step, scree_point at,
                                scree_material material) {
    noise shades[SHADE_BITS];
    scree_grid_shades(cells, home->x, home->y, step, shades);
    uint64_t shade = 0;
    for (int bit = 0; bit < SHADE_BITS; bit++)
        shade |= (noise_word(shades[bit], at.x & (CHUNK - 1)) >> bit_of_row(at.y) & 1) << bit;
    return cell_made_at(cells->materials, material, at, shade);
}

void scree_grid_uniform_plane(const grid *cells, const chunk *place, scree_material material, int plane,
                              uint64_t words[CHUNK]) {
    memset(words, cell_of(cells->materials, material) & plane_bit(plane) ? 0xff : 0, CHUNK * sizeof *words);
    const texture *own = &cells->materials->appearances[material].texture;
    const bool is_shade = plane >= PLANE_SHADE && plane < PLANE_SHADE + SHADE_BITS;
    if (is_shade && own->words) {
        for (int x = 0; x < CHUNK; x++)
            words[x] = texture_word(texture_at(own, place->x * CHUNK + x, place->y * CHUNK + CHUNK - 1),
                                    plane - PLANE_SHADE);
    } else if (is_shade && cells->materials->traits[material].shaded) {
        noise shades[SHADE_BITS];
        scree_grid_shades(cells, place->x, place->y, place->fill_step, shades);
        for (int x = 0; x < CHUNK; x++) words[x] = noise_word(shades[plane - PLANE_SHADE], x);
    }
    /* A chunk on the edge of a bounded world is walled off where the world ends. */
    const box inside = box_within_chunk(cells->bounds, place->x, place->y);
    if (box_equals(inside, WHOLE_CHUNK)) return;
    for (int x = 0; x < CHUNK; x++) {
        const uint64_t kept = x < inside.x1 ? row_bits(0, inside.y1) : 0;
        words[x] = (words[x] & kept) | (plane == PLANE_SOLID ? ~kept : 0);
    }
}

static void build_uniform(const grid *cells, const chunk *place, scree_material material,
                          cell_planes *planes) {
    planes->current = (current){0};
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        scree_grid_uniform_plane(cells, place, material, plane, planes->plane[plane]);
}

const cell_planes *scree_grid_view(const grid *cells, const chunk *viewed, cell_planes *scratch) {
    if (viewed->cells) return viewed->cells;
    build_uniform(cells, viewed, viewed->material, scratch);
    scratch->attached = 0;
    return scratch;
}

scree_material scree_grid_material(const grid *cells, int32_t x, int32_t y) {
    if (!box_contains(cells->bounds, x, y)) return SCREE_NO_MATERIAL;
    const chunk *found = grid_chunk_at(cells, x, y);
    if (!found || !found->cells) return found ? found->material : SCREE_AIR;
    return material_of(cell_read(found->cells, x, y, PLANE_MATERIAL, cells->usage.material_planes));
}

cell_bits scree_grid_cell(const grid *cells, int32_t x, int32_t y) {
    return grid_read(cells, x, y, cells->usage.moving_planes);
}

cell_planes *scree_grid_make_writable(grid *cells, chunk *written) {
    if (written->cells) return written->cells;
    written->cells = scree_free_list_take(cells->memory, &cells->spare_cells);
    if (!written->cells) return NULL;
    build_uniform(cells, written, written->material, written->cells);
    memset(written->cells->layers, 0, sizeof *written->cells - offsetof(cell_planes, layers));
    cells->stored_count++;
    return written->cells;
}

cell_planes *scree_grid_make_layered(grid *cells, chunk *written, layer_set layers) {
    cell_planes *planes = scree_grid_make_writable(cells, written);
    if (!planes || !layers) return planes;
    if (!scree_layers_attach(&cells->layers, cells->memory, planes, layers)) return NULL;
    planes->carried |= layers;
    return planes;
}

bool scree_grid_reserve(grid *cells, storage_need need) {
    bool enough = scree_free_list_reserve(cells->memory, &cells->spare_cells, need.chunks);
    for (int each = 0; each < LAYER_COUNT && enough; each++)
        enough = scree_free_list_reserve(cells->memory, &cells->layers.spare[each], need.layers[each]);
    return enough;
}

void scree_grid_compact(grid *cells, chunk *stored) {
    if (!stored->cells || stored->site) return;
    scree_layers_detach(&cells->layers, stored->cells, (layer_set)~scree_layers_in_use(stored->cells));
    if (stored->cells->attached || !current_is_still(&stored->cells->current)) return;
    scree_material first = material_of(cell_read(stored->cells, 0, 0, PLANE_MATERIAL, PLANE_SOLID));
    for (int plane = 0; plane < PLANE_BUSY; plane++) {
        uint64_t uniform[CHUNK];
        scree_grid_uniform_plane(cells, stored, first, plane, uniform);
        if (memcmp(uniform, stored->cells->plane[plane], sizeof uniform) != 0) return;
    }
    stored->material = first;
    release_cells(cells, stored);
}

void scree_grid_reset(grid *cells, chunk *target, scree_material material, uint32_t fill_step) {
    target->material = material;
    target->fill_step = fill_step;
    if (target->cells) scree_layers_detach(&cells->layers, target->cells, target->cells->attached);
    if (target->site && target->cells)
        build_uniform(cells, target, material, target->cells);
    else
        release_cells(cells, target);
}

bool scree_grid_has_pages(const grid *cells, box chunks) {
    const box pages = cells->pages.confined ? box_in_tiles(chunks, PAGE_SHIFT) : NO_BOX;
    for (int32_t y = pages.y0; y < pages.y1; y++)
        for (int32_t x = pages.x0; x < pages.x1; x++)
            if (!scree_directory_find(&cells->pages, x * PAGE_SIDE, y * PAGE_SIDE)) return false;
    return true;
}

layer_set scree_layers_in(const grid *cells, box chunks) {
    layer_set carried = 0;
    if (!cells->layers.attached_count) return 0;
    FOR_EACH_CELL (at, chunks) {
        const chunk *found = scree_directory_find(&cells->pages, at.x, at.y);
        if (found && found->cells) carried |= found->cells->carried;
    }
    return carried;
}
