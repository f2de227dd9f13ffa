/* The store that is a folder. */
#include "io/path.h"
#include "io/stream.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

typedef struct content {
    const void *bytes;
    size_t count;
} content;

static scree_status write_content(void *context, FILE *file, scree_error *error) {
    (void)error;
    const content *written = context;
    (void)fwrite(written->bytes, 1, written->count, file);
    return SCREE_OK;
}

static const char *join(char path[PATH_MAX], const char *folder, const char *name) {
    (void)snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

static scree_status put_file(void *folder, const char *name, const void *bytes, size_t count,
                             scree_error *error) {
    char path[PATH_MAX];
    return scree_file_replace(join(path, folder, name), write_content, &(content){bytes, count}, error);
}

static scree_status get_file(void *folder, const char *name, scree_sink sink, scree_error *error) {
    char path[PATH_MAX], buffer[4096];
    FILE *file = fopen(join(path, folder, name), "rb");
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

static scree_status cannot(const char *verb, const scree_stream *stream, scree_error *error) {
    return FAIL(error, SCREE_SYSTEM_ERROR, "cannot %s the folder %s: %s", verb, stream->def.folder,
                strerror(errno));
}

/* A flock lasts while anything refers to the open file. A forked child would inherit a descriptor and could
 * outlive a crash, so the one reference that is kept is a mapping which children do not get. */
static scree_status lock_folder(scree_stream *stream, scree_error *error) {
    char path[PATH_MAX];
    int file = open(join(path, stream->folder, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) file = open(path, O_RDONLY | O_CLOEXEC); /* It may be another user's. */
    /* Where nothing can be written, no stream can harm another. */
    if (file < 0) return access(stream->folder, W_OK) != 0 ? SCREE_OK : cannot("lock", stream, error);
    void *mapping =
        flock(file, LOCK_EX | LOCK_NB) == 0 ? mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file, 0) : MAP_FAILED;
    if (mapping != MAP_FAILED) stream->lock = mapping;
    scree_status status = SCREE_OK;
    if (mapping == MAP_FAILED && errno == EWOULDBLOCK)
        status = FAIL(error, SCREE_BUSY, "%s is open in another stream", stream->def.folder);
    else if (mapping == MAP_FAILED || madvise(mapping, 1, MADV_DONTFORK) != 0)
        status = cannot("lock", stream, error);
    (void)close(file);
    return status;
}

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* The host may keep files of its own here, which are left alone. */
static bool is_stale_part(const char *name) {
    const char *ending = strrchr(name, '.');
    return ending && strcmp(ending, PART_SUFFIX) == 0 &&
           (starts_with(name, PAGE_PREFIX) || starts_with(name, DAMAGED_PREFIX) ||
            starts_with(name, CHECKPOINT_NAME ".") || starts_with(name, MARKER_NAME "."));
}

static scree_status tidy_folder(const scree_stream *stream, bool *has_pages, scree_error *error) {
    DIR *entries = opendir(stream->folder);
    if (!entries) return cannot("list", stream, error);
    for (const struct dirent *each; (each = readdir(entries));) {
        if (is_stale_part(each->d_name)) (void)unlinkat(dirfd(entries), each->d_name, 0);
        *has_pages |= starts_with(each->d_name, PAGE_PREFIX) && !strchr(each->d_name, '.');
    }
    (void)closedir(entries);
    return SCREE_OK;
}

scree_status scree_stream_open_folder(scree_stream *stream, bool *has_pages, scree_error *error) {
    if (mkdir(stream->def.folder, 0777) != 0 && errno != EEXIST) return cannot("make", stream, error);
    stream->folder = realpath(stream->def.folder, NULL);
    if (!stream->folder) return cannot("open", stream, error);
    if (strlen(stream->folder) + BLOCK_NAME_BYTES >= PATH_MAX)
        return FAIL(error, SCREE_TOO_LARGE, "the folder's path is too long");
    scree_status status = lock_folder(stream, error);
    if (status == SCREE_OK) status = tidy_folder(stream, has_pages, error);
    if (status != SCREE_OK) return status;
    /* Even if it was there, since the run that made it may have crashed before this. */
    char path[PATH_MAX];
    if (access(join(path, stream->folder, CHECKPOINT_NAME), F_OK) != 0 &&
        !scree_sync_folder(join(path, stream->folder, "..")))
        return cannot("sync the parent of", stream, error);
    stream->store = (scree_store){put_file, get_file, stream->folder};
    return SCREE_OK;
}

void scree_stream_close_folder(scree_stream *stream) {
    if (stream->lock) (void)munmap(stream->lock, 1);
    free(stream->folder);
}
