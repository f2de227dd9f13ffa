/* A world's bodies. */
#pragma once

#include "bodies/place.h"

typedef struct body_slot {
    rigid *body; /* Null while it is free. */
    uint32_t generation;
} body_slot;

/* All zeroes is empty. */
typedef struct body_store {
    array slots;
    uint32_t slot_count, body_count;
    uint32_t first_free; /* No slot before this one is free. */

    array events;
    uint32_t event_count;
    array trips, order, batches, benches; /* For one step at a time. */
    array pieces;                         /* What the host was last given. */
} body_store;

static inline body_slot *store_slot(const body_store *all, uint32_t index) {
    return (body_slot *)all->slots.items + index;
}

static inline scree_body store_id(const body_store *all, uint32_t index) {
    return (scree_body){index, store_slot(all, index)->generation};
}

/* Runs a statement for each body, with its slot in `body##_index`. It sees those that are added further on.
 */
#define FOR_EACH_BODY(body, all)                                                                             \
    for (uint32_t body##_index = 0; body##_index < (all)->slot_count; body##_index++)                        \
        for (rigid *body = store_slot(all, body##_index)->body; body; body = NULL)

/* body_store.c. Makes room for more bodies, and for as many events and one besides. */
bool scree_store_reserve(body_store *all, heap *memory, uint32_t more);
scree_body scree_store_add(body_store *all, rigid *body);
void scree_store_remove(body_store *all, heap *memory, uint32_t index);
void scree_store_free(body_store *all, heap *memory);

static inline void store_report(body_store *all, scree_body_event_type type, scree_body body,
                                scree_body parent) {
    ((scree_body_event *)all->events.items)[all->event_count++] = (scree_body_event){type, body, parent};
}

uint64_t scree_store_hash(const body_store *all);

/* Visits the cells of a body that are not in the grid, each where it would be, or else at the world's edge.
 * It may leave out those outside a box. */
typedef void hidden_visitor(void *context, scree_point cell, unsigned value);
void scree_visit_hidden(const grid *cells, rigid *body, box near, hidden_visitor *visit, void *context);

/* For snapshots. `kept` has a slot for each of the body_store's. After a failure it holds nothing. */
bool scree_store_keep(body_store *all, heap *memory, body_slot *kept);
void scree_store_release(heap *memory, body_slot *kept, uint32_t count);

/* False, with nothing changed, if memory runs out. */
bool scree_store_restore(body_store *all, heap *memory, const body_slot *kept, uint32_t count);

/* body_move.c. The bodies' part of a step, after they have read themselves back. What lacks storage waits. */
void scree_move_bodies(scree_world *world);

/* Reserves what placing a new body needs, and then places it. */
scree_status scree_reserve_for_body(scree_world *world, rigid *body);
void scree_place_new_body(scree_world *world, rigid *body);

/* Takes a body's raster out of the grid. */
void scree_erase_body(scree_world *world, rigid *body);

/* body_tend.c. Has the bodies read themselves back, splits them, and reports that. */
void scree_apply_body_damage(scree_world *world);

void scree_read_body_back(const grid *cells, rigid *body);

/* Between steps, has those that an edit took cells from read themselves back, so that another can have the
 * cells. */
void scree_catch_up_bodies(scree_world *world);

/* Whether a confined world has every page under a body. */
bool scree_body_is_resident(const grid *cells, const rigid *body);

/* What a cell becomes when it crumbles: its material's rubble, or else itself. */
unsigned scree_crumb_of(grid *cells, unsigned value);

/* Sets such a crumb falling. There is room for the particle. */
void scree_drop_crumb(scree_world *world, scree_point cell, unsigned value);

/* collapse.c */
void scree_collapse_islands(scree_world *world);
