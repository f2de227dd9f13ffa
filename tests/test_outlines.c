#include "rigid_support.h"

#include <math.h>

enum { SIDE = 4, MOST_EDGES = 40000 };

/* An edge in the world, with the vertices before and after it. */
typedef struct edge {
    scree_vertex before, from, to, after;
} edge;

/* What a host keeps. */
typedef struct colliders {
    edge *edges[SIDE][SIDE];
    uint32_t counts[SIDE][SIDE];
    edge all[MOST_EDGES];
    uint32_t count;
} colliders;

static void keep_outline(colliders *host, const scree_outline *given) {
    edge **kept = &host->edges[given->corner.y / 64][given->corner.x / 64];
    uint32_t *count = &host->counts[given->corner.y / 64][given->corner.x / 64];
    free(*kept);
    *kept = allocate(9000 * sizeof(edge));
    *count = 0;
    for (const scree_chain *chain = given->chains; chain && chain < given->chains + given->chain_count;
         chain++) {
        assert_true(chain->vertex_count >= 4);
        for (uint32_t i = 0; i < chain->vertex_count - (chain->is_loop ? 0 : 3); i++) {
            scree_vertex four[4];
            for (uint32_t j = 0; j < 4; j++) {
                const scree_vertex at = chain->vertices[(i + j) % chain->vertex_count];
                four[j] = (scree_vertex){at.x + (float)given->corner.x, at.y + (float)given->corner.y};
            }
            (*kept)[(*count)++] = (edge){four[0], four[1], four[2], four[3]};
        }
    }
}

static uint32_t take(colliders *host, scree_world *world, scree_outline_def def) {
    scree_outline_list list;
    assert_ok(scree_world_take_outlines(world, &def, &list));
    for (uint32_t i = 0; i < list.count; i++) keep_outline(host, &list.items[i]);
    host->count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        for (uint32_t j = 0; j < host->counts[i / SIDE][i % SIDE]; j++)
            host->all[host->count++] = host->edges[i / SIDE][i % SIDE][j];
    return list.count;
}

static void release(colliders *host) {
    for (int i = 0; i < SIDE * SIDE; i++) free(host->edges[i / SIDE][i % SIDE]);
    free(host);
}

static bool same(scree_vertex a, scree_vertex b) {
    return a.x == b.x && a.y == b.y;
}

static double cross(const edge *of, scree_vertex at) {
    return (of->to.x - of->from.x) * (at.y - of->from.y) - (of->to.y - of->from.y) * (at.x - of->from.x);
}

static double distance_to(const edge *of, scree_vertex at) {
    const double dx = of->to.x - of->from.x, dy = of->to.y - of->from.y,
                 share = fmax(
                     0, fmin(1, ((at.x - of->from.x) * dx + (at.y - of->from.y) * dy) / (dx * dx + dy * dy)));
    return hypot(of->from.x + share * dx - at.x, of->from.y + share * dy - at.y);
}

static void assert_joined_and_simple(const colliders *host) {
    for (const edge *one = host->all; one < host->all + host->count; one++) {
        int followers = 0;
        for (const edge *other = host->all; other < host->all + host->count; other++) {
            if (other == one || fabsf(other->from.x - one->from.x) > 130 ||
                fabsf(other->from.y - one->from.y) > 130)
                continue;
            if (same(one->to, other->from)) {
                followers++;
                assert_true(same(one->after, other->to) && same(other->before, one->from));
                continue;
            }
            assert_false(cross(one, other->from) == 0 && distance_to(one, other->from) < 1e-9);
            assert_false(cross(one, other->from) * cross(one, other->to) < 0 &&
                         cross(other, one->from) * cross(other, one->to) < 0);
        }
        assert_int_equal(followers, 1);
    }
}

/* The walls wind once the other way round the world, so open cells come to -1 and terrain to 0. */
static void assert_follows_cells(const colliders *host, const scree_world *world, float tolerance,
                                 uint64_t *seed) {
    const scree_rect all = scree_world_bounds(world);
    for (int i = 0; i < 300; i++) {
        const int32_t x = roll(seed, 0, all.width - 1), y = roll(seed, 0, all.height - 1);
        const scree_vertex centre = {(float)x + 0.5f, (float)y + 0.5f};
        int winding = 0;
        double nearest = 1e9;
        for (const edge *each = host->all; each < host->all + host->count; each++) {
            const bool down = each->to.y > each->from.y;
            if ((each->from.y > centre.y) != (each->to.y > centre.y) && (cross(each, centre) > 0) == down)
                winding += down ? 1 : -1;
            nearest = fmin(nearest, distance_to(each, centre));
        }
        if (nearest > tolerance) assert_int_equal(winding, scree_world_get(world, x, y) == STONE ? 0 : -1);
    }
}

TEST(chains_join_never_cross_and_follow_the_cells) {
    static const float tolerances[] = {1, 0, 2, 16};
    uint64_t seed = 1;
    scree_pool *pool = create_pool(3);
    for (int round = 0; round < 12; round++) {
        scree_world_def def = sized(round % 2 ? 192 : 150, round % 3 ? 128 : 141);
        def.seed = (uint64_t)round;
        def.executor = scree_pool_executor(pool);
        scree_world *world = create_scene("cave", def);
        colliders *host = allocate(sizeof *host);
        scree_outline_def wanted = scree_outline_def_default();
        for (int edit = 0; edit < 6; edit++) {
            wanted.tolerance_cells = tolerances[(round + edit / 4) % 4];
            take(host, world, wanted);
            assert_joined_and_simple(host);
            assert_follows_cells(host, world, wanted.tolerance_cells, &seed);
            const scree_rect place = roll_rect(&seed, RECT(40, 40, 50, 50), 30);
            sprinkle(world, place, edit % 2 ? AIR : STONE, roll(&seed, 10, 120), seed);
        }
        release(host);
        scree_world_destroy(world);
    }
    scree_pool_destroy(pool);
}

TEST(the_busiest_chunks_fit) {
    for (int pattern = 0; pattern < 2; pattern++) {
        scree_world *world = create(sized(130, 130));
        for (int32_t i = 0; i < 130 * 130; i++)
            if (pattern ? (i / 130 + i % 130) % 2 : i / 130 % 2 && i % 2)
                assert_ok(scree_world_set(world, i % 130, i / 130, STONE));
        colliders *host = allocate(sizeof *host);
        take(host, world, (scree_outline_def){.scale = 1});
        assert_follows_cells(host, world, 0, &(uint64_t){1});
        release(host);
        scree_world_destroy(world);
    }
}

TEST(only_changes_to_terrain_are_news) {
    scree_world *world = create(sized(250, 250));
    fill(world, RECT(0, 192, 250, 58), STONE);
    colliders *host = allocate(sizeof *host);
    scree_outline_def def = scree_outline_def_default();
    assert_int_equal(take(host, world, def), 12);
    for (const edge *each = host->all; each < host->all + host->count; each++)
        assert_true(each->from.x == each->to.x || each->from.y == each->to.y ||
                    fabsf(each->from.x - each->to.x) == 0.5f);
    fill(world, RECT(90, 100, 10, 20), SAND);
    fill(world, RECT(200, 100, 10, 20), WATER);
    const scree_body body = add_box(world, 20, 20, "stone", POSE(40, 40, 1));
    settle(world, 900);
    assert_int_equal(take(host, world, def), 0);
    fill(world, RECT(90, 90, 9, 9), STONE);
    assert_int_equal(take(host, world, def), 1);
    assert_ok(scree_body_bake(world, body));
    assert_int_equal(take(host, world, def), 1);
    const uint32_t bare = host->count;
    def.with_powder = true;
    take(host, world, def);
    assert_true(host->count > bare);
    assert_joined_and_simple(host);
    assert_ok(scree_world_set_active_areas(world, &RECT(64, 64, 64, 64), 1));
    take(host, world, def);
    assert_int_equal(host->count, host->counts[1][1]);
    def.scale = NAN;
    assert_int_equal(scree_world_take_outlines(world, &def, &(scree_outline_list){0}), SCREE_BAD_ARGUMENT);
    release(host);
    scree_world_destroy(world);
}

TEST(too_large_an_area_is_refused) {
    scree_world *world = create(sized(1 << 29, 1 << 29));
    const scree_outline_def def = scree_outline_def_default();
    assert_int_equal(scree_world_take_outlines(world, &def, &(scree_outline_list){0}), SCREE_TOO_LARGE);
    scree_world_destroy(world);
}

RUN_TESTS(T(chains_join_never_cross_and_follow_the_cells), T(the_busiest_chunks_fit),
          T(only_changes_to_terrain_are_news), T(too_large_an_area_is_refused))
