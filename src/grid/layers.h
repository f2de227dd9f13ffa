/* Layers, and the value that holds all of one cell. */
#pragma once

#include "base/check.h"
#include "grid/planes.h"

/* A cell out of the grid: in a particle, a sprite, a brush or a blast. Code that only carries one needs to
 * know nothing of layers. All zeroes is air. */
typedef struct cell_value {
    cell_bits bits;
    uint32_t packed[VALUE_WORDS]; /* Its layers. */
} cell_value;

#define FOR_EACH_LAYER(each, layers) FOR_EACH_BIT (each, (layers)&ALL_LAYERS)

static inline cell_value value_of_bits(cell_bits bits) {
    return (cell_value){.bits = bits};
}

static inline uint32_t value_layer(cell_value cell, int each) {
    const layer_facts facts = facts_of_layer(each);
    return cell.packed[facts.first / 32] >> facts.first % 32 & UINT32_MAX >> (32 - facts.bits);
}

/* The number must fit. */
static inline void value_set_layer(cell_value *cell, int each, uint32_t number) {
    const layer_facts facts = facts_of_layer(each);
    cell->packed[facts.first / 32] ^= (value_layer(*cell, each) ^ number) << facts.first % 32;
}

/* The layers in which it is not 0. */
static inline layer_set value_layers(cell_value cell) {
    unsigned found = 0, any = 0;
    for (int word = 0; word < VALUE_WORDS; word++) any |= cell.packed[word];
    for (int each = 0; any && each < LAYER_COUNT; each++)
        found |= (unsigned)(value_layer(cell, each) != 0) << each;
    return (layer_set)found;
}

/* Those that a cell cannot have. */
static inline layer_set layers_denied(cell_bits bits) {
    return material_of(bits) == SCREE_AIR ? ALL_LAYERS
           : bits & PLANES_OF(SOLID)      ? 0
                                          : ALL_LAYERS & ~LOOSE_LAYERS;
}

/* The same cell as another material, or with another look. */
static inline cell_value value_becoming(cell_value cell, cell_bits bits) {
    cell.bits = bits;
    FOR_EACH_LAYER (each, layers_denied(bits) & value_layers(cell)) value_set_layer(&cell, each, 0);
    return cell;
}

/* Like cell_bit, these go through the half of a word that holds the cell. */
static inline uint32_t layer_read(const cell_planes *cells, int each, int32_t x, int32_t y) {
    uint32_t number = 0, half;
    for (int bit = 0; bit < cells->layer_bits[each]; bit++) {
        memcpy(&half, (const char *)cells->layers[each] + half_offset(bit, x, y), sizeof half);
        number |= (half >> (bit_of_row(y) & 31) & 1) << bit;
    }
    return number;
}

static inline void layer_flip(cell_planes *cells, int each, int32_t x, int32_t y, uint32_t flips) {
    CHECK(!((uint64_t)flips >> cells->layer_bits[each]));
    FOR_EACH_BIT (bit, flips) {
        char *place = (char *)cells->layers[each] + half_offset(bit, x, y);
        uint32_t half;
        memcpy(&half, place, sizeof half);
        half ^= 1u << (bit_of_row(y) & 31);
        memcpy(place, &half, sizeof half);
    }
}

static inline void layer_write(cell_planes *cells, int each, int32_t x, int32_t y, uint32_t number) {
    layer_flip(cells, each, x, y, layer_read(cells, each, x, y) ^ number);
}

/* Gives a value the layers of a cell. */
static inline cell_value layers_read(const cell_planes *cells, int32_t x, int32_t y, cell_bits bits) {
    cell_value cell = value_of_bits(bits);
    FOR_EACH_LAYER (each, cells->attached) value_set_layer(&cell, each, layer_read(cells, each, x, y));
    return cell;
}

/* The chunk must have the layers that the value has. */
static inline void layers_write(cell_planes *cells, int32_t x, int32_t y, cell_value cell) {
    CHECK(!(value_layers(cell) & ~cells->attached));
    FOR_EACH_LAYER (each, cells->attached) layer_write(cells, each, x, y, value_layer(cell, each));
}

static inline void layers_swap(cell_planes *one, scree_point at, cell_planes *other, scree_point other_at) {
    if (!(one->attached | other->attached)) return;
    const cell_value first = layers_read(one, at.x, at.y, 0);
    layers_write(one, at.x, at.y, layers_read(other, other_at.x, other_at.y, 0));
    layers_write(other, other_at.x, other_at.y, first);
}

/* A cell at rest, given that the planes from `end_plane` up to the solid one are zero in it. */
static inline cell_value value_read(const cell_planes *cells, int32_t x, int32_t y, int end_plane) {
    return layers_read(cells, x, y,
                       cell_read(cells, x, y, PLANE_FALLS, end_plane) |
                           cell_read(cells, x, y, PLANE_SOLID, PLANE_BODY));
}

/* Puts a value in place of a cell, and gives that. */
static inline cell_value value_exchange(cell_planes *cells, int32_t x, int32_t y, int end_plane,
                                        cell_value cell) {
    const cell_value old = value_read(cells, x, y, end_plane);
    cell_flip(cells, x, y, (old.bits | cell_read(cells, x, y, 0, PLANE_FALLS)) ^ cell.bits);
    layers_write(cells, x, y, cell);
    return old;
}

/* Runs a statement with `words` at each plane of those of some layers that a chunk has. */
#define FOR_LAYER_PLANES(words, cells, some)                                                                 \
    FOR_EACH_LAYER (words##_layer, (cells)->attached & (some))                                               \
        for (uint64_t *words = *(cells)->layers[words##_layer],                                              \
                      *words##_end = words + (cells)->layer_bits[words##_layer] * CHUNK;                     \
             words < words##_end; words += CHUNK)

static inline void layers_clear_column(const cell_planes *cells, layer_set some, int x, uint64_t rows) {
    FOR_LAYER_PLANES (words, cells, some) words[x] &= ~rows;
}

/* The layers that have a bit set. */
layer_set scree_layers_in_use(const cell_planes *cells);

/* The width of each layer in a world, and the storage that its chunks take them from. */
typedef struct layer_store {
    uint8_t bits[LAYER_COUNT];
    layer_set enabled;
    uint64_t attached_count;
    free_list spare[LAYER_COUNT];
} layer_store;

/* Before any chunk has it. */
void scree_layers_enable(layer_store *store, layer each, uint32_t bits);

/* Gives a chunk those of some layers that it lacks, all 0. False if memory runs out, which a reserve rules
 * out. */
bool scree_layers_attach(layer_store *store, heap *memory, cell_planes *cells, layer_set wanted);
void scree_layers_detach(layer_store *store, cell_planes *cells, layer_set unwanted);

/* A cell whose texture has many colours shows the one at its place, until it is given that to take away. */
static inline cell_value value_leaving(const scree_materials *set, cell_value cell, scree_point place) {
    if (!value_layer(cell, LAYER_COLOR))
        value_set_layer(&cell, LAYER_COLOR,
                        texture_color(&set->appearances[material_of(cell.bits)].texture, place.x, place.y));
    return cell;
}
