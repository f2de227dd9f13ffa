#include "render/render.h"

#include "render/draw.h"
#include "render/tint.h"
#include "schedule/roster.h"

enum { PIXEL_BYTES = sizeof(uint32_t) };

/* About 20 microseconds of drawing. */
enum { PIXELS_PER_THREAD = 1 << 17 };

typedef struct drawing {
    const grid *cells;
    const particle_system *particles;
    scree_executor executor;
    const scree_canvas *canvas;
    box shown;               /* The part of the canvas that the world covers. */
    const scree_rect *parts; /* What to draw, or null for a row of chunks at a time. */
} drawing;

static const uint32_t *palette_for(const drawing *job, bool glow) {
    return palette_of(job->cells->materials, job->canvas->format == SCREE_BGRA, glow);
}

static void draw_tile(const void *context, tile *codes, tile_place place) {
    const drawing *job = context;
    const size_t stride = job->canvas->stride_bytes, corner = place.row * stride + place.column * PIXEL_BYTES;
    char *const pictures[2] = {job->canvas->pixels, job->canvas->glow};
    for (int glow = 0; glow < 2 && pictures[glow]; glow++) {
        KERNEL_FOR(job->cells->simd, scree_draw)
        (job->cells, place.chunk, place.inside, codes, palette_for(job, glow), pictures[glow] + corner,
         stride);
        if (job->cells->usage.charge)
            scree_tint_charges(job->canvas, place, (uint8_t *)pictures[glow] + corner);
    }
    if (job->canvas->temperature_overlay)
        scree_tint_temperatures(job->cells, job->canvas, codes, place, (uint8_t *)pictures[0] + corner);
}

static void draw_part(void *context, uint32_t index) {
    const drawing *job = context;
    const int32_t top = round_down(job->shown.y0, CHUNK) + (job->parts ? 0 : (int32_t)index * CHUNK);
    const box part =
        job->parts ? box_of_rect(job->parts[index]) : (box){INT32_MIN, top, INT32_MAX, top + CHUNK};
    scree_grid_read_tiles(job->cells, job->canvas->rect, box_intersect(part, job->shown), FOR_THE_EYE,
                          draw_tile, job);
}

static uint8_t *pixel_at(const scree_canvas *canvas, void *picture, int32_t x, int32_t y) {
    return (uint8_t *)picture + (size_t)((int64_t)y - canvas->rect.y) * canvas->stride_bytes +
           (size_t)((int64_t)x - canvas->rect.x) * PIXEL_BYTES;
}

static void draw_particles(const drawing *job) {
    void *const pictures[2] = {job->canvas->pixels, job->canvas->glow};
    for (int glow = 0; glow < 2 && pictures[glow]; glow++) {
        const uint32_t *palette = palette_for(job, glow);
        for (uint32_t i = 0; i < job->particles->count; i++) {
            const particle *each = particle_at(job->particles, i);
            if (each->state != HELD && box_contains(job->shown, each->x, each->y))
                memcpy(pixel_at(job->canvas, pictures[glow], each->x, each->y),
                       &palette[code_of(each->cell.bits)], PIXEL_BYTES);
        }
    }
}

static void tint(const drawing *job, box cells, uint32_t color, unsigned strength) {
    cells = box_intersect(cells, job->shown);
    FOR_EACH_CELL (at, cells)
        tint_pixel(pixel_at(job->canvas, job->canvas->pixels, at.x, at.y), job->canvas->format, color,
                   strength);
}

static void draw_overlay(const drawing *job) {
    static const uint32_t pass_colors[PASS_COUNT] = {0xff4040, 0x40ff40, 0x4080ff, 0xffe040};
    const box chunks = box_in_tiles(job->shown, CHUNK_SHIFT);
    for (int32_t y = chunks.y0; y < chunks.y1; y++)
        for (int32_t x = chunks.x0; x < chunks.x1; x++) {
            const box all = chunk_box(x, y);
            tint(job, (box){all.x0, all.y0, all.x1, all.y0 + 1}, 0xffffff, 2);
            tint(job, (box){all.x0, all.y0 + 1, all.x0 + 1, all.y1}, 0xffffff, 2);
            const chunk *found = scree_directory_find(&job->cells->pages, x, y);
            if (!found || box_is_empty(found->dirty)) continue;
            const box dirty = box_shift(found->dirty, all.x0, all.y0);
            const box sides[] = {{dirty.x0, dirty.y0, dirty.x1, dirty.y0 + 1},
                                 {dirty.x0, dirty.y1 - 1, dirty.x1, dirty.y1},
                                 {dirty.x0, dirty.y0, dirty.x0 + 1, dirty.y1},
                                 {dirty.x1 - 1, dirty.y0, dirty.x1, dirty.y1}};
            tint(job, all, pass_colors[pass_of_chunk(x, y)], 2);
            for (size_t i = 0; i < COUNT_OF(sides); i++)
                tint(job, sides[i], pass_colors[pass_of_chunk(x, y)], 12);
        }
}

static scree_status check_canvas(const scree_canvas *canvas) {
    REQUIRE_GIVEN(NULL, canvas);
    REQUIRE_NO_RESERVED(NULL, canvas);
    REQUIRE_RECT(NULL, canvas->rect);
    REQUIRE_GIVEN(NULL, canvas->pixels);
    REQUIRE_STRIDE(NULL, canvas->stride_bytes, (size_t)canvas->rect.width * PIXEL_BYTES);
    REQUIRE(NULL, (unsigned)canvas->format <= SCREE_BGRA, "canvas->format", "is unknown");
    return SCREE_OK;
}

static void draw(drawing *job, uint32_t part_count, uint64_t pixels) {
    const scree_executor team = executor_limit(job->executor, pixels / PIXELS_PER_THREAD);
    scree_parallel_for(&team, part_count, draw_part, job);
    draw_particles(job);
    if (job->canvas->overlay) draw_overlay(job);
}

scree_status scree_render(const particle_system *particles, scree_executor executor,
                          const scree_canvas *canvas) {
    const grid *cells = particles->cells;
    TRY(check_canvas(canvas));
    scree_grid_blank_outside(cells, canvas->rect, canvas->pixels, canvas->stride_bytes, PIXEL_BYTES, 0);
    if (canvas->glow)
        scree_grid_blank_outside(cells, canvas->rect, canvas->glow, canvas->stride_bytes, PIXEL_BYTES, 0);
    drawing job = {cells, particles, executor, canvas, box_clip_rect(cells->bounds, canvas->rect), NULL};
    const box chunks = box_in_tiles(job.shown, CHUNK_SHIFT);
    draw(&job, (uint32_t)(chunks.y1 - chunks.y0), box_area(job.shown));
    return SCREE_OK;
}

scree_status scree_render_changes(particle_system *particles, change_list *list, scree_executor executor,
                                  const scree_canvas *canvas, scree_rect_list *changes) {
    const grid *cells = particles->cells;
    TRY(check_canvas(canvas));
    TRY(scree_take_changes(particles, list, canvas->rect, changes));
    drawing job = {cells,         particles, executor, canvas, box_clip_rect(cells->bounds, canvas->rect),
                   changes->items};
    if (canvas->overlay || canvas->temperature_overlay) {
        *changes = (scree_rect_list){&canvas->rect, 1};
        return scree_render(particles, executor, canvas);
    }
    uint64_t pixels = 0;
    for (scree_rect *each = list->rects.items, *end = each ? each + changes->count : each; each < end;
         each++) {
        *each = box_to_rect(box_intersect(box_of_rect(*each), job.shown));
        pixels += box_area(box_of_rect(*each));
    }
    draw(&job, changes->count, pixels);
    return SCREE_OK;
}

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
