/* Colour pictures that go with a scene or a prefab. One is read whole before any of it is used. */
#include "base/bits.h"
#include "io/png_reader.h"

#include <scree/color.h>

#include <stdlib.h>
#include <string.h>

typedef struct loader {
    const char *path, *owner;
    scree_error *error;
    int32_t width, height;
    uint32_t *colors;
} loader;

static scree_status begin(void *context, int32_t width, int32_t height) {
    loader *job = context;
    if (width != job->width || height != job->height)
        return FAIL(job->error, SCREE_BAD_DATA, "%s is %dx%d, but its %s is %dx%d", job->path, width, height,
                    job->owner, job->width, job->height);
    job->colors = malloc((size_t)width * (size_t)height * sizeof *job->colors);
    return job->colors ? SCREE_OK : out_of_memory(job->error);
}

static scree_status take_band(void *context, const uint8_t *pixel, int32_t top, int32_t row_count) {
    const loader *job = context;
    uint32_t *to = job->colors + (size_t)top * (size_t)job->width;
    for (int32_t i = 0; i < job->width * row_count; i++, pixel += PIXEL_BYTES)
        to[i] = is_half_opaque(pixel) ? max_u32(color_of_pixel(pixel), 1) : 0;
    return SCREE_OK;
}

scree_status scree_scene_load_colors(const char *path, scree_world *world, scree_error *error) {
    REQUIRE_GIVEN(error, path);
    REQUIRE_GIVEN(error, world);
    const scree_rect all = scree_world_bounds(world);
    loader job = {path, "scene", error, all.width, all.height, NULL};
    scree_status status = scree_png_load(path, (png_consumer){begin, take_band, &job}, error);
    if (status == SCREE_OK)
        status = pass_on(error, scree_world_write_colors(world, all, job.colors, (size_t)all.width));
    free(job.colors);
    return status;
}

scree_status scree_prefab_load_colors(const char *path, scree_prefab *prefab, scree_error *error) {
    REQUIRE_GIVEN(error, path);
    REQUIRE_GIVEN(error, prefab);
    loader job = {path, "prefab", error, prefab->width, prefab->height, NULL};
    scree_status status = scree_png_load(path, (png_consumer){begin, take_band, &job}, error);
    if (status == SCREE_OK) status = pass_on(error, scree_prefab_add_colors(prefab));
    if (status == SCREE_OK)
        memcpy(prefab->colors, job.colors, (size_t)job.width * (size_t)job.height * sizeof *job.colors);
    free(job.colors);
    return status;
}
