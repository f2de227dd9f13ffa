#include "base/memory.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#define system_acquire(bytes) _aligned_malloc(bytes, CACHE_LINE)
#define system_release _aligned_free
#else
/* C11 wants the size to be a multiple of the alignment. */
#define system_acquire(bytes) aligned_alloc(CACHE_LINE, ((bytes) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE)
#define system_release free
#endif

void *scree_heap_take(heap *from, size_t bytes) {
    const scree_allocator *host = &from->allocator;
    void *block = host->acquire ? host->acquire(host->context, bytes, CACHE_LINE) : system_acquire(bytes);
    if (block) from->bytes_held += bytes;
    return block;
}

void *scree_heap_take_zeroed(heap *from, size_t bytes) {
    void *block = scree_heap_take(from, bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

void scree_heap_give(heap *to, void *block, size_t bytes) {
    if (!block) return;
    /* The heap may live inside the block, so it is not touched after the release. */
    scree_allocator host = to->allocator;
    to->bytes_held -= bytes;
    if (host.release)
        host.release(host.context, block, bytes);
    else
        system_release(block);
}

bool scree_array_reserve(heap *from, byte_array *list, size_t bytes) {
    if (bytes <= list->capacity_bytes) return true;
    size_t grown = list->capacity_bytes + list->capacity_bytes / 2;
    byte_array larger = {.capacity_bytes = bytes > grown ? bytes : grown};
    larger.items = scree_heap_take(from, larger.capacity_bytes);
    if (!larger.items) return false;
    if (list->items) memcpy(larger.items, list->items, list->capacity_bytes);
    scree_array_free(from, list);
    *list = larger;
    return true;
}

void scree_array_free(heap *to, byte_array *list) {
    scree_heap_give(to, list->items, list->capacity_bytes);
    *list = (byte_array){0};
}

bool scree_free_list_reserve(heap *from, free_list *list, size_t count) {
    while (list->spare_count < count) {
        void *block = scree_heap_take(from, list->block_bytes);
        if (!block) return false;
        scree_free_list_give(list, block);
    }
    return true;
}

void *scree_free_list_take(heap *from, free_list *list) {
    if (!scree_free_list_reserve(from, list, 1)) return NULL;
    void *block = list->first;
    memcpy(&list->first, block, sizeof list->first);
    list->spare_count--;
    return block;
}

void scree_free_list_give(free_list *list, void *block) {
    memcpy(block, &list->first, sizeof list->first);
    list->first = block;
    list->spare_count++;
}

void scree_free_list_free(heap *to, free_list *list) {
    while (list->spare_count) scree_heap_give(to, scree_free_list_take(to, list), list->block_bytes);
}
