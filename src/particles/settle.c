/* Nearly every particle lands in its own column, so tasks share out the columns of chunks. */
#include "particles/settle.h"

#include "grid/view.h"
#include "grid/wake.h"

enum { HIGHEST_CHUNKS = 16, MOST_TASKS = 16 };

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

static void wake_site(grid *cells, landing_site site) {
    if (site.chunk && !box_is_empty(box_widen(site.cells)))
        scree_grid_touch(cells, site.chunk, box_widen(site.cells));
}

scree_status scree_prepare_landing(particle_system *particles, landing_sites *sites, scree_point at,
                                   const particle *coming) {
    grid *cells = particles->cells;
    landing_site *slot = site_for(sites, at);
    if (slot->chunk && !ARRAY_RESERVE(cells->memory, particles->filled, particles->filled_count + 1))
        return out_of_memory(NULL);
    TRY(scree_grid_reserve_pages(
        cells, box_intersect(cells->bounds,
                             box_shift(WHOLE_CHUNK, round_down(at.x, CHUNK), round_down(at.y, CHUNK)))));
    chunk *target = grid_chunk_at(cells, at.x, at.y);
    if (!scree_grid_make_layered(cells, target, value_layers(coming->cell))) return out_of_memory(NULL);
    if (slot->chunk) particles->filled.items[particles->filled_count++] = *slot;
    *slot = (landing_site){.chunk = target};
    return SCREE_OK;
}

void scree_wake_landings(particle_system *particles, landing_sites *sites) {
    for (size_t i = 0; i < COUNT_OF(sites->slots); i++) wake_site(particles->cells, sites->slots[i]);
    while (particles->filled_count)
        wake_site(particles->cells, particles->filled.items[--particles->filled_count]);
}

/* A task cannot allocate. So it stops at a chunk that is not ready, and goes on in the next round. */
typedef struct settler {
    alignas(CACHE_LINE) landing_sites sites;
    uint32_t next;
    scree_point stopped_at;
} settler;

typedef struct settling {
    const particle_system *particles;
    uint32_t task_count; /* A power of two, so that columns which share a slot share a task. */
    settler tasks[MOST_TASKS];
} settling;

static void settle_columns(void *context, uint32_t index) {
    settling *job = context;
    settler *own = job->tasks + index;
    const grid *cells = job->particles->cells;
    const uint32_t mask = job->task_count - 1, count = job->particles->count;
    uint32_t i = own->next;
    for (particle *each = particle_at(job->particles, i); i < count; i++, each++) {
        if ((each->state != LANDING) | (((uint32_t)(each->x >> CHUNK_SHIFT) & mask) != index) ||
            each->cell.bits & plane_bit(PLANE_SOLID))
            continue;
        for (scree_point at = {each->x, each->y};
             each->cell.bits && scree_find_room_above(cells, &at, !is_gas(each->cell.bits));) {
            if (!is_ready(&own->sites, at, each)) {
                own->next = i;
                own->stopped_at = at;
                return;
            }
            put_down(cells, &own->sites, at, each);
        }
    }
    own->next = count;
}

void scree_settle_particles(particle_system *particles, const crew *team) {
    settling job;
    job.particles = particles;
    job.task_count = 1u << highest_bit(min_u32(crew_size(team), MOST_TASKS));
    memset(job.tasks, 0, job.task_count * sizeof *job.tasks);
    for (bool stopped = true; stopped;) {
        scree_crew_for(team, job.task_count, settle_columns, &job);
        stopped = false;
        for (settler *each = job.tasks; each < job.tasks + job.task_count; each++) {
            if (each->next == particles->count) continue;
            stopped = true;
            each->next += scree_prepare_landing(particles, &each->sites, each->stopped_at,
                                                particle_at(particles, each->next)) != SCREE_OK;
        }
    }
    for (uint32_t i = 0; i < job.task_count; i++) scree_wake_landings(particles, &job.tasks[i].sites);
}
