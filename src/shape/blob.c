/* Brogue's blobs, and the lakes that are made of them. */
#include "base/error.h"
#include "base/random.h"
#include "shape/automaton.h"
#include "shape/label.h"

scree_blob_def scree_blob_def_default(void) {
    return (scree_blob_def){.automaton = scree_automaton_default(), .max_attempts = 100};
}

scree_blob_def scree_blob_def_preset(scree_blob_preset preset) {
    /* The hardest succeeds about once in 20 attempts, so this cap fails for one seed in 10^22. */
    enum { PRESET_ATTEMPTS = 1000 };
    static const int32_t sizes[][4] = {{12, 8, 3, 4}, {12, 27, 3, 15}, {27, 8, 20, 4}, {77, 27, 50, 20}};
    if ((unsigned)preset >= COUNT_OF(sizes)) return scree_blob_def_default();
    const int32_t *size = sizes[preset];
    return (scree_blob_def){scree_automaton_default(),      size[0], size[1], size[2], size[3],
                            .max_attempts = PRESET_ATTEMPTS};
}

/* Fills in what the def leaves to defaults, and checks it. */
static scree_status settle_def(const scree_map *map, scree_blob_def *def, scree_error *error) {
    REQUIRE_NO_RESERVED(error, def);
    if (!def->width) def->width = map->cells.width;
    if (!def->height) def->height = map->cells.height;
    if (!def->min_width) def->min_width = def->width / 2;
    if (!def->min_height) def->min_height = def->height / 2;
    scree_status status = scree_map_check_size(def->width, def->height, error);
    if (status != SCREE_OK) return status;
    if (def->min_width < 0 || def->min_height < 0 || def->min_width > def->width ||
        def->min_height > def->height)
        return FAIL(error, SCREE_BAD_ARGUMENT, "a blob of at least %dx%d cannot be grown in %dx%d",
                    def->min_width, def->min_height, def->width, def->height);
    if (!def->max_attempts) return FAIL(error, SCREE_BAD_ARGUMENT, "a blob needs at least one attempt");
    return scree_automaton_check(&def->automaton, error);
}

/* Grows one in the map's blob bitmap. */
static scree_status grow(scree_map *map, scree_blob_def def, scree_blob *grown, scree_error *error) {
    scree_status status = settle_def(map, &def, error);
    if (status != SCREE_OK) return status;
    if (!scree_bitmap_shape(&map->memory, &map->blob, def.width, def.height)) return out_of_memory(error);
    scree_region best = {0};
    for (uint32_t attempt = 0; attempt < def.max_attempts; attempt++) {
        uint64_t seed = attempt ? hash_with(mix64(def.seed), attempt) : def.seed;
        scree_bitmap_noise(map, &map->blob, def.automaton.open_chance, seed);
        if (!scree_bitmap_run(map, &map->blob, &def.automaton) || !scree_bitmap_label(map, &map->blob, 4))
            return out_of_memory(error);
        if (!map->found.region_count) continue;
        scree_region region = scree_bitmap_keep_region(map, &map->blob, scree_largest_region(map));
        if (region.box.width >= def.min_width && region.box.height >= def.min_height) {
            *grown = (scree_blob){region, attempt + 1, seed};
            return SCREE_OK;
        }
        if (region.cells > best.cells) best = region;
    }
    return FAIL(error, SCREE_NOT_FOUND,
                "no blob of at least %dx%d grew in %u attempts (the largest was %dx%d); lower the minimum "
                "size, raise the open "
                "chance, or keep all regions and join them",
                def.min_width, def.min_height, def.max_attempts, best.box.width, best.box.height);
}

scree_status scree_map_grow_blob(scree_map *map, const scree_blob_def *def, scree_blob *blob,
                                 scree_error *error) {
    REQUIRE_GIVEN(error, map);
    REQUIRE_GIVEN(error, def);
    scree_blob grown;
    scree_status status = grow(map, *def, &grown, error);
    if (status != SCREE_OK) return status;
    bitmap_swap(&map->cells, &map->blob);
    if (blob) *blob = grown;
    return SCREE_OK;
}

scree_lakes_def scree_lakes_def_default(void) {
    scree_lakes_def def = {
        {scree_automaton_default(), 30, 15, 4, 4, .max_attempts = 100}, 20, 10, 6, .tries = 20};
    scree_automaton_parse("lake", &def.blob.automaton, NULL);
    return def;
}

/* Tries the blob at random places. The level's draft is its dry floor, and the lakes' draft is the water. */
static scree_status try_places(scree_map *level, scree_map *lakes, scree_rect around, uint32_t tries,
                               uint64_t key) {
    int32_t room_x = level->cells.width - 1 - around.width, room_y = level->cells.height - 1 - around.height;
    for (uint32_t try = 0; room_x > 0 && room_y > 0 && try < tries; try++) {
        int32_t x = 1 + (int32_t)random_below(hash_at(key, (int32_t)try, 0), (uint32_t)room_x) - around.x;
        int32_t y = 1 + (int32_t)random_below(hash_at(key, (int32_t)try, 1), (uint32_t)room_y) - around.y;
        scree_bitmap_copy(&level->spare, &level->draft);
        scree_bitmap_stamp(&level->spare, &lakes->blob, x, y, SCREE_STAMP_PLUG);
        if (!scree_bitmap_label(level, &level->spare, 4)) return out_of_memory(NULL);
        if (level->found.region_count != 1) continue;
        bitmap_swap(&level->spare, &level->draft);
        scree_bitmap_stamp(&lakes->draft, &lakes->blob, x, y, SCREE_STAMP_CARVE);
        return SCREE_OK;
    }
    return SCREE_NOT_FOUND;
}

static scree_status lay_lakes(scree_map *level, const scree_lakes_def *def, scree_map *lakes,
                              uint32_t *placed, scree_error *error) {
    scree_blob_def first = def->blob, each;
    scree_status status = settle_def(level, &first, error);
    if (status == SCREE_OK) status = scree_map_check_size(def->last_width, def->last_height, error);
    for (uint32_t lake = 0; status == SCREE_OK && lake < def->count; lake++) {
        int64_t span = max_u32(def->count - 1, 1);
        each = first;
        each.width += (int32_t)((int64_t)(def->last_width - first.width) * lake / span);
        each.height += (int32_t)((int64_t)(def->last_height - first.height) * lake / span);
        each.seed = hash_with(mix64(first.seed), lake);
        scree_blob grown;
        status = grow(lakes, each, &grown, error);
        if (status != SCREE_OK) break;
        scree_status tried = try_places(level, lakes, grown.region.box, def->tries, ~each.seed);
        if (tried == SCREE_OUT_OF_MEMORY) status = pass_on(error, tried);
        *placed += tried == SCREE_OK;
    }
    return status;
}

scree_status scree_map_place_lakes(scree_map *level, const scree_lakes_def *def, scree_map *lakes,
                                   uint32_t *placed, scree_error *error) {
    REQUIRE_GIVEN(error, level);
    REQUIRE_GIVEN(error, def);
    REQUIRE(error, lakes && lakes != level, "lakes", "is null, or the level itself");
    REQUIRE_NO_RESERVED(error, def);
    if (!scree_bitmap_label(level, &level->cells, 4) ||
        !bitmap_shape_like(&level->memory, &level->draft, &level->cells) ||
        !bitmap_shape_like(&level->memory, &level->spare, &level->cells) ||
        !bitmap_shape_like(&lakes->memory, &lakes->draft, &level->cells))
        return out_of_memory(error);
    if (level->found.region_count > 1)
        return FAIL(
            error, SCREE_BAD_ARGUMENT,
            "lakes need a level whose floor is one region, not %u; join them or keep the largest first",
            level->found.region_count);
    scree_bitmap_copy(&level->draft, &level->cells);
    scree_bitmap_fill(&lakes->draft, bitmap_box(&lakes->draft), false);
    uint32_t count = 0;
    scree_status status = lay_lakes(level, def, lakes, &count, error);
    if (status != SCREE_OK) return status;
    bitmap_swap(&lakes->cells, &lakes->draft);
    scree_bitmap_stamp(&level->cells, &lakes->cells, 0, 0, SCREE_STAMP_CARVE);
    if (placed) *placed = count;
    return SCREE_OK;
}
