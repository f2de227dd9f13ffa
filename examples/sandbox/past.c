/* Going back: rewinding through snapshots, and the quick save. */
#include "sandbox.h"

void past_remember(sandbox *game) {
    past *ring = &game->past;
    if (scree_world_stats(game->world).steps % STEPS_BETWEEN_MOMENTS) return;
    scree_snapshot_destroy(ring->moments[ring->next].world);
    must(scree_world_snapshot(game->world, &ring->moments[ring->next].world));
    ring->moments[ring->next].hero = game->hero;
    ring->next = (ring->next + 1) % MOMENT_COUNT;
}

void past_rewind(sandbox *game) {
    past *ring = &game->past;
    const uint32_t last = (ring->next + MOMENT_COUNT - 1) % MOMENT_COUNT;
    if (!ring->moments[last].world) return;
    const scree_status status = scree_world_restore(game->world, ring->moments[last].world);
    if (status == SCREE_BAD_ARGUMENT) return; /* A page has come or gone since. */
    must(status);
    game->hero = ring->moments[last].hero;
    scree_snapshot_destroy(ring->moments[last].world);
    ring->moments[last].world = NULL;
    ring->next = last;
}

void past_quick_save(sandbox *game) {
    if ((game->stream ? scree_stream_checkpoint(game->stream, &game->notice)
                      : scree_world_save(game->save_path, game->world, &game->notice)) == SCREE_OK)
        SDL_snprintf(game->notice.message, sizeof game->notice.message, "saved %s", game->save_path);
}

static bool load_world(sandbox *game) {
    if (game->stream) {
        const uint64_t seed = scree_world_seed(game->world);
        scree_stream_close(game->stream);
        sandbox_open_stream(game, seed);
        return true;
    }
    const scree_load_def def = {scree_world_materials(game->world),
                                .executor = scree_pool_executor(game->pool)};
    scree_world *loaded;
    if (scree_world_load(game->save_path, &def, &loaded, &game->notice) != SCREE_OK) return false;
    scree_world_destroy(game->world);
    game->world = loaded;
    return true;
}

/* The save holds the world alone, so the hero stays about where it is. */
void past_quick_load(sandbox *game) {
    if (!load_world(game)) return;
    SDL_snprintf(game->notice.message, sizeof game->notice.message, "loaded %s", game->save_path);
    game->past = (past){.next = 0};
    game->hero = hero_spawn(game->world, game->hero.body.position);
    screen_draw_whole_world(game);
}
