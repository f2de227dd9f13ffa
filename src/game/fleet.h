/* A world's bodies. */
#pragma once

#include "rigid/lay.h"

typedef struct berth {
    rigid *body; /* Null while it is free. */
    uint32_t generation;
} berth;

/* All zeroes is empty. */
typedef struct fleet {
    array berths;
    uint32_t berth_count, body_count;
    uint32_t first_free; /* No berth before this one is free. */

    array events;
    uint32_t event_count;
    array trips, order, convoys, benches; /* For one step at a time. */
    array pieces;                         /* What the host was last given. */
} fleet;

static inline berth *fleet_berth(const fleet *all, uint32_t index) {
    return (berth *)all->berths.items + index;
}

static inline scree_body fleet_id(const fleet *all, uint32_t index) {
    return (scree_body){index, fleet_berth(all, index)->generation};
}

/* Runs a statement for each body, with its berth in `body##_index`. It sees those that are added further on.
 */
#define FOR_EACH_BODY(body, all)                                                                             \
    for (uint32_t body##_index = 0; body##_index < (all)->berth_count; body##_index++)                       \
        for (rigid *body = fleet_berth(all, body##_index)->body; body; body = NULL)

/* fleet.c. Makes room for more bodies, and for as many events and one besides. */
bool scree_fleet_reserve(fleet *all, heap *memory, uint32_t more);
scree_body scree_fleet_add(fleet *all, rigid *body);
void scree_fleet_remove(fleet *all, heap *memory, uint32_t index);
void scree_fleet_free(fleet *all, heap *memory);

static inline void fleet_report(fleet *all, scree_body_event_type type, scree_body body, scree_body parent) {
    ((scree_body_event *)all->events.items)[all->event_count++] = (scree_body_event){type, body, parent};
}

uint64_t scree_fleet_hash(const fleet *all);

/* Visits the cells of a body that are not in the grid, each where it would be, or else at the world's edge.
 * It may leave out those outside a box. */
typedef void hidden_visitor(void *context, scree_point cell, unsigned value);
void scree_visit_hidden(const grid *cells, rigid *body, box near, hidden_visitor *visit, void *context);

/* For snapshots. `frozen` has a berth for each of the fleet's. After a failure it holds nothing. */
bool scree_fleet_freeze(fleet *all, heap *memory, berth *frozen);
void scree_fleet_release(heap *memory, berth *frozen, uint32_t count);

/* False, with nothing changed, if memory runs out. */
bool scree_fleet_thaw(fleet *all, heap *memory, const berth *frozen, uint32_t count);

/* body_move.c. The bodies' part of a step, after they have read themselves back. What lacks storage waits. */
void scree_move_bodies(scree_world *world);

/* Reserves what laying a new body needs, and then lays it. */
scree_status scree_reserve_for_body(scree_world *world, rigid *body);
void scree_lay_new_body(scree_world *world, rigid *body);

/* Takes a body's print out of the grid. */
void scree_erase_body(scree_world *world, rigid *body);

/* body_tend.c. Has the bodies read themselves back, splits them, and reports that. */
void scree_tend_bodies(scree_world *world);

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
