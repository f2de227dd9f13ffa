/* Plays the sandbox without a display, through SDL's own event queue. */
#include "sandbox.h"
#include "support.h"

static sandbox game;
static const SDL_Point MIDDLE = {640, 360};

static void play(int ticks) {
    for (int i = 0; i < ticks; i++) sandbox_tick(&game);
    screen_draw(&game);
}

static void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void set_key(SDL_Scancode key, bool down) {
    push((SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym.scancode = key}});
}

static void hold_key(SDL_Scancode key, int ticks) {
    set_key(key, true);
    play(ticks);
    set_key(key, false);
}

static void drag(Uint8 button, SDL_Point from, int across) {
    push((SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = button, .state = SDL_PRESSED, .x = from.x, .y = from.y}});
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = from.x + across, .y = from.y, .xrel = across}});
    play(1);
    push((SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = button, .x = from.x + across, .y = from.y}});
}

static uint32_t pixel_at(SDL_Point at) {
    uint32_t pixel;
    assert_int_equal(SDL_RenderReadPixels(game.screen.renderer, &(SDL_Rect){at.x, at.y, 1, 1},
                                          SDL_PIXELFORMAT_ARGB8888, &pixel, 4),
                     0);
    return pixel;
}

/* Opens the game, and clears it down to a stone room with the hero on its floor. */
static scree_rect open_room(void) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    sandbox_open(&game, 1, false, scratch_path("quick.scree"));
    const scree_rect room = {(int32_t)game.hero.body.position.x - 100,
                             (int32_t)game.hero.body.position.y + HERO_HEIGHT - 80, 200, 80};
    fill(game.world, scree_world_bounds(game.world), STONE);
    fill(game.world, room, AIR);
    play(1);
    return room;
}

TEST(the_hero_walks_digs_and_swims) {
    const scree_rect room = open_room();
    const scree_mover *body = &game.hero.body;
    hold_key(SDL_SCANCODE_D, 120);
    assert_true(body->grounded && body->hit_wall);
    assert_int_equal((int32_t)body->position.x, room.x + room.width - HERO_WIDTH);

    const uint64_t stone = count_all(game.world, STONE);
    set_key(SDL_SCANCODE_SPACE, true);
    hold_key(SDL_SCANCODE_D, 60);
    set_key(SDL_SCANCODE_SPACE, false);
    assert_true(body->position.x > room.x + room.width + 30);
    assert_int_equal(count_all(game.world, STONE) + game.hero.cells_dug, stone);

    fill(game.world, room, WATER);
    game.hero.body.position = (scree_vector){room.x + 20, room.y + 60};
    hold_key(SDL_SCANCODE_W, 50);
    assert_true(body->submerged > 0.9f && body->position.y < room.y + 35);
    sandbox_close(&game);
}

TEST(the_mouse_picks_paints_erases_and_explodes) {
    const scree_rect room = open_room();
    const SDL_Point above = {MIDDLE.x - 90, MIDDLE.y - 90}, halfway = {MIDDLE.x, above.y};
    const uint32_t empty = pixel_at(halfway);
    drag(SDL_BUTTON_LEFT, (SDL_Point){STONE * SWATCH_SIDE + 5, 710}, 0);
    drag(SDL_BUTTON_LEFT, above, 180);
    assert_between((double)count_in(game.world, room, STONE), 60 * 13, 73 * 13);
    assert_int_not_equal(pixel_at(halfway), empty);
    drag(SDL_BUTTON_RIGHT, above, 180);
    assert_int_equal(count_in(game.world, room, STONE), 0);
    assert_int_equal(pixel_at(halfway), empty);

    const uint64_t stone = count_all(game.world, STONE);
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = MIDDLE.x, .y = MIDDLE.y + 20}});
    hold_key(SDL_SCANCODE_X, 1);
    assert_true(count_all(game.world, STONE) < stone - 200);
    assert_true(scree_world_stats(game.world).flying_particles > 0);
    sandbox_close(&game);
}

TEST(time_threads_and_the_view_obey) {
    open_room();
    const uint64_t steps = scree_world_stats(game.world).steps;
    hold_key(SDL_SCANCODE_P, 5);
    hold_key(SDL_SCANCODE_N, 5);
    assert_int_equal(scree_world_stats(game.world).steps, steps + 1);

    const uint32_t threads = scree_pool_executor(game.pool).thread_count;
    hold_key(SDL_SCANCODE_EQUALS, 1);
    assert_int_equal(scree_pool_executor(game.pool).thread_count, threads + 1);

    const scree_point centre = screen_to_cell(&game, MIDDLE);
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 1}});
    drag(SDL_BUTTON_MIDDLE, MIDDLE, 100);
    assert_int_equal(screen_to_cell(&game, MIDDLE).x, centre.x - 25);

    const uint32_t *corner = game.screen.canvas.pixels, plain = *corner;
    hold_key(SDL_SCANCODE_O, 1);
    assert_int_not_equal(*corner, plain);
    hold_key(SDL_SCANCODE_O, 1);
    assert_int_equal(*corner, plain);
    hold_key(SDL_SCANCODE_ESCAPE, 1);
    assert_true(game.quitting);
    sandbox_close(&game);
}

TEST(rewinding_and_loading_undo_an_explosion) {
    open_room();

    hold_key(SDL_SCANCODE_F9, 1);
    assert_mentions(game.notice.message, "cannot read");
    hold_key(SDL_SCANCODE_F5, 700);
    const uint64_t hash = scree_world_hash(game.world);
    const SDL_Point floor = {MIDDLE.x + 20, MIDDLE.y + 25};
    const uint32_t pixel = pixel_at(floor);
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = floor.x, .y = floor.y}});
    for (int way = 0; way < 2; way++) {
        hold_key(SDL_SCANCODE_X, 25);
        assert_int_not_equal(scree_world_hash(game.world), hash);
        hold_key(way ? SDL_SCANCODE_F9 : SDL_SCANCODE_R, way ? 1 : 5);
        assert_int_equal(scree_world_hash(game.world), hash);
    }
    play(60);
    assert_int_equal(pixel_at(floor), pixel);
    sandbox_close(&game);
}

TEST(an_endless_world_is_as_it_was_left) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    sandbox_open(&game, 1, true, scratch_path("endless"));
    const scree_point mark = screen_to_cell(&game, MIDDLE);
    const scree_material metal = scree_world_material(game.world, "metal");
    assert_ok(scree_world_set(game.world, mark.x, mark.y, metal));

    for (int i = 0; i < 20; i++) drag(SDL_BUTTON_MIDDLE, MIDDLE, 600);
    assert_int_equal(scree_world_get(game.world, mark.x, mark.y), AIR);
    hold_key(SDL_SCANCODE_F5, 1);
    hold_key(SDL_SCANCODE_F9, 1);
    for (int i = 0; i < 20; i++) drag(SDL_BUTTON_MIDDLE, MIDDLE, -600);
    assert_int_equal(scree_world_get(game.world, mark.x, mark.y), metal);
    const scree_canvas *canvas = &game.screen.canvas;
    assert_int_equal(
        ((uint32_t *)canvas->pixels)[(mark.y - canvas->rect.y) * WORLD_WIDTH + mark.x - canvas->rect.x] >> 24,
        255);
    sandbox_close(&game);
}

RUN_TESTS(T(an_endless_world_is_as_it_was_left), T(rewinding_and_loading_undo_an_explosion),
          T(the_hero_walks_digs_and_swims), T(the_mouse_picks_paints_erases_and_explodes),
          T(time_threads_and_the_view_obey))
