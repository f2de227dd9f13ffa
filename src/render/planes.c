/* The planes for a shader. */
#include "render/render.h"
#include "render/tint.h"

void scree_render_particle_planes(const particle_system *particles, scree_rect rect,
                                  scree_material *materials, uint8_t *shades, size_t stride) {
    const box shown = box_clip_rect(particles->cells->bounds, rect);
    for (uint32_t i = 0; i < particles->count; i++) {
        const particle *each = particle_at(particles, i);
        if (each->state == HELD || !box_contains(shown, each->x, each->y)) continue;
        const size_t at = (size_t)((int64_t)each->y - rect.y) * stride + (size_t)((int64_t)each->x - rect.x);
        materials[at] = material_of(each->cell.bits);
        shades[at] = code_of(each->cell.bits) % LOOKS;
    }
}

/* Colours are drawn over opaque black, so that those which are left black can be told from the rest. */
static void read_colors(const grid *cells, chunk_looks *found, tile_place place,
                        const scree_look_planes *out) {
    const uint32_t uncolored = 0xff000000;
    uint32_t *corner = out->colors + place.row * out->stride_cells + place.column;
    const pixel_box to = {place.chunk, place.inside, (uint8_t *)corner, out->stride_cells * sizeof *corner,
                          true};
    const cell_planes *planes = place.chunk ? place.chunk->cells : NULL;
    FOR_EACH_CELL (at, place.inside)
        memcpy(box_pixel(to, at.x, at.y),
               &(uint32_t){tile_row(&found->codes, at.y)[at.x * TILE_STEP] >= LOOKS ? uncolored : 0},
               sizeof *corner);
    if (place.chunk) KERNEL_FOR(cells->simd, scree_draw_colors)(cells, &found->codes, false, NULL, to);
    for (int y = 0; y < place.inside.y1 - place.inside.y0; y++, corner += out->stride_cells)
        for (int x = 0; x < place.inside.x1 - place.inside.x0; x++)
            corner[x] = corner[x] == uncolored ? 0 : corner[x];
    if (!planes) return;
    scree_tint_stains(&found->codes, false, to);
    scree_tint_charges(to);
}

typedef struct reading {
    const grid *cells;
    scree_rect rect;
    box wanted;
    const scree_look_planes *out;
} reading;

static void read_band(void *context, uint32_t index) {
    const reading *job = context;
    const scree_look_planes *out = job->out;
    const box chunks = box_in_tiles(job->wanted, CHUNK_SHIFT);
    for (scree_point at = {chunks.x0, chunks.y0 + (int32_t)index}; at.x < chunks.x1; at.x++) {
        const tile_place place = tile_place_at(job->cells, job->rect, job->wanted, at);
        const int width = place.inside.x1 - place.inside.x0;
        chunk_looks found;
        KERNEL_FOR(job->cells->simd, scree_read_looks)(job->cells, place.chunk, place.inside, false, &found);
        for (int y = place.inside.y0; y < place.inside.y1; y++) {
            const uint16_t *from = tile_row(&found.codes, y) + place.inside.x0 * TILE_STEP;
            const size_t first =
                (place.row + (size_t)(y - place.inside.y0)) * out->stride_cells + place.column;
            scree_material *materials = out->materials ? out->materials + first : NULL;
            uint8_t *shades = out->looks ? out->looks + first : NULL;
            for (int x = 0; materials && x < width; x++) materials[x] = material_of_code(from[x * TILE_STEP]);
            for (int x = 0; shades && x < width; x++) shades[x] = from[x * TILE_STEP] % LOOKS;
        }
        if (out->colors) read_colors(job->cells, &found, place, out);
    }
}

void scree_render_looks(scenery from, scree_rect rect, const scree_look_planes *out) {
    enum { CELLS_PER_THREAD = 1 << 15 };
    const grid *cells = from.particles->cells;
    reading job = {cells, rect, box_clip_rect(cells->bounds, rect), out};
    if (out->materials)
        scree_grid_blank_outside(cells, rect, out->materials, out->stride_cells * sizeof *out->materials,
                                 sizeof *out->materials, 0xff);
    if (out->looks) scree_grid_blank_outside(cells, rect, out->looks, out->stride_cells, 1, 0);
    if (out->colors)
        scree_grid_blank_outside(cells, rect, out->colors, out->stride_cells * sizeof *out->colors,
                                 sizeof *out->colors, 0);
    const box chunks = box_in_tiles(job.wanted, CHUNK_SHIFT);
    const scree_executor team = executor_limit(from.executor, box_area(job.wanted) / CELLS_PER_THREAD);
    scree_parallel_for(&team, (uint32_t)(chunks.y1 - chunks.y0), read_band, &job);
    for (uint32_t i = 0; i < from.particles->count; i++) {
        const particle *each = particle_at(from.particles, i);
        if (each->state == HELD || !box_contains(job.wanted, each->x, each->y)) continue;
        const size_t at =
            (size_t)((int64_t)each->y - rect.y) * out->stride_cells + (size_t)((int64_t)each->x - rect.x);
        const unsigned code = scree_particle_code(cells->materials, each, false);
        if (out->materials) out->materials[at] = (scree_material)(code / LOOKS);
        if (out->looks) out->looks[at] = code % LOOKS;
        if (out->colors) out->colors[at] = particle_color(each) ? with_alpha(particle_color(each), 255) : 0;
    }
}
