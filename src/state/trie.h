/* A persistent map from a chunk's position to a copy of its state. Versions share every node that they can,
 * so a new version, and the difference between two, cost only as much as what changed. Null is all air. */
#pragma once

#include "grid/grid.h"

typedef struct trie trie;

/* Null stays null. */
trie *scree_trie_share(trie *root);
void scree_trie_release(heap *memory, trie *root);

/* Records a chunk as it is now. False if memory runs out, which leaves the map meaning the same. */
bool scree_trie_store(grid *cells, trie **root, chunk *stored);

/* Visits the chunks that two maps of one grid may differ in. */
void scree_trie_compare(grid *cells, const trie *one, const trie *other, chunk_visitor *visit, void *context);

/* Adds what scree_trie_recall will take. */
void scree_trie_need_storage(const trie *root, const chunk *target, storage_need *need);

/* Puts a chunk back as it was recorded. The caller has reserved storage if it needs any. */
void scree_trie_recall(grid *cells, const trie *root, chunk *target);
