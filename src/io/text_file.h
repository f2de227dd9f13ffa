#pragma once

#include <scree/base.h>

/* Reads a whole file, or a pipe, of at most `limit_bytes`. The caller frees the text. */
scree_status scree_read_file(const char *path, size_t limit_bytes, char **text, size_t *bytes,
                             scree_error *error);

/* Puts a file's name before the message of a failure, and passes the status on. */
scree_status scree_blame_file(const char *path, scree_status status, scree_error *error);
