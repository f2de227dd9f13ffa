/* Particles rejoining the grid. */
#include "grid/flood_fill.h"
#include "grid/view.h"
#include "grid/wake.h"

typedef struct landing {
    scree_world *world;
    cell_filter passable, air;
    flood_fill search;
    bool at_once;              /* Then a solid lands where it is. */
    bool search_was_fruitless; /* Then its region has no air, and any other particle in it need not look. */
} landing;

/* How far a particle looks for room: across a sealed tank of 1024 by 1024 cells. */
enum { FARTHEST_CHUNKS = 256, HIGHEST_CHUNKS = 16 };

static bool is_air(cell_bits cell) {
    return cell == 0;
}

static bool is_gas(cell_bits cell) {
    return (cell & (plane_bit(PLANE_FALLS) | plane_bit(PLANE_FLOWS))) == plane_bit(PLANE_FLOWS);
}

bool scree_find_room_above(const grid *cells, scree_point *at, bool takes_gas) {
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

static bool nearest_air(const landing *job, const flood_part *part, scree_point *at) {
    const chunk *here = scree_directory_find(&job->world->cells.pages, part->x, part->y);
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
    const grid *cells = &job->world->cells;
    /* Most often its own cell is free, or one a little above it, past those that landed just before. */
    if (scree_find_room_above(cells, at, takes_gas) ||
        (leave_solid(cells, at) && scree_find_room_above(cells, at, takes_gas)))
        return SCREE_OK;
    if (was_searched(job, *at)) return SCREE_NOT_FOUND;
    job->search_was_fruitless = false;
    scree_flood_start(&job->search, at->x, at->y);
    for (const flood_part *part; (part = scree_flood_next(&job->search));)
        if (nearest_air(job, part, at)) return SCREE_OK;
    if (job->search.status == SCREE_OUT_OF_MEMORY) return SCREE_OUT_OF_MEMORY;
    job->search_was_fruitless = true;
    return SCREE_NOT_FOUND;
}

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
static scree_status find_footing(const grid *cells, particle *coming) {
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
            *coming = (particle){coming->x,    coming->y, .material = coming->material, 128, 128,
                                 coming->look, FLYING};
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
static scree_status place_solid(const grid *cells, particle *coming) {
    const scree_status status = find_footing(cells, coming);
    if (status != SCREE_OK || !(scree_grid_cell(cells, coming->x, coming->y) & plane_bit(PLANE_BODY)))
        return status;
    for (int32_t gap = 1; gap <= 2 * SCREE_MAX_BODY_SIDE; gap = gap > 0 ? -gap : 1 - gap) {
        if (scree_grid_cell(cells, coming->x + gap, coming->y) & plane_bit(PLANE_SOLID)) continue;
        coming->x += gap;
        return SCREE_BUSY;
    }
    return SCREE_NOT_FOUND;
}

/* A fluid that it displaces becomes the particle, and looks for room in turn. */
static scree_status land(landing *job, particle *coming) {
    grid *cells = &job->world->cells;
    for (cell_bits old = plane_bit(PLANE_FLOWS); !is_air(old);) {
        const cell_bits cell =
            cell_of_value(cells->materials, coming->material * (unsigned)LOOKS + coming->look);
        scree_status status =
            cell & plane_bit(PLANE_SOLID) && !job->at_once ? place_solid(cells, coming) : SCREE_NOT_FOUND;
        scree_point at = {coming->x, coming->y};
        if (status == SCREE_NOT_FOUND) status = find_room(job, &at, !is_gas(cell));
        if (status == SCREE_OK) status = scree_grid_reserve_pages(cells, box_of_cell(at.x, at.y));
        if (status != SCREE_OK) return status;
        chunk *target = scree_directory_find(&cells->pages, at.x >> CHUNK_SHIFT, at.y >> CHUNK_SHIFT);
        cell_planes *planes = scree_grid_make_writable(cells, target);
        if (!planes) return SCREE_OUT_OF_MEMORY;
        old = cell_read(planes, at.x, at.y, 0, cells->usage.moving_planes);
        cell_flip(planes, at.x, at.y, old ^ cell);
        scree_grid_touch(cells, target, cell_in_chunk(at.x, at.y));
        *coming = (particle){at.x, at.y, .material = material_of(old), .look = value_of(old) % LOOKS,
                             .state = LANDING};
    }
    return SCREE_OK;
}

static scree_status land_all(scree_world *world, bool retry_held, bool at_once) {
    particle_system *particles = &world->particles;
    landing job = {
        world, .search = {world, &job.passable, world->cells.bounds, true, .most_chunks = FARTHEST_CHUNKS},
        .at_once = at_once};
    scree_filter_init(&job.passable, world, NULL, SCREE_ANYTHING & ~SCREE_ANY_SOLID);
    scree_filter_init(&job.air, world, NULL, SCREE_ANY_AIR);
    scree_status outcome = SCREE_OK;
    uint32_t kept = 0, held = 0;
    for (uint32_t i = 0; i < particles->count; i++) {
        particle *each = particle_at(particles, i);
        if (each->state == LANDING || (each->state == HELD && retry_held)) {
            scree_status status = land(&job, each);
            if (status == SCREE_OK) continue;
            if (status == SCREE_OUT_OF_MEMORY) outcome = status;
            if (each->state != FLYING) each->state = status == SCREE_NOT_FOUND ? HELD : LANDING;
        }
        held += each->state == HELD;
        if (kept++ != i) *particle_at(particles, kept - 1) = *each;
    }
    particles->count = kept;
    particles->held_count = held;
    return outcome;
}

scree_status scree_land_particles(scree_world *world, bool retry_held) {
    return land_all(world, retry_held, false);
}

scree_status scree_world_land_particles(scree_world *world) {
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    for (uint32_t i = 0; i < world->particles.count; i++) particle_at(&world->particles, i)->state = LANDING;
    world->particles.moved = true;
    return land_all(world, true, true);
}
