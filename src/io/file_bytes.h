/* An open file as a sink or a source. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

static inline bool file_write(void *file, const void *bytes, size_t count) {
    return !count || fwrite(bytes, 1, count, file) == count;
}

static inline bool file_read(void *file, void *bytes, size_t count) {
    return fread(bytes, 1, count, file) == count;
}
