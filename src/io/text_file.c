#include "io/text_file.h"

#include "base/error.h"

#include <scree/io.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static scree_status read_stream(FILE *stream, size_t limit_bytes, char **text, size_t *bytes) {
    struct stat facts;
    size_t capacity = fstat(fileno(stream), &facts) == 0 && facts.st_size > 0 ? (size_t)facts.st_size : 4096;
    if (capacity > limit_bytes) return SCREE_TOO_LARGE;
    for (*bytes = 0; !feof(stream); capacity *= 2) {
        capacity = (capacity < limit_bytes ? capacity : limit_bytes) + 1;
        char *larger = realloc(*text, capacity);
        if (!larger) return SCREE_OUT_OF_MEMORY;
        *text = larger;
        *bytes += fread(larger + *bytes, 1, capacity - *bytes, stream);
        if (ferror(stream)) return SCREE_SYSTEM_ERROR;
        if (*bytes > limit_bytes) return SCREE_TOO_LARGE;
    }
    return SCREE_OK;
}

scree_status scree_read_file(const char *path, size_t limit_bytes, char **text, size_t *bytes,
                             scree_error *error) {
    *text = NULL;
    FILE *stream = fopen(path, "rb");
    scree_status status = stream ? read_stream(stream, limit_bytes, text, bytes) : SCREE_SYSTEM_ERROR;
    int cause = errno;
    if (stream) (void)fclose(stream);
    if (status == SCREE_OK) return status;
    free(*text);
    if (status == SCREE_TOO_LARGE)
        return FAIL(error, status, "%s is larger than the limit of %zu MB", path, limit_bytes >> 20);
    return FAIL(error, status, "cannot read %s: %s", path, strerror(cause));
}

scree_status scree_blame_file(const char *path, scree_status status, scree_error *error) {
    if (status == SCREE_OK) return status;
    const scree_error cause = error ? *error : *scree_last_error();
    return FAIL(error, status, "%.200s: %.300s", path, cause.message);
}

scree_status scree_map_load(const char *path, const scree_map_def *def, scree_map **map, scree_error *error) {
    REQUIRE_GIVEN(error, path);
    const size_t limit_bytes = (size_t)(SCREE_MAX_MAP_SIDE + 32) * SCREE_MAX_MAP_SIDE;
    char *text;
    size_t bytes;
    scree_status status = scree_read_file(path, limit_bytes, &text, &bytes, error);
    if (status != SCREE_OK) return status;
    status = scree_blame_file(path, scree_map_parse(text, bytes, def, map, error), error);
    free(text);
    return status;
}
