/* Every allocation goes through a heap, which wraps the host's allocator and keeps the total. */
#pragma once

#include <scree/base.h>

typedef struct heap {
    scree_allocator allocator;
    size_t bytes_held;
} heap;

/* Both functions of an allocator, or neither. */
static inline bool allocator_is_valid(scree_allocator allocator) {
    return !allocator.acquire == !allocator.release;
}

/* Aligned to a cache line. Null on failure. */
void *scree_heap_take(heap *from, size_t bytes);
void *scree_heap_take_zeroed(heap *from, size_t bytes);

/* Accepts null. */
void scree_heap_give(heap *to, void *block, size_t bytes);

/* A growable array of items of one size. All zeroes is empty. */
typedef struct array {
    void *items;
    size_t capacity_bytes;
} array;

/* Keeps the content. Returns false, with the array as it was, if memory runs out. */
bool scree_array_reserve(heap *from, array *list, size_t bytes);
void scree_array_free(heap *to, array *list);

/* Keeps blocks of one size for reuse, so that a step allocates only at a new peak. */
typedef struct free_list {
    void *first;
    size_t block_bytes;
    size_t spare_count;
} free_list;

bool scree_free_list_reserve(heap *from, free_list *list, size_t count);
/* The content is undefined. Null on failure, which a reserve rules out. */
void *scree_free_list_take(heap *from, free_list *list);
void scree_free_list_give(free_list *list, void *block);
void scree_free_list_free(heap *to, free_list *list);
