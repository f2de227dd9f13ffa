/* Names as people type them: case does not matter, and a slip gets a suggestion. */
#pragma once

#include "base/bits.h"

#include <stdio.h>
#include <string.h>

/* Not tolower, which follows the host's locale. */
static inline char fold_case(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool same_name(const char *a, const char *b) {
    for (; fold_case(*a) == fold_case(*b); a++, b++)
        if (!*a) return true;
    return false;
}

/* The letters to add, drop, change or exchange with a neighbour (optimal string alignment), over the
 * first 63. */
static inline int edit_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    int rows[3][LONGEST + 1], length = 0, i = 0;
    for (rows[0][0] = 0; length < LONGEST && b[length]; length++) rows[0][length + 1] = length + 1;
    for (; i < LONGEST && a[i]; i++) {
        const int *last = rows[i % 3], *before = rows[(i + 2) % 3];
        int *costs = rows[(i + 1) % 3];
        costs[0] = i + 1;
        for (int j = 0; j < length; j++) {
            costs[j + 1] =
                min_i32(last[j] + (fold_case(a[i]) != fold_case(b[j])), min_i32(costs[j], last[j + 1]) + 1);
            if (i && j && fold_case(a[i]) == fold_case(b[j - 1]) && fold_case(a[i - 1]) == fold_case(b[j]))
                costs[j + 1] = min_i32(costs[j + 1], before[j - 1] + 1);
        }
    }
    return rows[i % 3][length];
}

/* The end of a message about an unknown name. */
typedef struct suggestion {
    char text[64];
} suggestion;

/* Offers the nearest of some names, which lie `stride_bytes` apart. It is empty unless that is close enough
 * for a slip: a third of the letters, or one. */
static inline suggestion suggest_name(const char *typed, const char *names, size_t count,
                                      size_t stride_bytes) {
    suggestion offer = {""};
    for (int least = max_i32((int)strlen(typed) / 3, 1) + 1; count > 0; count--, names += stride_bytes) {
        const int distance = edit_distance(typed, names);
        if (distance >= least) continue;
        least = distance;
        (void)snprintf(offer.text, sizeof offer.text, "; did you mean '%.32s'?", names);
    }
    return offer;
}
