/* The checkerboard's promise. This file, and the kernel that it calls, are always built checked. */
#include "support.h"

#include "rules/kernels.h"
#include "schedule/window.h"
#include "world/world.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HALF_SIDE = 6, SIDE = 2 * HALF_SIDE };

typedef struct visits {
    int batch; /* Counts the parallel loops: windows with the same number may be open at once. */
    int count;
    struct {
        box window;
        int batch;
    } seen[SIDE * SIDE];
    int times[SIDE][SIDE];
} visits;

static void *count_batch(void *context, scree_job_fn *job, void *job_context, uint32_t job_count) {
    (void)job, (void)job_context, (void)job_count;
    return context;
}

static void end_batch(void *context, void *batch) {
    (void)batch;
    ((visits *)context)->batch++;
}

static void record(void *context, scree_window *window) {
    visits *log = context;
    box bounds = box_of_rect(scree_window_bounds(window));
    assert_int_equal(box_area(bounds), 128 * 128);
    log->seen[log->count].window = bounds;
    log->seen[log->count++].batch = log->batch;
    log->times[(bounds.y0 + 32) / CHUNK + HALF_SIDE][(bounds.x0 + 32) / CHUNK + HALF_SIDE]++;
}

static void check_one_step(scree_world *world, visits *log) {
    bool awake[SIDE][SIDE];
    assert_true(scree_roster_prepare(&world->sim.roster));
    for (int i = 0; i < SIDE * SIDE; i++) {
        const chunk *found =
            scree_directory_find(&world->sim.cells.pages, i % SIDE - HALF_SIDE, i / SIDE - HALF_SIDE);
        awake[i / SIDE][i % SIDE] = found && !box_is_empty(found->dirty);
    }
    *log = (visits){0};
    step(world, 1);
    assert_between(log->count, 8, SIDE * SIDE - 1);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(log->times[i / SIDE][i % SIDE], awake[i / SIDE][i % SIDE]);
    int passes = 0;
    for (int i = 0; i < log->count; i++) {
        passes += !i || log->seen[i].batch != log->seen[i - 1].batch;
        for (int j = 0; j < i; j++)
            if (log->seen[i].batch == log->seen[j].batch)
                assert_true(box_is_empty(box_intersect(log->seen[i].window, log->seen[j].window)));
    }
    assert_int_equal(passes, 4);
}

TEST(windows_of_a_pass_are_disjoint_and_cover_each_awake_chunk_once) {
    static visits log;
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    scree_world *world = create(def);
    use_every_thread(world, (scree_executor){count_batch, end_batch, &log, 2});
    scree_rule_def rule = scree_rule_def_default();
    rule.run = record;
    rule.context = &log;
    assert_ok(scree_world_add_rule(world, &rule));
    assert_ok(scree_world_set_active_areas(
        world, &RECT(-HALF_SIDE * CHUNK, -HALF_SIDE * CHUNK, SIDE * CHUNK, SIDE * CHUNK), 1));
    uint64_t seed = 4;
    shuffle(world, RECT(-100, -100, 200, 200), seed);
    for (int i = 0; i < 60; i++) {
        if (i % 10 == 0) shuffle(world, roll_rect(&seed, RECT(-250, -250, 500, 500), 100), seed);
        check_one_step(world, &log);
    }
    scree_world_destroy(world);
}

typedef void access_fn(scree_world *world, site *middle, int value);

static bool traps(access_fn *access, int value) {
    scree_world *world = create_scene("layers", sized(192, 192));
    step(world, 1);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)signal(SIGILL, SIG_DFL); /* cmocka catches it. */
        access(world, scree_directory_find(&world->sim.cells.pages, 1, 1)->site, value);
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    scree_world_destroy(world);
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGILL || WTERMSIG(status) == SIGTRAP);
}

static void swap_with_column(scree_world *world, site *middle, int x) {
    (void)world;
    window_swap(middle, 0, 0, x, 0, 0, PLANE_BUSY);
}

static void swap_with_row(scree_world *world, site *middle, int y) {
    (void)world;
    window_swap(middle, 0, 0, 0, y, 0, PLANE_BUSY);
}

static void flow_with_reach(scree_world *world, site *middle, int reach) {
    world->sim.cells.usage.down_reach = reach;
    static task_scratch scratch;
    scree_flow_portable(&(step_facts){.cells = &world->sim.cells}, middle, &scratch);
}

TEST(the_checked_build_traps_an_access_outside_the_window) {
    for (int axis = 0; axis < 2; axis++) {
        access_fn *access = axis ? swap_with_row : swap_with_column;
        assert_false(traps(access, -32));
        assert_true(traps(access, -33));
        assert_false(traps(access, 95));
        assert_true(traps(access, 96));
    }
    assert_false(traps(flow_with_reach, 32));
    assert_true(traps(flow_with_reach, 33));
}

TEST(sorting_is_stable_at_every_length) {
    uint64_t seed = 1;
    keyed entries[70], scratch[70];
    for (size_t count = 0; count <= COUNT_OF(entries); count++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++) {
            entries[i] = (keyed){(uint64_t)roll(&seed, 0, 20), &scratch[i]};
            sum += mix64(entries[i].key);
        }
        scree_sort_keyed(entries, scratch, count);
        for (size_t i = 0; i < count; i++) sum -= mix64(entries[i].key);
        assert_int_equal(sum, 0);
        for (size_t i = 1; i < count; i++)
            assert_true(entries[i - 1].key < entries[i].key ||
                        (entries[i - 1].key == entries[i].key && entries[i - 1].item < entries[i].item));
    }
}

RUN_TESTS(T(windows_of_a_pass_are_disjoint_and_cover_each_awake_chunk_once),
          T(the_checked_build_traps_an_access_outside_the_window), T(sorting_is_stable_at_every_length))
