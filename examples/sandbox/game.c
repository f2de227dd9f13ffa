/* Setting up, and the order of one tick. */
#include "sandbox.h"

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void give_up(const char *reason) {
    (void)fprintf(stderr, "scree-sandbox: %s\n", reason);
    exit(EXIT_FAILURE);
}

void must(scree_status status) {
    if (status != SCREE_OK) give_up(scree_last_error()->message);
}

void must_sdl(bool succeeded) {
    if (!succeeded) give_up(SDL_GetError());
}

void sandbox_set_threads(sandbox *game, uint32_t thread_count) {
    scree_pool_def def = scree_pool_def_default();
    def.thread_count = thread_count;
    scree_pool *old = game->pool;
    must(scree_pool_create(&def, &game->pool, NULL));
    must(scree_world_set_executor(game->world, scree_pool_executor(game->pool)));
    scree_pool_destroy(old);
}

/* The canvas is the active area. It jumps a chunk at a time to stay around the camera. */
static bool follow_camera(sandbox *game) {
    scree_rect *area = &game->screen.canvas.rect;
    const scree_point off = {(int32_t)game->camera.centre.x - WORLD_WIDTH / 2 - area->x,
                             (int32_t)game->camera.centre.y - WORLD_HEIGHT / 2 - area->y};
    area->x += off.x - off.x % SCREE_CHUNK_CELLS;
    area->y += off.y - off.y % SCREE_CHUNK_CELLS;
    scree_error error;
    if (scree_stream_set_areas(game->stream, area, 1, &error) != SCREE_OK) give_up(error.message);
    (void)scree_stream_health(game->stream, &game->notice);
    return SDL_max(abs(off.x), abs(off.y)) >= SCREE_CHUNK_CELLS;
}

void sandbox_open_stream(sandbox *game, uint64_t seed) {
    const scree_stream_def def = {game->save_path, .generate = level_grow_page, .seed = seed,
                                  .world.executor = scree_pool_executor(game->pool)};
    scree_error error;
    if (scree_stream_open(&def, &game->stream, &error) != SCREE_OK) give_up(error.message);
    game->world = scree_stream_world(game->stream);
    follow_camera(game);
}

static void create_cave(sandbox *game, uint64_t seed) {
    scree_world_def def = scree_world_def_default();
    def.width_cells = WORLD_WIDTH;
    def.height_cells = WORLD_HEIGHT;
    def.seed = seed;
    must(scree_world_create(&def, &game->world, NULL));
    level_grow(game->world);
}

void sandbox_open(sandbox *game, uint64_t seed, bool endless, const char *save_path) {
    *game = (sandbox){.save_path = save_path,
                      .brush_radius = 6,
                      .camera = {{WORLD_WIDTH / 2.0, WORLD_HEIGHT / 2.0}, .zoom = 3, .follows_hero = true}};
    screen_open(&game->screen);
    (endless ? sandbox_open_stream : create_cave)(game, seed);
    sandbox_set_threads(game, 0);
    game->hero = hero_spawn(game->world, game->camera.centre);
    game->camera.centre = hero_centre(&game->hero);
    game->brush = scree_world_material(game->world, "sand");
    screen_draw_whole_world(game);
}

void sandbox_close(sandbox *game) {
    screen_close(&game->screen);
    if (!game->stream) scree_world_destroy(game->world);
    scree_stream_close(game->stream);
    scree_pool_destroy(game->pool);
}

static void step_world(sandbox *game) {
    must(scree_world_step(game->world));
    const scree_stats stats = scree_world_stats(game->world);
    uint64_t step_ns = 0;
    for (int phase = 0; phase < SCREE_STEP_PHASE_COUNT; phase++) step_ns += stats.phase_ns[phase];
    game->step_ms += ((double)step_ns / 1e6 - game->step_ms) / 16;
}

void sandbox_tick(sandbox *game) {
    for (SDL_Event event; SDL_PollEvent(&event);) controls_handle(game, &event);
    if (game->stream && follow_camera(game)) screen_draw_whole_world(game);
    controls_use_brush(game);
    if (game->held.rewinding) {
        past_rewind(game);
    } else if (!game->paused || game->steps_once) {
        past_remember(game);
        /* Off the canvas there may be no ground yet, so the hero waits as matter does. */
        const scree_rect area = game->screen.canvas.rect;
        const scree_vector at = hero_centre(&game->hero);
        if (SDL_PointInRect(&(SDL_Point){(int)at.x, (int)at.y},
                            &(SDL_Rect){area.x, area.y, area.width, area.height}))
            hero_update(&game->hero, game->world, &game->held);
        step_world(game);
    }
    game->steps_once = false;
    if (!game->camera.follows_hero) return;
    const scree_vector target = hero_centre(&game->hero);
    game->camera.centre.x += (target.x - game->camera.centre.x) / 8;
    game->camera.centre.y += (target.y - game->camera.centre.y) / 8;
}
