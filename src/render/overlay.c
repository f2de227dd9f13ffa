/* The overlay for debugging: chunks, their passes and their dirty rectangles. */
#include "render/render.h"
#include "render/tint.h"
#include "schedule/roster.h"

/* Mixes in a colour, by some 16ths. */
static void tint(const scree_canvas *canvas, box shown, box cells, uint32_t color, uint32_t strength) {
    cells = box_intersect(cells, shown);
    FOR_EACH_CELL (at, cells) {
        uint8_t *pixel = canvas_pixel(canvas, canvas->pixels, at.x, at.y);
        pixel[3] = 255;
        scree_tint_pixel(pixel, canvas->format == SCREE_BGRA, with_alpha(color, 16 * strength));
    }
}

void scree_draw_overlay(const grid *cells, const scree_canvas *canvas, box shown) {
    static const uint32_t pass_colors[PASS_COUNT] = {0xff4040, 0x40ff40, 0x4080ff, 0xffe040};
    const box chunks = box_in_tiles(shown, CHUNK_SHIFT);
    for (int32_t y = chunks.y0; y < chunks.y1; y++)
        for (int32_t x = chunks.x0; x < chunks.x1; x++) {
            const box all = chunk_box(x, y);
            tint(canvas, shown, (box){all.x0, all.y0, all.x1, all.y0 + 1}, 0xffffff, 2);
            tint(canvas, shown, (box){all.x0, all.y0 + 1, all.x0 + 1, all.y1}, 0xffffff, 2);
            const chunk *found = scree_directory_find(&cells->pages, x, y);
            if (!found || box_is_empty(found->dirty)) continue;
            const box dirty = box_shift(found->dirty, all.x0, all.y0);
            const box sides[] = {{dirty.x0, dirty.y0, dirty.x1, dirty.y0 + 1},
                                 {dirty.x0, dirty.y1 - 1, dirty.x1, dirty.y1},
                                 {dirty.x0, dirty.y0, dirty.x0 + 1, dirty.y1},
                                 {dirty.x1 - 1, dirty.y0, dirty.x1, dirty.y1}};
            tint(canvas, shown, all, pass_colors[pass_of_chunk(x, y)], 2);
            for (size_t i = 0; i < COUNT_OF(sides); i++)
                tint(canvas, shown, sides[i], pass_colors[pass_of_chunk(x, y)], 12);
        }
}
