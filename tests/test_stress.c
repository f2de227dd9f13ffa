/* scree stress, and the profile that it reads. No test here depends on how long anything takes. */
#include "command.h"

#define SMALL "stress mixed --size 640x400 --steps 3 --pin none "

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static double field(const char *row, const char *name) {
    assert_mentions(row, name);
    return strtod(strstr(row, name) + strlen(name) + strlen("\": "), NULL);
}

TEST(a_profile_has_every_task_in_order) {
    scree_pool *pool = create_pool(3);
    scree_world *world = create_scene("mixed", sized(320, 256)),
                *plain = create_scene("mixed", sized(320, 256));
    use_every_thread(world, scree_pool_executor(pool));
    step(world, 1);
    assert_int_equal(scree_world_profile(world).loop_count, 0);
    assert_ok(scree_world_set_profiling(world, true));
    step(world, 2);
    step(plain, 3);
    assert_int_equal(scree_world_hash(world), scree_world_hash(plain));

    const scree_profile profile = scree_world_profile(world);
    uint32_t tasks = 0, windows = 0;
    uint64_t ended = 0;
    for (const scree_loop *loop = profile.loops; loop < profile.loops + profile.loop_count; loop++) {
        assert_int_equal(loop->first_task, tasks);
        assert_true(loop->start_ns >= ended);
        uint64_t busy = 0;
        for (; tasks < loop->first_task + loop->task_count; tasks++) {
            const scree_task task = profile.tasks[tasks];
            assert_true(loop->start_ns <= task.start_ns && task.start_ns <= task.end_ns &&
                        task.end_ns <= loop->end_ns);
            assert_true(task.thread < loop->thread_count);
            busy += task.end_ns - task.start_ns;
        }
        assert_true(busy <= (loop->end_ns - loop->start_ns) * loop->thread_count);
        if (loop->phase == SCREE_STEP_PASSES) windows += loop->task_count;
        ended = loop->end_ns;
    }
    assert_int_equal(tasks, profile.task_count);
    assert_int_equal(windows, 5 * 4);
    assert_ok(scree_world_set_profiling(world, false));
    step(world, 1);
    assert_int_equal(scree_world_profile(world).task_count, 0);
    scree_world_destroy(world);
    scree_world_destroy(plain);
    scree_pool_destroy(pool);
}

TEST(a_sweep_gives_the_worlds_own_hash_and_figures_that_add_up) {
    scree_world *world = create_scene("mixed", sized(640, 400));
    step(world, 3);
    char hash[32];
    (void)snprintf(hash, sizeof hash, "%016llx", (unsigned long long)scree_world_hash(world));
    scree_world_destroy(world);
    prints(SMALL "--threads 5,2,2 --project 16 --json", "\"topology\": {\"packages\": ");
    assert_int_equal(count_of(output, "\"agrees\": true"), 3 + 3 + 1);
    assert_int_equal(count_of(output, hash), 3 + 1);
    assert_int_equal(count_of(output, "\"projected\": true"), 1);
    const char *one = strstr(output, "\n{\"scaling\": \"strong\""), *two = strstr(one + 1, "\n{");
    assert_int_equal(field(two, "\"threads"), 2);
    assert_between(field(two, "speedup") * field(two, "ms_mean") / field(one, "ms_mean"), 0.999, 1.001);
    assert_between(field(two, "speedup") / field(two, "efficiency"), 1.999, 2.001);
    assert_true(field(two, "ms_p99") >= field(two, "ms_median") && field(two, "passes_work_ms") > 0);
    assert_mentions(output, "\"threads\": 5, \"width\": 800,");
}

TEST(every_form_of_report_is_written) {
    prints(SMALL "--threads 2 --project 8 --chart a.SVG --trace a.json", "PROJECTION, not measured");
    assert_mentions(output, "waiting");
    char *chart = read_file(scratch_path("a.SVG"), NULL), *trace = read_file(scratch_path("a.json"), NULL);
    assert_int_equal(count_of(chart, "<circle"), 2 + 2 + 1);
    assert_int_equal(count_of(chart, "nan") + count_of(chart, "inf"), 0);
    assert_mentions(chart, "projected, not measured");
    assert_int_equal(count_of(trace, "\"passes\""), 10 * 7);
    free(chart);
    free(trace);

    assert_int_equal(scree(SMALL "--threads 3 --scaling weak --format CSV"), 0);
    assert_int_equal(count_of(output, "\n"), 3);
    assert_int_equal(count_of(output, ","), 3 * (14 + 3 * SCREE_STEP_PHASE_COUNT - 1));
    assert_mentions(output, "\n\"weak\",false,false,3,480,400,");
}

TEST(a_soak_is_clean) {
    prints("stress --soak 1 --seed 40", "seed 40\n");
    assert_mentions(output, "clean: ");
}

TEST(a_difference_exits_with_1_and_says_how_to_repeat_it) {
    program = FAULTY_COMMAND;
    assert_int_equal(scree(SMALL "--threads 2 --json"), 1);
    assert_mentions(errors, "2 threads (strong) gave another hash");
    assert_int_equal(count_of(output, "\"agrees\": false"), 1);
    assert_int_equal(scree("stress --soak 60 --seed 9"), 1);
    assert_mentions(errors, "the hashes differ in turn 2");
    assert_mentions(output, "to repeat it: scree stress --soak 1 --seed 9");
    program = SCREE_COMMAND;
}

TEST(a_wrong_call_is_refused_before_any_work) {
    fails("stress mixxed", 2, "not a built-in scene");
    fails("stress --threads 2,,4", 2, "from 1 to 256");
    fails("stress --threads 257", 2, "from 1 to 256");
    fails("stress --scaling up", 2, "strong");
    fails("stress --chart a.png", 2, ".svg");
    fails("stress dam --soak 5", 2, "a soak chooses its own scenes");
    fails("stress --size 16384x16384 --threads 8", 1, "weak scaling would need 32768x16384");
    fails("stress --steps 1000000 --chart nowhere/a.svg", 1, "cannot write nowhere/a.svg");
}

RUN_TESTS(T(a_profile_has_every_task_in_order), T(a_sweep_gives_the_worlds_own_hash_and_figures_that_add_up),
          T(every_form_of_report_is_written), T(a_soak_is_clean),
          T(a_difference_exits_with_1_and_says_how_to_repeat_it), T(a_wrong_call_is_refused_before_any_work))
