#include "sandbox.h"

#include <stdio.h>
#include <stdlib.h>

/* Steps keep to 60 a second on any display. After a stall the world runs late, rather than racing. */
enum { STEPS_A_SECOND = 60, MOST_STEPS_A_FRAME = 4 };

int main(int argc, char **argv) {
    char *end = NULL;
    const uint64_t seed = argc > 1 ? strtoull(argv[1], &end, 10) : 1;
    if (argc > 2 || (end && (*end || end == argv[1]))) {
        (void)fputs("usage: scree-sandbox [SEED]\n", stderr);
        return 2;
    }
    sandbox game;
    sandbox_open(&game, seed);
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
