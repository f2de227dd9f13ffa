/* Particles rejoining the grid. */

#include "grid/view.h"
#include "particles/settle.h"

typedef struct landing {
    particle_system *particles;
    grid *cells;
    landers which;
    cell_filter passable;
    flood_fill search;

    /* One search serves every particle in the region that it has covered. It rests at the chunk where it last
     * found air. */
    bool has_searched;
    uint32_t chunks_searched;
    scree_point room_chunk;
    plane_words room;
    uint32_t last_hit; /* The part that the last particle was in. */

    landing_sites touched;
} landing;

/* How far a particle looks for room: across a lake of 4096 by 4096 cells. */
enum { FARTHEST_CHUNKS = 4096 };

/* Past this, a particle that needs a new search waits for the next step. */
enum { CHUNKS_SEARCHED_EACH_STEP = 512 };

/* From the chunk where the search rests. */
static bool take_nearest_air(landing *job, scree_point *at) {
    if (words_are_zero(job->room, CHUNK)) return false;
    const scree_point from = *at, corner = {job->room_chunk.x * CHUNK, job->room_chunk.y * CHUNK};
    const view here = view_at(job->cells, job->room_chunk.x, job->room_chunk.y);
    const int level = bit_of_row((int32_t)clamp_i64(from.y - corner.y, 0, CHUNK - 1));
    int64_t least = INT64_MAX;
    for (int x = 0; x < CHUNK; x++) {
        const uint64_t air = job->room[x] &= view_phases(here, x).air, higher = air >> level << level,
                       lower = air ^ higher;
        FOR_EACH_BIT (bit, (higher & (0 - higher)) | (lower ? (uint64_t)1 << highest_bit(lower) : 0)) {
            const scree_point found = {corner.x + x, corner.y + CHUNK - 1 - bit};
            const int64_t distance = (int64_t)(found.x - from.x) * (found.x - from.x) +
                                     (int64_t)(found.y - from.y) * (found.y - from.y);
            if (distance < least) *at = found;
            least = distance < least ? distance : least;
        }
    }
    return least != INT64_MAX;
}

static bool was_searched(landing *job, scree_point at) {
    for (uint32_t tried = 0; job->has_searched && tried < job->search.count; tried++, job->last_hit++) {
        const flood_part *part = flood_part_at(&job->search, job->last_hit %= job->search.count);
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
    if (scree_find_room_above(cells, at, takes_gas) ||
        (leave_solid(cells, at) && scree_find_room_above(cells, at, takes_gas)))
        return SCREE_OK;
    if (!was_searched(job, *at)) {
        if (job->chunks_searched >= CHUNKS_SEARCHED_EACH_STEP && job->which != ALL_AT_ONCE) return SCREE_BUSY;
        job->has_searched = true;
        memset(job->room, 0, sizeof job->room);
        scree_flood_start(&job->search, at->x, at->y);
    }
    while (!take_nearest_air(job, at)) {
        const flood_part *part = scree_flood_next(&job->search);
        if (!part) return job->search.status == SCREE_OUT_OF_MEMORY ? out_of_memory(NULL) : SCREE_NOT_FOUND;
        job->chunks_searched++;
        job->room_chunk = (scree_point){part->x, part->y};
        memcpy(job->room, part->cells.columns, sizeof job->room);
    }
    return SCREE_OK;
}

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
        if (!is_ready(&job->touched, at, coming))
            TRY(scree_prepare_landing(job->particles, &job->touched, at, coming));
        put_down(cells, &job->touched, at, coming);
    }
    return SCREE_OK;
}

scree_status scree_land_particles(particle_system *particles, landers which) {
    grid *cells = particles->cells;
    landing job = {particles, cells, which,
                   .search = {&particles->search, &job.passable, cells->bounds, .active_only = true,
                              .most_chunks = FARTHEST_CHUNKS}};
    scree_filter_init(&job.passable, cells, NULL, SCREE_ANYTHING & ~SCREE_ANY_SOLID);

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
    scree_wake_landings(particles, &job.touched);
    particles->count = kept;
    particles->held_count = held;
    particles->moved |= which == ALL_AT_ONCE;
    return outcome == SCREE_OK ? outcome : out_of_memory(NULL);
}
