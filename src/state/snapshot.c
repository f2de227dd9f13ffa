#include "grid/wake.h"
#include "state/simulation.h"

struct scree_snapshot {
    simulation *sim;
    scree_snapshot *next, **back;
    trie *chunks;
    uint64_t step, era;
    active_areas active;
    material_usage usage;
    scree_collapse collapse;
    int32_t island_side;
    uint32_t slot_count, particle_count, held_count;
    bool room_may_have_changed;
    wind_state wind;
    body_slot slots[]; /* And then the particles. */
};

static size_t snapshot_bytes(uint32_t slot_count, uint32_t particle_count) {
    return sizeof(scree_snapshot) + slot_count * sizeof(body_slot) + particle_count * sizeof(particle);
}

scree_status scree_simulation_snapshot(simulation *sim, scree_snapshot **snapshot) {
    REQUIRE_GIVEN(NULL, snapshot);
    grid *cells = &sim->cells;
    snapshot_list *list = &sim->snapshots;
    const particle_system *particles = &sim->particles;
    for (chunk *changed; (changed = journal_first(cells, FOR_SNAPSHOT));
         journal_drop_first(cells, FOR_SNAPSHOT))
        if (!scree_trie_store(cells, &list->latest, changed)) return out_of_memory(NULL);
    const size_t bytes = snapshot_bytes(sim->bodies.slot_count, particles->count);
    scree_snapshot *taken = scree_heap_take(sim->cells.memory, bytes);
    if (!taken || !scree_store_keep(&sim->bodies, taken->slots)) {
        scree_heap_give(sim->cells.memory, taken, bytes);
        return out_of_memory(NULL);
    }
    *taken = (scree_snapshot){sim,
                              list->first,
                              &list->first,
                              scree_trie_share(list->latest),
                              cells->step,
                              list->era,
                              cells->active,
                              cells->usage,
                              cells->collapse,
                              cells->island_side,
                              sim->bodies.slot_count,
                              particles->count,
                              particles->held_count,
                              particles->room_may_have_changed,
                              cells->wind};
    if (particles->count)
        memcpy(taken->slots + taken->slot_count, particles->list.items, particles->count * sizeof(particle));
    if (list->first) list->first->back = &taken->next;
    *snapshot = list->first = taken;
    return SCREE_OK;
}

/* Afterwards the journal has every chunk to put back. Listing more than changed does no harm. The bodies come
 * last, since that step cannot be undone. */
static bool prepare_restore(simulation *sim, const scree_snapshot *snapshot) {
    grid *cells = &sim->cells;
    scree_trie_compare(cells, sim->snapshots.latest, snapshot->chunks, journal_add_for_snapshot, cells);
    scree_grid_visit_frontier(cells, &snapshot->active, journal_add_for_snapshot, cells);
    storage_need need = {0};
    for (chunk *each = journal_first(cells, FOR_SNAPSHOT); each; each = journal_after(each, FOR_SNAPSHOT))
        scree_trie_need_storage(snapshot->chunks, each, &need);
    return scree_grid_reserve(cells, need) &&
           ARRAY_RESERVE(sim->cells.memory, sim->particles.list, snapshot->particle_count) &&
           scree_store_restore(&sim->bodies, snapshot->slots, snapshot->slot_count);
}

scree_status scree_simulation_restore(simulation *sim, const scree_snapshot *snapshot) {
    snapshot_list *list = &sim->snapshots;
    REQUIRE_GIVEN(NULL, snapshot);
    REQUIRE(NULL, snapshot->sim == sim, "snapshot", "is of another world");
    REQUIRE(NULL, snapshot->era == list->era, "snapshot",
            "is from before the material set changed, or a page came or went");
    if (!prepare_restore(sim, snapshot)) return out_of_memory(NULL);

    grid *cells = &sim->cells;
    for (chunk *changed; (changed = journal_first(cells, FOR_SNAPSHOT));
         journal_drop_first(cells, FOR_SNAPSHOT))
        scree_trie_recall(cells, snapshot->chunks, changed);
    scree_trie_share(snapshot->chunks);
    scree_trie_release(sim->cells.memory, list->latest);
    list->latest = snapshot->chunks;

    const material_usage later = cells->usage;
    cells->usage = snapshot->usage;
    cells->usage.rule_reach = later.rule_reach;
    cells->usage.liquids |= later.liquids; /* So that levelling drops what it knew. */
    cells->wind = snapshot->wind;
    cells->step = snapshot->step;
    cells->active = snapshot->active;
    grid_set_collapse(cells, snapshot->collapse, snapshot->island_side);
    sim->roster.areas_changed = true; /* Even a sleeping chunk may lean on another now. */

    particle_system *particles = &sim->particles;
    particles->count = snapshot->particle_count;
    particles->held_count = snapshot->held_count;
    particles->room_may_have_changed = snapshot->room_may_have_changed;
    particles->moved = true;
    if (particles->count)
        memcpy(particles->list.items, snapshot->slots + snapshot->slot_count,
               particles->count * sizeof(particle));

    return SCREE_OK;
}

static void release(scree_snapshot *snapshot) {
    heap *memory = snapshot->sim->cells.memory;
    *snapshot->back = snapshot->next;
    if (snapshot->next) snapshot->next->back = snapshot->back;
    scree_trie_release(memory, snapshot->chunks);
    scree_store_release(memory, snapshot->slots, snapshot->slot_count);
    scree_heap_give(memory, snapshot, snapshot_bytes(snapshot->slot_count, snapshot->particle_count));
}

void scree_snapshot_destroy(scree_snapshot *snapshot) {
    if (snapshot && !snapshot->sim->stepping) release(snapshot);
}

void scree_simulation_free_snapshots(simulation *sim) {
    while (sim->snapshots.first) release(sim->snapshots.first);
    scree_trie_release(sim->cells.memory, sim->snapshots.latest);
}
