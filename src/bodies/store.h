/* A world's bodies. */
#pragma once

#include "base/sort.h"
#include "bodies/pieces.h"
#include "bodies/place.h"
#include "particles/particles.h"

typedef struct body_slot {
    rigid *body; /* Null while it is free. */
    uint32_t generation;
} body_slot;

typedef struct body_store {
    grid *cells;
    particle_system *particles;
    ARRAY(body_slot) slots;
    uint32_t slot_count, body_count;
    uint32_t first_free; /* No slot before this one is free. */
    ARRAY(scree_body_event) events;
    uint32_t event_count;
    piece_array pieces; /* What the host was last given. */

    /* Working memory, by the job that owns it. */
    struct {
        ARRAY(struct trip) trips;
        ARRAY(keyed) order;
        ARRAY(struct move_batch) batches;
        byte_array benches;
    } moving;
    struct {
        ARRAY(streak) streaks;
        ARRAY(uint32_t) labels;
        ARRAY(struct fragment) fragments;
    } splitting;
    struct {
        ARRAY(struct suspects) lists;
        ARRAY(keyed) order;
        flood_memory search;
    } collapsing;
    ARRAY(rigid *) restoring;
    byte_array cutting;
} body_store;

static inline body_slot *store_slot(const body_store *all, uint32_t index) {
    return all->slots.items + index;
}

static inline scree_body store_id(const body_store *all, uint32_t index) {
    return (scree_body){index, store_slot(all, index)->generation};
}

/* Runs a statement for each body, with its slot in `body##_index`. It sees those that are added further on.
 */
#define FOR_EACH_BODY(body, all)                                                                             \
    for (uint32_t body##_index = 0; body##_index < (all)->slot_count; body##_index++)                        \
        for (rigid *body = store_slot(all, body##_index)->body; body; body = NULL)

/* store.c. Makes room for more bodies, and for as many events and one besides. */
bool scree_store_reserve(body_store *all, uint32_t more);
scree_body scree_store_add(body_store *all, rigid *body);
void scree_store_remove(body_store *all, uint32_t index);
void scree_store_free(body_store *all);

/* SCREE_NOT_FOUND, with the cause, for an id that is stale. */
scree_status scree_store_find(const body_store *all, scree_body id, rigid **body);

/* The body that has a cell, or none. */
scree_body scree_store_body_at(const body_store *all, int32_t x, int32_t y);

static inline void store_report(body_store *all, scree_body_event_type type, scree_body body,
                                scree_body parent) {
    all->events.items[all->event_count++] = (scree_body_event){type, body, .parent = parent};
}

uint64_t scree_store_hash(const body_store *all);

/* Visits the cells of a body that are not in the grid, each where it would be, or else at the world's edge.
 * It may leave out those outside a box. */
typedef void hidden_visitor(void *context, scree_point at, cell_value cell);
void scree_visit_hidden(const grid *cells, rigid *body, box near, hidden_visitor *visit, void *context);

/* For snapshots. `kept` has a slot for each of the store's. After a failure it holds nothing. */
bool scree_store_keep(body_store *all, body_slot *kept);
void scree_store_release(heap *memory, body_slot *kept, uint32_t count);

/* False, with nothing changed, if memory runs out. */
bool scree_store_restore(body_store *all, const body_slot *kept, uint32_t count);

/* lifetime.c. As the public calls. */
scree_status scree_store_create_body(body_store *all, const scree_body_def *def, scree_body *id);
scree_status scree_store_bake_body(body_store *all, rigid *body, uint32_t index);

/* move.c. The bodies' part of a step, after they have read themselves back. What lacks storage waits.
 * A thread joins for so many bodies that move. */
void scree_move_bodies(body_store *all, crew workers, uint32_t moves_per_thread);

/* Reserves what placing a new body needs, and then places it. */
scree_status scree_reserve_for_body(body_store *all, rigid *body);
void scree_place_new_body(body_store *all, rigid *body);

/* Takes a body's raster out of the grid. */
void scree_erase_body(grid *cells, rigid *body);

/* damage.c. Has the bodies read themselves back, splits them, and reports that. False if one lacked the
 * memory to, and so must not move. */
bool scree_apply_body_damage(body_store *all);

void scree_read_body_back(const grid *cells, rigid *body);

/* Between steps, has those that an edit took cells from read themselves back, so that another can have the
 * cells. */
void scree_catch_up_bodies(body_store *all);

/* Whether a confined world has every page under a body. */
bool scree_body_is_resident(const grid *cells, const rigid *body);

/* What a cell becomes when it crumbles: its material's rubble, or else itself. */
cell_value scree_crumb_of(grid *cells, cell_value cell);

/* Sets such a crumb falling. There is room for the particle. */
void scree_drop_crumb(particle_system *particles, scree_point at, cell_value crumb);

/* collapse.c */
void scree_collapse_islands(body_store *all);
void scree_forget_cuts(grid *cells);
