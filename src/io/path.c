#include "io/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const char *one, const char *other) {
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Replaces the path from some offset on. */
static bool set_path(destination *to, size_t offset, const char *rest) {
    errno = ENAMETOOLONG;
    if (offset + strlen(rest) >= sizeof to->path) return false;
    memmove(to->path + offset, rest, strlen(rest) + 1);
    const char *slash = strrchr(to->path, '/');
    to->name = slash ? slash + 1 : to->path;
    (void)snprintf(to->folder, sizeof to->folder, "%.*s.", (int)(to->name - to->path), to->path);
    return true;
}

/* Not realpath, which fails on a link to a file that is yet to be made. */
static bool follow(destination *to, const char *path) {
    enum { MOST_LINKS = 40 }; /* As in Linux. */
    to->descriptor = -1;
    if (!set_path(to, 0, path)) return false;
    for (int links = 0; links <= MOST_LINKS; links++) {
        if (is_same_file(to->folder, "/dev/fd") && access(to->path, F_OK) == 0) {
            to->descriptor = (int)strtol(to->name, NULL, 10);
            return true;
        }
        char target[PATH_MAX];
        const ssize_t length = readlink(to->path, target, sizeof target - 1);
        if (length < 0) return true;
        target[length] = '\0';
        if (!set_path(to, *target == '/' ? 0 : (size_t)(to->name - to->path), target)) return false;
    }
    errno = ELOOP;
    return false;
}

destination *scree_path_follow(const char *path) {
    destination *to = malloc(sizeof *to);
    if (!to || follow(to, path)) return to;
    const int cause = errno;
    free(to);
    errno = cause;
    return NULL;
}

bool scree_path_is_same(const char *one, const char *other) {
    destination *first = scree_path_follow(one), *second = scree_path_follow(other);
    const bool same = first && second &&
                      (is_same_file(one, other) || (strcmp(first->name, second->name) == 0 &&
                                                    is_same_file(first->folder, second->folder)));
    free(first);
    free(second);
    return same;
}

/* A folder that cannot be read, or one on a file system that gives EINVAL, has no way to be synced. */
bool scree_sync_folder(const char *folder) {
    const int opened = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (opened < 0) return errno == EACCES;
    const int cause = fsync(opened) == 0 ? 0 : errno;
    (void)close(opened);
    errno = cause;
    return !cause || cause == EINVAL;
}
