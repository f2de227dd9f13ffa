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
