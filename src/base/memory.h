/* Every allocation goes through a heap, which wraps the host's allocator and keeps the total. */
#pragma once

#include <scree/base.h>

typedef struct heap {
    scree_allocator allocator;
    size_t bytes_held;
} heap;

/* Aligned to a cache line. Null on failure. */
void *scree_heap_take(heap *from, size_t bytes);
void *scree_heap_take_zeroed(heap *from, size_t bytes);

/* Accepts null. */
void scree_heap_give(heap *to, void *block, size_t bytes);

/* A growable block. All zeroes is empty. On its own it is for things of several types, one after another. */
typedef struct byte_array {
    void *items;
    size_t capacity_bytes;
} byte_array;

/* Keeps the content. Returns false, with the array as it was, if memory runs out. */
bool scree_array_reserve(heap *from, byte_array *list, size_t bytes);
void scree_array_free(heap *to, byte_array *list);

/* The same for items of one type. */
#define ARRAY(type)                                                                                          \
    union {                                                                                                  \
        byte_array bytes;                                                                                    \
        type *items;                                                                                         \
    }
#define ARRAY_RESERVE(from, list,                                                                            \
                      count) /* NOLINTNEXTLINE(bugprone-sizeof-expression): items may be pointers. */        \
    scree_array_reserve(from, &(list).bytes, (size_t)(count) * sizeof((list).items[0]))
#define ARRAY_FREE(to, list) scree_array_free(to, &(list).bytes)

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
