/// @file
/// Level shaping: a cellular automaton over noise, then flood fills and region filters.
///
/// It works on maps, and needs no world. A map is a grid of open and closed cells, one bit each. It keeps
/// its working memory from call to call, so reuse one to avoid allocating. Calls that take a const map may
/// run on many threads at once. `neighbors` is always 4 or 8.
#ifndef SCREE_SHAPE_H
#define SCREE_SHAPE_H

#include "threads.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCREE_MAX_MAP_SIDE = 32768, SCREE_MAX_ROUNDS = 100000 };

typedef enum scree_cell { SCREE_CLOSED = 0, SCREE_OPEN = 1 } scree_cell;

// Maps

typedef struct scree_map scree_map;

typedef struct scree_map_def {
    int32_t width, height;   ///< 1 to SCREE_MAX_MAP_SIDE. Default 79 by 29.
    scree_executor executor; ///< Used for large maps. It never changes a result.
    scree_simd simd;
    scree_allocator allocator;
    uint64_t reserved[4];
} scree_map_def;

SCREE_API scree_map_def scree_map_def_default(void);

/// Makes a map with every cell closed.
SCREE_API scree_status scree_map_create(const scree_map_def *def, scree_map **map, scree_error *error);

/// Makes a map from lines of '.' (open) and '#' (closed), whose size replaces the one in `def`.
/// Takes any line ending, a byte order mark, and blank lines before and after.
SCREE_API scree_status scree_map_parse(const char *text, size_t text_bytes, const scree_map_def *def,
                                       scree_map **map, scree_error *error);

/// Accepts null.
SCREE_API void scree_map_destroy(scree_map *map);

/// From (0, 0).
SCREE_API scree_rect scree_map_bounds(const scree_map *map);

/// Closed outside the map.
SCREE_API scree_cell scree_map_get(const scree_map *map, int32_t x, int32_t y);

/// Clips to the map.
SCREE_API scree_status scree_map_fill(scree_map *map, scree_rect rect, scree_cell cell);

SCREE_API uint32_t scree_map_count(const scree_map *map, scree_cell cell);

/// Opens each cell whose byte is at least `threshold`, and closes the rest.
SCREE_API scree_status scree_map_write_bytes(scree_map *map, const uint8_t *bytes, size_t stride_bytes,
                                             uint8_t threshold);

/// The same for the host's own noise, such as Perlin noise. A NaN is closed.
SCREE_API scree_status scree_map_write_floats(scree_map *map, const float *values, size_t stride_values,
                                              float threshold);

SCREE_API scree_status scree_map_read_bytes(const scree_map *map, uint8_t *bytes, size_t stride_bytes,
                                            uint8_t open_byte, uint8_t closed_byte);

/// Lists the open or the closed cells in reading order, each plus `origin`. scree_map_count says how many
/// there are; a smaller `capacity` is a bad argument.
SCREE_API scree_status scree_map_list(const scree_map *map, scree_cell cell, scree_point origin,
                                      scree_point *points, size_t capacity);

typedef enum scree_stamp_mode {
    SCREE_STAMP_COPY = 0, ///< Every cell of the stamp replaces the one under it.
    SCREE_STAMP_CARVE,    ///< The stamp's open cells open those under them.
    SCREE_STAMP_BUILD,    ///< The stamp's closed cells close those under them.
    SCREE_STAMP_PLUG,     ///< The stamp's open cells close those under them.
} scree_stamp_mode;

/// Puts another map's corner at (x, y), and clips it.
SCREE_API scree_status scree_map_stamp(scree_map *map, const scree_map *stamp, int32_t x, int32_t y,
                                       scree_stamp_mode mode);

// The automaton

/// Open cells are live. Every cell updates at once.
typedef struct scree_automaton {
    uint32_t birth;    ///< Bit n: a closed cell with n open neighbours opens.
    uint32_t survival; ///< Bit n: an open cell with n open neighbours stays open.
    uint32_t neighbors;
    uint32_t rounds;    ///< 0 to SCREE_MAX_ROUNDS.
    double open_chance; ///< Of the noise that it starts from.
    bool open_edge;     ///< Whether cells beyond the edge count as open.
    uint64_t reserved[2];
} scree_automaton;

/// The same thing from the walls' side.
typedef struct scree_thresholds {
    double wall_chance;
    uint32_t erode;  ///< A wall with fewer wall neighbours than this opens.
    uint32_t regrow; ///< A floor with at least this many closes.
    uint32_t iterations;
    uint32_t neighbors;
} scree_thresholds;

/// Caves: B678/S45678, five rounds, from noise that is 55% open.
SCREE_API scree_automaton scree_automaton_default(void);

/// Sets the birth, survival and neighbours from "B678/S45678", "s23/b3", "B3S23", "23/3" (survival first),
/// "B34/S234V" (4 neighbours), "cave", "lake" or "life".
SCREE_API scree_status scree_automaton_parse(const char *text, scree_automaton *automaton,
                                             scree_error *error);

/// 55% wall, erode 4, regrow 5, five iterations, 8 neighbours.
SCREE_API scree_thresholds scree_thresholds_default(void);

/// Sets everything but the edge.
SCREE_API scree_status scree_automaton_from_thresholds(const scree_thresholds *thresholds,
                                                       scree_automaton *automaton, scree_error *error);

/// Opens each cell with a chance from 0 to 1, which is rounded to a 65536th.
SCREE_API scree_status scree_map_noise(scree_map *map, double open_chance, uint64_t seed, scree_error *error);

/// Runs the rounds on the map as it is.
SCREE_API scree_status scree_map_run(scree_map *map, const scree_automaton *automaton, scree_error *error);

/// Makes the map a window, with its corner at (x, y), on a cave that has no edge. Windows of one automaton
/// and seed agree wherever they meet, in whatever order they are made.
SCREE_API scree_status scree_map_endless(scree_map *map, const scree_automaton *automaton, uint64_t seed,
                                         int32_t x, int32_t y, scree_error *error);

// Regions

typedef struct scree_region {
    uint32_t cells;
    scree_rect box;
} scree_region;

typedef struct scree_region_list {
    const scree_region *items; ///< Borrowed until the next call that takes the map without const.
    uint32_t count;
} scree_region_list;

/// Finds the regions of open or of closed cells, in the reading order of their first cells.
/// `labels` may be null. If not, each cell gets its region's index plus one, or else 0.
SCREE_API scree_status scree_map_label(scree_map *map, scree_cell cell, uint32_t neighbors,
                                       scree_region_list *regions, uint32_t *labels, size_t stride_labels);

typedef enum scree_flood_mode {
    SCREE_FLOOD_MEASURE = 0, ///< Changes nothing.
    SCREE_FLOOD_FILL,        ///< Closes an open region, or opens a closed one.
    SCREE_FLOOD_KEEP,        ///< Does that to every other region of its kind.
} scree_flood_mode;

/// Floods the region, open or closed, that holds a point. `region` may be null.
SCREE_API scree_status scree_map_flood(scree_map *map, scree_point start, uint32_t neighbors,
                                       scree_flood_mode mode, scree_region *region);

/// Closes all but the largest open regions. A tie goes to the first in reading order.
SCREE_API scree_status scree_map_keep_largest(scree_map *map, uint32_t count, uint32_t neighbors);

/// Fills each region of fewer than `min_cells` cells. A closed region that touches the edge stays, since
/// it is part of the rock beyond.
SCREE_API scree_status scree_map_remove_small(scree_map *map, scree_cell cell, uint32_t min_cells,
                                              uint32_t neighbors);

/// Opens one cell wherever two open cells touch only at a corner.
SCREE_API scree_status scree_map_bridge_diagonals(scree_map *map);

typedef struct scree_join_def {
    int32_t tunnel_width; ///< Default 1.
    /// Default 1 by 1. Afterwards a box of this size can slide from any place where it fits to any other,
    /// and into every former region. It must fit inside the map's rim.
    int32_t player_width, player_height;
    uint64_t reserved[2];
} scree_join_def;

SCREE_API scree_join_def scree_join_def_default(void);

/// Makes all open cells one 4-connected region, by the shortest set of tunnels. A closed rim stays closed.
SCREE_API scree_status scree_map_join(scree_map *map, const scree_join_def *def, scree_error *error);

// Blobs and lakes

typedef struct scree_blob_def {
    scree_automaton automaton;
    int32_t width, height;         ///< The rectangle, which becomes the map's size. 0 keeps the map's.
    int32_t min_width, min_height; ///< Of the blob's box. 0 means half the rectangle's.
    uint32_t max_attempts;         ///< Default 100.
    uint64_t seed;
    uint64_t reserved[2];
} scree_blob_def;

typedef struct scree_blob {
    scree_region region;
    uint32_t attempts;
    uint64_t noise_seed; ///< What scree_map_noise needs to replay the last attempt.
} scree_blob;

/// Brogue's rooms, as the least box within a rectangle.
typedef enum scree_blob_preset {
    SCREE_BLOB_COMPACT = 0, ///< 3x4 in 12x8
    SCREE_BLOB_TALL,        ///< 3x15 in 12x27
    SCREE_BLOB_WIDE,        ///< 20x4 in 27x8
    SCREE_BLOB_CAVERN,      ///< 50x20 in 77x27
} scree_blob_preset;

SCREE_API scree_blob_def scree_blob_def_default(void);

/// The default def for an unknown preset.
SCREE_API scree_blob_def scree_blob_def_preset(scree_blob_preset preset);

/// Runs the automaton on noise and keeps the largest 4-connected region, again and again until its box is
/// large enough. Gives SCREE_NOT_FOUND after the last attempt. `blob` may be null.
SCREE_API scree_status scree_map_grow_blob(scree_map *map, const scree_blob_def *def, scree_blob *blob,
                                           scree_error *error);

typedef struct scree_lakes_def {
    scree_blob_def blob;             ///< For the first lake, and the seed of all. Default 4x4 in 30x15.
    int32_t last_width, last_height; ///< The rectangles shrink evenly to this. Default 20x10.
    uint32_t count;                  ///< Default 6.
    uint32_t tries;                  ///< Random places for each lake. Default 20.
    uint64_t reserved[2];
} scree_lakes_def;

SCREE_API scree_lakes_def scree_lakes_def_default(void);

/// Lays lakes inside a level's rim, wherever the dry floor stays one 4-connected region, as it must be to
/// begin with. Lake cells are opened in `level`, rock included. `lakes` becomes a map of them alone.
/// `placed` may be null.
SCREE_API scree_status scree_map_place_lakes(scree_map *level, const scree_lakes_def *def, scree_map *lakes,
                                             uint32_t *placed, scree_error *error);

// Finding places

/// Gives each cell the number of steps over open cells from the nearest source, or else UINT32_MAX.
/// Sources that are closed or outside the map are ignored.
SCREE_API scree_status scree_map_distances(scree_map *map, const scree_point *sources, size_t source_count,
                                           uint32_t neighbors, uint32_t *distances, size_t stride_distances);

/// Finds the place nearest to `wanted` where a box of its size is all open and, if `on_floor`, has a closed
/// cell beneath it. SCREE_NOT_FOUND if there is none.
SCREE_API scree_status scree_map_find_spot(scree_map *map, scree_rect wanted, bool on_floor,
                                           scree_point *spot);

#ifdef __cplusplus
}
#endif
#endif
