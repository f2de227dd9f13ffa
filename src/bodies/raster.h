/* A sprite at a placement, as bit planes that line up with the grid's. */
#pragma once

#include "bodies/rigid.h"

typedef struct raster {
    frame frame;
    /* Masks one after another: the matter, each bit of the codes that varies, then the plugs if there are
     * any. A plug is an unseen cell that plugs a gap which the shears opened in a wall one cell thick. */
    uint64_t *masks;
    const uint64_t *plugs; /* May be null. */
} raster;

static inline size_t raster_bytes(const rigid *body) {
    return (size_t)body->mask_words * (size_t)(2 + count_bits(body->varying_bits)) * sizeof(uint64_t);
}

static inline box rigid_box_at(const rigid *body, const shears *by) {
    return scree_box_sheared(by, box_turned(body->extent, by->quarters));
}

/* `scratch` has raster_bytes. It writes only that and the body's stencil. */
typedef raster rasterise_fn(rigid *body, const scree_materials *set, placement at, uint64_t *scratch);
DECLARE_KERNEL(rasterise_fn, scree_rasterise);

/* Gives a body the placement, frame and covered cells of a raster. Its shown cells are left to the caller. */
typedef void cover_fn(rigid *body, placement at, const raster *shape);
DECLARE_KERNEL(cover_fn, scree_cover);
