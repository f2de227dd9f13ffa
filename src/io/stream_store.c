/* Blocks in a store, and the store that is a folder. */
#include "base/error.h"
#include "io/file_bytes.h"
#include "io/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

static scree_status write_block(void *content, FILE *file, scree_error *error) {
    (void)error;
    (void)fwrite(((block *)content)->bytes, 1, ((block *)content)->count, file);
    return SCREE_OK;
}

static scree_status put_file(void *folder, const char *name, const void *bytes, size_t count,
                             scree_error *error) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", (char *)folder, name);
    block content = {.count = count};
    memcpy(&content.bytes, &bytes, sizeof bytes); /* It is only read. */
    return scree_file_replace(path, write_block, &content, error);
}

static scree_status get_file(void *folder, const char *name, scree_sink sink, scree_error *error) {
    char path[PATH_MAX], buffer[16384];
    (void)snprintf(path, sizeof path, "%s/%s", (char *)folder, name);
    FILE *file = fopen(path, "rb");
    bool copied = file != NULL;
    for (size_t count; copied && (count = fread(buffer, 1, sizeof buffer, file));)
        copied = sink.write(sink.context, buffer, count);
    scree_status status = SCREE_OK;
    if (!copied || ferror(file))
        status = FAIL(error, !file && errno == ENOENT ? SCREE_NOT_FOUND : SCREE_SYSTEM_ERROR,
                      "cannot read %.400s: %s", path, strerror(errno));
    if (file) (void)fclose(file);
    return status;
}

scree_status scree_stream_open_store(scree_stream *stream, scree_error *error) {
    const char *folder = stream->def.folder;
    stream->store = stream->def.store;
    if (!folder)
        return stream->store.put && stream->store.get
                   ? SCREE_OK
                   : FAIL(error, SCREE_BAD_ARGUMENT, "a stream needs a folder or a store");
    (void)mkdir(folder, 0777);
    stream->folder = realpath(folder, NULL);
    if (stream->folder) stream->lock = open(stream->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (!stream->folder || stream->lock < 0)
        return FAIL(error, SCREE_SYSTEM_ERROR, "cannot open the folder %s: %s", folder, strerror(errno));
    if (strlen(stream->folder) + PAGE_NAME_BYTES >= PATH_MAX)
        return FAIL(error, SCREE_TOO_LARGE, "the folder's path is too long");
    if (flock(stream->lock, LOCK_EX | LOCK_NB) != 0)
        return FAIL(error, SCREE_BUSY, "%s is open in another stream", folder);
    stream->store = (scree_store){put_file, get_file, stream->folder};
    return SCREE_OK;
}

scree_status scree_stream_put(const scree_stream *stream, const char *name, const void *prefix,
                              size_t prefix_bytes, const scree_world *world, scree_error *error) {
    block made = {0};
    FILE *memory = open_memstream(&made.bytes, &made.count);
    scree_status status = memory && file_write(memory, prefix, prefix_bytes)
                              ? scree_world_save_to((scree_sink){file_write, memory}, world, error)
                              : fail_plainly(error, SCREE_OUT_OF_MEMORY);
    if (memory && (fclose(memory) != 0 || !made.bytes)) status = fail_plainly(error, SCREE_OUT_OF_MEMORY);
    if (status == SCREE_OK)
        status = stream->store.put(stream->store.context, name, made.bytes, made.count, error);
    free(made.bytes);
    return status;
}

scree_status scree_stream_get(const scree_stream *stream, const char *name, block *got, scree_error *error) {
    *got = (block){0};
    FILE *memory = open_memstream(&got->bytes, &got->count);
    if (!memory) return fail_plainly(error, SCREE_OUT_OF_MEMORY);
    const scree_status status =
        stream->store.get(stream->store.context, name, (scree_sink){file_write, memory}, error);
    return fclose(memory) == 0 && got->bytes ? status : fail_plainly(error, SCREE_OUT_OF_MEMORY);
}

bool scree_block_read(void *context, void *bytes, size_t count) {
    block *from = context;
    if (count > from->count - from->position) return false;
    memcpy(bytes, from->bytes + from->position, count);
    from->position += count;
    return true;
}
