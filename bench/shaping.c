/* Every shaping call, beside the same thing done a byte a cell. A call that changes its input is
 * timed with the copy that puts it back. */
#include "../tests/plain.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

typedef struct workshop {
    scree_map *input, *map, *lakes;
    plain plain_input, plain;
    scree_blob_def blob;
    scree_lakes_def water;
    scree_point start; /* An open cell. */
    void *output;
} workshop;

#define CALL(name, with_scree, with_bytes)                                                                   \
    static void name(workshop *at, bool bytes) {                                                             \
        if (bytes)                                                                                           \
            (void)(with_bytes);                                                                              \
        else                                                                                                 \
            (void)(with_scree);                                                                              \
    }

#define WIDTH ((size_t)at->plain.width)
#define AREA plain_area(&at->plain)
#define PLAYER ((scree_rect){at->plain.width / 2, at->plain.height / 2, 3, 4})

static void threshold_floats(workshop *at) {
    for (size_t i = 0, area = AREA; i < area; i++)
        at->plain.cells[i] = ((const float *)at->output)[i] >= 0.5f;
}

static void count_bytes(workshop *at) {
    uint32_t open = 0;
    for (size_t i = 0, area = AREA; i < area; i++) open += at->plain.cells[i];
    *(uint32_t *)at->output = open;
}

CALL(noise, scree_map_noise(at->map, 0.55, at->blob.seed++, NULL),
     plain_noise(&at->plain, 0.55, at->blob.seed++))
CALL(rounds, scree_map_run(at->map, &at->blob.automaton, NULL), plain_run(&at->plain, &at->blob.automaton))
CALL(label, scree_map_label(at->map, SCREE_OPEN, 4, &(scree_region_list){0}, NULL, 0),
     plain_label(&at->plain, SCREE_OPEN, 4))
CALL(label_cells, scree_map_label(at->map, SCREE_OPEN, 4, &(scree_region_list){0}, at->output, WIDTH),
     plain_label(&at->plain, SCREE_OPEN, 4))
CALL(flood, scree_map_flood(at->map, at->start, 4, SCREE_FLOOD_FILL, NULL),
     plain_flood(&at->plain, at->start, 4, SCREE_FLOOD_FILL))
CALL(keep_largest, scree_map_keep_largest(at->map, 1, 4), plain_keep_largest(&at->plain, 1, 4))
CALL(remove_small, scree_map_remove_small(at->map, SCREE_OPEN, 40, 4),
     plain_remove_small(&at->plain, SCREE_OPEN, 40, 4))
CALL(bridge, scree_map_bridge_diagonals(at->map), plain_bridge_diagonals(&at->plain))
CALL(join, scree_map_join(at->map, &(scree_join_def){1, 1, .player_height = 1}, NULL), plain_join(&at->plain))
CALL(blob_attempt, (at->blob.seed++, scree_map_grow_blob(at->map, &at->blob, NULL, NULL)),
     (at->blob.seed++, plain_grow_blob(&at->plain, &at->blob)))
CALL(lakes, scree_map_place_lakes(at->map, &at->water, at->lakes, NULL, NULL),
     plain_place_lakes(&at->plain, &at->water))
CALL(distances, scree_map_distances(at->map, &at->start, 1, 4, at->output, WIDTH),
     plain_distances(&at->plain, &at->start, 1, 4))
CALL(spot, scree_map_find_spot(at->map, PLAYER, true, at->output),
     plain_find_spot(&at->plain, PLAYER, true, at->output))
CALL(stamp, scree_map_stamp(at->map, at->input, 3, 2, SCREE_STAMP_CARVE),
     plain_stamp(&at->plain, &at->plain_input, 3, 2, SCREE_STAMP_CARVE))
CALL(list, scree_map_list(at->map, SCREE_OPEN, at->start, at->output, AREA),
     plain_list(&at->plain, SCREE_OPEN, at->start, at->output))
CALL(from_bytes, scree_map_write_bytes(at->map, at->plain_input.cells, WIDTH, 1),
     memcpy(at->plain.cells, at->plain_input.cells, AREA))
CALL(to_bytes, scree_map_read_bytes(at->map, at->output, WIDTH, 1, 0),
     memcpy(at->output, at->plain.cells, AREA))

CALL(from_floats, scree_map_write_floats(at->map, at->output, WIDTH, 0.5f), threshold_floats(at))
CALL(count, scree_map_count(at->map, SCREE_OPEN), count_bytes(at))
CALL(endless, scree_map_endless(at->map, &at->blob.automaton, at->blob.seed++, -7, 9, NULL),
     (plain_noise(&at->plain, 0.55, at->blob.seed++), plain_run(&at->plain, &at->blob.automaton)))

typedef struct shaping_call {
    const char *name;
    void (*run)(workshop *at, bool bytes);
    bool changes_input, needs_one_region;
} shaping_call;

typedef struct shaping_settings {
    shaping_call call;
    int32_t width, height;
    uint32_t threads; /* 0 for the plain version. */
} shaping_settings;

static workshop open_workshop(const shaping_settings *settings, scree_pool *pool) {
    workshop at = {.blob = {scree_automaton_default(), .min_width = 1, .min_height = 1, .max_attempts = 1},
                   .water = scree_lakes_def_default()};
    scree_map_def def = {settings->width, settings->height, .executor = scree_pool_executor(pool)};
    must(scree_map_create(&def, &at.input, NULL));
    must(scree_map_create(&def, &at.map, NULL));
    must(scree_map_create(&def, &at.lakes, NULL));
    must(scree_map_noise(at.input, 0.55, 1, NULL));
    must(scree_map_run(at.input, &at.blob.automaton, NULL));
    if (settings->call.needs_one_region)
        must(scree_map_join(at.input, &(scree_join_def){1, 1, .player_height = 1}, NULL));
    must(scree_map_find_spot(at.input, (scree_rect){0, 0, 1, 1}, false, &at.start));
    must(scree_map_stamp(at.map, at.input, 0, 0, SCREE_STAMP_COPY));
    at.plain_input = plain_from_map(at.input);
    at.plain = plain_from_map(at.input);
    at.output = must_allocate(plain_area(&at.plain) * sizeof(scree_point));
    return at;
}

static void time_shaping(bench *state, const void *context) {
    const shaping_settings *settings = context;
    scree_pool *pool = open_pool(settings->threads ? settings->threads : 1);
    workshop at = open_workshop(settings, pool);
    while (bench_running(state)) {
        if (settings->call.changes_input && settings->threads)
            must(scree_map_stamp(at.map, at.input, 0, 0, SCREE_STAMP_COPY));
        if (settings->call.changes_input && !settings->threads)
            memcpy(at.plain.cells, at.plain_input.cells, plain_area(&at.plain));
        settings->call.run(&at, !settings->threads);
    }
    free(at.output);
    plain_destroy(&at.plain);
    plain_destroy(&at.plain_input);
    scree_map_destroy(at.input);
    scree_map_destroy(at.map);
    scree_map_destroy(at.lakes);
    scree_pool_destroy(pool);
}

#define ENTRY(call, changes_input, needs_one_region)                                                         \
    { #call, call, changes_input, needs_one_region }

void add_shaping_benchmarks(void) {
    static const shaping_call calls[] = {
        ENTRY(noise, false, false),        ENTRY(rounds, false, false),   ENTRY(label, false, false),
        ENTRY(label_cells, false, false),  ENTRY(flood, true, true),      ENTRY(keep_largest, true, false),
        ENTRY(remove_small, true, false),  ENTRY(bridge, true, false),    ENTRY(join, true, false),
        ENTRY(blob_attempt, false, false), ENTRY(lakes, true, true),      ENTRY(distances, false, true),
        ENTRY(spot, false, false),         ENTRY(stamp, false, false),    ENTRY(list, false, false),
        ENTRY(from_bytes, false, false),   ENTRY(to_bytes, false, false), ENTRY(from_floats, false, false),
        ENTRY(count, false, false),        ENTRY(endless, false, false)};
    static const int32_t sizes[][2] = {{40, 24}, {79, 29}, {512, 512}, {4096, 4096}};

    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        for (size_t j = 0; j < sizeof sizes / sizeof *sizes; j++) {
            shaping_settings settings = {calls[i], sizes[j][0], sizes[j][1], 0};
            bench_add(time_shaping, &settings, sizeof settings, "shape/%s/%dx%d/bytes", calls[i].name,
                      settings.width, settings.height);
            for (settings.threads = 1; settings.threads;
                 settings.threads = settings.width > 512 ? next_thread_count(settings.threads) : 0)
                bench_add(time_shaping, &settings, sizeof settings, "shape/%s/%dx%d/threads:%u",
                          calls[i].name, settings.width, settings.height, settings.threads);
        }
}
