/* Failing with a cause. Each of these takes the caller's error, or null for the thread's own. */
#pragma once

#include <scree/base.h>

#include <stdio.h>

/* Gives the message to write. */
static inline char *error_begin(scree_error *error, const char *field) {
    if (!error) error = scree_last_error();
    error->field = field;
    return error->message;
}

#define FAIL_AT(error, status, field, ...)                                                                   \
    ((void)snprintf(error_begin(error, field), sizeof(((scree_error *)0)->message), __VA_ARGS__), (status))

/* Writes the cause and gives the status: `return FAIL(...)`. */
#define FAIL(error, status, ...) FAIL_AT(error, status, NULL, __VA_ARGS__)

/* The same for an argument, whose name starts the message. A format follows the name. */
#define REFUSE(error, argument, ...) FAIL_AT(error, SCREE_BAD_ARGUMENT, argument, argument " " __VA_ARGS__)
#define TOO_LARGE(error, argument, ...) FAIL_AT(error, SCREE_TOO_LARGE, argument, argument " " __VA_ARGS__)

/* For a status that explains itself, or that came from the host. */
static inline scree_status fail_plainly(scree_error *error, scree_status status) {
    return FAIL(error, status, "%s", scree_status_text(status));
}

static inline scree_status out_of_memory(scree_error *error) {
    return FAIL(error, SCREE_OUT_OF_MEMORY, "out of memory");
}

/* For the status of a call that was given no error. */
static inline scree_status pass_on(scree_error *error, scree_status status) {
    if (error && status != SCREE_OK) *error = *scree_last_error();
    return status;
}

static inline bool words_are_zero(const uint64_t *words, size_t count) {
    while (count && !words[count - 1]) count--;
    return !count;
}

/* The room that a public struct has to grow into must be zero, so that a field which takes some of it can
 * count on zero from programs that were compiled before. */
#define RESERVED_IS_ZERO(given) words_are_zero((given)->reserved, sizeof(given)->reserved / sizeof(uint64_t))

/* These return from the calling function on failure, so they are for use before it owns anything. */
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        const scree_status tried = (call);                                                                   \
        if (tried != SCREE_OK) return tried;                                                                 \
    } while (0)
#define REQUIRE(error, holds, ...)                                                                           \
    do {                                                                                                     \
        if (!(holds)) return REFUSE(error, __VA_ARGS__);                                                     \
    } while (0)
#define REQUIRE_GIVEN(error, pointer) REQUIRE(error, pointer, #pointer, "is null")
#define REQUIRE_NO_RESERVED(error, given)                                                                    \
    REQUIRE(error, RESERVED_IS_ZERO(given), #given,                                                          \
            "has reserved words that are not 0; start from its default, or from all zeroes")
#define REQUIRE_RECT(error, rect)                                                                            \
    REQUIRE(error, (rect).width >= 0 && (rect).height >= 0, #rect, "has a negative size, %dx%d",             \
            (rect).width, (rect).height)
#define REQUIRE_STRIDE(error, stride, width)                                                                 \
    REQUIRE(error, (stride) >= (size_t)(width), #stride, "is %llu, which is less than a row",                \
            (unsigned long long)(stride))
#define REQUIRE_ALLOCATOR(error, allocator)                                                                  \
    REQUIRE(error, !(allocator).acquire == !(allocator).release, "allocator",                                \
            "needs both functions, or neither")
