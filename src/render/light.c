/* Finding what must be redone of the light map. */
#include "render/light.h"

#include "grid/view.h"
#include "grid/wake.h"
#include "render/render.h"

enum { SKY_DEPTH = 4096, MARGIN_CHUNKS = (LIGHT_REACH + CHUNK_TEXELS - 1) / CHUNK_TEXELS };

/* About 30 microseconds. */
enum { CHUNKS_PER_THREAD = 16 };

/* A chunk's flags. */
enum { TO_READ = 1, CHANGED = 2 };

/* What is to be redone of one tile, and then what changed in it. */
typedef struct light_job {
    box texels;
} light_job;

static uint8_t *flags_at(const light_map *map, int32_t x, int32_t y) {
    return &map->flags[(y - map->sources.y0) * (map->sources.x1 - map->sources.x0) + x - map->sources.x0];
}

void scree_light_free(light_map *map, heap *memory) {
    ARRAY_FREE(memory, map->lamps);
    ARRAY_FREE(memory, map->jobs);
    scree_array_free(memory, &map->block);
    scree_array_free(memory, &map->benches);
    *map = (light_map){0};
}

static scree_status check_def(const scree_light_def *def) {
    REQUIRE_NO_RESERVED(NULL, def);
    REQUIRE_RECT(NULL, def->rect);
    REQUIRE(NULL, (def->ambient | def->sky) <= 0xffffff, "ambient", "and sky are 0xRRGGBB");
    if (def->lamp_count > SCREE_MAX_LAMPS)
        return TOO_LARGE(NULL, "lamp_count", "is at most %d, not %u", SCREE_MAX_LAMPS, def->lamp_count);
    for (uint32_t i = 0; i < def->lamp_count; i++) {
        REQUIRE_GIVEN(NULL, def->lamps);
        REQUIRE_NO_RESERVED(NULL, &def->lamps[i]);
        REQUIRE(NULL, def->lamps[i].color <= 0xffffff, "lamps", "has a colour that is not 0xRRGGBB");
    }
    return SCREE_OK;
}

static size_t block_bytes(box shown, box sources) {
    return (size_t)(box_area(shown) + 2 * box_area(sources)) * CHUNK_TEXELS * CHUNK_TEXELS *
               sizeof(uint32_t) +
           (size_t)(sources.x1 - sources.x0) * CHUNK * sizeof(int32_t) + (size_t)box_area(sources);
}

/* Points into the block, which may have moved. */
static void lay_out(light_map *map) {
    const size_t source_texels = (size_t)box_area(texels_of(map->sources));
    map->texels = map->block.items;
    map->emitted = map->texels + box_area(texels_of(map->shown));
    map->losses = map->emitted + source_texels;
    map->sky_ends = (int32_t *)(map->losses + source_texels);
    map->flags = (uint8_t *)(map->sky_ends + (map->sources.x1 - map->sources.x0) * CHUNK);
}

static void mark_lamp(const light_map *map, const scree_lamp *lamp) {
    if (box_contains(map->sources, lamp->x >> CHUNK_SHIFT, lamp->y >> CHUNK_SHIFT))
        *flags_at(map, lamp->x >> CHUNK_SHIFT, lamp->y >> CHUNK_SHIFT) |= TO_READ;
}

static void take_lamps(light_map *map, const scree_light_def *def) {
    for (uint32_t i = 0; i < max_u32(map->lamp_count, def->lamp_count); i++) {
        scree_lamp *kept = &map->lamps.items[i];
        if (i < min_u32(map->lamp_count, def->lamp_count) && kept->x == def->lamps[i].x &&
            kept->y == def->lamps[i].y && kept->color == def->lamps[i].color)
            continue;
        if (i < map->lamp_count) mark_lamp(map, kept);
        if (i < def->lamp_count) mark_lamp(map, memcpy(kept, &def->lamps[i], sizeof *kept));
    }
    map->lamp_count = def->lamp_count;
}

/* The rows that the sky shines through, as far as they matter to the map. */
static box sky_shaft(const light_map *map, const grid *cells) {
    const int32_t top = (int32_t)clamp_i64(map->sky_y, cells->bounds.y0, cells->bounds.y1);
    return (box){0, top, 1, min_i32(top + SKY_DEPTH, max_i32(map->sources.y1 * CHUNK, top))};
}

static void find_sky(const light_map *map, const grid *cells, int32_t chunk_x) {
    const box shaft = sky_shaft(map, cells), bands = box_in_tiles(shaft, CHUNK_SHIFT);
    int32_t found[CHUNK], *ends = map->sky_ends + (chunk_x - map->sources.x0) * CHUNK;
    uint64_t open = ALL_BITS;
    for (int32_t band = bands.y0; band < bands.y1 && open; band++) {
        const view there = view_at(cells, chunk_x, band);
        FOR_EACH_BIT (x, there.planes || there.uniform || there.wall_rows || there.wall_columns ? open : 0) {
            uint64_t ground = (view_word(there, PLANE_SOLID, x) | view_word(there, PLANE_FALLS, x)) &
                              band_rows(shaft, band);
            if (ground && there.planes)
                ground &= ~(moving_at(there.planes, x) | drifting_at(there.planes, x));
            if (!ground) continue;
            found[x] = band * CHUNK + CHUNK - 1 - highest_bit(ground);
            open ^= (uint64_t)1 << x;
        }
    }
    box moved = NO_BOX;
    for (int x = 0; x < CHUNK; ends[x] = found[x], x++) {
        if (open >> x & 1) found[x] = shaft.y1;
        moved = box_union(moved, (box){0, min_i32(ends[x], found[x]), 1, max_i32(ends[x], found[x])});
    }
    moved = box_in_tiles(moved, CHUNK_SHIFT);
    for (int32_t y = max_i32(moved.y0, map->sources.y0); y < min_i32(moved.y1, map->sources.y1); y++)
        *flags_at(map, chunk_x, y) |= TO_READ;
}

/* Returns how many chunks are to be read. */
static uint32_t take_changes(const light_map *map, const grid *cells, bool afresh) {
    const box bands = map->sky ? box_in_tiles(sky_shaft(map, cells), CHUNK_SHIFT) : NO_BOX;
    const int32_t above_end = min_i32(bands.y1, map->sources.y0);
    uint32_t count = 0;
    for (int32_t x = map->sources.x0; x < map->sources.x1; x++) {
        bool any = afresh;
        for (int32_t y = bands.y0 < above_end ? bands.y0 : map->sources.y0; y < map->sources.y1;
             y = y + 1 == above_end ? map->sources.y0 : y + 1) {
            chunk *each = scree_directory_find(&cells->pages, x, y);
            if (!each || !chunk_notes(each)->unlit) continue;
            chunk_notes(each)->unlit = false;
            any = true;
            if (y >= map->sources.y0) *flags_at(map, x, y) |= TO_READ;
        }
        if (any && map->sky) find_sky(map, cells, x);
        for (int32_t y = map->sources.y0; y < map->sources.y1; y++) count += *flags_at(map, x, y) != 0;
    }
    return count;
}

typedef struct updating {
    const light_map *map;
    const grid *cells;
    uint32_t job_count, bench_count;
} updating;

static void read_row(void *context, uint32_t index) {
    const updating *job = context;
    const light_map *map = job->map;
    for (scree_point at = {map->sources.x0, map->sources.y0 + (int32_t)index}; at.x < map->sources.x1;
         at.x++) {
        uint8_t *flags = flags_at(map, at.x, at.y);
        if (*flags & TO_READ && KERNEL_FOR(job->cells->simd, scree_read_light_sources)(map, job->cells, at))
            *flags |= CHANGED;
    }
}

static box tiles_of(const light_map *map) {
    return (box){0, 0, ((map->shown.x1 - map->shown.x0) * CHUNK_TEXELS + TILE_TEXELS - 1) / TILE_TEXELS,
                 ((map->shown.y1 - map->shown.y0) * CHUNK_TEXELS + TILE_TEXELS - 1) / TILE_TEXELS};
}

static uint32_t list_jobs(const light_map *map) {
    const box all = texels_of(map->shown), tiles = tiles_of(map);
    uint32_t count = 0;
    FOR_EACH_CELL (each, tiles) {
        const box own = box_intersect(box_shift((box){0, 0, TILE_TEXELS, TILE_TEXELS},
                                                all.x0 + each.x * TILE_TEXELS, all.y0 + each.y * TILE_TEXELS),
                                      all),
                  near = box_intersect(box_in_tiles(box_grow(own, LIGHT_REACH), TEXELS_SHIFT), map->sources);
        box reached = NO_BOX;
        FOR_EACH_CELL (at, near)
            if (*flags_at(map, at.x, at.y) & CHANGED)
                reached = box_union(
                    reached, box_intersect(box_grow(texels_of(box_of_cell(at.x, at.y)), LIGHT_REACH), own));
        if (!box_is_empty(reached)) map->jobs.items[count++].texels = reached;
    }
    return count;
}

static void spread_share(void *context, uint32_t index) {
    const updating *job = context;
    for (uint32_t i = index; i < job->job_count; i += job->bench_count) {
        box *texels = &job->map->jobs.items[i].texels;
        *texels = KERNEL_FOR(job->cells->simd, scree_spread_light)(
            job->map, *texels, (light_bench *)job->map->benches.items + index);
    }
}

static void redo(light_map *map, grid *cells, scree_executor executor, bool afresh) {
    const uint32_t count = take_changes(map, cells, afresh);
    if (!count) return;
    updating job = {map, .cells = cells};
    const scree_executor readers = executor_limit(executor, count / CHUNKS_PER_THREAD);
    scree_parallel_for(&readers, (uint32_t)(map->sources.y1 - map->sources.y0), read_row, &job);
    job.job_count = list_jobs(map);
    job.bench_count = min_u32(job.job_count, (uint32_t)(map->benches.capacity_bytes / sizeof(light_bench)));
    scree_parallel_for(&executor, job.bench_count, spread_share, &job);
    /* A pixel is lit by the four texels around it. */
    for (uint32_t i = 0; i < job.job_count; i++)
        if (!box_is_empty(map->jobs.items[i].texels))
            scree_restyle(
                cells, box_grow(box_of_tiles(map->jobs.items[i].texels, TEXEL_SHIFT), SCREE_LIGHT_CELLS / 2));
    memset(map->flags, 0, (size_t)box_area(map->sources));
}

static scree_status reserve(light_map *map, grid *cells, scree_executor executor, const light_map *wanted,
                            uint32_t lamp_count) {
    const uint32_t tiles = (uint32_t)box_area(tiles_of(wanted));
    /* Air that is lit must have a place to note its changes. */
    if (!box_equals(wanted->shown, map->shown))
        TRY(scree_grid_reserve_pages(cells,
                                     box_intersect(box_of_tiles(wanted->shown, CHUNK_SHIFT), cells->bounds)));
    const bool enough =
        ARRAY_RESERVE(cells->memory, map->lamps, lamp_count) &&
        ARRAY_RESERVE(cells->memory, map->jobs, tiles) &&
        scree_array_reserve(cells->memory, &map->benches,
                            min_u32(tiles, crew_size(&(crew){.executor = executor})) * sizeof(light_bench)) &&
        scree_array_reserve(cells->memory, &map->block, block_bytes(wanted->shown, wanted->sources));
    return enough ? SCREE_OK : out_of_memory(NULL);
}

scree_status scree_light_update(light_map *map, grid *cells, scree_executor executor,
                                const scree_light_def *def) {
    if (def) TRY(check_def(def));
    const box asked = def ? box_clip_rect(cells->bounds, def->rect) : NO_BOX;
    if (max_i32(asked.x1 - asked.x0, asked.y1 - asked.y0) > SCREE_MAX_LIGHT_SIDE)
        return TOO_LARGE(NULL, "rect", "is at most %d cells on a side", SCREE_MAX_LIGHT_SIDE);
    if (box_is_empty(asked)) {
        scree_restyle(cells, box_of_tiles(map->shown, CHUNK_SHIFT));
        scree_light_free(map, cells->memory);
        return SCREE_OK;
    }
    light_map wanted = {.shown = box_intersect(box_in_tiles(box_grow(asked, SCREE_LIGHT_CELLS), CHUNK_SHIFT),
                                               grid_chunks(cells))};
    wanted.sources = box_intersect(box_grow(wanted.shown, MARGIN_CHUNKS), grid_chunks(cells));
    TRY(reserve(map, cells, executor, &wanted, def->lamp_count));
    const bool moved = !box_equals(wanted.shown, map->shown),
               afresh =
                   moved || def->ambient != map->ambient || def->sky != map->sky || def->sky_y != map->sky_y;
    if (moved) scree_restyle(cells, box_of_tiles(map->shown, CHUNK_SHIFT));
    map->shown = wanted.shown;
    map->sources = wanted.sources;
    map->ambient = def->ambient;
    map->sky = def->sky;
    map->sky_y = def->sky_y;
    lay_out(map);
    if (moved) memset(map->block.items, 0, block_bytes(map->shown, map->sources));
    if (afresh) memset(map->flags, TO_READ | CHANGED, (size_t)box_area(map->sources));
    take_lamps(map, def);
    redo(map, cells, executor, afresh);
    return SCREE_OK;
}

scree_light_map scree_light_describe(const light_map *map) {
    const scree_rect texels = box_to_rect(texels_of(map->shown));
    return (scree_light_map){box_to_rect(box_of_tiles(map->shown, CHUNK_SHIFT)), (const uint8_t *)map->texels,
                             texels.width, .height = texels.height};
}

float scree_light_brightness(const light_map *map, int32_t x, int32_t y) {
    if (!box_contains(map->shown, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT)) return 0;
    return (float)brightness_of(pixel_of_color(
               map->texels[texel_index(map->shown, x >> TEXEL_SHIFT, y >> TEXEL_SHIFT)], false)) /
           SCREE_FULL_LIGHT;
}
