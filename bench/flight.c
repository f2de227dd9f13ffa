/* A camera flies out through an endless cave and back, with pages going to a folder. */
#include "base/clock.h"
#include "suite.h"

#include <scree/stream.h>

#include <ftw.h>
#include <stdlib.h>
#include <time.h>

enum { DISTANCE = 200000, SPEED = 8, STEPS = 2 * DISTANCE / SPEED, SCALE = 16 };

static scree_status grow_page(void *context, scree_world *world, scree_rect page) {
    (void)context;
    scree_map *map;
    const scree_automaton caves = scree_automaton_default();
    must(scree_map_create(
        &(scree_map_def){.width = page.width / SCALE + 2, .height = page.height / SCALE + 2}, &map, NULL));
    must(scree_map_endless(map, &caves, 1, page.x / SCALE - 1, page.y / SCALE - 1, NULL));
    must(scree_world_stamp_map(world, map, page.x - SCALE, page.y - SCALE, SCALE, SCREE_AIR,
                               scree_world_material(world, "stone")));
    scree_map_destroy(map);
    for (int32_t i = 0; i < 16; i++)
        must(scree_world_pour(world,
                              scree_area_disc(page.x + 64 + i % 4 * 128, page.y + 64 + i / 4 * 128, 40),
                              scree_world_material(world, i % 3 ? "water" : "sand"), 1500, NULL, NULL));
    return SCREE_OK;
}

static double now_us(void) {
    return (double)scree_clock_ns() / 1e3;
}

static int by_value(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void look_at(scree_stream *stream, int32_t x) {
    must(scree_stream_set_areas(stream, &(scree_rect){x, 0, 1920, 1024}, 1, NULL));
}

/* A step's time includes setting the areas, and any wait for a late page. Steps come at most 1,000 a second.
 */
static void time_flight(bench *state, const void *context) {
    (void)context;
    static double step_us[STEPS];
    while (bench_running(state)) {
        char folder[] = "scree-flight-XXXXXX";
        scree_stream *stream = NULL;
        must(mkdtemp(folder)
                 ? scree_stream_open(&(scree_stream_def){folder, .generate = grow_page}, &stream, NULL)
                 : SCREE_SYSTEM_ERROR);
        scree_world *world = scree_stream_world(stream);
        uint64_t most_bytes[2] = {0, 0}, mismatches = 0;
        for (int32_t i = 0; i < STEPS; i++) {
            const uint64_t hash = i > STEPS / 2 ? scree_stream_hash(stream) : 0;
            const double started = now_us();
            look_at(stream, DISTANCE - abs(i * SPEED - DISTANCE));
            step_us[i] = now_us() - started;
            /* On the way back no page is new, so one that returns must hash as it did when it left. */
            mismatches += i > STEPS / 2 && scree_stream_hash(stream) != hash;
            const double resumed = now_us();
            must(scree_world_step(world));
            step_us[i] += now_us() - resumed;
            const uint64_t bytes = scree_world_stats(world).memory_bytes;
            if (bytes > most_bytes[i >= STEPS / 10]) most_bytes[i >= STEPS / 10] = bytes;
            if (step_us[i] < 1000) nanosleep(&(struct timespec){0, (long)(1000 - step_us[i]) * 1000}, NULL);
        }
        scree_stream_close(stream);
        nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
        qsort(step_us, STEPS, sizeof *step_us, by_value);
        bench_report(state, "median_us", step_us[STEPS / 2]);
        bench_report(state, "p99_us", step_us[STEPS / 100 * 99]);
        bench_report(state, "worst_us", step_us[STEPS - 1]);
        bench_report(state, "bytes_early", (double)most_bytes[0]);
        bench_report(state, "bytes_later", (double)most_bytes[1]);
        bench_report(state, "mismatches", (double)mismatches);
    }
}

void add_flight_benchmark(void) {
    bench_add(time_flight, "", 1, "flight/%d", DISTANCE);
}
