#include "game/world.h"
#include "world/wake.h"

struct scree_snapshot {
    scree_world *world;
    scree_snapshot *next, **back;
    trie *chunks;
    uint64_t step, era;
    active_areas active;
    demands demands;
    scree_collapse collapse;
    int32_t island_side;
    uint32_t berth_count, particle_count, held_count;
    bool room_may_have_changed;
    berth berths[]; /* And then the particles. */
};

static size_t snapshot_bytes(uint32_t berth_count, uint32_t particle_count) {
    return sizeof(scree_snapshot) + berth_count * sizeof(berth) + particle_count * sizeof(particle);
}

scree_status scree_world_snapshot(scree_world *world, scree_snapshot **snapshot) {
    scree_status status = snapshot ? world_check(world) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return status;
    grid *cells = &world->cells;
    snapshot_list *list = &world->snapshots;
    const flight *air = &world->air;
    for (chunk *changed; (changed = journal_first(cells, FOR_SNAPSHOT));
         journal_drop_first(cells, FOR_SNAPSHOT))
        if (!scree_trie_store(cells, &list->latest, changed)) return SCREE_OUT_OF_MEMORY;
    const size_t bytes = snapshot_bytes(world->bodies.berth_count, air->count);
    scree_snapshot *taken = scree_heap_take(&world->memory, bytes);
    if (!taken || !scree_fleet_freeze(&world->bodies, &world->memory, taken->berths)) {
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
                              cells->demands,
                              cells->collapse,
                              cells->island_side,
                              world->bodies.berth_count,
                              air->count,
                              air->held_count,
                              air->room_may_have_changed};
    if (air->count)
        memcpy(taken->berths + taken->berth_count, air->particles.items, air->count * sizeof(particle));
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
           scree_array_reserve(&world->memory, &world->air.particles,
                               snapshot->particle_count * sizeof(particle)) &&
           scree_fleet_thaw(&world->bodies, &world->memory, snapshot->berths, snapshot->berth_count);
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

    const demands later = cells->demands;
    cells->demands = snapshot->demands;
    cells->demands.rule_reach = later.rule_reach;
    cells->demands.liquids |= later.liquids; /* So that levelling drops what it knew. */
    world_admit_for_rules(world);
    cells->step = snapshot->step;
    cells->active = snapshot->active;
    grid_set_collapse(cells, snapshot->collapse, snapshot->island_side);
    world->roster.areas_changed = true; /* Even a sleeping chunk may lean on another now. */

    flight *air = &world->air;
    air->count = snapshot->particle_count;
    air->held_count = snapshot->held_count;
    air->room_may_have_changed = snapshot->room_may_have_changed;
    air->moved = true;
    if (air->count)
        memcpy(air->particles.items, snapshot->berths + snapshot->berth_count, air->count * sizeof(particle));
    world->log.count = 0;
    world->log.dropped = 0;
    return SCREE_OK;
}

static void release(scree_snapshot *snapshot) {
    heap *memory = &snapshot->world->memory;
    *snapshot->back = snapshot->next;
    if (snapshot->next) snapshot->next->back = snapshot->back;
    scree_trie_release(memory, snapshot->chunks);
    scree_fleet_release(memory, snapshot->berths, snapshot->berth_count);
    scree_heap_give(memory, snapshot, snapshot_bytes(snapshot->berth_count, snapshot->particle_count));
}

void scree_snapshot_destroy(scree_snapshot *snapshot) {
    if (snapshot && world_check(snapshot->world) == SCREE_OK) release(snapshot);
}

void scree_world_free_snapshots(scree_world *world) {
    while (world->snapshots.first) release(world->snapshots.first);
    scree_trie_release(&world->memory, world->snapshots.latest);
}
