#include "liquid/push.h"

#include "grid/view.h"
#include "grid/wake.h"

/* The face beyond a block may be the next chunk's. */
static int32_t face_speed(const grid *cells, const chunk *home, int column, int row, bool upward) {
    if (column == BLOCKS_ACROSS || row == BLOCKS_ACROSS)
        home = scree_directory_find(&cells->pages, home->x + column / BLOCKS_ACROSS,
                                    home->y - row / BLOCKS_ACROSS);
    if (!home || !home->cells) return 0;
    return (
        upward
            ? home->cells->current.upward
            : home->cells->current.rightward)[column % BLOCKS_ACROSS * BLOCKS_ACROSS + row % BLOCKS_ACROSS];
}

scree_point scree_current_at(const grid *cells, const chunk *home, int column, int bit) {
    if (!home->cells->current.life) return (scree_point){0, 0};
    const int i = column / BLOCK, j = bit / BLOCK, across = 2 * (column % BLOCK) + 1,
              up = 2 * (bit % BLOCK) + 1;
    return (scree_point){(face_speed(cells, home, i, j, false) * (2 * BLOCK - across) +
                          face_speed(cells, home, i + 1, j, false) * across) /
                             (2 * BLOCK),
                         -(face_speed(cells, home, i, j, true) * (2 * BLOCK - up) +
                           face_speed(cells, home, i, j + 1, true) * up) /
                             (2 * BLOCK)};
}

bool scree_can_push(const grid *cells, const chunk *target) {
    return cells->momentum && areas_contain(&cells->active, target->x, target->y) &&
           (target->cells || cells->materials->traits[target->material].phase == SCREE_PHASE_LIQUID);
}

/* The liquid within half a block of a face. */
static int32_t count_around(const plane_words liquid, int column, int bit) {
    const uint64_t rows = bit_range(max_i32(bit - BLOCK / 2, 0), bit + BLOCK / 2);
    int32_t count = 0;
    for (int x = max_i32(column - BLOCK / 2, 0); x < column + BLOCK / 2; x++)
        count += count_bits(liquid[x] & rows);
    return count;
}

/* Of the left faces or the bottom ones that are near some cells. Returns the greatest change, or 0 if there
 * is too little liquid to start a current. */
static int32_t push_faces(const chunk *target, const plane_words liquid, box around, bool upward,
                          push_fn *push, const void *context, current *pushed) {
    enum { NEARLY_FULL = 3 * BLOCK * BLOCK / 4 };
    const int right = upward ? BLOCK / 2 : 0, up = upward ? 0 : BLOCK / 2;
    int32_t greatest = 0, fullest = 0;
    for (int column = round_down(around.x0, BLOCK) + right; column < min_i32(around.x1 + BLOCK / 2, CHUNK);
         column += BLOCK)
        for (int bit = round_down(CHUNK - around.y1, BLOCK) + up;
             bit < min_i32(CHUNK - around.y0 + BLOCK / 2, CHUNK); bit += BLOCK) {
            const int32_t count = count_around(liquid, column, bit), block = block_of(column, bit);
            const scree_point change =
                push(context, (scree_point){target->x * CHUNK + column, target->y * CHUNK + CHUNK - bit},
                     (scree_point){pushed->rightward[block], -pushed->upward[block]});
            const int32_t amount = (upward ? -change.y : change.x) * count / (BLOCK * BLOCK);
            int16_t *face = upward ? &pushed->upward[block] : &pushed->rightward[block];
            *face = limit_current(*face + amount);
            greatest = max_i32(greatest, max_i32(amount, -amount));
            fullest = max_i32(fullest, count);
        }
    return pushed->life || fullest >= NEARLY_FULL ? greatest : 0;
}

void scree_push_current(grid *cells, chunk *target, const uint64_t *chosen, push_fn *push,
                        const void *context) {
    enum { LEAST_CHANGE = CURRENT_UNIT / 16, LEAST_COLUMNS = 4 };
    const cell_planes *planes = target->cells;
    plane_words liquid;
    tally wet = {0, 0};
    int deep_columns = 0; /* With six cells in a row. Spray has few. */
    for (int x = 0; x < CHUNK; x++) {
        const uint64_t own = liquid[x] = chosen[x] & phases_at(planes, x).liquid, pairs = own & own >> 1;
        deep_columns += (pairs & pairs >> 2 & pairs >> 4) != 0;
    }
    if (deep_columns < LEAST_COLUMNS) return;
    for (int x = 0; x < CHUNK; x++)
        if (liquid[x]) tally_add(&wet, x, liquid[x] &= ~moving_at(planes, x) & rows_seeing_middle(planes, x));
    current pushed = planes->current;
    const int32_t across = push_faces(target, liquid, tally_box(&wet), false, push, context, &pushed);
    if (max_i32(across, push_faces(target, liquid, tally_box(&wet), true, push, context, &pushed)) <
        LEAST_CHANGE)
        return;
    pushed.life = FULL_LIFE;
    if (pushed.age > AGE_OF_YOUTH / 2) pushed.age = AGE_OF_YOUTH / 2;
    target->cells->current = pushed;
    scree_grid_touch(cells, target, tally_box(&wet));
}

void scree_push_currents_in(grid *cells, box area, push_fn *push, const void *context) {
    const box chunks = box_in_tiles(box_intersect(area, cells->bounds), CHUNK_SHIFT);
    FOR_EACH_CELL (at, chunks) {
        chunk *target = scree_directory_find(&cells->pages, at.x, at.y);
        const bool was_stored = target && target->cells;
        if (!target || !scree_can_push(cells, target) || !scree_grid_make_writable(cells, target)) continue;
        const box inside = box_within_chunk(area, at.x, at.y);
        plane_words chosen = {0};
        for (int x = inside.x0; x < inside.x1; x++) chosen[x] = row_bits(inside.y0, inside.y1);
        scree_push_current(cells, target, chosen, push, context);
        if (!was_stored) scree_grid_compact(cells, target);
    }
}

void scree_need_for_push(const grid *cells, box area, storage_need *need) {
    const box chunks = box_in_tiles(box_intersect(area, cells->bounds), CHUNK_SHIFT);
    FOR_EACH_CELL (at, chunks) {
        const chunk *target = scree_directory_find(&cells->pages, at.x, at.y);
        if (target && scree_can_push(cells, target)) need_storage(need, target, 0);
    }
}
