/* A map, enlarged into a world. The map is blurred with a quadratic B-spline and cut at one half. A lone cell
 * still comes to 9/16 at its middle, and a passage one cell wide to 3/4, so neither is lost. */
#include "edit/write.h"
#include "shape/map.h"

typedef struct enlargement {
    const bitmap *map;
    int32_t x, y, scale;
    scree_material materials[2]; /* Closed, then open. */
} enlargement;

/* Where a row or column of the world falls in the map, and how much it takes from there and either side. */
typedef struct taps {
    int32_t middle;
    int32_t weights[3]; /* They add up to 8 * scale^2. */
} taps;

static taps taps_at(int64_t offset, int32_t scale) {
    int32_t after = 2 * (int32_t)(offset % scale) + 1, before = 2 * scale - after;
    return (taps){(int32_t)(offset / scale),
                  {before * before, 8 * scale * scale - before * before - after * after, after * after}};
}

/* The edge cells go on beyond the edge, so that neither a rim nor a way out is worn down. */
static bool open_at(const bitmap *map, int32_t x, int32_t y) {
    return bitmap_get(map, max_i32(min_i32(x, map->width - 1), 0), max_i32(min_i32(y, map->height - 1), 0));
}

static bool is_all_alike(const bitmap *map, box cells) {
    cells = box_intersect(cells, bitmap_box(map));
    uint64_t first = bitmap_get(map, cells.x0, cells.y0) ? ALL_BITS : 0;
    for (int32_t y = cells.y0; y < cells.y1; y++)
        for (int32_t word = cells.x0 >> 6; word <= (cells.x1 - 1) >> 6; word++)
            if ((bitmap_row(map, y)[word] ^ first) & word_part(word, cells.x0, cells.x1)) return false;
    return true;
}

static patch enlarge(const void *context, box cells, scree_material scratch[CHUNK * CHUNK]) {
    const enlargement *job = context;
    const int32_t width = cells.x1 - cells.x0, scale = job->scale;
    taps columns[CHUNK];
    for (int32_t x = 0; x < CHUNK; x++) columns[x] = taps_at((int64_t)cells.x0 + x - job->x, scale);
    box source = {columns[0].middle, taps_at((int64_t)cells.y0 - job->y, scale).middle,
                  columns[width - 1].middle + 1, taps_at((int64_t)cells.y1 - 1 - job->y, scale).middle + 1};
    if (is_all_alike(job->map, box_grow(source, 1)))
        return (patch){.sole = job->materials[open_at(job->map, source.x0, source.y0)]};

    int32_t blurred[CHUNK + 2][CHUNK] = {{0}}; /* The map's rows, blurred across. */
    for (int32_t y = source.y0 - 1; y <= source.y1; y++)
        for (int32_t x = 0; x < width; x++)
            for (int tap = 0; tap < 3; tap++)
                blurred[y - source.y0 + 1][x] +=
                    columns[x].weights[tap] * open_at(job->map, columns[x].middle + tap - 1, y);
    const int64_t half = (int64_t)32 * scale * scale * scale * scale;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        taps row = taps_at((int64_t)y - job->y, scale);
        for (int32_t x = 0; x < width; x++) {
            int64_t openness = 0;
            for (int tap = 0; tap < 3; tap++)
                openness += (int64_t)row.weights[tap] * blurred[row.middle - source.y0 + tap][x];
            scratch[(y - cells.y0) * CHUNK + x] = job->materials[openness > half];
        }
    }
    return (patch){.rows = scratch, .stride = CHUNK};
}

scree_status scree_edit_stamp_map(editor *edits, const scree_map *map, scree_point corner, int32_t scale,
                                  scree_material open, scree_material closed) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE(NULL, scale >= 1 && scale <= SCREE_MAX_TERRAIN_SCALE, "scale", "is 1 to %d, not %d",
            SCREE_MAX_TERRAIN_SCALE, scale);
    const scree_material given[2] = {closed, open};
    enlargement job = {&map->cells, corner.x, corner.y, .scale = scale};
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "open" : "closed";
        if (given[i] >= edits->cells->materials->count && given[i] != SCREE_KEEP_CELLS)
            return FAIL_AT(NULL, SCREE_BAD_ARGUMENT, name,
                           "%s is not a material of the set; to leave cells alone, give SCREE_KEEP_CELLS",
                           name);
        job.materials[i] = given[i] == SCREE_KEEP_CELLS ? SCREE_NO_MATERIAL : given[i];
    }
    box area = box_clip_rect(edits->cells->bounds, (scree_rect){corner.x, corner.y, map->cells.width * scale,
                                                                map->cells.height * scale});
    return scree_write_patches(edits, area, NULL, enlarge, &job);
}
