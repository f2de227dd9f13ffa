/* The calls that read or write many cells, on a small rectangle and a screenful. */
#include "suite.h"

#include <stdlib.h>

typedef struct canvas {
    scree_world *world;
    scree_rect rect;
    scree_material *cells[2]; /* Two different contents, so that every write changes something. */
    void *pixels;
    uint32_t turn;
} canvas;

static void read_cells(canvas *on) {
    must(scree_world_read(on->world, on->rect, on->cells[0], (size_t)on->rect.width));
}

static void write_cells(canvas *on) {
    must(scree_world_write(on->world, on->rect, on->cells[on->turn % 2], (size_t)on->rect.width));
}

static void fill_cells(canvas *on) {
    must(scree_world_fill(on->world, on->rect, (scree_material)(1 + on->turn % 2)));
}

static void get_each(canvas *on) {
    for (int32_t y = 0; y < on->rect.height; y++)
        for (int32_t x = 0; x < on->rect.width; x++)
            on->cells[0][x] = scree_world_get(on->world, on->rect.x + x, on->rect.y + y);
}

static void set_each(canvas *on) {
    for (int32_t y = 0; y < on->rect.height; y++)
        for (int32_t x = 0; x < on->rect.width; x++)
            must(scree_world_set(on->world, on->rect.x + x, on->rect.y + y,
                                 (scree_material)(1 + on->turn % 2)));
}

static void count_cells(canvas *on) {
    uint64_t counts[SCREE_MAX_MATERIALS];
    must(scree_world_count(on->world, on->rect, counts));
}

static void render_cells(canvas *on) {
    must(scree_world_render(
        on->world, &(scree_canvas){on->rect, on->pixels, .stride_bytes = (size_t)on->rect.width * 4}));
}

static void hash_cells(canvas *on) {
    (void)scree_world_hash(on->world);
}

typedef struct cell_settings {
    void (*call)(canvas *on);
    scree_rect rect;
} cell_settings;

static void time_call(bench *state, const void *context) {
    const cell_settings *settings = context;
    scree_rect rect = settings->rect;
    size_t count = (size_t)rect.width * (size_t)rect.height;
    canvas on = {
        .world = open_scene("mixed", rect.x + rect.width + 1, rect.y + rect.height, SCREE_SIMD_BEST, NULL),
        .rect = rect,
        .pixels = must_allocate(count * 4)};
    for (int i = 0; i < 2; i++, rect.x++) {
        on.cells[i] = must_allocate(count * sizeof(scree_material));
        must(scree_world_read(on.world, rect, on.cells[i], (size_t)rect.width));
    }
    for (; bench_running(state); on.turn++) settings->call(&on);
    bench_report_rate(state, "cells", (double)count);
    free(on.cells[0]);
    free(on.cells[1]);
    free(on.pixels);
    scree_world_destroy(on.world);
}

void add_cell_benchmarks(void) {
    static const struct {
        const char *name;
        void (*call)(canvas *on);
    } calls[] = {{"get", get_each},        {"set", set_each},    {"read", read_cells},
                 {"write", write_cells},   {"fill", fill_cells}, {"count", count_cells},
                 {"render", render_cells}, {"hash", hash_cells}};
    static const scree_rect rects[] = {{55, 55, 16, 16}, {5, 5, 1920, 1080}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        for (size_t j = 0; j < sizeof rects / sizeof *rects; j++)
            bench_add(time_call, &(cell_settings){calls[i].call, rects[j]}, sizeof(cell_settings),
                      "cells/%s/%dx%d", calls[i].name, rects[j].width, rects[j].height);
}
