#include "grid/wake.h"
#include "world/world.h"

struct scree_snapshot {
    scree_world *world;
    scree_snapshot *next, **back;
    trie *chunks;
    uint64_t step, era;
    active_areas active;
    material_usage usage;
    scree_collapse collapse;
    int32_t island_side;
    uint32_t slot_count, particle_count, held_count;
    bool room_may_have_changed;
    body_slot slots[]; /* And then the particles. */
};

static size_t snapshot_bytes(uint32_t slot_count, uint32_t particle_count) {
    return sizeof(scree_snapshot) + slot_count * sizeof(body_slot) + particle_count * sizeof(particle);
}

scree_status scree_world_snapshot(scree_world *world, scree_snapshot **snapshot) {
    scree_status status = snapshot ? world_check(world) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return status;
    grid *cells = &world->cells;
    snapshot_list *list = &world->snapshots;
    const particle_system *particles = &world->particles;
    for (chunk *changed; (changed = journal_first(cells, FOR_SNAPSHOT));
         journal_drop_first(cells, FOR_SNAPSHOT))
        if (!scree_trie_store(cells, &list->latest, changed)) return SCREE_OUT_OF_MEMORY;
    const size_t bytes = snapshot_bytes(world->bodies.slot_count, particles->count);
    scree_snapshot *taken = scree_heap_take(&world->memory, bytes);
    if (!taken || !scree_store_keep(&world->bodies, &world->memory, taken->slots)) {
        scree_heap_give(&world->memory, taken, bytes);
        return SCREE_OUT_OF_MEMORY;
    }
    *taken = (scree_snapshot){world,
                              list->first,
                              &list->first,
                              scree_trie_share(list->latest),
                              cells->step,
                              list->era,
                              cells->active,
                              cells->usage,
                              cells->collapse,
                              cells->island_side,
                              world->bodies.slot_count,
                              particles->count,
                              particles->held_count,
                              particles->room_may_have_changed};
    if (particles->count)
        memcpy(taken->slots + taken->slot_count, particles->particles.items,
               particles->count * sizeof(particle));
    if (list->first) list->first->back = &taken->next;
    *snapshot = list->first = taken;
    return SCREE_OK;
}

/* Afterwards the journal has every chunk to put back. Listing more than changed does no harm. The bodies come
 * last, since that step cannot be undone. */
static bool prepare_restore(scree_world *world, const scree_snapshot *snapshot) {
    grid *cells = &world->cells;
    scree_trie_compare(cells, world->snapshots.latest, snapshot->chunks, journal_add_for_snapshot, cells);
    scree_grid_visit_frontier(cells, &snapshot->active, journal_add_for_snapshot, cells);
    size_t storage_needed = 0;
    for (chunk *each = journal_first(cells, FOR_SNAPSHOT); each; each = journal_after(each, FOR_SNAPSHOT))
        storage_needed += scree_trie_needs_storage(snapshot->chunks, each);
    return scree_free_list_reserve(&world->memory, &cells->spare_cells, storage_needed) &&
           scree_array_reserve(&world->memory, &world->particles.particles,
                               snapshot->particle_count * sizeof(particle)) &&
           scree_store_restore(&world->bodies, &world->memory, snapshot->slots, snapshot->slot_count);
}

scree_status scree_world_restore(scree_world *world, const scree_snapshot *snapshot) {
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    snapshot_list *list = &world->snapshots;
    if (!snapshot || snapshot->world != world || snapshot->era != list->era) return SCREE_BAD_ARGUMENT;
    if (!prepare_restore(world, snapshot)) return SCREE_OUT_OF_MEMORY;

    grid *cells = &world->cells;
    for (chunk *changed; (changed = journal_first(cells, FOR_SNAPSHOT));
         journal_drop_first(cells, FOR_SNAPSHOT))
        scree_trie_recall(cells, snapshot->chunks, changed);
    scree_trie_share(snapshot->chunks);
    scree_trie_release(&world->memory, list->latest);
    list->latest = snapshot->chunks;

    const material_usage later = cells->usage;
    cells->usage = snapshot->usage;
    cells->usage.rule_reach = later.rule_reach;
    cells->usage.liquids |= later.liquids; /* So that levelling drops what it knew. */
    world_admit_for_rules(world);
    cells->step = snapshot->step;
    cells->active = snapshot->active;
    grid_set_collapse(cells, snapshot->collapse, snapshot->island_side);
    world->roster.areas_changed = true; /* Even a sleeping chunk may lean on another now. */

    particle_system *particles = &world->particles;
    particles->count = snapshot->particle_count;
    particles->held_count = snapshot->held_count;
    particles->room_may_have_changed = snapshot->room_may_have_changed;
    particles->moved = true;
    if (particles->count)
        memcpy(particles->particles.items, snapshot->slots + snapshot->slot_count,
               particles->count * sizeof(particle));
    world->log.count = 0;
    world->log.dropped = 0;
    return SCREE_OK;
}

static void release(scree_snapshot *snapshot) {
    heap *memory = &snapshot->world->memory;
    *snapshot->back = snapshot->next;
    if (snapshot->next) snapshot->next->back = snapshot->back;
    scree_trie_release(memory, snapshot->chunks);
    scree_store_release(memory, snapshot->slots, snapshot->slot_count);
    scree_heap_give(memory, snapshot, snapshot_bytes(snapshot->slot_count, snapshot->particle_count));
}

void scree_snapshot_destroy(scree_snapshot *snapshot) {
    if (snapshot && world_check(snapshot->world) == SCREE_OK) release(snapshot);
}

void scree_world_free_snapshots(scree_world *world) {
    while (world->snapshots.first) release(world->snapshots.first);
    scree_trie_release(&world->memory, world->snapshots.latest);
}
