/* Finds a chunk by position. Chunks come in pages of 8 by 8, and a page that was never touched does
 * not exist: all of it is air. */
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "grid/layers.h"

enum { PAGE_SHIFT = 3, PAGE_SIDE = 1 << PAGE_SHIFT, PAGE_CHUNKS = PAGE_SIDE * PAGE_SIDE };

/* A chunk's level_flags. */
enum {
    LEVEL_STALE = 1,    /* Its basin is out of date. */
    LEVEL_WATCHED = 2,  /* What floats on a liquid further down may reach into it. */
    LEVEL_FROTHING = 4, /* Its liquids are too mixed to be levelled. */
};

/* A cache line each, since different threads write the dirty boxes of neighbours. */
typedef struct chunk {
    alignas(CACHE_LINE) cell_planes *cells; /* Null while the chunk is uniform. */
    struct site *site;                      /* Its place in the scheduler's roster, if it has one. */
    struct basin *basin;                    /* What levelling knows of its liquids, if it has any. */
    struct chunk *next_woken;
    uint32_t fill_step;      /* When it was last filled whole, which decides a uniform chunk's shades. */
    box dirty;               /* What the next step must look at, in the chunk's own coordinates. */
    int32_t x, y;            /* In chunks. */
    scree_material material; /* Of every cell, while it is uniform. */
    bool woken;              /* On the grid's list of chunks that the scheduler has yet to see. */
    uint8_t level_flags;
} chunk;

_Static_assert(sizeof(chunk) == CACHE_LINE, "a chunk is one cache line");

/* A box inside a chunk. All zeroes is empty. */
typedef struct small_box {
    uint8_t x0, y0, x1, y1;
} small_box;

static inline box box_widen(small_box b) {
    return (box){b.x0, b.y0, b.x1, b.y1};
}

static inline small_box box_shrink(box b) {
    return (small_box){(uint8_t)b.x0, (uint8_t)b.y0, (uint8_t)b.x1, (uint8_t)b.y1};
}

/* What the host has yet to see of a chunk. It is kept apart from the dirty box, which a step uses up. */
typedef struct notes {
    alignas(16) small_box changed;
    small_box
        restyled; /* What is to be drawn again. A change is moved here, with all whose look it can alter. */
    bool unlit;   /* It has changed since the light map last saw it. */
    small_box particles; /* Around those that it last saw here. */
} notes;

/* Those who catch up with changes in their own time. Each has a list of the chunks that it has yet to see. */
typedef enum journal { FOR_HASH, FOR_SNAPSHOT, FOR_OUTLINES, FOR_COLLAPSE, JOURNAL_COUNT } journal;

typedef struct history {
    chunk *next[JOURNAL_COUNT]; /* Null while it is not on that list. The last points to itself. */
    uint64_t hash;              /* Its term in the grid's hash. */
    bool cut_whole;             /* Stands for a full cut plane, which a uniform chunk cannot have. */
} history;

/* The lists go by column, so a column's notes are whole cache lines. */
typedef struct page {
    chunk chunks[PAGE_CHUNKS];
    notes notes[PAGE_CHUNKS];
    history histories[PAGE_CHUNKS];
    bool kept; /* Scratch, for scree_directory_sweep. */
} page;

static inline int index_in_page(int32_t x, int32_t y) {
    return (x & (PAGE_SIDE - 1)) * PAGE_SIDE + (y & (PAGE_SIDE - 1));
}

static inline page *page_of(chunk *part) {
    return (page *)(part - index_in_page(part->x, part->y));
}

static inline notes *chunk_notes(chunk *of) {
    return &page_of(of)->notes[index_in_page(of->x, of->y)];
}

static inline history *chunk_history(chunk *of) {
    return &page_of(of)->histories[index_in_page(of->x, of->y)];
}

static inline void chunk_note_change(chunk *changed, box cells) {
    chunk_notes(changed)->unlit = true;
    small_box *known = &chunk_notes(changed)->changed;
    if (!box_is_empty(cells) && !box_covers(box_widen(*known), cells))
        *known = box_shrink(box_union(box_widen(*known), cells));
}

typedef struct page_slot {
    uint64_t position;
    page *page;
} page_slot;

/* An open-addressed table, at most half full. All zeroes is empty. */
typedef struct directory {
    page_slot *slots;
    size_t slot_count, page_count;
    bool confined; /* Then edits make no pages, and so are clipped to those that exist. */
} directory;

/* The slot that has the page, or else the free one where it belongs. */
static inline page_slot *slot_for(const directory *pages, uint64_t position) {
    for (uint64_t at = (position ^ position >> 23) * GOLDEN_GAMMA >> 32;; at++) {
        page_slot *slot = &pages->slots[at & (pages->slot_count - 1)];
        if (!slot->page || slot->position == position) return slot;
    }
}

/* Null where the page does not exist. */
static inline chunk *scree_directory_find(const directory *pages, int32_t x, int32_t y) {
    page *owner =
        pages->slots ? slot_for(pages, pack_position(x >> PAGE_SHIFT, y >> PAGE_SHIFT))->page : NULL;
    return owner ? &owner->chunks[index_in_page(x, y)] : NULL;
}

/* Makes the page if need be. Null if memory runs out. */
chunk *scree_directory_make(heap *memory, directory *pages, int32_t x, int32_t y);

/* Visits each existing chunk inside a box of chunks, in no fixed order. It costs no more than the
 * smaller of the box and the directory, so a huge box over a sparse world is cheap. */
typedef void chunk_visitor(void *context, chunk *visited);
void scree_directory_visit(const directory *pages, box chunks, chunk_visitor *visit, void *context);

/* Frees the pages that are not marked as kept, but not their cells. */
void scree_directory_sweep(heap *memory, directory *pages);

/* Frees the pages, but not their cells. */
void scree_directory_free(heap *memory, directory *pages);

static inline box chunk_box(int32_t x, int32_t y) {
    return box_shift(WHOLE_CHUNK, x * CHUNK, y * CHUNK);
}

/* The part of a box of the world that lies in a chunk, in the chunk's own coordinates. */
static inline box box_within_chunk(box cells, int32_t x, int32_t y) {
    return box_intersect(box_shift(cells, -x * CHUNK, -y * CHUNK), WHOLE_CHUNK);
}
