#include "textbook.h"

#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum { WALL = UINT8_MAX };

struct textbook {
    ptrdiff_t width, height, stride; /* The stride takes in a wall on each side. */
    uint8_t *cells, *done;
    struct {
        int8_t heading; /* 1 for down, -1 for up, 0 for neither. */
        bool fluid, blocks;
        int32_t weight;
    } kinds[UINT8_MAX + 1];
    uint32_t random, steps;
};

textbook *textbook_create(const scree_world *world) {
    scree_rect bounds = scree_world_bounds(world);
    textbook *board = must_allocate(sizeof *board);
    *board =
        (textbook){.width = bounds.width, .height = bounds.height, .stride = bounds.width + 2, .random = 1};
    size_t size = (size_t)(board->stride * (board->height + 2));
    board->cells = must_allocate(size);
    board->done = must_allocate(size);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)size; i++)
        board->cells[i] = (uint8_t)scree_world_get(world, (int32_t)(i % board->stride - 1),
                                                   (int32_t)(i / board->stride - 1));
    for (scree_material i = 0; i <= WALL; i++) {
        const scree_material_def *def = scree_materials_get(scree_world_materials(world), i);
        scree_phase phase = def ? def->phase : SCREE_PHASE_SOLID;
        board->kinds[i].heading = (int8_t)(phase == SCREE_PHASE_GAS ? -1 : phase > SCREE_PHASE_SOLID);
        board->kinds[i].fluid = phase >= SCREE_PHASE_LIQUID;
        board->kinds[i].blocks = phase == SCREE_PHASE_SOLID || phase == SCREE_PHASE_POWDER;
        board->kinds[i].weight = def ? (int32_t)(def->density * 100) : 0;
    }
    return board;
}

void textbook_destroy(textbook *board) {
    free(board->cells);
    free(board->done);
    free(board);
}

static inline bool displace(const textbook *restrict board, ptrdiff_t here, ptrdiff_t there, int heading) {
    uint8_t own = board->cells[here], other = board->cells[there];
    if (board->kinds[other].blocks || (board->kinds[own].weight - board->kinds[other].weight) * heading <= 0)
        return false;
    board->cells[there] = own;
    board->cells[here] = other;
    board->done[there] = true;
    return true;
}

static inline void update(textbook *restrict board, ptrdiff_t here) {
    uint8_t own = board->cells[here];
    int heading = (int)board->kinds[own].heading;
    ptrdiff_t next = here + heading * board->stride;
    if (!heading || board->done[here] || displace(board, here, next, heading)) return;
    board->random = board->random * 747796405u + 1;
    ptrdiff_t first = board->random >> 31 ? -1 : 1;
    if (displace(board, here, next + first, heading) || displace(board, here, next - first, heading)) return;
    if (board->kinds[own].fluid && !displace(board, here, here + first, heading))
        displace(board, here, here - first, heading);
}

void textbook_step(textbook *restrict board) {
    memset(board->done, 0, (size_t)(board->stride * (board->height + 2)));
    for (ptrdiff_t y = board->height; y > 0; y--) {
        ptrdiff_t along = (y + board->steps) % 2 ? 1 : -1,
                  here = y * board->stride + (along > 0 ? 1 : board->width);
        for (ptrdiff_t left = board->width; left > 0; left--, here += along) update(board, here);
    }
    board->steps++;
}
