#pragma once

#include "state/trie.h"

#include <scree/state.h>

typedef struct snapshot_list {
    scree_snapshot *first;
    trie *latest; /* The chunks as they were when the snapshot journal was last empty. */
    uint64_t era; /* Goes up when the material set changes, or a page comes or goes. */
} snapshot_list;

void scree_world_free_snapshots(scree_world *world);
