/* Pages coming into a world and leaving it. */
#include "grid/hash.h"
#include "grid/wake.h"
#include "state/simulation.h"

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
static void end_era(simulation *sim) {
    grid *cells = &sim->cells;
    sim->snapshots.era++;
    scree_trie_release(sim->cells.memory, sim->snapshots.latest);
    sim->snapshots.latest = NULL;
    while (journal_first(cells, FOR_SNAPSHOT)) journal_drop_first(cells, FOR_SNAPSHOT);
}

static void start_era(simulation *sim) {
    scree_directory_visit(&sim->cells.pages, grid_chunks(&sim->cells), journal_add_for_snapshot, &sim->cells);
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

static void drop_leaving_particles(simulation *sim) {
    particle_system *particles = &sim->particles;
    const uint32_t count = particles->count, shown_count = particles->shown_count;
    particles->count = particles->held_count = particles->shown_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const particle each = *particle_at(particles, i);
        chunk *home = scree_directory_find(&sim->cells.pages, each.x >> CHUNK_SHIFT, each.y >> CHUNK_SHIFT);
        if (home && page_of(home)->kept) keep_particle(particles, sim->materials, each);
    }
    chunk **shown = particles->shown.items;
    for (uint32_t i = 0; i < shown_count; i++)
        if (page_of(shown[i])->kept) shown[particles->shown_count++] = shown[i];
}

/* A body keeps in its sprite what it had on a page that leaves. Any other is left as it is, so that dropping
 * the empty pages around a world that was just loaded changes nothing. */
static void hide_leaving_cells(simulation *sim) {
    FOR_EACH_BODY (body, &sim->bodies) {
        bool is_current = false;
        FOR_FRAME (part, body->frame) {
            chunk *under = scree_directory_find(&sim->cells.pages, part.x0 >> CHUNK_SHIFT, part.first_band);
            if (!under || page_of(under)->kept) continue;
            uint64_t *shown = rigid_shown(body) + frame_index(body->frame, part.x0, part.first_band);
            if (words_are_zero(shown, (size_t)(part.x1 - part.x0))) continue;
            if (!is_current) scree_read_body_back(&sim->cells, body);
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
static void drop_leaving(simulation *sim) {
    grid *cells = &sim->cells;
    hide_leaving_cells(sim);
    scree_grid_hash(cells);
    end_era(sim);
    unlist_leaving(cells, FOR_OUTLINES);
    unlist_leaving(cells, FOR_COLLAPSE);
    for (chunk **link = &cells->first_woken; *link;)
        if (page_of(*link)->kept)
            link = &(*link)->next_woken;
        else
            *link = (*link)->next_woken;
    scree_directory_visit(&cells->pages, grid_chunks(cells), empty_leaving, cells);
    scree_directory_sweep(sim->cells.memory, &cells->pages);
    start_era(sim);
}

static void unmark(void *context, chunk *visited) {
    (void)context;
    page_of(visited)->kept = false;
}

scree_status scree_simulation_confine(simulation *sim, const scree_point *pages, uint32_t page_count) {
    grid *cells = &sim->cells;
    REQUIRE(NULL, !grid_is_bounded(cells), "world", "is bounded, and so has no pages to choose from");
    scree_directory_visit(&cells->pages, grid_chunks(cells), unmark, NULL);
    for (uint32_t i = 0; i < page_count; i++) {
        REQUIRE(NULL, pages && is_page(pages[i]), "pages", "is null, or has one outside the world");
        chunk *first = scree_directory_make(sim->cells.memory, &cells->pages, pages[i].x * PAGE_SIDE,
                                            pages[i].y * PAGE_SIDE);
        if (!first) return out_of_memory(NULL);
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
        return FAIL_AT(NULL, SCREE_BUSY, "pages",
                       "pages leaves out one that is active, or was in the last step");
    }
    drop_leaving_particles(sim);
    if (job.any) drop_leaving(sim);
    return SCREE_OK;
}

static void copy_terrain(uint64_t *to, const uint64_t *from, const cell_planes *source) {
    for (int x = 0; x < CHUNK; x++) to[x] = from[x] & ~source->plane[PLANE_BODY][x];
}

static void copy_chunk(grid *cells, chunk *target, const chunk *source) {
    const cell_planes *from = source->cells;
    scree_grid_reset(cells, target, from ? SCREE_AIR : source->material, source->fill_step);
    if (from) {
        cell_planes *to = scree_grid_make_layered(cells, target, from->carried);
        if (cells->momentum) to->current = from->current;
        FOR_EACH_BIT (plane,
                      (TRAVELLING_PLANES | PLANES_OF(SOLID)) & ~(cells->momentum ? 0 : SIDEWAYS_PLANES))
            copy_terrain(to->plane[plane], from->plane[plane], from);
        FOR_EACH_LAYER (each, from->carried)
            for (int bit = 0; bit < from->layer_bits[each]; bit++)
                copy_terrain(to->layers[each][bit], from->layers[each][bit], from);
    }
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

static scree_status check_copy(const grid *to, const grid *from, scree_point at) {
    REQUIRE(NULL, is_page(at), "at", "is outside the world");
    REQUIRE(NULL, to->pages.confined, "to", "is not confined");
    REQUIRE(NULL, !first_chunk(to, at), "at", "is in the world already");
    REQUIRE(NULL, !grid_is_bounded(from), "from", "is bounded");

    REQUIRE(NULL, to->seed == from->seed, "from", "has another seed");
    REQUIRE(NULL, number_alike(to->materials, from->materials), "from", "has another material set");
    REQUIRE(NULL, memcmp(to->layers.bits, from->layers.bits, sizeof to->layers.bits) == 0, "from",
            "has another width of data");
    return SCREE_OK;
}

scree_status scree_simulation_copy_page(simulation *to, const simulation *from, scree_point at) {
    grid *cells = &to->cells;
    TRY(check_copy(cells, &from->cells, at));
    const chunk *source = first_chunk(&from->cells, at);
    storage_need need = {0};
    size_t particles = 0;
    for (int i = 0; source && i < PAGE_CHUNKS; i++)
        if (source[i].cells) need_storage(&need, NULL, source[i].cells->carried);
    for (uint32_t i = 0; i < from->particles.count; i++)
        particles += is_over(particle_at(&from->particles, i), at);
    TRY(scree_particles_reserve(&to->particles, particles));
    chunk *target = scree_grid_reserve(cells, need) ? scree_directory_make(cells->memory, &cells->pages,
                                                                           at.x * PAGE_SIDE, at.y * PAGE_SIDE)
                                                    : NULL;
    if (!target) return out_of_memory(NULL);

    for (uint32_t material = 0; material < from->materials->count; material++)
        if (bitset_has(from->cells.usage.present, material)) grid_admit(cells, (scree_material)material);
    grid_add_causes(cells, usage_causes(&from->cells.usage));
    to->snapshots.era++;
    for (int i = 0; source && i < PAGE_CHUNKS; i++) copy_chunk(cells, target + i, source + i);
    for (uint32_t i = 0; particles && i < from->particles.count; i++)
        if (is_over(particle_at(&from->particles, i), at))
            keep_particle(&to->particles, to->materials, *particle_at(&from->particles, i));
    to->particles.moved |= particles > 0;
    return SCREE_OK;
}
