#include "base/error.h"
#include "io/path.h"

#include <scree/io.h>

#include <errno.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static scree_status cannot_write(scree_error *error, const char *path) {
    return FAIL(error, SCREE_SYSTEM_ERROR, "cannot write %s: %s", path, strerror(errno));
}

/* Closes the stream, whatever happens. */
static scree_status write_and_close(FILE *stream, bool sync, const char *path, scree_write_fn *write,
                                    void *context, scree_error *error) {
    scree_status status = write(context, stream, error);
    /* A failed write is the true cause, whatever the writer made of it. */
    if (ferror(stream) ||
        (status == SCREE_OK && (fflush(stream) != 0 || (sync && fsync(fileno(stream)) != 0))))
        status = cannot_write(error, path);
    if (fclose(stream) != 0 && status == SCREE_OK) status = cannot_write(error, path);
    return status;
}

/* Beside the target, since a rename is atomic only within one file system. Not mkstemp, which would
 * ignore the umask. A long name is cut, between two letters of UTF-8, to leave room for the ending. */
static FILE *create_beside(const destination *target, char name[PATH_MAX]) {
    enum { LONGEST_STEM = 64 };
    size_t stem = strnlen(target->name, LONGEST_STEM);
    while (stem && (target->name[stem] & 0xc0) == 0x80) stem--;
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(name, PATH_MAX, "%.*s.%ld-%u" PART_SUFFIX, (int)(target->name + stem - target->path),
                     target->path, (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *stream = fopen(name, "wbx");
        if (stream || errno != EEXIST) return stream;
    }
}

/* Only root can give a file away, and some file systems have no owners, so each part is a best effort. */
static void copy_ownership(int to, const struct stat *old) {
    (void)!fchown(to, (uid_t)-1, old->st_gid);
    (void)fchmod(to, old->st_mode & 0777);
    (void)!fchown(to, old->st_uid, (gid_t)-1);
}

/* It goes on from where the descriptor is, so that a log which is open for appending keeps its start. */
static FILE *reopen(int descriptor) {
    const int copy = dup(descriptor);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !stream) (void)close(copy);
    return stream;
}

static scree_status replace(const char *path, const destination *target, scree_write_fn *write, void *context,
                            scree_error *error) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (target->descriptor >= 0 || (exists && !S_ISREG(old.st_mode))) {
        /* A pipe or a device has no content to keep, and must not be renamed over. */
        FILE *stream = target->descriptor >= 0 ? reopen(target->descriptor) : fopen(path, "wb");
        return stream ? write_and_close(stream, false, path, write, context, error)
                      : cannot_write(error, path);
    }
    if (exists && access(path, W_OK) != 0) return cannot_write(error, path);

    char part[PATH_MAX];
    FILE *stream = create_beside(target, part);
    if (!stream) return cannot_write(error, path);
    if (exists) copy_ownership(fileno(stream), &old);
    scree_status status = write_and_close(stream, true, path, write, context, error);
    if (status == SCREE_OK && rename(part, target->path) != 0) status = cannot_write(error, path);
    if (status != SCREE_OK) {
        (void)remove(part);
        return status;
    }
    return scree_sync_folder(target->folder)
               ? SCREE_OK
               : FAIL(error, SCREE_SYSTEM_ERROR,
                      "%s is written, but a power cut may undo that: cannot sync its folder: %s", path,
                      strerror(errno));
}

scree_status scree_file_replace(const char *path, scree_write_fn *write, void *context, scree_error *error) {
    REQUIRE_GIVEN(error, path);
    REQUIRE_GIVEN(error, write);
    destination *target = scree_path_follow(path);
    const scree_status status =
        target ? replace(path, target, write, context, error) : cannot_write(error, path);
    free(target);
    return status;
}
