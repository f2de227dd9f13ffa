/* Every failure can say why, and which argument. */
#include "rigid_support.h"

#define assert_refused(call, status, argument, words)                                                        \
    do {                                                                                                     \
        *scree_last_error() = (scree_error){0};                                                              \
        assert_int_equal(call, status);                                                                      \
        assert_string_equal(scree_last_error()->field ? scree_last_error()->field : "none", argument);       \
        assert_mentions(scree_last_error()->message, words);                                                 \
    } while (0)

TEST(a_call_without_an_error_leaves_its_cause_with_the_thread) {
    scree_world *world = create(sized(64, 64)), *other = create(sized(64, 64));
    scree_snapshot *moment;
    scree_material row[4];
    assert_ok(scree_world_snapshot(world, &moment));
    assert_refused(scree_world_restore(other, moment), SCREE_BAD_ARGUMENT, "snapshot", "another world");
    assert_ok(scree_world_set_materials(world, scree_world_materials(world), NULL));
    assert_refused(scree_world_restore(world, moment), SCREE_BAD_ARGUMENT, "snapshot",
                   "material set changed");
    assert_refused(scree_world_step(NULL), SCREE_BAD_ARGUMENT, "world", "null");
    assert_refused(scree_world_set(world, 0, 0, scree_world_material(world, "snad")), SCREE_BAD_ARGUMENT,
                   "material", "unknown name");
    assert_refused(scree_world_read(world, RECT(0, 0, 4, 1), row, 3), SCREE_BAD_ARGUMENT, "stride_cells",
                   "less than a row");
    assert_refused(scree_world_wake(world, RECT(0, 0, -4, 1)), SCREE_BAD_ARGUMENT, "rect", "-4x1");
    assert_refused(scree_world_impulse(world, 0, 0, 9999, 1), SCREE_TOO_LARGE, "radius_cells", "9999");
    assert_refused(scree_body_destroy(world, (scree_body){3, 1}), SCREE_NOT_FOUND, "body", "gone");
    assert_refused(scree_world_add_rule(world, &(scree_rule_def){0}), SCREE_BAD_ARGUMENT, "run", "null");
    assert_refused(scree_world_create(&(scree_world_def){9, 9, .gravity = 1, .data_bits = 33}, &other, NULL),
                   SCREE_BAD_ARGUMENT, "data_bits", "33");
    scree_world_destroy(world);
    scree_world_destroy(other);
}

/* A step takes memory in its first phase and its last, which lets a test look in. */
typedef struct intruder {
    scree_allocator plain;
    scree_world *world;
    int refusals;
} intruder;

static void *acquire_and_intrude(void *context, size_t bytes, size_t alignment) {
    intruder *state = context;
    if (state->world) {
        assert_refused(scree_world_set(state->world, 0, 0, SAND), SCREE_BUSY, "none", "step");
        assert_int_equal(scree_world_get(state->world, 0, 0), SCREE_NO_MATERIAL);
        state->refusals++;
    }
    return state->plain.acquire(state->plain.context, bytes, alignment);
}

static void release_plainly(void *context, void *block, size_t bytes) {
    const intruder *state = context;
    state->plain.release(state->plain.context, block, bytes);
}

TEST(calls_are_refused_in_every_phase_of_a_step) {
    intruder guest = {.plain = ledger_allocator(&(ledger){0})};
    scree_world_def def = sized(300, 300);
    def.allocator = (scree_allocator){acquire_and_intrude, release_plainly, &guest};
    def.collapse = SCREE_COLLAPSE_TO_BODIES;
    scree_world *world = create(def);
    fill(world, RECT(0, 200, 100, 100), WATER);
    fill(world, RECT(200, 0, 20, 80), STONE);
    fill(world, RECT(200, 10, 20, 2), AIR);
    guest.world = world;
    step(world, 3);
    guest.world = NULL;
    assert_int_equal(scree_world_stats(world).bodies, 1);
    assert_between(guest.refusals, 5, 1000);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_call_without_an_error_leaves_its_cause_with_the_thread),
          T(calls_are_refused_in_every_phase_of_a_step))
