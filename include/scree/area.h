/// @file
/// Which cells an edit or a query is about: an area says where, and a filter says what.
#ifndef SCREE_AREA_H
#define SCREE_AREA_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum scree_area_kind {
    SCREE_AREA_RECT = 0,
    SCREE_AREA_DISC,
    SCREE_AREA_LINE,
    SCREE_AREA_POLYGON,
    SCREE_AREA_MASK,
} scree_area_kind;

enum { SCREE_MAX_POLYGON_POINTS = 4096 };

/// Make one with the functions below. It borrows its points or bytes. Calls clip it to the world.
/// A line or a polygon, and the clipped part of a disc or a mask, spans at most SCREE_MAX_EDIT_SIDE.
typedef struct scree_area {
    scree_area_kind kind;
    scree_rect rect;
    scree_point from, to;
    int32_t radius_cells;
    uint32_t point_count;
    const scree_point *points;
    const uint8_t *mask;
    size_t stride_bytes;
    uint64_t reserved[4];
} scree_area;

SCREE_API scree_area scree_area_rect(scree_rect rect);

/// A radius of 0 is one cell.
SCREE_API scree_area scree_area_disc(int32_t x, int32_t y, int32_t radius_cells);

/// A disc swept from one cell to another. Even at radius 0 its cells share sides, so it holds water.
SCREE_API scree_area scree_area_line(scree_point from, scree_point to, int32_t radius_cells);

/// The points are corners of cells. A cell is inside if its centre is, by the even-odd rule.
SCREE_API scree_area scree_area_polygon(const scree_point *points, uint32_t point_count);

/// The cells of a rectangle whose byte is not 0.
SCREE_API scree_area scree_area_mask(scree_rect rect, const uint8_t *mask, size_t stride_bytes);

/// Bits of a filter's `phases`.
enum {
    SCREE_ANY_AIR = 1 << SCREE_PHASE_AIR,
    SCREE_ANY_SOLID = 1 << SCREE_PHASE_SOLID,
    SCREE_ANY_POWDER = 1 << SCREE_PHASE_POWDER,
    SCREE_ANY_LIQUID = 1 << SCREE_PHASE_LIQUID,
    SCREE_ANY_GAS = 1 << SCREE_PHASE_GAS,
    SCREE_ANY_GROUND = SCREE_ANY_SOLID | SCREE_ANY_POWDER,
    SCREE_ANY_MATTER = SCREE_ANY_GROUND | SCREE_ANY_LIQUID | SCREE_ANY_GAS,
    SCREE_ANYTHING = SCREE_ANY_MATTER | SCREE_ANY_AIR,
};

/// Bits of a filter's `states`.
enum { SCREE_BURNING = 1, SCREE_HOT = 2, SCREE_CHARGED = 4 };

/// A cell passes if it meets every part. Each call says what a null filter means.
typedef struct scree_filter {
    uint32_t phases;       ///< With materials, tags or states, 0 means any.
    uint32_t max_hardness; ///< 0 means no limit.
    /// If either is given, the cell must be one of these materials or have one of these tags.
    const scree_material *materials;
    uint32_t material_count;
    const char *tags;  ///< Names with spaces between. An unknown one is a bad argument.
    bool resting_only; ///< Leaves out cells that are falling.
    uint32_t states;   ///< If not 0, the cell must be in one of these.
    float hot_degrees; ///< From which a cell is hot. 0 means 60.
    uint64_t reserved[4];
} scree_filter;

/// Passes every cell of some phases: scree_filter_of(SCREE_ANY_AIR) is "only into air".
SCREE_API scree_filter scree_filter_of(uint32_t phases);

#ifdef __cplusplus
}
#endif
#endif
