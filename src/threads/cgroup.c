#include "threads/cgroup.h"

#include "base/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_BYTES = 1024 };

static FILE *open_in(const char *folder, const char *name) {
    char path[2 * PATH_BYTES];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length > 0 && (size_t)length < sizeof path ? fopen(path, "r") : NULL;
}

/* Reads up to two numbers. A missing file, or the word "max", gives zeroes. */
static void read_numbers(const char *folder, const char *name, int64_t numbers[2]) {
    char text[64] = "", *rest;
    FILE *file = open_in(folder, name);
    if (file) {
        if (!fgets(text, sizeof text, file)) text[0] = '\0';
        (void)fclose(file);
    }
    numbers[0] = strtoll(text, &rest, 10);
    numbers[1] = strtoll(rest, NULL, 10);
}

static uint32_t quota_of(const char *folder, bool version_2) {
    int64_t limit[2], period[2];
    read_numbers(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", limit);
    if (!version_2) {
        read_numbers(folder, "cpu.cfs_period_us", period);
        limit[1] = period[0];
    }
    if (limit[0] <= 0 || limit[1] <= 0) return UINT32_MAX;
    return (uint32_t)clamp_i64((limit[0] - 1) / limit[1] + 1, 1, UINT32_MAX);
}

/* Every ancestor limits a group. Walking up also finds the quota in a container, which may see its
 * own group mounted as the top one. */
static uint32_t tightest_quota(const char *root, char *group, bool version_2) {
    uint32_t tightest = UINT32_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_BYTES];
        int length =
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root, version_2 ? "" : "/cpu", group);
        if (length > 0 && length < PATH_BYTES) tightest = min_u32(tightest, quota_of(folder, version_2));
    }
    return tightest;
}

static bool lists_cpu(const char *controllers) {
    char padded[PATH_BYTES + 2];
    (void)snprintf(padded, sizeof padded, ",%s,", controllers);
    return strstr(padded, ",cpu,") != NULL;
}

uint32_t scree_cgroup_quota(const char *root) {
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file) return 0;
    uint32_t tightest = UINT32_MAX;
    /* Each line is "id:controllers:group". Version 2 names no controllers. */
    for (char line[PATH_BYTES]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group) continue;
        *group++ = '\0';
        bool version_2 = !*controllers;
        if (version_2 || lists_cpu(controllers))
            tightest = min_u32(tightest, tightest_quota(root, group, version_2));
    }
    (void)fclose(file);
    return tightest == UINT32_MAX ? 0 : tightest;
}
