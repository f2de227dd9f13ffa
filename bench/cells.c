/* The calls that read or write many cells, on a small rectangle and a screenful. */
#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum { MAP_SCALE = 4 };

typedef struct canvas {
    scree_world *world;
    scree_map *map;
    scree_rect rect;
    scree_material *cells[2]; /* Two different contents, so that every write changes something. */
    void *pixels, *other_pixels;
    uint32_t turn;
} canvas;

static scree_material next_material(const canvas *on) {
    return (scree_material)(1 + on->turn % 2);
}

static void read_cells(canvas *on) {
    must(scree_world_read(on->world, on->rect, on->cells[0], (size_t)on->rect.width));
}

static void write_cells(canvas *on) {
    must(scree_world_write(on->world, on->rect, on->cells[on->turn % 2], (size_t)on->rect.width));
}

static void fill_cells(canvas *on) {
    must(scree_world_fill(on->world, on->rect, next_material(on)));
}

static void get_each(canvas *on) {
    for (int32_t y = 0; y < on->rect.height; y++)
        for (int32_t x = 0; x < on->rect.width; x++)
            on->cells[0][x] = scree_world_get(on->world, on->rect.x + x, on->rect.y + y);
}

static void set_each(canvas *on) {
    for (int32_t y = 0; y < on->rect.height; y++)
        for (int32_t x = 0; x < on->rect.width; x++)
            must(scree_world_set(on->world, on->rect.x + x, on->rect.y + y, next_material(on)));
}

static void count_cells(canvas *on) {
    uint64_t counts[SCREE_MAX_MATERIALS];
    must(scree_world_count(on->world, on->rect, counts));
}

static void render_cells(canvas *on) {
    must(scree_world_render(
        on->world, &(scree_canvas){on->rect, on->pixels, .stride_bytes = (size_t)on->rect.width * 4}));
}

static scree_area inner_disc(const canvas *on) {
    return scree_area_disc(on->rect.x + on->rect.width / 2, on->rect.y + on->rect.height / 2,
                           on->rect.height / 2);
}

static void paint_disc(canvas *on) {
    must(scree_world_paint(on->world, inner_disc(on), next_material(on), NULL, NULL));
}

static void paint_line(canvas *on) {
    const scree_point from = {on->rect.x, on->rect.y},
                      to = {from.x + on->rect.width, from.y + on->rect.height};
    must(scree_world_paint(on->world, scree_area_line(from, to, 3), next_material(on), NULL, NULL));
}

static void paint_polygon(canvas *on) {
    const scree_rect in = on->rect;
    const scree_point corners[] = {
        {in.x, in.y}, {in.x + in.width, in.y + in.height / 2}, {in.x + in.width / 3, in.y + in.height}};
    must(scree_world_paint(on->world, scree_area_polygon(corners, 3), next_material(on), NULL, NULL));
}

static void paint_mask(canvas *on) {
    must(scree_world_paint(on->world,
                           scree_area_mask(on->rect, (const uint8_t *)on->cells[0], (size_t)on->rect.width),
                           next_material(on), NULL, NULL));
}

static void pour_and_dig(canvas *on) {
    uint64_t counts[SCREE_MAX_MATERIALS];
    scree_filter soft = scree_filter_of(SCREE_ANY_POWDER);
    soft.max_hardness = 50;
    must(scree_world_pour(on->world, inner_disc(on), scree_world_material(on->world, "sand"),
                          (uint64_t)on->rect.height * (uint64_t)on->rect.height / 4, NULL, counts));
    must(scree_world_dig(on->world, inner_disc(on), &soft, counts));
}

static void flood_cells(canvas *on) {
    if (!on->turn) must(scree_world_fill(on->world, on->rect, SCREE_AIR));
    must(scree_world_flood(on->world, on->rect.x, on->rect.y, on->rect, next_material(on), NULL));
}

static void copy_and_paste(canvas *on) {
    scree_prefab copied;
    must(scree_world_copy(on->world, on->rect, NULL, &copied));
    must(scree_world_paste(on->world, &copied, on->rect.x + (on->turn % 2 ? 1 : -1), on->rect.y, NULL));
    scree_prefab_destroy(&copied);
}

static void count_disc(canvas *on) {
    uint64_t counts[SCREE_MAX_MATERIALS];
    must(scree_world_count_area(on->world, inner_disc(on), counts));
}

static void render_planes(canvas *on) {
    must(scree_world_render_planes(on->world, on->rect, on->cells[0], on->pixels, (size_t)on->rect.width));
}

static void stamp_map(canvas *on) {
    must(scree_world_stamp_map(on->world, on->map, on->rect.x, on->rect.y, MAP_SCALE, SCREE_AIR,
                               next_material(on)));
}

static void wake_cells(canvas *on) {
    must(scree_world_wake(on->world, on->rect));
}

static void ignite_disc(canvas *on) {
    must(scree_world_ignite(on->world, inner_disc(on)));
}

static void throw_disc(canvas *on) {
    must(scree_world_throw(on->world, inner_disc(on), (scree_vector){1, -3}));
}

static void push_disc(canvas *on) {
    must(scree_world_impulse(on->world, on->rect.x + on->rect.width / 2, on->rect.y + on->rect.height / 2,
                             (on->rect.height + 2) / 5, 4));
}

static void throw_and_land(canvas *on) {
    throw_disc(on);
    must(scree_world_land_particles(on->world));
}

/* The same materials in the opposite order, so that every cell changes its number. */
static void reorder_materials(canvas *on) {
    scree_materials_def def = scree_materials_describe(scree_world_materials(on->world));
    scree_material_def *reversed = must_allocate(def.material_count * sizeof *reversed);
    for (uint32_t i = 0; i < def.material_count; i++)
        reversed[i] = def.materials[i ? def.material_count - i : 0];
    def.materials = reversed;
    scree_materials *set;
    must(scree_materials_create(&def, &set, NULL));
    must(scree_world_set_materials(on->world, set, NULL));
    scree_materials_destroy(set);
    free(reversed);
}

/* The yardstick for render: a copy of its output. */
static void copy_pixels(canvas *on) {
    memcpy(on->pixels, on->other_pixels, (size_t)on->rect.width * (size_t)on->rect.height * 4);
}

/* The yardstick for fill: the 14 planes that a cell of the first eight materials has. */
static void clear_planes(canvas *on) {
    memset(on->pixels, (int)on->turn, (size_t)on->rect.width * (size_t)on->rect.height * 14 / 8);
}

typedef struct cell_call {
    const char *name;
    void (*run)(canvas *on);
    bool uses_up; /* It leaves nothing for the next turn to do, so the world is put back. */
} cell_call;

typedef struct cell_settings {
    cell_call call;
    scree_rect rect;
} cell_settings;

static void time_call(bench *state, const void *context) {
    const cell_settings *settings = context;
    scree_rect rect = settings->rect;
    size_t count = (size_t)rect.width * (size_t)rect.height;
    canvas on = {
        .world = open_scene("mixed", rect.x + rect.width + 1, rect.y + rect.height, SCREE_SIMD_BEST, NULL),
        .rect = rect,
        .pixels = must_allocate(count * 4),
        .other_pixels = memset(must_allocate(count * 4), 1, count * 4)};
    for (int i = 0; i < 2; i++, rect.x++) {
        on.cells[i] = must_allocate(count * sizeof(scree_material));
        must(scree_world_read(on.world, rect, on.cells[i], (size_t)rect.width));
    }
    must(scree_map_create(&(scree_map_def){rect.width / MAP_SCALE, .height = rect.height / MAP_SCALE},
                          &on.map, NULL));
    must(scree_map_noise(on.map, 0.5, 1, NULL));
    scree_snapshot *start = NULL;
    if (settings->call.uses_up) must(scree_world_snapshot(on.world, &start));
    for (; bench_running(state); on.turn++) {
        settings->call.run(&on);
        if (!start) continue;
        bench_pause(state);
        must(scree_world_restore(on.world, start));
        bench_resume(state);
    }
    scree_map_destroy(on.map);
    bench_report_rate(state, "cells", (double)count);
    free(on.cells[0]);
    free(on.cells[1]);
    free(on.pixels);
    free(on.other_pixels);
    scree_world_destroy(on.world);
}

void add_cell_benchmarks(void) {
    static const cell_call calls[] = {{"get", get_each, false},
                                      {"set", set_each, false},
                                      {"read", read_cells, false},
                                      {"write", write_cells, false},
                                      {"fill", fill_cells, false},
                                      {"count", count_cells, false},
                                      {"render", render_cells, false},
                                      {"memcpy", copy_pixels, false},
                                      {"memset", clear_planes, false},
                                      {"planes", render_planes, false},
                                      {"disc", paint_disc, false},
                                      {"line", paint_line, false},
                                      {"polygon", paint_polygon, false},
                                      {"mask", paint_mask, false},
                                      {"pour_dig", pour_and_dig, false},
                                      {"flood", flood_cells, false},
                                      {"copy_paste", copy_and_paste, false},
                                      {"count_disc", count_disc, false},
                                      {"stamp_map", stamp_map, false},
                                      {"wake", wake_cells, false},
                                      {"set_materials", reorder_materials, false},
                                      {"ignite", ignite_disc, true},
                                      {"throw", throw_disc, true},
                                      {"impulse", push_disc, true},
                                      {"throw_land", throw_and_land, true}};
    static const scree_rect rects[] = {{55, 55, 16, 16}, {5, 5, 1920, 1080}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        for (size_t j = 0; j < sizeof rects / sizeof *rects; j++)
            bench_add(time_call, &(cell_settings){calls[i], rects[j]}, sizeof(cell_settings),
                      "cells/%s/%dx%d", calls[i].name, rects[j].width, rects[j].height);
}
