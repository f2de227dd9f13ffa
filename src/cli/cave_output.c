/* A cave as text, a picture, a scene or an animation. */
#include "cli/cave.h"
#include "cli/picture.h"

#include <stdlib.h>
#include <string.h>

enum { WALL, FLOOR, LAKE };

static const uint32_t plain_colors[] = {[WALL] = 0x23262f, [FLOOR] = 0xd9cdb4, [LAKE] = 0x2f7fd6};

typedef struct view {
    const scree_map *map, *lakes; /* The lakes may be null. */
    const uint32_t *labels;       /* Null unless regions have colours. */
} view;

static int kind_at(const view *seen, int32_t x, int32_t y) {
    return seen->lakes && scree_map_get(seen->lakes, x, y) ? LAKE
           : scree_map_get(seen->map, x, y)                ? FLOOR
                                                           : WALL;
}

static scree_status write_text(void *context, FILE *stream, scree_error *error) {
    const cave *made = context;
    scree_rect bounds = scree_map_bounds(made->map);
    scree_map *row = NULL;
    uint8_t *line = malloc((size_t)bounds.width + 1);
    scree_status status =
        line ? scree_map_create(&(scree_map_def){.width = bounds.width, .height = 1}, &row, error)
             : SCREE_OUT_OF_MEMORY;
    for (int32_t y = 0; status == SCREE_OK && y < bounds.height; y++) {
        scree_map_stamp(row, made->map, 0, -y, SCREE_STAMP_COPY);
        status = scree_map_read_bytes(row, line, (size_t)bounds.width, '.', '#');
        for (int32_t x = 0; made->lakes && x < bounds.width; x++)
            if (scree_map_get(made->lakes, x, y)) line[x] = '~';
        line[bounds.width] = '\n';
        (void)fwrite(line, 1, (size_t)bounds.width + 1, stream);
    }
    scree_map_destroy(row);
    free(line);
    return status;
}

/* Multiples of large odd numbers keep neighbouring labels apart. No channel is dark, so none looks like wall.
 */
static uint32_t region_color(uint32_t label) {
    return (96 + label * 97 % 160) << 16 | (96 + label * 57 % 157) << 8 | (96 + label * 131 % 151);
}

static scree_status draw_rows(void *context, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    const view *seen = context;
    const int32_t width = scree_map_bounds(seen->map).width;
    for (int32_t y = first_row; y < first_row + row_count; y++)
        for (int32_t x = 0; x < width; x++, pixels += 4) {
            int kind = kind_at(seen, x, y);
            uint32_t color = kind == FLOOR && seen->labels
                                 ? region_color(seen->labels[(size_t)y * (size_t)width + (size_t)x])
                                 : plain_colors[kind];
            memcpy(pixels, (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255},
                   4);
        }
    return SCREE_OK;
}

static picture picture_of(const cave *made, view *seen) {
    scree_rect bounds = scree_map_bounds(made->map);
    return (picture){bounds.width, bounds.height, made->settings->scale, draw_rows, seen};
}

static scree_status write_png(const cave *made, scree_error *error) {
    view seen = {made->map, made->lakes, NULL};
    picture image = picture_of(made, &seen);
    if (made->settings->colors == PLAIN_COLORS) return picture_save_png(&image, made->settings->out, error);
    uint32_t *labels = malloc((size_t)image.width * (size_t)image.height * sizeof *labels);
    scree_region_list regions;
    scree_status status =
        labels ? scree_map_label(made->map, SCREE_OPEN, 4, &regions, labels, (size_t)image.width)
               : SCREE_OUT_OF_MEMORY;
    seen.labels = labels;
    if (status == SCREE_OK) status = picture_save_png(&image, made->settings->out, error);
    free(labels);
    return status;
}

static scree_status write_scene(const cave *made, scree_error *error) {
    const int32_t scale = made->settings->scale;
    scree_world_def def = scree_world_def_default();
    def.width_cells = scree_map_bounds(made->map).width * scale;
    def.height_cells = scree_map_bounds(made->map).height * scale;
    scree_world *world = NULL;
    scree_status status = scree_world_create(&def, &world, error);
    if (status == SCREE_OK)
        status = scree_world_stamp_map(world, made->map, 0, 0, scale, SCREE_AIR,
                                       scree_world_material(world, "stone"));
    if (status == SCREE_OK && made->lakes)
        status = scree_world_stamp_map(world, made->lakes, 0, 0, scale, scree_world_material(world, "water"),
                                       SCREE_KEEP_CELLS);
    if (status == SCREE_OK)
        status = scree_scene_save(made->settings->out, world, scree_world_bounds(world), error);
    scree_world_destroy(world);
    return status;
}

static scree_status film_rounds(const cave *made, animation *film, view *seen, scree_error *error) {
    enum { ROUND_HUNDREDTHS = 50, BRISK_HUNDREDTHS = 5, RESULT_HUNDREDTHS = 250, FEW_ROUNDS = 20 };
    scree_automaton one_round = made->settings->blob.automaton;
    const uint32_t rounds = one_round.rounds;
    one_round.rounds = 1;
    scree_status status = SCREE_OK;
    for (uint32_t round = 0; round <= rounds && status == SCREE_OK; round++) {
        if (round) status = scree_map_run(made->start, &one_round, error);
        if (status == SCREE_OK)
            status = animation_add_frame(film, rounds > FEW_ROUNDS ? BRISK_HUNDREDTHS : ROUND_HUNDREDTHS);
    }
    *seen = (view){made->map, made->lakes, NULL};
    return status == SCREE_OK ? animation_add_frame(film, RESULT_HUNDREDTHS) : status;
}

static scree_status write_gif(void *context, FILE *stream, scree_error *error) {
    cave *made = context;
    scree_status status = SCREE_OK;
    if (!made->start) {
        status = scree_map_create(&made->map_def, &made->start, error);
        if (status == SCREE_OK)
            status = scree_map_noise(made->start, made->settings->blob.automaton.open_chance,
                                     made->blob.noise_seed, error);
    }
    view seen = {made->start, NULL, NULL};
    picture image = picture_of(made, &seen);
    animation *film;
    if (status == SCREE_OK) status = animation_start(stream, &image, plain_colors, LAKE + 1, &film);
    if (status != SCREE_OK) return status;
    status = film_rounds(made, film, &seen, error);
    scree_status finished = animation_finish(film);
    return status == SCREE_OK ? finished : status;
}

scree_status show_cave(cave *made, scree_error *error) {
    const cave_settings *settings = made->settings;
    if (settings->format == AS_TEXT)
        return settings->out ? scree_file_replace(settings->out, write_text, made, error)
                             : write_text(made, stdout, error);
    picture image = picture_of(made, NULL);
    scree_status status = picture_check(&image, settings->format == AS_GIF, error);
    if (status != SCREE_OK) return status;
    if (settings->format == AS_GIF) return scree_file_replace(settings->out, write_gif, made, error);
    return settings->colors == KEY_COLORS ? write_scene(made, error) : write_png(made, error);
}
