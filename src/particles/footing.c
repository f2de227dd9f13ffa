/* Where a solid that falls as it is, for want of rubble, comes to rest. */
#include "grid/view.h"
#include "particles/particles.h"

typedef enum footing { OPEN, SUNKEN, SHIFTING, FIRM } footing;

/* Powder may be sinking or sliding though it has no speed, and then some of its column is awake. */
static bool is_heap_asleep(const grid *cells, int32_t x, int32_t y) {
    for (int32_t band = y >> CHUNK_SHIFT, top = y & (CHUNK - 1);
         areas_contain(&cells->active, x >> CHUNK_SHIFT, band); band++, top = 0) {
        const chunk *here = scree_directory_find(&cells->pages, x >> CHUNK_SHIFT, band);
        const view there = view_at(cells, x >> CHUNK_SHIFT, band);
        const uint64_t others =
            ~(view_word(there, PLANE_FALLS, x) & ~view_word(there, PLANE_FLOWS, x)) & row_bits(top, CHUNK);
        const box column = {x & (CHUNK - 1), top, (x & (CHUNK - 1)) + 1,
                            others ? CHUNK - 1 - highest_bit(others) : CHUNK};
        if (here && !box_is_empty(box_intersect(here->dirty, column))) return false;
        if (others) break;
    }
    return true;
}

/* A solid would stay where it landed when a body or a liquid had gone, so it falls through those. */
static footing footing_at(const grid *cells, int32_t x, int32_t y) {
    if (box_contains(cells->bounds, x, y) &&
        !areas_contain(&cells->active, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT))
        return SHIFTING;
    const cell_bits cell = grid_read(cells, x, y, PLANE_SHADE);
    if (cell & plane_bit(PLANE_SOLID)) return cell & plane_bit(PLANE_BODY) ? SUNKEN : FIRM;
    if (!(cell & plane_bit(PLANE_FALLS))) return OPEN;
    if (cell & plane_bit(PLANE_FLOWS)) return SUNKEN;
    return is_heap_asleep(cells, x, y) ? FIRM : SHIFTING;
}

/* A solid that falls as it is behaves as a grain: it comes out on top of those that landed first, rolls off
 * steep places and sinks. Gives SCREE_BUSY until it has a firm footing. */
static scree_status roll(const grid *cells, particle *coming) {
    enum { LONGEST_ROLL = 64, SINKING_SPEED = 2 };
    int32_t y = coming->y;
    for (; footing_at(cells, coming->x, y) >= SHIFTING; y--)
        if (y <= cells->bounds.y0 || coming->y - y > 2 * SCREE_MAX_ISLAND_SIDE) return SCREE_NOT_FOUND;
    coming->y = y;
    const int32_t way = hash_at(grid_key(cells, PURPOSE_BODY, cells->step), coming->x, y) & 1 ? 1 : -1;
    for (int rolled = 0, sunk = 0; rolled < LONGEST_ROLL && sunk < SINKING_SPEED; rolled++) {
        const footing below = footing_at(cells, coming->x, coming->y + 1);
        if (below == SHIFTING) break;
        if (below == OPEN && footing_at(cells, coming->x, coming->y + 2) == OPEN) {
            *coming = particle_of((scree_point){coming->x, coming->y}, coming->cell, FLYING);
            break;
        }
        int32_t slip = 0;
        for (int32_t tried = way, turn = 0; below == FIRM && !slip && turn < 2; turn++, tried = -tried)
            if (footing_at(cells, coming->x + tried, coming->y) <= SUNKEN &&
                footing_at(cells, coming->x + tried, coming->y + 1) <= SUNKEN)
                slip = tried;
        if (below == FIRM && !slip) return SCREE_OK;
        coming->x += slip;
        coming->y++;
        sunk += below == SUNKEN;
    }
    return SCREE_BUSY;
}

/* If it has come down inside a body, it goes along the ground to the nearer side of that. */
scree_status scree_find_footing(const grid *cells, particle *coming) {
    const scree_status status = roll(cells, coming);
    if (status != SCREE_OK || !(scree_grid_cell(cells, coming->x, coming->y) & plane_bit(PLANE_BODY)))
        return status;
    for (int32_t gap = 1; gap <= 2 * SCREE_MAX_BODY_SIDE; gap = gap > 0 ? -gap : 1 - gap) {
        if (scree_grid_cell(cells, coming->x + gap, coming->y) & plane_bit(PLANE_SOLID)) continue;
        coming->x += gap;
        return SCREE_BUSY;
    }
    return SCREE_NOT_FOUND;
}
