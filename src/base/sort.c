#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

static void merge(keyed *entries, keyed *scratch, size_t middle, size_t count) {
    if (entries[middle - 1].key <= entries[middle].key) return;
    memcpy(scratch, entries, middle * sizeof *entries);
    for (size_t left = 0, right = middle, out = 0; left < middle; out++) {
        bool from_right = right < count && entries[right].key < scratch[left].key;
        entries[out] = from_right ? entries[right++] : scratch[left++];
    }
}

void scree_sort_keyed(keyed *entries, keyed *scratch, size_t count) {
    for (size_t width = 1; width < count; width *= 2)
        for (size_t first = 0; first + width < count; first += 2 * width)
            merge(entries + first, scratch, width, count - first < 2 * width ? count - first : 2 * width);
}
