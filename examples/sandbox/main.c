#include "sandbox.h"

#include <stdio.h>
#include <stdlib.h>

/* Steps keep to 60 a second on any display. After a stall the world runs late, rather than racing. */
enum { STEPS_A_SECOND = 60, MOST_STEPS_A_FRAME = 4 };

int main(int argc, char **argv) {
    const bool endless = argc > 1 && SDL_strcmp(argv[1], "endless") == 0;
    const char *seed_text = argc > 1 + endless ? argv[1 + endless] : "1";
    char *end;
    const uint64_t seed = strtoull(seed_text, &end, 10);
    if (argc > 2 + endless || *end || end == seed_text) {
        (void)fputs("usage: scree-sandbox [endless] [SEED]\n", stderr);
        return 2;
    }
    sandbox game;
    char save_path[64];
    SDL_snprintf(save_path, sizeof save_path,
                 endless ? "endless-%" SDL_PRIu64 : "quick-%" SDL_PRIu64 ".scree", seed);
    sandbox_open(&game, seed, endless, save_path);
    for (uint64_t done = 0; !game.quitting;) {
        const uint64_t due = SDL_GetTicks64() * STEPS_A_SECOND / 1000;
        if (due == done) {
            SDL_Delay(1);
            continue;
        }
        for (uint64_t i = 0; i < SDL_min(due - done, MOST_STEPS_A_FRAME); i++) sandbox_tick(&game);
        done = due;
        screen_draw(&game);
        SDL_RenderPresent(game.screen.renderer);
    }
    sandbox_close(&game);
    return 0;
}
