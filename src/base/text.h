/* Names as people type them: case does not matter, and a slip gets a suggestion. */
#pragma once

#include "base/bits.h"

/* Not tolower, which follows the host's locale. */
static inline char fold_case(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool same_name(const char *a, const char *b) {
    for (; fold_case(*a) == fold_case(*b); a++, b++)
        if (!*a) return true;
    return false;
}

/* Levenshtein's distance, over the first 63 letters. */
static inline int edit_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    int costs[LONGEST + 1], length = 0;
    for (costs[0] = 0; length < LONGEST && b[length]; length++) costs[length + 1] = length + 1;
    for (int i = 0; i < LONGEST && a[i]; i++) {
        int diagonal = costs[0]++;
        for (int j = 0; j < length; j++) {
            int replaced = diagonal + (fold_case(a[i]) != fold_case(b[j]));
            diagonal = costs[j + 1];
            costs[j + 1] = min_i32(replaced, min_i32(costs[j], costs[j + 1]) + 1);
        }
    }
    return costs[length];
}

/* The nearest of `count` names, of which there is at least one. They lie `stride_bytes` apart. */
static inline const char *nearest_name(const char *typed, const char *names, size_t count,
                                       size_t stride_bytes) {
    const char *nearest = names;
    int least = INT32_MAX;
    for (; count > 0; count--, names += stride_bytes) {
        int distance = edit_distance(typed, names);
        if (distance >= least) continue;
        least = distance;
        nearest = names;
    }
    return nearest;
}
