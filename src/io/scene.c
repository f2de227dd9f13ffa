/* Scenes: PNGs in which each colour is a material's key. */
#include "base/box.h"
#include "io/png_reader.h"

#include <stdlib.h>
#include <string.h>

typedef struct loader {
    const char *path;
    scree_error *error;

    const scree_materials *set;
    const scree_world_def *def; /* Null for a prefab, which is loaded in place of a world. */
    scree_world *world;
    scree_prefab prefab;
    int32_t width;
    scree_material *cells;
} loader;

static int color_distance(uint32_t a, uint32_t b) {
    int distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int gap = (int)(a >> shift & 255) - (int)(b >> shift & 255);
        distance += gap * gap;
    }
    return distance;
}

static scree_status unknown_color(const loader *job, uint32_t color, int32_t x, int32_t y) {
    scree_materials_def set = scree_materials_describe(job->set);
    const scree_material_def *nearest = set.materials;
    for (uint32_t i = 1; i < set.material_count; i++)
        if (color_distance(set.materials[i].key_color, color) < color_distance(nearest->key_color, color))
            nearest = &set.materials[i];
    return FAIL(job->error, SCREE_BAD_DATA,
                "%s: the colour #%06x at (%d, %d) is no material's key; the nearest is %s, #%06x", job->path,
                color, x, y, nearest->name, nearest->key_color);
}

static scree_status place_band(void *context, const uint8_t *pixel, int32_t top, int32_t count) {
    const loader *job = context;
    scree_material *cells = job->def ? job->cells : job->prefab.cells + (size_t)top * (size_t)job->width;
    /* Scenes use few colours, so this saves nearly every look-up. */
    struct {
        uint32_t color;
        scree_material material;
    } recent[256];
    memset(recent, 0xff, sizeof recent);
    for (int32_t i = 0; i < job->width * count; i++, pixel += PIXEL_BYTES) {
        uint32_t color = color_of_pixel(pixel), slot = color * 0x9e3779b1u >> 24;
        if (recent[slot].color != color) {
            recent[slot].color = color;
            recent[slot].material = scree_materials_find_key(job->set, color);
        }
        const bool opaque = is_half_opaque(pixel);
        cells[i] = opaque ? recent[slot].material : job->def ? SCREE_AIR : SCREE_NO_MATERIAL;
        if (opaque && cells[i] == SCREE_NO_MATERIAL)
            return unknown_color(job, color, i % job->width, top + i / job->width);
    }
    if (!job->def) return SCREE_OK;
    scree_status status = scree_world_write(job->world, (scree_rect){0, top, job->width, count}, job->cells,
                                            (size_t)job->width);
    return status == SCREE_OK ? status : pass_on(job->error, status);
}

static scree_status make_target(void *context, int32_t width, int32_t height) {
    loader *job = context;
    job->width = width;
    if (!job->def) {
        scree_status status = scree_prefab_create(width, height, (scree_allocator){0}, &job->prefab);
        return status == SCREE_OK ? status : pass_on(job->error, status);
    }
    job->cells = malloc((size_t)width * BAND_ROWS * sizeof *job->cells);
    if (!job->cells) return out_of_memory(job->error);
    scree_world_def def = *job->def;
    def.unbounded = false;
    def.width_cells = job->width;
    def.height_cells = height;
    scree_status status = scree_world_create(&def, &job->world, job->error);
    job->set = scree_world_materials(job->world);
    return status;
}

static scree_status load(loader *job) {
    const scree_status status =
        scree_png_load(job->path, (png_consumer){make_target, place_band, job}, job->error);
    if (status != SCREE_OK) {
        scree_world_destroy(job->world);
        scree_prefab_destroy(&job->prefab);
    }
    free(job->cells);
    return status;
}

scree_status scree_scene_load(const char *path, const scree_world_def *def, scree_world **world,
                              scree_error *error) {
    REQUIRE_GIVEN(error, path);
    REQUIRE_GIVEN(error, def);
    REQUIRE_GIVEN(error, world);
    loader job = {path, error, .def = def};
    scree_status status = load(&job);
    if (status == SCREE_OK) *world = job.world;
    return status;
}

scree_status scree_prefab_load(const char *path, const scree_materials *materials, scree_prefab *prefab,
                               scree_error *error) {
    REQUIRE_GIVEN(error, path);
    REQUIRE_GIVEN(error, materials);
    REQUIRE_GIVEN(error, prefab);
    loader job = {path, error, .set = materials};
    scree_status status = load(&job);
    if (status == SCREE_OK) *prefab = job.prefab;
    return status;
}

typedef struct saver {
    const scree_world *world;
    scree_rect rect;
} saver;

static scree_status key_rows(void *context, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    const saver *job = context;
    size_t count = (size_t)job->rect.width * (size_t)row_count;
    scree_material *cells = malloc(count * sizeof *cells);
    if (!cells) return out_of_memory(NULL);
    scree_rect band = {job->rect.x, job->rect.y + first_row, job->rect.width, row_count};
    scree_status status = scree_world_read(job->world, band, cells, (size_t)band.width);
    const scree_material_def *defs = scree_materials_describe(scree_world_materials(job->world)).materials;
    for (size_t i = 0; status == SCREE_OK && i < count; i++) {
        uint32_t key = defs[cells[i]].key_color;
        memcpy(pixels + i * PIXEL_BYTES,
               (uint8_t[]){(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key, 255}, PIXEL_BYTES);
    }
    free(cells);
    return status;
}

scree_status scree_scene_save(const char *path, const scree_world *world, scree_rect rect,
                              scree_error *error) {
    REQUIRE_GIVEN(error, world);
    scree_rect bounds = scree_world_bounds(world);
    saver job = {world, box_to_rect(box_clip_rect(box_of_rect(bounds), rect))};
    return scree_picture_save(path, job.rect.width, job.rect.height, key_rows, &job, error);
}
