/* Scenes: PNGs in which each colour is a material's key. */
#include "base/box.h"
#include "io/image.h"
#include "io/png_source.h"

#include <errno.h>

#include <stdlib.h>
#include <string.h>

/* The top bit of alpha is the same at every depth, so a picture gives one scene however it is saved. */
enum { HALF_OPAQUE = 128 };

typedef struct loader {
    const char *path;
    scree_error *error;
    FILE *stream;
    spng_ctx *png;
    const scree_materials *set;
    const scree_world_def *def; /* Null for a prefab, which is loaded in place of a world. */
    scree_world *world;
    scree_prefab prefab;
    int32_t width, height;
    uint8_t *pixels;
    scree_material *cells;
} loader;

static scree_status bad_png(const loader *job, int failure) {
    if (ferror(job->stream))
        return FAIL(job->error, SCREE_SYSTEM_ERROR, "cannot read %s: %s", job->path, strerror(errno));
    if (failure == SPNG_EMEM) return out_of_memory(job->error);

    if (failure == SPNG_ESIGNATURE)
        return FAIL(job->error, SCREE_BAD_DATA, "%s is not a PNG file", job->path);
    if (failure == SPNG_IO_EOF)
        return FAIL(job->error, SCREE_BAD_DATA, "%s is cut off before its end", job->path);
    return FAIL(job->error, SCREE_BAD_DATA, "%s is a damaged PNG: %s", job->path, spng_strerror(failure));
}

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

static scree_status place_band(const loader *job, const uint8_t *pixel, int32_t top, int32_t count) {
    scree_material *cells = job->def ? job->cells : job->prefab.cells + (size_t)top * (size_t)job->width;
    /* Scenes use few colours, so this saves nearly every look-up. */
    struct {
        uint32_t color;
        scree_material material;
    } recent[256];
    memset(recent, 0xff, sizeof recent);
    for (int32_t i = 0; i < job->width * count; i++, pixel += PIXEL_BYTES) {
        uint32_t color = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]),
                 slot = color * 0x9e3779b1u >> 24;
        if (recent[slot].color != color) {
            recent[slot].color = color;
            recent[slot].material = scree_materials_find_key(job->set, color);
        }
        const bool opaque = pixel[3] >= HALF_OPAQUE;
        cells[i] = opaque ? recent[slot].material : job->def ? SCREE_AIR : SCREE_NO_MATERIAL;
        if (opaque && cells[i] == SCREE_NO_MATERIAL)
            return unknown_color(job, color, i % job->width, top + i / job->width);
    }
    if (!job->def) return SCREE_OK;
    scree_status status = scree_world_write(job->world, (scree_rect){0, top, job->width, count}, job->cells,
                                            (size_t)job->width);
    return status == SCREE_OK ? status : pass_on(job->error, status);
}

/* An interlaced image has no finished row until its last pass, so it is decoded whole. */
static scree_status decode(loader *job, bool interlaced) {
    size_t row_bytes = (size_t)job->width * PIXEL_BYTES,
           bytes = row_bytes * (size_t)(interlaced ? job->height : BAND_ROWS);
    job->pixels = malloc(bytes);
    job->cells = malloc((size_t)job->width * BAND_ROWS * sizeof *job->cells);
    if (!job->pixels || !job->cells) return out_of_memory(job->error);
    int failure = spng_decode_image(job->png, job->pixels, bytes, SPNG_FMT_RGBA8,
                                    SPNG_DECODE_TRNS | (interlaced ? 0 : SPNG_DECODE_PROGRESSIVE));
    for (int32_t top = 0; top < job->height; top += BAND_ROWS) {
        int32_t count = min_i32(BAND_ROWS, job->height - top);
        for (size_t row = 0; !interlaced && !failure && row < (size_t)count; row++)
            failure = spng_decode_row(job->png, job->pixels + row * row_bytes, row_bytes);
        if (failure && failure != SPNG_EOI) return bad_png(job, failure);
        scree_status status =
            place_band(job, job->pixels + (interlaced ? (size_t)top * row_bytes : 0), top, count);
        if (status != SCREE_OK) return status;
    }
    /* The checksum of the last pixels comes after them. */
    failure = spng_decode_chunks(job->png);
    return failure ? bad_png(job, failure) : SCREE_OK;
}

static scree_status make_target(loader *job) {
    if (!job->def) {
        scree_status status =
            scree_prefab_create(job->width, job->height, (scree_allocator){0}, &job->prefab);
        return status == SCREE_OK ? status : pass_on(job->error, status);
    }
    scree_world_def def = *job->def;
    def.unbounded = false;
    def.width_cells = job->width;
    def.height_cells = job->height;
    scree_status status = scree_world_create(&def, &job->world, job->error);
    job->set = scree_world_materials(job->world);
    return status;
}

static scree_status read_png(loader *job) {

    png_source source = {.stream = job->stream};
    struct spng_ihdr header;
    int failure = job->png ? spng_set_png_stream(job->png, scree_png_read, &source) : SPNG_EMEM;

    if (!failure) failure = spng_get_ihdr(job->png, &header);
    if (failure) return bad_png(job, failure);
    job->width = (int32_t)header.width;
    job->height = (int32_t)header.height;
    scree_status status = image_check_size(job->path, header.width, header.height, job->error);
    if (status == SCREE_OK) status = make_target(job);
    return status == SCREE_OK ? decode(job, header.interlace_method != SPNG_INTERLACE_NONE) : status;
}

static scree_status load(loader *job) {
    job->stream = fopen(job->path, "rb");
    if (!job->stream)
        return FAIL(job->error, SCREE_SYSTEM_ERROR, "cannot read %s: %s", job->path, strerror(errno));
    job->png = spng_ctx_new(0);
    scree_status status = read_png(job);
    if (status != SCREE_OK) {
        scree_world_destroy(job->world);
        scree_prefab_destroy(&job->prefab);
    }
    free(job->cells);
    free(job->pixels);
    spng_ctx_free(job->png);
    (void)fclose(job->stream);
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
