/* The tracings of the chunks in the active areas, and which of them the host has yet to hear of. */
#pragma once

#include "base/sort.h"
#include "grid/grid.h"
#include "outline/trace.h"

#include <scree/outlines.h>

typedef struct leaflet {
    byte_array block; /* A tracing, unless the chunk has no edges. */
    int32_t x, y;
    uint32_t edge_count;
    bool listed;  /* On the work list. Only then can the rest be set. */
    bool stale;   /* Its terrain may have changed. */
    bool changed; /* It has, and it is yet to be traced. */
    bool traced;  /* Its neighbours' ghosts may be out of date. */
    bool news;
} leaflet;

/* All zeroes is empty. */
typedef struct atlas {
    scree_outline_def def;
    active_areas areas;
    ARRAY(leaflet)
    leaflets; /* Each area's chunks in turn. Where areas overlap, the first has the one in use. */
    ARRAY(leaflet *) work;
    ARRAY(scree_point) dropped; /* Chunks that had chains, and have left the areas. */
    uint32_t work_count, dropped_count;
    ARRAY(keyed) order; /* For sorting the work. */
    ARRAY(scree_outline) outlines;
    ARRAY(scree_chain) chains;
    ARRAY(scree_vertex) vertices; /* What the host was last given. */
} atlas;

static inline tracing *leaflet_tracing(const leaflet *of) {
    return of ? of->block.items : NULL;
}

static inline leaflet *atlas_work(const atlas *all, uint32_t index) {
    return all->work.items[index];
}

/* Null outside the areas. */
leaflet *scree_atlas_find(const atlas *all, int32_t x, int32_t y);

/* Accepts null. */
void scree_atlas_list(atlas *all, leaflet *listed);

/* Brings every tracing up to date, and leaves on the work list all that are news. After a failure it can be
 * tried again. */
scree_status scree_atlas_update(atlas *all, grid *cells, scree_outline_def def, scree_executor executor);

/* Joins the chains of the work list to their neighbours', and gives the news. False if memory runs out. */
bool scree_atlas_publish(atlas *all, heap *memory, scree_outline_list *outlines);

void scree_atlas_free(atlas *all, heap *memory);
