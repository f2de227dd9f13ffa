/* Random sequences of calls, sane and wild, against a ledger of matter and across threads. */
#include "support.h"

#include <math.h>

typedef struct player {
    scree_world *world;
    uint64_t seed;
    int32_t material_count; /* The basics alone never react, so the ledger can be exact. */
    int64_t ledger[SCREE_MAX_MATERIALS];
    uint64_t trace; /* A hash of every answer. */
} player;

static int32_t roll_coordinate(player *game, int32_t most) {
    static const int32_t wild[] = {INT32_MIN, INT32_MIN + 1,          -SCREE_COORDINATE_LIMIT,
                                   -1,        SCREE_COORDINATE_LIMIT, INT32_MAX - 1,
                                   INT32_MAX};
    return roll(&game->seed, 0, 24) ? roll(&game->seed, 0, most)
                                    : wild[roll(&game->seed, 0, COUNT_OF(wild) - 1)];
}

static scree_point roll_point(player *game, int32_t most) {
    const int32_t x = roll_coordinate(game, most);
    return (scree_point){x, roll_coordinate(game, most)};
}

static scree_vector roll_vector(player *game, int32_t most) {
    const scree_point point = roll_point(game, 2 * most);
    return (scree_vector){roll(&game->seed, 0, 30) ? point.x - (double)most + 0.3 : (double)NAN,
                          point.y - (double)most + 0.6};
}

static scree_area roll_area(player *game, scree_point points[4]) {
    for (int i = 0; i < 4; i++) points[i] = roll_point(game, 330);
    const scree_point size = roll_point(game, 60);
    const scree_area areas[] = {scree_area_rect(RECT(points[0].x, points[0].y, size.x, size.y)),
                                scree_area_disc(points[0].x, points[0].y, size.x),
                                scree_area_line(points[0], points[1], size.x / 9),
                                scree_area_polygon(points, 4)};
    return areas[roll(&game->seed, 0, 3)];
}

static void note(player *game, uint64_t answer) {
    game->trace = hash_with(game->trace, answer);
}

/* Stone may crumble at any time, so gravel is booked as stone. */
static void book(player *game, scree_status status, const uint64_t *replaced, scree_material by) {
    note(game, status);
    for (uint32_t old = 0; status == SCREE_OK && old < scree_materials_def_default().material_count; old++) {
        game->ledger[old < BASIC_MATERIALS ? old : STONE] -= (int64_t)replaced[old];
        game->ledger[by] += (int64_t)replaced[old];
    }
}

static int64_t count_gravel(const player *game) {
    return (int64_t)count_named(game->world, "gravel");
}

static void ask(player *game, scree_point at, scree_rect rect, const scree_filter *filter) {
    scree_hit hit = {0};
    const scree_vector from = roll_vector(game, 400);
    note(game, scree_world_raycast(game->world, from, roll_vector(game, 400), filter, &hit));
    scree_mover mover = {{at.x, at.y}, rect.width, rect.height, 2, .blocking = filter};
    note(game, scree_world_move(game->world, &mover, roll_vector(game, 30)));
    note(game, scree_world_find_spot(game->world, rect, 20, true, filter, &at));
    bool overlaps = false;
    note(game, scree_world_overlaps(game->world, rect, filter, &overlaps));
    scree_rect_list changes = {0};
    note(game, scree_world_take_changes(game->world, rect, &changes));
    note(game, hash_at(hash_at(overlaps + changes.count * 2, hit.cell.x, hit.cell.y), at.x, at.y) +
                   (uint64_t)(int64_t)(mover.position.x + mover.position.y));
}

static void add_random_body(player *game, scree_rect rect, scree_pose pose) {
    scree_material cells[40 * 40],
        solid = game->material_count == BASIC_MATERIALS ? STONE : scree_world_material(game->world, "wood");
    const scree_body_def def = {
        .sprite = {1 + (rect.width & 63) % 40, 1 + (rect.height & 63) % 40, .cells = cells}, .pose = pose};
    const int32_t gaps = roll(&game->seed, -20, 20);
    int64_t count = 0;
    for (int32_t i = 0; i < def.sprite.width * def.sprite.height; i++)
        count += (cells[i] = roll(&game->seed, 0, 99) < gaps ? AIR : solid) != AIR;
    const scree_status status = scree_body_create(game->world, &def, &(scree_body){0}, NULL);
    game->ledger[solid] += status == SCREE_OK ? count : 0;
    note(game, status);
}

/* What a physics engine would do, but at random. */
static void drive_bodies(player *game) {
    scree_world *world = game->world;
    for (scree_body each = {0}; (each = scree_world_next_body(world, each)).generation;) {
        scree_body_info info;
        scree_forces felt;
        assert_ok(scree_body_describe(world, each, &info));
        assert_ok(scree_world_body_forces(world, &each, 1, 1, &felt));
        note(game, hash_with((uint64_t)(int64_t)felt.torque, (uint64_t)(int64_t)felt.force.y));
        const int32_t choice = roll(&game->seed, 0, 99);
        const scree_vector by = roll_vector(game, choice < 5 ? 90 : 5);
        if (choice == 99)
            assert_ok(scree_body_bake(world, each));
        else if (choice < 60)
            note(game,
                 scree_body_set_pose(world, each,
                                     (scree_pose){{info.pose.position.x + by.x, info.pose.position.y + by.y},
                                                  info.pose.angle + (choice - 30) * 0.01}));
    }
}

static void act(player *game) {
    scree_world *world = game->world;
    scree_point points[4];
    uint64_t counts[SCREE_MAX_MATERIALS];
    const scree_area area = roll_area(game, points);
    const scree_point at = points[3], size = roll_point(game, 40);
    const scree_rect rect = {at.x, at.y, size.x, size.y};
    const scree_material material = (scree_material)roll(&game->seed, 0, game->material_count - 1);
    const scree_filter some = scree_filter_of((uint32_t)roll(&game->seed, 0, SCREE_ANYTHING)),
                       *filter = roll(&game->seed, 0, 1) ? &some : NULL;
    scree_status status;
    drive_bodies(game);
    switch (roll(&game->seed, 0, 14)) {
    case 12:
    case 13: add_random_body(game, rect, (scree_pose){{at.x, at.y}, size.x}); break;
    case 14:
        note(game, scree_world_set_collapse(world, (scree_collapse)(size.x % 3), size.y % 70 * 8));
        break;
    case 0:
    case 1: book(game, scree_world_paint(world, area, material, filter, counts), counts, material); break;
    case 2:
        book(game, scree_world_pour(world, area, material, (uint64_t)size.x * 20, filter, counts), counts,
             material);
        break;
    case 3: book(game, scree_world_flood(world, at.x, at.y, rect, material, counts), counts, material); break;
    case 4:
        game->ledger[STONE] -= count_gravel(game);
        book(game, scree_world_explode(world, &(scree_blast){at.x, at.y, .radius_cells = size.x}, counts),
             counts, AIR);
        game->ledger[STONE] += count_gravel(game);
        break;
    case 5: note(game, scree_world_impulse(world, at.x, at.y, size.x, (float)roll_vector(game, 9).x)); break;
    case 6: note(game, scree_world_throw(world, area, roll_vector(game, 20))); break;
    case 7:
        note(game, status = scree_world_launch(world, at.x, at.y, material, roll_vector(game, 40)));
        game->ledger[material] += status == SCREE_OK;
        break;
    case 8:
        note(game, scree_world_set_active_areas(
                       world, (scree_rect[]){rect, RECT(0, 0, 330 - size.x % 3 * 100, 260)}, 2));
        break;
    case 9:
        note(game, game->material_count > BASIC_MATERIALS ? scree_world_ignite(world, area) : SCREE_OK);
        break;
    default: ask(game, at, rect, filter);
    }
}

static void check_ledger(const player *game) {
    uint64_t counts[SCREE_MAX_MATERIALS];
    assert_ok(scree_world_count(game->world, scree_world_bounds(game->world), counts));
    counts[STONE] += (uint64_t)count_gravel(game);
    for (scree_material material = STONE; game->material_count == BASIC_MATERIALS && material <= GAS;
         material++)
        assert_int_equal(counts[material], game->ledger[material]);
}

static uint64_t play(uint64_t seed, uint32_t threads, scree_simd simd) {
    static player game;
    scree_pool *pool = create_pool(threads);
    scree_world_def def = sized(330, 260);
    def.seed = seed;
    def.simd = simd;
    game = (player){create(def), seed,
                    .material_count =
                        seed % 2 ? (int32_t)scree_materials_def_default().material_count : BASIC_MATERIALS};
    use_every_thread(game.world, scree_pool_executor(pool));
    assert_ok(scree_world_watch(game.world,
                                SCREE_EVENT_REACTION | SCREE_EVENT_IGNITION | SCREE_EVENT_EXPLOSION, 500));
    for (int i = 0; i < 250; i++) {
        act(&game);
        check_ledger(&game);
        step(game.world, roll(&game.seed, 0, 2));
        const scree_event_list events = scree_world_events(game.world);
        for (uint32_t e = 0; e < events.count; e++)
            note(&game, hash_at(events.items[e].type + events.dropped, events.items[e].x, events.items[e].y));
        check_ledger(&game);
    }
    note(&game, scree_world_hash(game.world));
    scree_world_destroy(game.world);
    scree_pool_destroy(pool);
    return game.trace;
}

static uint64_t seed_count(void) {
    const char *wanted = getenv("SCREE_TEST_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : 6;
}

TEST(random_calls_conserve_matter_and_agree_on_any_threads) {
    for (uint64_t seed = 0; seed < seed_count(); seed++)
        assert_int_equal(play(seed, 1, SCREE_SIMD_BEST), play(seed, 5, SCREE_SIMD_PORTABLE));
}

/* The same turn of the same seed makes the same calls on any world. */
static uint64_t play_turn(scree_world *world, uint64_t seed, int turn) {
    static player game;
    game = (player){world, hash_with(seed, (uint64_t)turn),
                    .material_count =
                        seed % 3 ? (int32_t)scree_materials_def_default().material_count : BASIC_MATERIALS};
    act(&game);
    step(world, roll(&game.seed, 0, 5));
    return scree_world_hash(world);
}

TEST(any_moment_can_be_restored_or_imported_and_goes_on_the_same) {
    enum { TURNS = 120, REPLAYED = 12 };
    scree_pool *pool = create_pool(3);
    for (uint64_t seed = 0, dice = 1; seed < seed_count(); seed++) {
        scree_world *world = create(sized(330, 260));
        use_every_thread(world, scree_pool_executor(pool));
        scree_snapshot *before[TURNS];
        uint64_t after[TURNS];
        for (int turn = 0; turn < TURNS; turn++) {
            assert_ok(scree_world_snapshot(world, &before[turn]));
            after[turn] = play_turn(world, seed, turn);
        }
        for (int jump = 0; jump < 10; jump++) {
            const int first = roll(&dice, 1, TURNS - REPLAYED);
            assert_ok(scree_world_restore(world, before[first]));
            scree_world *copy = duplicate(world, (scree_load_def){.simd = SCREE_SIMD_PORTABLE});
            assert_int_equal(scree_world_hash(copy), after[first - 1]);
            for (int turn = first; turn < first + REPLAYED; turn++) {
                assert_int_equal(play_turn(world, seed, turn), after[turn]);
                assert_int_equal(play_turn(copy, seed, turn), after[turn]);
            }
            scree_world_destroy(copy);
        }
        scree_world_destroy(world);
    }
    scree_pool_destroy(pool);
}

RUN_TESTS(T(random_calls_conserve_matter_and_agree_on_any_threads),
          T(any_moment_can_be_restored_or_imported_and_goes_on_the_same))
