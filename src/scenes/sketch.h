/* Drawing for scenes. Positions are thousandths of the world's width and height, and thicknesses are
 * thousandths of its height. After one call fails, the rest do nothing. */
#pragma once

#include "scenes/scenes.h"

struct sketch {
    scree_world *world;
    uint64_t seed;
    scree_rect bounds;
    uint64_t step;
    scree_status status;
    scree_error *error;
};

typedef scree_point spot;

typedef struct share {
    const char *material;
    uint32_t percent;
} share;

/* SCREE_AIR, with the sketch failed, if the world's set lacks the name. */
scree_material sketch_material(sketch *on, const char *name);

/* Keeps the first failure. */
void sketch_note(sketch *on, scree_status status);

scree_rect sketch_rect(const sketch *on, spot from, spot to);

void sketch_box(sketch *on, spot from, spot to, const char *material);

/* A thick line with round ends, through each spot in turn. */
void sketch_path(sketch *on, const spot *spots, size_t count, int32_t thickness, const char *material);

/* Scatters materials at random over a box. Cells that get none of the shares stay as they are. */
void sketch_scatter(sketch *on, spot from, spot to, const share *shares, size_t count);

/* Paints the places where a smooth noise, of blobs about `size` cells across, is in its top `percent`. */
void sketch_blobs(sketch *on, int32_t size, uint32_t percent, const char *material);

#define SKETCH_LIST(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define PATH(on, thickness, material, ...)                                                                   \
    sketch_path(on, SKETCH_LIST(spot, __VA_ARGS__), thickness, material)
#define SCATTER(on, x0, y0, x1, y1, ...)                                                                     \
    sketch_scatter(on, (spot){x0, y0}, (spot){x1, y1}, SKETCH_LIST(share, __VA_ARGS__))
#define BOX(on, x0, y0, x1, y1, material) sketch_box(on, (spot){x0, y0}, (spot){x1, y1}, material)
