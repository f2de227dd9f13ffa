#include "base/error.h"

#include <scree/io.h>

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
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
 * ignore the umask. */
static FILE *create_beside(const char *target, char name[PATH_MAX]) {
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(name, PATH_MAX, "%s.%ld-%u.part", target, (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *stream = fopen(name, "wbx");
        if (stream || errno != EEXIST) return stream;
    }
}

/* So that after a power cut, a later file is never there without this one. Not every folder allows it. */
static void sync_folder_of(char path[PATH_MAX]) {
    const int folder = open(dirname(path), O_RDONLY);
    if (folder < 0) return;
    (void)fsync(folder);
    (void)close(folder);
}

scree_status scree_file_replace(const char *path, scree_write_fn *write, void *context, scree_error *error) {
    if (!path || !write) return fail_plainly(error, SCREE_BAD_ARGUMENT);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        /* A pipe or a device has no content to keep, and must not be renamed over. */
        FILE *stream = fopen(path, "wb");
        return stream ? write_and_close(stream, false, path, write, context, error)
                      : cannot_write(error, path);
    }
    if (exists && access(path, W_OK) != 0) return cannot_write(error, path);

    char resolved[PATH_MAX], part[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path; /* A link stays a link. */
    FILE *stream = create_beside(target, part);
    if (!stream) return cannot_write(error, path);
    if (exists) (void)fchmod(fileno(stream), old.st_mode & 0777);
    scree_status status = write_and_close(stream, true, path, write, context, error);
    if (status == SCREE_OK && rename(part, target) != 0) status = cannot_write(error, path);
    if (status == SCREE_OK)
        sync_folder_of(part);
    else
        (void)remove(part);
    return status;
}
