/* Particles rejoining the grid. */

#include "grid/view.h"
#include "grid/wake.h"
#include "particles/particles.h"

typedef struct landing {
    grid *cells;
    landers which;
    cell_filter passable, air;
    flood_fill search;

    bool search_was_fruitless; /* Then its region has no air, and any other particle in it need not look. */
} landing;

/* How far a particle looks for room: across a sealed tank of 1024 by 1024 cells. */
enum { FARTHEST_CHUNKS = 256, HIGHEST_CHUNKS = 16 };

static bool is_gas(cell_bits cell) {
    return (cell & (plane_bit(PLANE_FALLS) | plane_bit(PLANE_FLOWS))) == plane_bit(PLANE_FLOWS);
}

static bool find_room_above(const grid *cells, scree_point *at, bool takes_gas) {
    for (int32_t y = at->y, tries = 0; tries < HIGHEST_CHUNKS && y >= cells->bounds.y0 &&
                                       areas_contain(&cells->active, at->x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
         tries++) {
        const view here = view_at(cells, at->x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
        const uint64_t solid = view_word(here, PLANE_SOLID, at->x),
                       taken = view_word(here, PLANE_FALLS, at->x) |
                               (takes_gas ? 0 : view_word(here, PLANE_FLOWS, at->x)),
                       ends = (solid | ~taken) >> bit_of_row(y);
        y = ends ? y - lowest_bit(ends) : round_down(y, CHUNK) - 1;
        if (!ends) continue;
        if (solid >> bit_of_row(y) & 1) return false;
        at->y = y;
        return true;
    }
    return false;
}

bool scree_find_room_above(const grid *cells, scree_point *at) {
    return find_room_above(cells, at, true);
}

static bool nearest_air(const landing *job, const flood_part *part, scree_point *at) {
    const chunk *here = scree_directory_find(&job->cells->pages, part->x, part->y);
    const scree_point from = *at;
    int64_t least = INT64_MAX;
    for (int x = 0; x < CHUNK; x++) {
        const uint64_t air =
            part->cells.columns[x] ? filter_column(&job->air, here, x, part->cells.columns[x]) : 0;
        const int level = bit_of_row((int32_t)clamp_i64(from.y - part->y * CHUNK, 0, CHUNK - 1));
        const uint64_t higher = air >> level << level, lower = air ^ higher;
        FOR_EACH_BIT (bit, (higher & (0 - higher)) | (lower ? (uint64_t)1 << highest_bit(lower) : 0)) {
            const scree_point found = {part->x * CHUNK + x, part->y * CHUNK + CHUNK - 1 - bit};
            const int64_t distance = (int64_t)(found.x - from.x) * (found.x - from.x) +
                                     (int64_t)(found.y - from.y) * (found.y - from.y);
            if (distance < least) *at = found;
            least = distance < least ? distance : least;
        }
    }
    return least != INT64_MAX;
}

static bool was_searched(const landing *job, scree_point at) {
    for (uint32_t i = 0; job->search_was_fruitless && i < job->search.count; i++) {
        const flood_part *part = flood_part_at(&job->search, i);
        if (part->x == at.x >> CHUNK_SHIFT && part->y == at.y >> CHUNK_SHIFT)
            return part->cells.columns[at.x & (CHUNK - 1)] >> bit_of_row(at.y) & 1;
    }
    return false;
}

/* A solid may have come over a particle. It leaves a body by the shortest straight way, and terrain upward.
 */
static bool leave_solid(const grid *cells, scree_point *at) {
    static const scree_point ways[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const cell_bits firm = plane_bit(PLANE_SOLID) | plane_bit(PLANE_BODY),
                    kind = scree_grid_cell(cells, at->x, at->y) & firm;
    uint64_t open = kind == firm ? 15 : kind != 0;
    for (int32_t distance = 1; open && distance <= (kind == firm ? SCREE_MAX_BODY_SIDE : CHUNK); distance++)
        FOR_EACH_BIT (way, open) {
            const scree_point next = {at->x + ways[way].x * distance, at->y + ways[way].y * distance};
            const cell_bits found = scree_grid_cell(cells, next.x, next.y) & firm;
            if (found != kind) open &= ~((uint64_t)1 << way);
            if (found) continue;
            *at = next;
            return true;
        }
    return false;
}

/* Through anything but solids, so that it never comes out beyond a wall. */
static scree_status find_room(landing *job, scree_point *at, bool takes_gas) {
    const grid *cells = job->cells;
    /* Most often its own cell is free, or one a little above it, past those that landed just before. */
    if (find_room_above(cells, at, takes_gas) ||
        (leave_solid(cells, at) && find_room_above(cells, at, takes_gas)))
        return SCREE_OK;
    if (was_searched(job, *at)) return SCREE_NOT_FOUND;
    job->search_was_fruitless = false;
    scree_flood_start(&job->search, at->x, at->y);
    for (const flood_part *part; (part = scree_flood_next(&job->search));)
        if (nearest_air(job, part, at)) return SCREE_OK;
    if (job->search.status == SCREE_OUT_OF_MEMORY) return out_of_memory(NULL);
    job->search_was_fruitless = true;
    return SCREE_NOT_FOUND;
}

/* A fluid that it displaces becomes the particle, and looks for room in turn. */
static scree_status land(landing *job, particle *coming) {
    grid *cells = job->cells;
    while (coming->cell.bits) {
        const cell_bits cell = coming->cell.bits;
        scree_status status = cell & plane_bit(PLANE_SOLID) && job->which != ALL_AT_ONCE
                                  ? scree_find_footing(cells, coming)
                                  : SCREE_NOT_FOUND;
        scree_point at = {coming->x, coming->y};
        if (status == SCREE_NOT_FOUND) status = find_room(job, &at, !is_gas(cell));
        TRY(status);
        TRY(scree_grid_reserve_pages(cells, box_of_cell(at.x, at.y)));
        chunk *target = grid_chunk_at(cells, at.x, at.y);
        cell_planes *planes = scree_grid_make_layered(cells, target, value_layers(coming->cell));
        if (!planes) return out_of_memory(NULL);
        *coming =
            (particle){at.x, at.y, .state = LANDING,
                       .cell = value_exchange(planes, at.x, at.y, cells->usage.moving_planes, coming->cell)};
        scree_grid_touch(cells, target, cell_in_chunk(at.x, at.y));
    }
    return SCREE_OK;
}

scree_status scree_land_particles(particle_system *particles, landers which) {
    grid *cells = particles->cells;
    landing job = {cells, which,
                   .search = {&particles->search, &job.passable, cells->bounds, .active_only = true,
                              .most_chunks = FARTHEST_CHUNKS}};
    scree_filter_init(&job.passable, cells, NULL, SCREE_ANYTHING & ~SCREE_ANY_SOLID);
    scree_filter_init(&job.air, cells, NULL, SCREE_ANY_AIR);
    scree_status outcome = SCREE_OK;
    uint32_t kept = 0, held = 0;
    for (uint32_t i = 0; i < particles->count; i++) {
        particle *each = particle_at(particles, i);
        if (which == ALL_AT_ONCE || (each->state == HELD && which == THOSE_DOWN_OR_HELD))
            each->state = LANDING;
        if (each->state == LANDING) {
            const scree_status status = land(&job, each);
            if (status == SCREE_OK) continue;
            if (status == SCREE_OUT_OF_MEMORY) outcome = status;
            if (status == SCREE_NOT_FOUND) each->state = HELD;
        }
        held += each->state == HELD;
        if (kept++ != i) *particle_at(particles, kept - 1) = *each;
    }
    particles->count = kept;
    particles->held_count = held;
    particles->moved |= which == ALL_AT_ONCE;
    return outcome == SCREE_OK ? outcome : out_of_memory(NULL);
}
