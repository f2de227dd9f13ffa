/* All that decides a world's next step, which is what a snapshot or a save has to hold. */
#pragma once

#include "bodies/store.h"
#include "rules/custom.h"
#include "schedule/roster.h"
#include "state/trie.h"

#include <scree/state.h>

typedef struct snapshot_list {
    scree_snapshot *first;
    trie *latest; /* The chunks as they were when the snapshot journal was last empty. */
    uint64_t era; /* Goes up when the material set changes, or a page comes or goes. */
} snapshot_list;

typedef struct simulation {
    grid cells;
    scree_materials *materials;
    roster roster;
    particle_system particles;
    body_store bodies;
    custom_rules custom;
    snapshot_list snapshots;
    bool stepping;
} simulation;

/* simulation.c. It starts from all zeroes and a def that was checked, and takes the materials for its own. */
void scree_simulation_init(simulation *sim, heap *memory, const scree_world_def *def,
                           scree_materials *materials);
void scree_simulation_free(simulation *sim);

/* From here on, each checks its arguments and does what the public call of the same name says. */
scree_status scree_simulation_set_areas(simulation *sim, const scree_rect *areas, uint32_t area_count);
scree_status scree_simulation_add_rule(simulation *sim, const scree_rule_def *def);
scree_status scree_simulation_remove_rule(simulation *sim, scree_rule_fn *run, const void *context);
uint64_t scree_simulation_hash(simulation *sim);

/* snapshot.c */
scree_status scree_simulation_snapshot(simulation *sim, scree_snapshot **snapshot);
scree_status scree_simulation_restore(simulation *sim, const scree_snapshot *snapshot);
void scree_simulation_free_snapshots(simulation *sim);

/* export.c */
scree_status scree_simulation_export(const simulation *sim, scree_sink sink);

/* pages.c */
scree_status scree_simulation_confine(simulation *sim, const scree_point *pages, uint32_t page_count);
scree_status scree_simulation_copy_page(simulation *to, const simulation *from, scree_point at);

/* reload.c */
scree_status scree_simulation_migrate(simulation *sim, const scree_materials *materials,
                                      const scree_replacement *replacements, uint32_t replacement_count);
