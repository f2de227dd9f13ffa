#pragma once

#include "cli/command.h"

typedef enum filter_kind {
    KEEP_ALL,
    KEEP_LARGEST,
    REMOVE_SMALL,
    REMOVE_SMALL_WALLS,
    BRIDGE_DIAGONALS,
    JOIN
} filter_kind;
typedef enum cave_format { AS_TEXT, AS_PNG, AS_GIF } cave_format;
typedef enum cave_colors { PLAIN_COLORS, REGION_COLORS, KEY_COLORS } cave_colors;

enum { MAX_FILTERS = 32 };

typedef struct cave_settings {
    scree_blob_def blob; /* Also the size, the seed and the automaton when there are filters. */
    const char *from, *out;
    struct {
        filter_kind kind;
        uint32_t number;
    } filters[MAX_FILTERS];
    int filter_count;
    scree_join_def join;
    uint32_t lakes, threads;
    cave_format format;
    cave_colors colors;
    int32_t scale;
    bool json;
} cave_settings;

typedef struct cave {
    const cave_settings *settings;
    scree_map_def map_def;
    scree_map *map, *lakes;
    scree_map *start; /* What --from gave, kept only to replay it in a GIF. */
    scree_blob blob;
    uint32_t lakes_placed;
} cave;

int make_cave(const cave_settings *settings);

/* Writes the cave as the settings say: to a file, or else as text to standard output. */
scree_status show_cave(cave *made, scree_error *error);
