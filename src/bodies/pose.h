/* Where a body is, and which cell of the grid each of its cells goes to.
 *
 * A turn is some quarter turns and then three shears (Paeth, 1986). Each shear slides whole rows or columns,
 * so the map is one to one: a body covers as many cells at any angle, and what happens to one of them happens
 * to just one cell of its sprite. */
#pragma once

#include "base/box.h"

#include <scree/bodies.h>

enum { POSE_BITS = 8, TURN = 1 << 16 };
#define RADIANS_A_TURN 6.283185307179586

/* Also the difference between two, and then the angle is signed. */
typedef struct pose {
    int64_t x, y; /* In 256ths of a cell. */
    int64_t angle;
} pose;

/* A pose as coarse as the grid can show. */
typedef struct placement {
    int32_t x, y, angle;
} placement;

typedef struct shears {
    int32_t x, y;
    int quarters;
    int32_t tangent, sine; /* Of half the angle that is left, and of all of it, in 65536ths. */
} shears;

/* False unless it is finite and near the world. */
bool scree_pose_quantise(scree_pose given, box bounds, pose *rounded);
scree_pose scree_pose_widen(pose rounded);

static inline int32_t angle_between(int64_t from, int64_t to) {
    return (int32_t)((to - from + TURN / 2) & (TURN - 1)) - TURN / 2;
}

static inline int32_t round_angle(int64_t angle, int grain_bits) {
    return round_down((int32_t)(angle + (1 << grain_bits) / 2), 1 << grain_bits) & (TURN - 1);
}

static inline placement placement_of(pose at, int grain_bits) {
    const int64_t half = 1 << (POSE_BITS - 1);
    return (placement){(int32_t)((at.x + half) >> POSE_BITS), (int32_t)((at.y + half) >> POSE_BITS),
                       round_angle(at.angle, grain_bits)};
}

static inline bool pose_equals(pose a, pose b) {
    return a.x == b.x && a.y == b.y && a.angle == b.angle;
}

static inline bool placement_equals(placement a, placement b) {
    return a.x == b.x && a.y == b.y && a.angle == b.angle;
}

shears scree_shears_of(placement at);

/* The first and last shears round apart, so that a slight tilt has steps of one cell and not two. */
enum {
    SHEAR_BITS = 17,
    FIRST_ROUNDING = 1 << (SHEAR_BITS - 2),
    MIDDLE_ROUNDING = 2 * FIRST_ROUNDING,
    LAST_ROUNDING = 3 * FIRST_ROUNDING,
};

/* How far a row or column slides, before the shift by SHEAR_BITS. */
static inline int32_t fine_slide(int32_t slope, int32_t line, int32_t rounding) {
    return slope * (2 * line + 1) + rounding;
}

static inline int32_t slide(int32_t slope, int32_t line, int32_t rounding) {
    return fine_slide(slope, line, rounding) >> SHEAR_BITS;
}

static inline scree_point cell_turned(scree_point cell, int quarters) {
    if (quarters & 1) cell = (scree_point){-1 - cell.y, cell.x};
    return quarters & 2 ? (scree_point){-1 - cell.x, -1 - cell.y} : cell;
}

static inline box box_turned(box cells, int quarters) {
    if (quarters & 1) cells = (box){-cells.y1, cells.x0, -cells.y0, cells.x1};
    return quarters & 2 ? (box){-cells.x1, -cells.y1, -cells.x0, -cells.y0} : cells;
}

/* For a cell that has had its quarter turns. */
static inline scree_point cell_sheared(const shears *by, scree_point cell) {
    cell.y += slide(by->tangent, cell.x, FIRST_ROUNDING);
    cell.x += slide(-by->sine, cell.y, MIDDLE_ROUNDING);
    return (scree_point){by->x + cell.x, by->y + cell.y + slide(by->tangent, cell.x, LAST_ROUNDING)};
}

static inline scree_point cell_in_world(const shears *by, scree_point of_sprite) {
    return cell_sheared(by, cell_turned(of_sprite, by->quarters));
}

static inline scree_point cell_in_sprite(const shears *by, scree_point of_world) {
    scree_point cell = {of_world.x - by->x, of_world.y - by->y};
    cell.y -= slide(by->tangent, cell.x, LAST_ROUNDING);
    cell.x -= slide(-by->sine, cell.y, MIDDLE_ROUNDING);
    cell.y -= slide(by->tangent, cell.x, FIRST_ROUNDING);
    return cell_turned(cell, -by->quarters);
}

/* A box of the world that holds all of one that has had its quarter turns. */
box scree_box_sheared(const shears *by, box cells);

/* Turns a vector by the same angle. */
scree_vector scree_vector_turned(const shears *by, scree_vector of_sprite);
