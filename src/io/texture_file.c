#include "io/texture_file.h"

#include "base/bits.h"
#include "base/text.h"

#include "io/png_reader.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char digits[] = "0123456789abcdef";

typedef struct shelved_texture {
    struct shelved_texture *next;
    uint8_t pixels[];
} shelved_texture;

typedef struct reading {
    texture_shelf *shelf;
    const char *name;
    scree_texture found;
    scree_error error;
} reading;

static scree_status begin(void *context, int32_t width, int32_t height) {
    reading *job = context;
    if (min_i32(width, height) < 1 || max_i32(width, height) > SCREE_MAX_TEXTURE_SIDE)
        return FAIL(&job->error, SCREE_TOO_LARGE, "%s is %dx%d; a texture is 1 to %d pixels on a side",
                    job->name, width, height, SCREE_MAX_TEXTURE_SIDE);
    if ((job->shelf->pixel_count += (size_t)(width * height)) > SCREE_MAX_TEXTURE_PIXELS)
        return FAIL(&job->error, SCREE_TOO_LARGE, "%s takes the set's textures past %d pixels", job->name,
                    SCREE_MAX_TEXTURE_PIXELS);
    shelved_texture *added = malloc(sizeof *added + (size_t)(width * height) * PIXEL_BYTES);
    if (!added) return out_of_memory(&job->error);
    added->next = job->shelf->first;
    job->shelf->first = added;
    job->found = (scree_texture){added->pixels, width, height};
    return SCREE_OK;
}

static scree_status take_band(void *context, const uint8_t *pixels, int32_t top, int32_t row_count) {
    const reading *job = context;
    const size_t row_bytes = (size_t)job->found.width * PIXEL_BYTES;
    memcpy(job->shelf->first->pixels + (size_t)top * row_bytes, pixels, (size_t)row_count * row_bytes);
    return SCREE_OK;
}

static bool has_parent_part(const char *name) {
    for (const char *at = name; (at = strstr(at, "..")); at += 2)
        if ((at == name || at[-1] == '/') && (at[2] == '/' || !at[2])) return true;
    return false;
}

static scree_status outside_folder(reading *job) {
    return FAIL(&job->error, SCREE_BAD_DATA, "the texture %s is outside the material file's folder",
                job->name);
}

/* Links are followed before the test, so a mod cannot reach out through one. A name that leaves the folder is
 * refused unseen. */
static scree_status load_within(reading *job, const char *folder) {
    if (job->name[0] == '/' || has_parent_part(job->name)) return outside_folder(job);
    char joined[PATH_MAX], real[PATH_MAX];
    struct stat file;
    if (snprintf(joined, sizeof joined, "%s/%s", folder, job->name) >= (int)sizeof joined)
        return FAIL(&job->error, SCREE_BAD_DATA, "the texture's path is too long");
    for (char *slash = joined + strlen(folder); (slash = strchr(slash, '\\'));) *slash = '/';
    if (!realpath(joined, real) || stat(real, &file) != 0)
        return FAIL(&job->error, SCREE_SYSTEM_ERROR, "cannot read the texture %s: %s", job->name,
                    strerror(errno));
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(real, folder, length) != 0 || real[length] != '/') return outside_folder(job);
    if (!S_ISREG(file.st_mode))
        return FAIL(&job->error, SCREE_BAD_DATA, "the texture %s is not a plain file", job->name);
    return scree_png_load(real, (png_consumer){begin, take_band, job}, &job->error);
}

static scree_status load_file(reading *job) {
    char given[PATH_MAX], folder[PATH_MAX];
    if (!job->shelf->material_file)
        return FAIL(&job->error, SCREE_BAD_DATA, "the texture %s needs a material file to be found beside",
                    job->name);
    (void)snprintf(given, sizeof given, "%s", job->shelf->material_file);
    if (realpath(dirname(given), folder)) return load_within(job, folder);
    return FAIL(&job->error, SCREE_SYSTEM_ERROR, "cannot read the texture %s: %s", job->name,
                strerror(errno));
}

/* 16 for what is none. */
static unsigned digit_value(char letter) {
    const int small = (unsigned char)fold_case(letter);
    return (unsigned)(small >= '0' && small <= '9'   ? small - '0'
                      : small >= 'a' && small <= 'f' ? small - 'a' + 10
                                                     : 16);
}

/* With colours, a pixel is one digit. Without, it is rrggbbaa. */
static void read_rows(yaml_reader *in, node value, reading *job) {
    static const char keys[][8] = {"colors", "rows"};
    node values[COUNT_OF(keys)];
    scree_yaml_sort_keys(in, value, "a texture", keys[0], COUNT_OF(keys), sizeof *keys, values);
    uint32_t colors[16];
    const size_t color_count = scree_yaml_item_count(values[0]), row_count = scree_yaml_item_count(values[1]),
                 each = color_count ? 1 : 8;
    if (color_count > COUNT_OF(colors) || !row_count)
        scree_yaml_fail(in, value, "a texture needs rows, and has at most 16 colors");
    for (size_t i = 0; i < color_count && in->status == SCREE_OK; i++)
        colors[i] = scree_yaml_translucent_color(in, scree_yaml_item(in, values[0], i), "a texture");
    if (in->status != SCREE_OK) return;
    const size_t width = strlen(scree_yaml_text(in, scree_yaml_item(in, values[1], 0), "a row")) / each;
    if (begin(job, (int32_t)width, (int32_t)row_count) != SCREE_OK)
        scree_yaml_fail(in, value, "%s", job->error.message);
    for (size_t y = 0; y < row_count && in->status == SCREE_OK; y++) {
        node row = scree_yaml_item(in, values[1], y);
        const char *text = scree_yaml_text(in, row, "a row");
        bool sound = strlen(text) == width * each;
        for (size_t x = 0; x < width && sound; x++) {
            uint32_t number = 0;
            for (size_t i = 0; i < each; i++, text++) {
                sound &= digit_value(*text) < (color_count ? color_count : 16);
                number = number << 4 | digit_value(*text);
            }
            const uint32_t rgba = color_count && sound ? colors[number] : number;
            for (size_t i = 0; i < PIXEL_BYTES; i++)
                job->shelf->first->pixels[(y * width + x) * PIXEL_BYTES + i] =
                    (uint8_t)(rgba >> (24 - 8 * i));
        }
        if (!sound)
            scree_yaml_fail(in, row,
                            "each row of a texture needs %zu hexadecimal digits, and with colors each is the "
                            "index of one",
                            width * each);
    }
}

scree_texture scree_read_texture(yaml_reader *in, node value, texture_shelf *shelf) {
    reading job = {shelf, .name = "the texture"};
    if (value->type == YAML_MAPPING_NODE) {
        read_rows(in, value, &job);
    } else if (!scree_yaml_is_null(value)) {
        job.name = scree_yaml_text(in, value, "texture");
        if (in->status == SCREE_OK && load_file(&job) != SCREE_OK)
            scree_yaml_fail(in, value, "%s", job.error.message);
    }
    return job.found;
}

void scree_shelf_free(texture_shelf *shelf) {
    for (shelved_texture *next; shelf->first; shelf->first = next) {
        next = shelf->first->next;
        free(shelf->first);
    }
}

static uint32_t rgba_at(scree_texture from, size_t index) {
    return color_of_pixel(from.pixels + index * PIXEL_BYTES) << 8 | from.pixels[index * PIXEL_BYTES + 3];
}

static size_t index_among(const uint32_t *colors, size_t count, uint32_t color) {
    size_t at = 0;
    while (at < count && colors[at] != color) at++;
    return at;
}

void scree_write_texture(FILE *stream, scree_texture written) {
    uint32_t colors[sizeof digits];
    size_t count = 0, index = 0;
    for (size_t i = 0; i < (size_t)(written.width * written.height) && count < COUNT_OF(colors); i++)
        if (index_among(colors, count, rgba_at(written, i)) == count) colors[count++] = rgba_at(written, i);
    if (count == COUNT_OF(colors)) count = 0;
    for (size_t i = 0; i < count; i++)
        (void)fprintf(stream, "%s\"#%08x\"%s", i ? ", " : "\n      colors: [", colors[i],
                      i + 1 == count ? "]" : "");
    (void)fputs("\n      rows:", stream);
    for (int32_t y = 0; y < written.height; y++) {
        char row[8 * SCREE_MAX_TEXTURE_SIDE + 1], *to = row;
        for (int32_t x = 0; x < written.width; x++, index++) {
            const uint32_t rgba = rgba_at(written, index);
            if (count) *to++ = digits[index_among(colors, count, rgba)];
            for (int shift = 28; !count && shift >= 0; shift -= 4) *to++ = digits[rgba >> shift & 15];
        }
        (void)fprintf(stream, "\n        - \"%.*s\"", (int)(to - row), row);
    }
}
