/* Pages coming into a world and leaving it. */
#include "grid/hash.h"
#include "grid/wake.h"
#include "world/world.h"

_Static_assert(SCREE_PAGE_CELLS == PAGE_SIDE * CHUNK, "the public page is the directory's");

static bool is_page(scree_point at) {
    return box_contains(box_grow(NO_BOX, SCREE_COORDINATE_LIMIT / SCREE_PAGE_CELLS), at.x, at.y);
}

static box chunks_of(scree_point at) {
    return box_shift((box){0, 0, PAGE_SIDE, PAGE_SIDE}, at.x * PAGE_SIDE, at.y * PAGE_SIDE);
}

static chunk *first_chunk(const grid *cells, scree_point at) {
    return scree_directory_find(&cells->pages, at.x * PAGE_SIDE, at.y * PAGE_SIDE);
}

/* Snapshots from before cannot be restored, so the next one starts afresh. */
static void end_era(scree_world *world) {
    grid *cells = &world->cells;
    world->snapshots.era++;
    scree_trie_release(&world->memory, world->snapshots.latest);
    world->snapshots.latest = NULL;
    while (journal_first(cells, FOR_SNAPSHOT)) journal_drop_first(cells, FOR_SNAPSHOT);
}

static void start_era(scree_world *world) {
    scree_directory_visit(&world->cells.pages, grid_chunks(&world->cells), journal_add_for_snapshot,
                          &world->cells);
}

typedef struct leaving {
    grid *cells;
    bool any, in_use;
} leaving;

static void check_leaving(void *context, chunk *tested) {
    leaving *job = context;
    if (page_of(tested)->kept) return;
    job->any = true;
    job->in_use |= tested->site || tested->basin || tested->level_flags & LEVEL_STALE ||
                   areas_contain(&job->cells->active, tested->x, tested->y);
}

static void empty_leaving(void *context, chunk *visited) {
    grid *cells = context;
    if (page_of(visited)->kept) return;
    cells->hash_sum -= chunk_history(visited)->hash;
    scree_grid_reset(cells, visited, SCREE_AIR, 0);
}

static void drop_leaving_particles(scree_world *world) {
    particle_system *particles = &world->particles;
    const uint32_t count = particles->count, shown_count = particles->shown_count;
    particles->count = particles->held_count = particles->shown_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const particle each = *particle_at(particles, i);
        chunk *home = scree_directory_find(&world->cells.pages, each.x >> CHUNK_SHIFT, each.y >> CHUNK_SHIFT);
        if (home && page_of(home)->kept) keep_particle(particles, world->materials, each);
    }
    keyed *shown = particles->shown.items;
    for (uint32_t i = 0; i < shown_count; i++)
        if (page_of(shown[i].item)->kept) shown[particles->shown_count++] = shown[i];
}

/* A body keeps in its sprite what it had on a page that leaves. Any other is left as it is, so that dropping
 * the empty pages around a world that was just loaded changes nothing. */
static void hide_leaving_cells(scree_world *world) {
    FOR_EACH_BODY (body, &world->bodies) {
        bool is_current = false;
        FOR_FRAME (part, body->frame) {
            chunk *under = scree_directory_find(&world->cells.pages, part.x0 >> CHUNK_SHIFT, part.first_band);
            if (!under || page_of(under)->kept) continue;
            uint64_t *shown = rigid_shown(body) + frame_index(body->frame, part.x0, part.first_band);
            if (words_are_zero(shown, (size_t)(part.x1 - part.x0))) continue;
            if (!is_current) scree_read_body_back(&world->cells, body);
            is_current = body->modified = true;
            memset(shown, 0, (size_t)(part.x1 - part.x0) * sizeof *shown);
        }
    }
}

static void unlist_leaving(grid *cells, journal reader) {
    chunk *listed = atomic_exchange_explicit(&cells->journals[reader], NULL, memory_order_relaxed);
    for (chunk *next; listed; listed = next) {
        next = journal_after(listed, reader);
        chunk_history(listed)->next[reader] = NULL;
        if (page_of(listed)->kept) journal_add(cells, reader, listed);
    }
}

/* Every list that points at a chunk lets go of these first. */
static void drop_leaving(scree_world *world) {
    grid *cells = &world->cells;
    hide_leaving_cells(world);
    scree_grid_hash(cells);
    end_era(world);
    unlist_leaving(cells, FOR_OUTLINES);
    unlist_leaving(cells, FOR_COLLAPSE);
    for (chunk **link = &cells->first_woken; *link;)
        if (page_of(*link)->kept)
            link = &(*link)->next_woken;
        else
            *link = (*link)->next_woken;
    scree_directory_visit(&cells->pages, grid_chunks(cells), empty_leaving, cells);
    scree_directory_sweep(&world->memory, &cells->pages);
    start_era(world);
}

static void unmark(void *context, chunk *visited) {
    (void)context;
    page_of(visited)->kept = false;
}

scree_status scree_world_confine(scree_world *world, const scree_point *pages, uint32_t page_count) {
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    grid *cells = &world->cells;
    if (grid_is_bounded(cells)) return SCREE_BAD_ARGUMENT;
    scree_directory_visit(&cells->pages, grid_chunks(cells), unmark, NULL);
    for (uint32_t i = 0; i < page_count; i++) {
        if (!pages || !is_page(pages[i])) return SCREE_BAD_ARGUMENT;
        chunk *first = scree_directory_make(&world->memory, &cells->pages, pages[i].x * PAGE_SIDE,
                                            pages[i].y * PAGE_SIDE);
        if (!first) return SCREE_OUT_OF_MEMORY;
        page_of(first)->kept = true;
    }
    leaving job = {.cells = cells};
    scree_directory_visit(&cells->pages, grid_chunks(cells), check_leaving, &job);
    const bool was_confined = cells->pages.confined;
    cells->pages.confined = true;
    for (uint32_t i = 0; i < cells->active.count; i++)
        job.in_use |= !scree_grid_has_pages(cells, cells->active.chunks[i]);
    if (job.in_use) {
        cells->pages.confined = was_confined;
        return SCREE_BUSY;
    }
    drop_leaving_particles(world);
    if (job.any) drop_leaving(world);
    return SCREE_OK;
}

static void copy_chunk(grid *cells, chunk *target, const chunk *source) {
    scree_grid_reset(cells, target, source->cells ? SCREE_AIR : source->material, source->fill_step);
    cell_planes *planes = source->cells ? scree_grid_make_writable(cells, target) : NULL;
    for (int plane = 0; planes && plane <= PLANE_SOLID; plane++)
        for (int x = 0; x < CHUNK; x++)
            planes->plane[plane][x] = source->cells->plane[plane][x] & ~source->cells->plane[PLANE_BODY][x];
    scree_grid_adopt(cells, target, source->dirty);
}

static bool number_alike(const scree_materials *one, const scree_materials *other) {
    bool alike = one->count == other->count;
    for (uint32_t i = 0; i < one->count && alike; i++)
        alike = one->traits[i].phase == other->traits[i].phase &&
                strcmp(one->defs[i].name, other->defs[i].name) == 0;
    return alike;
}

static bool is_over(const particle *each, scree_point at) {
    return box_contains(chunks_of(at), each->x >> CHUNK_SHIFT, each->y >> CHUNK_SHIFT);
}

scree_status scree_world_copy_page(scree_world *to, const scree_world *from, scree_point at) {
    scree_status status = world_check(to);
    if (status == SCREE_OK) status = world_check(from);
    if (status != SCREE_OK) return status;
    grid *cells = &to->cells;
    if (!is_page(at) || !cells->pages.confined || first_chunk(cells, at) || grid_is_bounded(&from->cells) ||
        cells->seed != from->cells.seed || !number_alike(to->materials, from->materials))
        return SCREE_BAD_ARGUMENT;
    const chunk *source = first_chunk(&from->cells, at);
    size_t stored = 0, particles = 0;
    for (int i = 0; source && i < PAGE_CHUNKS; i++) stored += source[i].cells != NULL;
    for (uint32_t i = 0; i < from->particles.count; i++)
        particles += is_over(particle_at(&from->particles, i), at);
    status = scree_particles_reserve(to, particles);
    if (status != SCREE_OK) return status;
    chunk *target = scree_free_list_reserve(&to->memory, &cells->spare_cells, stored)
                        ? scree_directory_make(&to->memory, &cells->pages, at.x * PAGE_SIDE, at.y * PAGE_SIDE)
                        : NULL;
    if (!target) return SCREE_OUT_OF_MEMORY;

    for (uint32_t material = 0; material < from->materials->count; material++)
        if (bitset_has(from->cells.usage.present, material)) grid_admit(cells, (scree_material)material);
    if (from->cells.usage.heat) scree_usage_add_heat(&cells->usage, cells->materials);
    to->snapshots.era++;
    for (int i = 0; source && i < PAGE_CHUNKS; i++) copy_chunk(cells, target + i, source + i);
    for (uint32_t i = 0; particles && i < from->particles.count; i++)
        if (is_over(particle_at(&from->particles, i), at))
            keep_particle(&to->particles, to->materials, *particle_at(&from->particles, i));
    to->particles.moved |= particles > 0;
    return SCREE_OK;
}
