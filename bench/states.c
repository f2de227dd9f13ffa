/* Snapshots and hashes. */
#include "suite.h"

typedef enum task { STEP, SNAPSHOT_AND_HASH, HASH, RESTORE, TASK_COUNT } task;

typedef struct rollback_settings {
    task timed;
    int32_t side;
    const char *scene;
} rollback_settings;

/* Stored chunks at rest, around a busy scene that is 5% of 4096 by 4096. */
static scree_world *open_partly_awake(const rollback_settings *settings) {
    enum { BUSY_WIDTH = 960, BUSY_HEIGHT = 896 };
    scree_world *world = open_scene("cave", settings->side, settings->side, SCREE_SIMD_BEST, NULL);
    scree_world *busy = open_scene(settings->scene, BUSY_WIDTH, BUSY_HEIGHT, SCREE_SIMD_BEST, NULL);
    const scree_filter loose = scree_filter_of(SCREE_ANY_MATTER & ~SCREE_ANY_SOLID);
    must(scree_world_dig(world, scree_area_rect(scree_world_bounds(world)), &loose, NULL));
    must(scree_world_fill(world, (scree_rect){0, 0, BUSY_WIDTH + 8, BUSY_HEIGHT + 8},
                          scree_world_material(world, "stone")));
    scree_prefab cells;
    must(scree_world_copy(busy, scree_world_bounds(busy), NULL, &cells));
    must(scree_world_paste(world, &cells, 0, 0, NULL));
    scree_prefab_destroy(&cells);
    scree_world_destroy(busy);
    for (int i = 0; i < 3; i++) must(scree_world_step(world));
    return world;
}

static void perform(scree_world *world, task done, scree_snapshot **slot, const scree_snapshot *start) {
    if (done == STEP) must(scree_world_step(world));
    if (done == RESTORE) must(scree_world_restore(world, start));
    if (done == HASH || done == SNAPSHOT_AND_HASH) (void)scree_world_hash(world);
    if (done != SNAPSHOT_AND_HASH) return;
    scree_snapshot_destroy(*slot);
    must(scree_world_snapshot(world, slot));
}

/* One task after each of the first 60 steps, over and over. As rollback does, it keeps the last 8 snapshots.
 */
static void time_rollback(bench *state, const void *context) {
    enum { STEPS = 60, KEPT = 8 };
    const rollback_settings *settings = context;
    scree_world *world = open_partly_awake(settings);
    scree_snapshot *start, *kept[KEPT] = {NULL};
    must(scree_world_snapshot(world, &start));
    (void)scree_world_hash(world);
    bench_report(state, "awake", (double)scree_world_stats(world).awake_chunks);
    for (int turn = 0; bench_running(state); turn++) {
        bench_pause(state);
        if (turn % STEPS == 0) must(scree_world_restore(world, start));
        if (settings->timed != STEP) must(scree_world_step(world));
        bench_resume(state);
        perform(world, settings->timed, &kept[turn % KEPT], start);
    }
    scree_world_destroy(world);
}

void add_state_benchmarks(void) {
    static const char *const names[TASK_COUNT] = {"step", "snapshot_and_hash", "hash", "restore"};
    static const rollback_settings worlds[] = {
        {STEP, 4096, "mixed"}, {STEP, 12288, "mixed"}, {STEP, 4096, "sandfall"}};
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++)
        for (rollback_settings each = worlds[i]; each.timed < TASK_COUNT; each.timed++)
            bench_add(time_rollback, &each, sizeof each, "rollback/%s/%d/%s", each.scene, each.side,
                      names[each.timed]);
}
