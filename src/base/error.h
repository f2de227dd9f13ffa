#pragma once

#include <scree/base.h>

#include <stdio.h>

/* Writes the cause into an error that may be null, and gives the status: `return FAIL(...)`. */
#define FAIL(error, status, ...)                                                                             \
    ((error) ? (void)snprintf((error)->message, sizeof(error)->message, __VA_ARGS__) : (void)0, (status))

/* For a status that explains itself. */
static inline scree_status fail_plainly(scree_error *error, scree_status status) {
    return FAIL(error, status, "%s", scree_status_text(status));
}

static inline bool words_are_zero(const uint64_t *words, size_t count) {
    while (count && !words[count - 1]) count--;
    return !count;
}

/* The room that a public struct has to grow into must be zero, so that a field which takes some of it can
 * count on zero from programs that were compiled before. */
#define RESERVED_IS_ZERO(given) words_are_zero((given)->reserved, sizeof(given)->reserved / sizeof(uint64_t))

static inline scree_status fail_reserved(scree_error *error) {
    return FAIL(error, SCREE_BAD_ARGUMENT,
                "a def's reserved words must be 0; start from its default, or from all zeroes");
}
