/* Setting up, and the order of one tick. */
#include "sandbox.h"

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void give_up(const char *reason) {
    (void)fprintf(stderr, "scree-sandbox: %s\n", reason);
    exit(EXIT_FAILURE);
}

void must(scree_status status) {
    if (status != SCREE_OK) give_up(scree_status_text(status));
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

void sandbox_open(sandbox *game, uint64_t seed) {
    *game =
        (sandbox){.save_path = "quick.scree", .brush_radius = 6, .camera = {.zoom = 3, .follows_hero = true}};
    scree_world_def def = scree_world_def_default();
    def.width_cells = WORLD_WIDTH;
    def.height_cells = WORLD_HEIGHT;
    def.seed = seed;
    must(scree_world_create(&def, &game->world, NULL));
    sandbox_set_threads(game, 0);
    level_grow(game->world);
    game->hero = hero_spawn(game->world, (scree_vector){WORLD_WIDTH / 2.0, WORLD_HEIGHT / 2.0});
    game->camera.centre = hero_centre(&game->hero);
    game->brush = scree_world_material(game->world, "sand");
    screen_open(&game->screen);
    screen_draw_whole_world(game);
}

void sandbox_close(sandbox *game) {
    screen_close(&game->screen);
    scree_world_destroy(game->world);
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
    controls_use_brush(game);
    if (game->held.rewinding) {
        past_rewind(game);
    } else if (!game->paused || game->steps_once) {
        past_remember(game);
        hero_update(&game->hero, game->world, &game->held);
        step_world(game);
    }
    game->steps_once = false;
    if (!game->camera.follows_hero) return;
    const scree_vector target = hero_centre(&game->hero);
    game->camera.centre.x += (target.x - game->camera.centre.x) / 8;
    game->camera.centre.y += (target.y - game->camera.centre.y) / 8;
}
