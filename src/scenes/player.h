/* Random calls on a world, sane and wild, with a ledger of the matter that it should have. The tests and the
 * soak share it. The same seed makes the same calls on any world. */
#pragma once

#include <scree/scree.h>

typedef struct player {
    scree_world *world; /* With the default materials. */
    uint64_t random;
    bool reactive; /* Whether it uses every material. The first six never react, so their ledger is exact. */
    int64_t ledger[SCREE_MAX_MATERIALS];
    bool failed;
    uint64_t trace; /* A hash of every answer. */
} player;

/* Opens the ledger with what the world has. */
void player_start(player *game, scree_world *world, uint64_t seed, bool reactive);

/* Moves the bodies, makes one call, and takes up to `most_steps` steps. False if a call that must work did
 * not. */
bool player_take_turn(player *game, int32_t most_steps);

/* Also checks that the data which it has put on cells is still on the right ones. It needs 0 bits, or 8 or
 * more. */
bool player_ledger_holds(const player *game);
