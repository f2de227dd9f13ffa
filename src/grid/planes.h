/* How a chunk's cells are stored: as bit planes.
 *
 * A plane has one word for each column, with the bottom row in bit 0. So falling is a shift, "every
 * cell that rests on this one" is an addition, and one vector operation handles 512 cells.
 * Air is zero in every plane. */
#pragma once

#include "base/bits.h"
#include "base/box.h"
#include "grid/current.h"
#include "grid/plane_table.h"

#include <stdalign.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "scree needs a little-endian target"
#endif

enum { CHUNK_SHIFT = 6, CHUNK = 1 << CHUNK_SHIFT };

#define WHOLE_CHUNK ((box){0, 0, CHUNK, CHUNK})

typedef uint64_t plane_words[CHUNK];

/* A bit for each layer. */
typedef uint8_t layer_set;
_Static_assert(LAYER_COUNT <= 8, "they fit a layer_set");

typedef struct cell_planes {
    alignas(CACHE_LINE) plane_words plane[PLANE_COUNT];
    current current;
    plane_words *layers[LAYER_COUNT]; /* Null where it is absent, which reads as 0. */
    uint8_t layer_bits[LAYER_COUNT];  /* 0 where it is absent. */
    layer_set attached;
    layer_set carried; /* Those that may have a bit set. The others are only ready for what may come in. */
} cell_planes;

static inline cell_bits plane_bit(int plane) {
    return (cell_bits)1 << plane;
}

/* Planes are taken without a loop up to these counts, since a loop over so few costs more than its work.
 * Nearly every world needs the first, and the default set the second. */
enum { FEWEST_MATERIAL_PLANES = 3, USUAL_MATERIAL_PLANES = 5 };

/* Runs a statement for each of some travelling planes. What the compiler knows of the set costs no test. */
#define FOR_PLANES(plane, set, ...)                                                                          \
    do {                                                                                                     \
        enum { USUAL_END = PLANE_MATERIAL + FEWEST_MATERIAL_PLANES };                                        \
        const cell_bits plane##_set = (set);                                                                 \
        _Pragma("GCC unroll 20") for (int plane = 0; plane < USUAL_END;                                      \
                                      plane++) if (plane##_set >> plane & 1) __VA_ARGS__;                    \
        FOR_EACH_BIT (plane, plane##_set >> USUAL_END << USUAL_END) __VA_ARGS__;                             \
    } while (0)

/* A resting cell of a material, with shade 0. */
static inline cell_bits cell_of(const scree_materials *set, scree_material material) {
    unsigned phase = set->traits[material].phase;
    return (cell_bits)material << PLANE_MATERIAL | (cell_bits)phase_falls(phase) << PLANE_FALLS |
           (cell_bits)phase_flows(phase) << PLANE_FLOWS |
           (cell_bits)(phase == SCREE_PHASE_SOLID) << PLANE_SOLID;
}

/* The same with a random shade. */
static inline cell_bits cell_shaded(const scree_materials *set, scree_material material, uint64_t random) {
    return cell_of(set, material) |
           (set->traits[material].shaded ? (cell_bits)(random % SHADE_COUNT) << PLANE_SHADE : 0);
}

/* One that is made at a place in the world, and so takes its shade from any texture. */
static inline cell_bits cell_made_at(const scree_materials *set, scree_material material, scree_point at,
                                     uint64_t random) {
    const texture *own = &set->appearances[material].texture;
    return cell_shaded(set, material, own->words ? texture_pixel(own, at.x, at.y, 0, SHADE_BITS) : random);
}

/* A resting cell, from its code. */
static inline cell_bits cell_of_code(const scree_materials *set, unsigned code) {
    return cell_of(set, (scree_material)(code / LOOKS)) | code << PLANE_SHADE;
}

/* The planes in which cells of one material may differ: whatever it has of speed, shade and fire. */
static inline cell_bits cell_freedom(const scree_materials *set, scree_material material) {
    const traits moves = set->traits[material];
    const chemistry *acts = &set->chemistry[material];
    cell_bits free = phase_falls(moves.phase) ? MOTION_PLANES : 0;
    if (moves.shaded || acts->life.tick || acts->catches) free |= PLANES_OF(SHADE);
    return acts->catches ? free | plane_bit(PLANE_BURNING) : free;
}

/* The planes of a sideways speed in 256ths of a cell a step. `dither`, below 256, decides the rounding. */
static inline cell_bits drift_of(int32_t rightward, uint32_t dither) {
    const uint32_t speed = (uint32_t)max_i32(rightward, -rightward),
                   drift = min_u32(speed < CURRENT_UNIT / 2 ? 2 * speed + dither
                                                            : speed + CURRENT_UNIT / 2 + dither,
                                   TOP_DRIFT * CURRENT_UNIT) /
                           CURRENT_UNIT;
    return drift << PLANE_DRIFT | (cell_bits)(drift && rightward < 0) << PLANE_LEFTWARD;
}

/* The same for a velocity that is not upward. */
static inline cell_bits motion_of(scree_point velocity, uint64_t random) {
    return min_u32(((uint32_t)velocity.y + (uint32_t)(random & 255)) / CURRENT_UNIT, TOP_SPEED)
               << PLANE_SPEED |
           drift_of(velocity.x, random >> 8 & 255);
}

/* The reverse of drift_of. */
static inline int32_t rightward_speed_of(cell_bits cell) {
    const int32_t speed =
        max_i32((int32_t)(cell >> PLANE_DRIFT & TOP_DRIFT) * CURRENT_UNIT - CURRENT_UNIT / 2, 0);
    return cell & PLANES_OF(LEFTWARD) ? -speed : speed;
}

static inline scree_material material_of(cell_bits cell) {
    return cell >> PLANE_MATERIAL & (SCREE_MAX_MATERIALS - 1);
}

/* A cell's code is its look, with its material above that: all that a sprite or a picture needs, in 16 bits.
 */
static inline unsigned code_of(cell_bits cell) {
    return cell >> PLANE_SHADE & (SCREE_MAX_MATERIALS * LOOKS - 1);
}

static inline box cell_in_chunk(int32_t x, int32_t y) {
    return box_of_cell(x & (CHUNK - 1), y & (CHUNK - 1));
}

static inline int bit_of_row(int32_t y) {
    return CHUNK - 1 - (y & (CHUNK - 1));
}

/* The bits of rows y0 up to y1, which lie in the chunk. */
static inline uint64_t row_bits(int y0, int y1) {
    return bit_range(CHUNK - y1, CHUNK - y0);
}

/* The bits of the rows that a box has in a row of chunks. */
static inline uint64_t band_rows(box cells, int32_t band) {
    const int32_t first = max_i32(cells.y0 - band * CHUNK, 0), end = min_i32(cells.y1 - band * CHUNK, CHUNK);
    return first < end ? row_bits(first, end) : 0;
}

/* The box around some cells, from the columns and the row bits that they use. */
static inline box box_of_bits(uint64_t columns, uint64_t rows) {
    if (!columns) return NO_BOX;
    return (box){lowest_bit(columns), CHUNK - 1 - highest_bit(rows), highest_bit(columns) + 1,
                 CHUNK - lowest_bit(rows)};
}

/* The material of the lowest of some cells of a column, and which of those cells share it. */
static inline scree_material column_material(const cell_planes *cells, int x, uint64_t rows, int end_plane,
                                             uint64_t *alike) {
    const int row = lowest_bit(rows);
    unsigned material = 0;
    for (int plane = PLANE_MATERIAL; plane < end_plane; plane++) {
        uint64_t word = cells->plane[plane][x];
        rows &= ~(word ^ broadcast_bit(word, row));
        material |= (unsigned)(word >> row & 1) << (plane - PLANE_MATERIAL);
    }
    *alike = rows;
    return (scree_material)material;
}

static inline uint64_t column_matching(const cell_planes *cells, int x, scree_material material,
                                       int end_plane) {
    uint64_t differs = material >> (end_plane - PLANE_MATERIAL) ? ALL_BITS : 0;
    for (int plane = PLANE_MATERIAL; plane < end_plane; plane++)
        differs |= cells->plane[plane][x] ^ broadcast_bit(material, plane - PLANE_MATERIAL);
    return ~differs;
}

/* Single cells are reached through the half of their word that holds them, because the window of
 * another thread may own the other half. */
static inline size_t half_offset(int plane, int32_t x, int32_t y) {
    return ((size_t)plane * CHUNK + (size_t)(x & (CHUNK - 1))) * sizeof(uint64_t) +
           (size_t)(bit_of_row(y) / 32) * sizeof(uint32_t);
}

static inline uint32_t half_load(const cell_planes *cells, int plane, int32_t x, int32_t y) {
    uint32_t half;
    memcpy(&half, (const char *)cells + half_offset(plane, x, y), sizeof half);
    return half;
}

/* A cell's bit in one plane. Here and below, (x, y) is taken modulo the chunk. */
static inline uint32_t cell_bit(const cell_planes *cells, int plane, int32_t x, int32_t y) {
    return half_load(cells, plane, x, y) >> (bit_of_row(y) & 31) & 1;
}

/* `flip` is 0 or 1. */
static inline void cell_bit_flip(cell_planes *cells, int plane, int32_t x, int32_t y, uint32_t flip) {
    const uint32_t half = half_load(cells, plane, x, y) ^ flip << (bit_of_row(y) & 31);
    memcpy((char *)cells + half_offset(plane, x, y), &half, sizeof half);
}

/* Planes `first` up to `end` of a cell. */
static inline cell_bits cell_read(const cell_planes *cells, int32_t x, int32_t y, int first, int end) {
    cell_bits cell = 0;
    for (int plane = first; plane < end; plane++) cell |= cell_bit(cells, plane, x, y) << plane;
    return cell;
}

/* Inverts the cell in each plane that `flips` names. */
static inline void cell_flip(cell_planes *cells, int32_t x, int32_t y, cell_bits flips) {
    FOR_EACH_BIT (plane, flips) cell_bit_flip(cells, plane, x, y, 1);
}
