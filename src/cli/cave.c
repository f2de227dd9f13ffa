/* scree cave */
#include "cli/cave.h"

static scree_status apply_filter(scree_map *map, const cave_settings *settings, int index,
                                 scree_error *error) {
    uint32_t number = settings->filters[index].number;
    switch (settings->filters[index].kind) {
    case KEEP_LARGEST: return scree_map_keep_largest(map, number, 4);
    case REMOVE_SMALL: return scree_map_remove_small(map, SCREE_OPEN, number, 4);
    /* Walls that touch at a corner block a 4-connected walk, so they are one island. */
    case REMOVE_SMALL_WALLS: return scree_map_remove_small(map, SCREE_CLOSED, number, 8);
    case BRIDGE_DIAGONALS: return scree_map_bridge_diagonals(map);
    case JOIN: return scree_map_join(map, &settings->join, error);
    case KEEP_ALL: break;
    }
    return SCREE_OK;
}

static scree_status open_map(cave *made, scree_error *error) {
    const cave_settings *settings = made->settings;
    if (!settings->from) return scree_map_create(&made->map_def, &made->map, error);
    scree_status status = scree_map_load(settings->from, &made->map_def, &made->map, error);
    if (status != SCREE_OK || settings->format != AS_GIF) return status;
    made->map_def.width = scree_map_bounds(made->map).width;
    made->map_def.height = scree_map_bounds(made->map).height;
    status = scree_map_create(&made->map_def, &made->start, error);
    return status == SCREE_OK ? scree_map_stamp(made->start, made->map, 0, 0, SCREE_STAMP_COPY) : status;
}

static scree_status shape(cave *made, scree_error *error) {
    const cave_settings *settings = made->settings;
    const scree_blob_def *blob = &settings->blob;
    if (!settings->from && !settings->filter_count)
        return scree_map_grow_blob(made->map, blob, &made->blob, error);
    made->blob = (scree_blob){.attempts = 1, .noise_seed = blob->seed};
    scree_status status = settings->from
                              ? SCREE_OK
                              : scree_map_noise(made->map, blob->automaton.open_chance, blob->seed, error);
    if (status == SCREE_OK) status = scree_map_run(made->map, &blob->automaton, error);
    if (status == SCREE_OK && !settings->filter_count) status = scree_map_keep_largest(made->map, 1, 4);
    for (int i = 0; i < settings->filter_count && status == SCREE_OK; i++)
        status = apply_filter(made->map, settings, i, error);
    return status;
}

static scree_status add_lakes(cave *made, scree_error *error) {
    scree_lakes_def def = scree_lakes_def_default();
    def.count = made->settings->lakes;
    def.blob.seed = made->settings->blob.seed;
    scree_status status = scree_map_create(&made->map_def, &made->lakes, error);
    return status == SCREE_OK
               ? scree_map_place_lakes(made->map, &def, made->lakes, &made->lakes_placed, error)
               : status;
}

static scree_status report(const cave *made, double ms) {
    scree_region_list regions;
    scree_rect bounds = scree_map_bounds(made->map);
    scree_status status = scree_map_label(made->map, SCREE_OPEN, 4, &regions, NULL, 0);
    if (status == SCREE_OK)
        printf("{\"width\": %d, \"height\": %d, \"ms\": %.6f, \"regions\": %u, \"open\": %u, \"attempts\": "
               "%u, \"lakes\": %u}\n",
               bounds.width, bounds.height, ms, regions.count, scree_map_count(made->map, SCREE_OPEN),
               made->blob.attempts, made->lakes_placed);
    return status;
}

int make_cave(const cave_settings *settings) {
    scree_error error = {0};
    scree_pool *pool = NULL;
    cave made = {settings, .map_def = {.width = settings->blob.width, .height = settings->blob.height}};
    scree_status status = check_writable(settings->out, &error);
    if (status == SCREE_OK) status = start_pool(settings->threads, SCREE_PIN_NONE, &pool, &error);
    made.map_def.executor = scree_pool_executor(pool);
    if (status == SCREE_OK) status = open_map(&made, &error);

    double started = now_ms();
    if (status == SCREE_OK) status = shape(&made, &error);
    if (status == SCREE_OK && settings->lakes) status = add_lakes(&made, &error);
    double ms = now_ms() - started;

    if (status == SCREE_OK && (settings->out || !settings->json)) status = show_cave(&made, &error);
    if (status == SCREE_OK && settings->json) status = report(&made, ms);
    scree_map_destroy(made.start);
    scree_map_destroy(made.lakes);
    scree_map_destroy(made.map);
    scree_pool_destroy(pool);
    return conclude(status, &error);
}
