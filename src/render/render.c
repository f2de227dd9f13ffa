#include "render/render.h"

#include "render/tint.h"

enum { PIXEL_BYTES = sizeof(uint32_t) };

/* About 20 microseconds of drawing. */
enum { PIXELS_PER_THREAD = 1 << 15 };

typedef struct drawing {
    const grid *cells;
    const particle_system *particles;
    const light_map *light; /* Null unless it is wanted. */
    scree_executor executor;
    const scree_canvas *canvas;
    box shown;               /* The part of the canvas that the world covers. */
    const scree_rect *parts; /* What to draw, or null for a row of chunks at a time. */
} drawing;

static drawing start_drawing(scenery from, const scree_canvas *canvas) {
    const grid *cells = from.particles->cells;
    return (drawing){cells,         from.particles, canvas->lit ? from.light : NULL,
                     from.executor, canvas,         box_clip_rect(cells->bounds, canvas->rect),
                     NULL};
}

static bool is_straight(const scree_canvas *canvas) {
    return canvas->straight_alpha && !canvas->background;
}

static const uint32_t *palette_for(const drawing *job, bool glow) {
    const scree_canvas *canvas = job->canvas;
    return palette_of(job->cells->materials, (palette_form){canvas->format == SCREE_BGRA, canvas->flat,
                                                            glow                  ? AS_GLOW
                                                            : is_straight(canvas) ? STRAIGHT
                                                                                  : OVER_AIR});
}

/* For a box of the world that lies in one chunk. */
static pixel_box pixels_of(const drawing *job, void *picture, box cells) {
    const int32_t x = cells.x0 >> CHUNK_SHIFT, y = cells.y0 >> CHUNK_SHIFT;
    return (pixel_box){scree_directory_find(&job->cells->pages, x, y), box_within_chunk(cells, x, y),
                       canvas_pixel(job->canvas, picture, cells.x0, cells.y0), job->canvas->stride_bytes,
                       job->canvas->format == SCREE_BGRA};
}

static void compose(const drawing *job, pixel_box to) {
    const scree_canvas *canvas = job->canvas;
    const uint8_t *background =
        canvas->background ? (const uint8_t *)canvas->background + (to.corner - (uint8_t *)canvas->pixels)
                           : NULL;
    if (background || job->light)
        KERNEL_FOR(job->cells->simd, scree_compose)(to, background, *palette_for(job, false), job->light);
}

static void draw_details(const drawing *job, chunk_looks *found, pixel_box to) {
    const grid *cells = job->cells;
    const bool flat = job->canvas->flat;
    if (!to.chunk) return;
    const cell_planes *planes = to.chunk->cells;
    if ((planes && planes->carried & LAYER_SET(COLOR)) || cells->usage.colored_solids ||
        cells->usage.colored_loose)
        KERNEL_FOR(cells->simd, scree_draw_colors)
    (cells, &found->codes, flat, is_straight(job->canvas) ? NULL : palette_for(job, false), to);
    if (!planes || !planes->carried) return;
    scree_tint_stains(&found->codes, flat, to);
    scree_tint_charges(to);
}

static void draw_chunk(const drawing *job, box cells) {
    const scree_canvas *canvas = job->canvas;
    const scree_simd simd = job->cells->simd;
    const pixel_box to = pixels_of(job, canvas->pixels, cells);
    chunk_looks found;
    KERNEL_FOR(simd, scree_read_looks)(job->cells, to.chunk, to.inside, canvas->flat, &found);
    KERNEL_FOR(simd, scree_draw)(&found, palette_for(job, false), to);
    draw_details(job, &found, to);
    compose(job, to);
    if (canvas->temperature_overlay) scree_tint_temperatures(job->cells, to);
    if (!canvas->glow) return;
    const pixel_box glow = pixels_of(job, canvas->glow, cells);
    KERNEL_FOR(simd, scree_draw)(&found, palette_for(job, true), glow);
    if (to.chunk && to.chunk->cells) scree_tint_charges(glow);
}

static void draw_part(void *context, uint32_t index) {
    const drawing *job = context;
    const int32_t top = round_down(job->shown.y0, CHUNK) + (job->parts ? 0 : (int32_t)index * CHUNK);
    const box part = box_intersect(job->parts ? box_of_rect(job->parts[index])
                                              : (box){INT32_MIN, top, INT32_MAX, top + CHUNK},
                                   job->shown),
              chunks = box_in_tiles(part, CHUNK_SHIFT);
    FOR_EACH_CELL (at, chunks) draw_chunk(job, box_intersect(part, chunk_box(at.x, at.y)));
}

unsigned scree_particle_code(const scree_materials *set, const particle *each, bool flat) {
    const unsigned code = code_of(each->cell.bits), look = code % LOOKS,
                   phase = set->traits[code / LOOKS].phase;
    if (flat) return code;
    if (look >= SHADE_COUNT) return code - look + LOOK_FIRE + look % SHADE_COUNT / 2;
    if (phase == SCREE_PHASE_GAS) return code - look + SHADE_COUNT / 2;
    return phase == SCREE_PHASE_LIQUID && !set->appearances[code / LOOKS].texture.words
               ? code - look + LOOK_SURFACE
               : code;
}

static void draw_particles(const drawing *job) {
    const scree_canvas *canvas = job->canvas;
    const uint32_t *palette = palette_for(job, false), *glows = palette_for(job, true);
    for (uint32_t i = 0; i < job->particles->count; i++) {
        const particle *each = particle_at(job->particles, i);
        if (each->state == HELD || !box_contains(job->shown, each->x, each->y)) continue;
        const unsigned code = scree_particle_code(job->cells->materials, each, canvas->flat);
        const uint32_t color = pixel_of_color(particle_color(each), canvas->format == SCREE_BGRA),
                       alpha = palette[code] >> 24,
                       pixel =
                           color ? with_alpha(is_straight(canvas) ? color : over_air(color, alpha, *palette),
                                              alpha)
                                 : palette[code];
        memcpy(canvas_pixel(canvas, canvas->pixels, each->x, each->y), &pixel, PIXEL_BYTES);
        if (canvas->glow)
            memcpy(canvas_pixel(canvas, canvas->glow, each->x, each->y), &glows[code], PIXEL_BYTES);
        if (canvas->background || job->light)
            compose(job, pixels_of(job, canvas->pixels, box_of_cell(each->x, each->y)));
    }
}

static scree_status check_canvas(const scree_canvas *canvas) {
    REQUIRE_GIVEN(NULL, canvas);
    REQUIRE_NO_RESERVED(NULL, canvas);
    REQUIRE_RECT(NULL, canvas->rect);
    REQUIRE_GIVEN(NULL, canvas->pixels);
    REQUIRE(NULL, canvas->background != canvas->pixels, "canvas->background",
            "is the picture that is being drawn");
    REQUIRE_STRIDE(NULL, canvas->stride_bytes, (size_t)canvas->rect.width * PIXEL_BYTES);
    REQUIRE(NULL, (unsigned)canvas->format <= SCREE_BGRA, "canvas->format", "is unknown");
    return SCREE_OK;
}

static void draw(drawing *job, uint32_t part_count, uint64_t pixels) {
    const scree_executor team = executor_limit(job->executor, pixels / PIXELS_PER_THREAD);
    scree_parallel_for(&team, part_count, draw_part, job);
    draw_particles(job);
    if (job->canvas->overlay) scree_draw_overlay(job->cells, job->canvas, job->shown);
}

scree_status scree_render(scenery from, const scree_canvas *canvas) {
    const grid *cells = from.particles->cells;
    TRY(check_canvas(canvas));
    scree_grid_blank_outside(cells, canvas->rect, canvas->pixels, canvas->stride_bytes, PIXEL_BYTES, 0);
    if (canvas->glow)
        scree_grid_blank_outside(cells, canvas->rect, canvas->glow, canvas->stride_bytes, PIXEL_BYTES, 0);
    drawing job = start_drawing(from, canvas);
    const box chunks = box_in_tiles(job.shown, CHUNK_SHIFT);
    draw(&job, (uint32_t)(chunks.y1 - chunks.y0), box_area(job.shown));
    return SCREE_OK;
}

scree_status scree_render_changes(scenery from, particle_system *particles, change_list *list,
                                  const scree_canvas *canvas, scree_rect_list *changes) {
    TRY(check_canvas(canvas));
    TRY(scree_take_changes(particles, list, canvas->rect, changes));
    drawing job = start_drawing(from, canvas);
    job.parts = changes->items;
    if (canvas->overlay || canvas->temperature_overlay) {
        *changes = (scree_rect_list){&canvas->rect, 1};
        return scree_render(from, canvas);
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
