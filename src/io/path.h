/* Where a path leads, and making a folder's entries last. */
#pragma once

#include <scree/base.h>

#include <limits.h>

typedef struct destination {
    char path[PATH_MAX]; /* Past every symbolic link. The file need not exist. */
    char folder[PATH_MAX];
    const char *name; /* The last part of the path. */
    int descriptor;   /* The open file that a path such as /dev/stdout stands for, or -1. */
} destination;

/* The caller frees it. Null on failure, with errno set. */
destination *scree_path_follow(const char *path);

/* Whether writing one would replace the other. */
bool scree_path_is_same(const char *one, const char *other);

/* Returns once the folder's entries would survive a power cut. False on failure, with errno set. */
bool scree_sync_folder(const char *folder);

/* Ends the name of a file that is being written. The name starts as that of the file which it will replace.
 */
#define PART_SUFFIX ".part"
