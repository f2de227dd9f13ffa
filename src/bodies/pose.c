#include "bodies/pose.h"

static int64_t nearest(double value) {
    const int64_t whole = (int64_t)(value + 0.5);
    return whole - (value + 0.5 < (double)whole);
}

bool scree_pose_quantise(scree_pose given, box bounds, pose *rounded) {
    const box allowed = box_grow(bounds, SCREE_MAX_BODY_STRAY);
    const scree_vector at = given.position;
    if (!(at.x >= allowed.x0 && at.x <= allowed.x1 && at.y >= allowed.y0 && at.y <= allowed.y1) ||
        !is_within(given.angle, 1e6))
        return false;
    *rounded = (pose){nearest(at.x * (1 << POSE_BITS)), nearest(at.y * (1 << POSE_BITS)),
                      nearest(given.angle * (TURN / RADIANS_A_TURN)) & (TURN - 1)};
    return true;
}

scree_pose scree_pose_widen(pose rounded) {
    return (scree_pose){{(double)rounded.x / (1 << POSE_BITS), (double)rounded.y / (1 << POSE_BITS)},
                        angle_between(0, rounded.angle) * (RADIANS_A_TURN / TURN)};
}

/* In integers, since no two maths libraries agree to the bit. Four terms of the series are good to 5e-6. */
shears scree_shears_of(placement at) {
    enum { HALF_RADIANS_AN_ANGLE = 51472 };
    const int64_t one = 1 << 30;
    const int quarters = (at.angle + TURN / 8) / (TURN / 4) & 3;
    const int64_t half = (int64_t)angle_between(quarters * (TURN / 4), at.angle) * HALF_RADIANS_AN_ANGLE,
                  square = half * half / one;
    const int64_t series = one / 3 + square * (2 * one / 15 + square * 17 / 315) / one;
    const int64_t tangent = half * (one + square * series / one) / one;
    return (shears){at.x, at.y, quarters, (int32_t)(tangent / (1 << 14)),
                    (int32_t)(tangent * (1 << 17) / (one + tangent * tangent / one))};
}

box scree_box_sheared(const shears *by, box cells) {
    box all = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int corner = 0; corner < 4; corner++) {
        const scree_point at = cell_sheared(
            by, (scree_point){corner & 1 ? cells.x1 - 1 : cells.x0, corner & 2 ? cells.y1 - 1 : cells.y0});
        all =
            (box){min_i32(all.x0, at.x), min_i32(all.y0, at.y), max_i32(all.x1, at.x), max_i32(all.y1, at.y)};
    }
    /* Rounding puts a cell less than two columns and three rows beyond the corners. */
    return (box){all.x0 - 1, all.y0 - 2, all.x1 + 2, all.y1 + 3};
}

scree_vector scree_vector_turned(const shears *by, scree_vector turned) {
    for (int i = 0; i < by->quarters; i++) turned = (scree_vector){-turned.y, turned.x};
    const double sine = by->sine / 65536.0, cosine = 1 - sine * by->tangent / 65536.0;
    return (scree_vector){turned.x * cosine - turned.y * sine, turned.x * sine + turned.y * cosine};
}
