/* Reporting that a chunk changed, so that hashes and snapshots cost only as much as the changes. */
#pragma once

#include "grid/grid.h"

/* Puts a chain of chunks in front. Tasks may call this at once, each for its own chunks. */
static inline void journal_splice(grid *cells, journal reader, chunk *first, chunk *last) {
    chunk *rest = atomic_exchange_explicit(&cells->journals[reader], first, memory_order_relaxed);
    chunk_history(last)->next[reader] = rest ? rest : last;
}

static inline void journal_add(grid *cells, journal reader, chunk *changed) {
    if (!chunk_history(changed)->next[reader]) journal_splice(cells, reader, changed, changed);
}

/* A task's additions, kept apart so that it touches the shared heads only once. */
typedef struct journal_batch {
    chunk *first[JOURNAL_COUNT], *last[JOURNAL_COUNT];
} journal_batch;

static inline void journal_batch_add(journal_batch *batch, journal reader, chunk *changed) {
    chunk **next = &chunk_history(changed)->next[reader];
    if (*next) return;
    if (!batch->first[reader]) batch->first[reader] = batch->last[reader] = changed;
    *next = batch->first[reader];
    batch->first[reader] = changed;
}

static inline void journal_batch_post(grid *cells, const journal_batch *batch) {
    for (journal reader = 0; reader < JOURNAL_COUNT; reader++)
        if (batch->first[reader]) journal_splice(cells, reader, batch->first[reader], batch->last[reader]);
}

/* The same as a chunk_visitor. */
static inline void journal_add_for_snapshot(void *cells, chunk *changed) {
    journal_add(cells, FOR_SNAPSHOT, changed);
}

static inline chunk *journal_first(grid *cells, journal reader) {
    return atomic_load_explicit(&cells->journals[reader], memory_order_relaxed);
}

static inline chunk *journal_after(chunk *listed, journal reader) {
    chunk *next = chunk_history(listed)->next[reader];
    return next == listed ? NULL : next;
}

static inline void journal_drop_first(grid *cells, journal reader) {
    chunk *first = journal_first(cells, reader);
    atomic_store_explicit(&cells->journals[reader], journal_after(first, reader), memory_order_relaxed);
    chunk_history(first)->next[reader] = NULL;
}

/* Every change to cells is reported through this. */
static inline void grid_note_change(grid *cells, chunk *changed, box inside) {
    if (box_is_empty(inside)) return;
    chunk_note_change(changed, inside);
    for (journal reader = 0; reader < JOURNAL_COUNT; reader++) journal_add(cells, reader, changed);
}

/* What is awake is state too, though the hash leaves it out. */
static inline void grid_set_dirty(grid *cells, chunk *target, box dirty) {
    if (!box_is_empty(dirty) || !box_is_empty(target->dirty)) journal_add(cells, FOR_SNAPSHOT, target);
    target->dirty = dirty;
}
