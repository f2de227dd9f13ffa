#include "scenes/player.h"

#include "base/bits.h"
#include "base/random.h"

#include <math.h>

enum { STONE = 1, BASIC_MATERIALS = 6 };

static int32_t roll(player *game, int32_t least, int32_t most) {
    return least + (int32_t)random_below(mix64(game->random += GOLDEN_GAMMA), (uint32_t)(most - least + 1));
}

static scree_rect rect_of(int32_t x, int32_t y, int32_t width, int32_t height) {
    return (scree_rect){x, y, width, height};
}

static int32_t material_count(const player *game) {
    return game->reactive ? (int32_t)scree_materials_def_default().material_count : BASIC_MATERIALS;
}

static void require(player *game, scree_status status) {
    game->failed |= status != SCREE_OK;
}

static uint64_t count_of(const player *game, const char *name) {
    uint64_t counts[SCREE_MAX_MATERIALS];
    return scree_world_count(game->world, scree_world_bounds(game->world), counts) == SCREE_OK
               ? counts[scree_world_material(game->world, name)]
               : 0;
}

static int32_t roll_coordinate(player *game, int32_t most) {
    static const int32_t wild[] = {INT32_MIN, INT32_MIN + 1,          -SCREE_COORDINATE_LIMIT,
                                   -1,        SCREE_COORDINATE_LIMIT, INT32_MAX - 1,
                                   INT32_MAX};
    return roll(game, 0, 24) ? roll(game, 0, most) : wild[roll(game, 0, COUNT_OF(wild) - 1)];
}

static scree_point roll_point(player *game, int32_t most) {
    const int32_t x = roll_coordinate(game, most);
    return (scree_point){x, roll_coordinate(game, most)};
}

static scree_vector roll_vector(player *game, int32_t most) {
    const scree_point point = roll_point(game, 2 * most);
    return (scree_vector){roll(game, 0, 30) ? point.x - (double)most + 0.3 : (double)NAN,
                          point.y - (double)most + 0.6};
}

static scree_area roll_area(player *game, scree_point points[4]) {
    for (int i = 0; i < 4; i++) points[i] = roll_point(game, scree_world_bounds(game->world).width);
    const scree_point size = roll_point(game, 60);
    const scree_area areas[] = {scree_area_rect(rect_of(points[0].x, points[0].y, size.x, size.y)),
                                scree_area_disc(points[0].x, points[0].y, size.x),
                                scree_area_line(points[0], points[1], size.x / 9),
                                scree_area_polygon(points, 4)};
    return areas[roll(game, 0, 3)];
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
    return (int64_t)count_of(game, "gravel");
}

static void ask(player *game, scree_point at, scree_rect rect, const scree_filter *filter) {
    scree_hit hit = {0};
    const scree_vector from = roll_vector(game, scree_world_bounds(game->world).width);
    note(game, scree_world_raycast(game->world, from,
                                   roll_vector(game, scree_world_bounds(game->world).width), filter, &hit));
    scree_mover mover = {{at.x, at.y}, rect.width, rect.height, 2, .blocking = filter};
    note(game, scree_world_move(game->world, &mover, roll_vector(game, 30)));
    note(game, scree_world_find_spot(game->world, rect, 20, true, filter, &at));
    bool overlaps = false;
    note(game, scree_world_overlaps(game->world, rect, filter, &overlaps));
    scree_rect_list changes = {0};
    /* What has changed depends on what was restored, so it is no part of the trace. */
    note(game, scree_world_take_changes(game->world, rect, &changes));
    note(game, hash_at(hash_at(overlaps, hit.cell.x, hit.cell.y), at.x, at.y) +
                   (uint64_t)(int64_t)(mover.position.x + mover.position.y));
}

static void add_random_body(player *game, scree_rect rect, scree_pose pose) {
    scree_material cells[40 * 40],
        solid = !game->reactive ? STONE : scree_world_material(game->world, "wood");
    const scree_body_def def = {
        .sprite = {1 + (rect.width & 63) % 40, 1 + (rect.height & 63) % 40, .cells = cells}, .pose = pose};
    const int32_t gaps = roll(game, -20, 20);
    int64_t count = 0;
    for (int32_t i = 0; i < def.sprite.width * def.sprite.height; i++)
        count += (cells[i] = roll(game, 0, 99) < gaps ? SCREE_AIR : solid) != SCREE_AIR;
    const scree_status status = scree_body_create(game->world, &def, &(scree_body){0}, NULL);
    game->ledger[solid] += status == SCREE_OK ? count : 0;
    note(game, status);
}

/* What a physics engine would do, but at random. */
static void drive_bodies(player *game) {
    scree_world *world = game->world;
    for (scree_body each = {0}; (each = scree_world_next_body(world, each)).generation;) {
        scree_body_info info;
        scree_forces found;
        require(game, scree_body_describe(world, each, &info));
        require(game, scree_world_body_forces(world, &each, 1, 1, &found));
        note(game, hash_with((uint64_t)(int64_t)found.torque, (uint64_t)(int64_t)found.force.y));
        const int32_t choice = roll(game, 0, 99);
        const scree_vector by = roll_vector(game, choice < 5 ? 90 : 5);
        if (choice == 99)
            require(game, scree_body_bake(world, each));
        else if (choice < 60)
            note(game,
                 scree_body_set_pose(world, each,
                                     (scree_pose){{info.pose.position.x + by.x, info.pose.position.y + by.y},
                                                  info.pose.angle + (choice - 30) * 0.01}));
    }
}

/* In a world with data, a cell is marked with its own material. Stone may crumble, so it is left out. */
static void mark(player *game, scree_area area, scree_material material) {
    const scree_filter only = {.materials = &material, .material_count = 1};
    if (material != STONE && scree_world_describe(game->world).data_bits)
        note(game, scree_world_set_data(game->world, area, material, &only));
}

/* Heat would turn one basic material into another. */
static void energise(player *game, scree_area area, scree_rect rect, const scree_filter *filter) {
    scree_world *world = game->world;
    const scree_wind_area windy = {rect, .velocity = roll_vector(game, 8)};
    switch (roll(game, -2, game->reactive ? 5 : 2)) {
    case -2: note(game, scree_world_tint(world, area, 0x4080c0, (float)roll(game, 1, 2) / 2, filter)); break;
    case -1: note(game, scree_world_stain(world, area, 0xc04040, filter)); break;
    case 0:
        note(game, scree_world_set_wind(world, (scree_vector){roll(game, -2, 2), roll(game, -1, 1) * 0.3}));
        break;
    case 1: note(game, scree_world_set_wind_areas(world, &windy, (uint32_t)roll(game, 0, 1))); break;
    case 2: note(game, scree_world_pulse(world, area, (uint32_t)roll(game, 0, 40))); break;
    case 3: note(game, scree_world_heat(world, area, (float)roll(game, -400, 1000), filter)); break;
    case 4:
        note(game, scree_world_set_temperature(world, area, (float)roll(game, -300, 1500), filter));
        break;
    default: note(game, scree_world_extinguish(world, area));
    }
    note(game, (uint64_t)(int64_t)((double)scree_world_temperature_at(world, rect.x, rect.y) +
                                   256 * scree_world_wind_at(world, rect.x, rect.y).x));
}

static void act(player *game) {
    scree_world *world = game->world;
    scree_point points[4];
    uint64_t counts[SCREE_MAX_MATERIALS];
    const scree_area area = roll_area(game, points);
    const scree_point at = points[3], size = roll_point(game, 40);
    const scree_rect rect = {at.x, at.y, size.x, size.y};
    const scree_material material = (scree_material)roll(game, 0, material_count(game) - 1);
    scree_filter some = scree_filter_of((uint32_t)roll(game, 0, SCREE_ANYTHING));
    some.states = (uint32_t)max_i32(roll(game, -20, SCREE_BURNING | SCREE_HOT | SCREE_CHARGED), 0);
    const scree_filter *filter = roll(game, 0, 1) ? &some : NULL;
    scree_status status;
    drive_bodies(game);
    switch (roll(game, 0, 18)) {
    case 16:
    case 17:
    case 18: energise(game, area, rect, filter); break;
    case 15: mark(game, area, material); break;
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
             counts, SCREE_AIR);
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
                       world,
                       (scree_rect[]){rect, rect_of(0, 0, scree_world_bounds(world).width - size.x % 3 * 100,
                                                    INT32_MAX)},
                       2));
        break;
    case 9: note(game, game->reactive ? scree_world_ignite(world, area) : SCREE_OK); break;
    default: ask(game, at, rect, filter);
    }
}

static void count_basics(const player *game, int64_t basics[BASIC_MATERIALS]) {
    uint64_t counts[SCREE_MAX_MATERIALS] = {0};
    scree_world_count(game->world, scree_world_bounds(game->world), counts);
    counts[STONE] += counts[scree_world_material(game->world, "gravel")];
    for (int i = 0; i < BASIC_MATERIALS; i++) basics[i] = (int64_t)counts[i];
}

void player_start(player *game, scree_world *world, uint64_t seed, bool reactive) {
    *game = (player){world, seed, .reactive = reactive};
    count_basics(game, game->ledger);
    require(game, scree_world_watch(world,
                                    SCREE_EVENT_REACTION | SCREE_EVENT_IGNITION | SCREE_EVENT_EXPLOSION |
                                        SCREE_EVENT_PHASE_CHANGE,
                                    500));
}

bool player_take_turn(player *game, int32_t most_steps) {
    act(game);
    for (int32_t left = roll(game, 0, most_steps); left > 0; left--) {
        require(game, scree_world_step(game->world));
        const scree_event_list events = scree_world_events(game->world);
        for (uint32_t i = 0; i < events.count; i++)
            note(game, hash_at(events.items[i].type + events.dropped, events.items[i].x, events.items[i].y));
        note(game, scree_world_body_events(game->world).count);
    }
    return !game->failed;
}

static bool marks_hold(const player *game) {
    enum { SIDE = 32 };
    scree_material cells[SIDE * SIDE];
    uint32_t data[SIDE * SIDE];
    const scree_rect all = scree_world_bounds(game->world);
    bool hold = true;
    for (scree_rect part = {0, 0, SIDE, SIDE}; part.y < all.height; part.y += SIDE)
        for (part.x = 0; part.x < all.width && hold; part.x += SIDE) {
            hold = scree_world_read(game->world, part, cells, SIDE) == SCREE_OK &&
                   scree_world_read_data(game->world, part, data, SIDE) == SCREE_OK;
            for (int i = 0; i < SIDE * SIDE && hold; i++)
                hold = !data[i] || (game->reactive ? cells[i] != SCREE_AIR : data[i] == cells[i]);
        }
    return hold;
}

bool player_ledger_holds(const player *game) {
    int64_t found[BASIC_MATERIALS];
    count_basics(game, found);
    for (int material = STONE; !game->reactive && material < BASIC_MATERIALS; material++)
        if (found[material] != game->ledger[material]) return false;
    return marks_hold(game);
}
