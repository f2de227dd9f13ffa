/* Whether cells are burning, hot or charged, and the ways to make them so. */
#pragma once

#include "grid/numbers.h"

#include <scree/cell.h>

/* A charge has a stage, which is 1 at a pulse's front and counts up to 0 again, and above that the steps that
 * the pulse has left. A cell keeps counting those down, and so knows the pulse if it comes round again. */
enum { STAGE_BITS = 3, PULSE_BITS = CHARGE_BITS - STAGE_BITS };
_Static_assert(SCREE_MAX_PULSE_STEPS < 1 << PULSE_BITS, "a charge holds the longest pulse");

static inline int32_t front_of_pulse(uint32_t steps_left) {
    return (int32_t)(steps_left << STAGE_BITS | 1);
}

ALWAYS_INLINE lanes charged_at(const cell_planes *cells, int x, row_reach rows) {
    return numbers_nonzero(layer_at(cells, LAYER_CHARGE, x), STAGE_BITS, rows);
}

ALWAYS_INLINE lanes pulse_front_at(const cell_planes *cells, int x, row_reach rows) {
    const uint64_t *words = layer_at(cells, LAYER_CHARGE, x);
    return words ? lanes_within(words, rows) & ~numbers_nonzero(words + CHUNK, STAGE_BITS - 1, rows)
                 : NO_LANES;
}

/* Asks for cells of one material that are in any of some states. */
typedef struct state_test {
    uint32_t states;
    int32_t hot_heat;
    bool hot_when_burning;
} state_test;

static inline state_test state_test_for(const scree_materials *set, scree_material material, uint32_t states,
                                        int32_t hot_temperature) {
    if (!(states & SCREE_HOT)) return (state_test){.states = states};
    return (state_test){states, heat_reaching(&set->thermals[material], hot_temperature),
                        thermal_of(set, material, true)->start >= hot_temperature};
}

ALWAYS_INLINE lanes cells_in_state(const cell_planes *cells, int x, row_reach rows, state_test wanted) {
    const lanes burning = lanes_within(&cells->plane[PLANE_BURNING][x], rows);
    lanes found = wanted.states & SCREE_BURNING ? burning : NO_LANES;
    if (wanted.states & SCREE_CHARGED) found |= charged_at(cells, x, rows);
    if (wanted.states & SCREE_HOT)
        found |=
            lanes_select(burning, lanes_all(wanted.hot_when_burning ? ALL_BITS : 0),
                         numbers_at_least(layer_at(cells, LAYER_HEAT, x), LAYER_HEAT, rows, wanted.hot_heat));
    return found;
}

static inline bool value_is_burning(cell_value cell) {
    return cell.bits & PLANES_OF(BURNING);
}

static inline bool value_is_charged(cell_value cell) {
    return value_layer(cell, LAYER_CHARGE) % (1 << STAGE_BITS);
}

static inline int16_t temperature_of_code(const scree_materials *set, unsigned code, int16_t heat) {
    const bool burning = code & SHADE_COUNT;
    return temperature_of(thermal_of(set, (scree_material)(code / LOOKS), burning),
                          (int16_t)(burning ? 0 : heat));
}

static inline int16_t value_temperature(const scree_materials *set, cell_value cell) {
    return temperature_of_code(set, code_of(cell.bits), (int16_t)value_layer(cell, LAYER_HEAT));
}

/* All but its body. */
static inline scree_cell_info describe_cell(const scree_materials *set, cell_value cell) {
    return (scree_cell_info){
        material_of(cell.bits),
        code_of(cell.bits) % SHADE_COUNT,
        value_is_burning(cell),
        value_layer(cell, LAYER_DATA),
        {(double)rightward_speed_of(cell.bits) / CURRENT_UNIT, cell.bits & PLANES_OF(SPEED)},
        .temperature = (float)value_temperature(set, cell) / DEGREE,
        value_is_charged(cell),
        (float)value_layer(cell, LAYER_WEAR) / UINT8_MAX,
        value_layer(cell, LAYER_AGE),
        value_layer(cell, LAYER_GROWTH),
        .color = value_layer(cell, LAYER_COLOR),
        color_of_stain(value_layer(cell, LAYER_STAIN)) & 0xffffff};
}

/* Adds to the heat of cells of a material that can change its temperature, as far as they can hold it. */
ALWAYS_INLINE void add_heat(uint64_t *words, lanes cells, const thermal *of, int32_t heat) {
    const int32_t least = extreme_heat(of, COOLING), most = extreme_heat(of, WARMING);
    const lanes too_hot = cells & numbers_at_least(words, LAYER_HEAT, WHOLE_COLUMN, most - heat),
                too_cold = cells & ~numbers_at_least(words, LAYER_HEAT, WHOLE_COLUMN, least - heat);
    numbers_add(words, HEAT_BITS, cells, heat);
    if (lanes_any(too_hot)) numbers_put(words, HEAT_BITS, too_hot, most);
    if (lanes_any(too_cold)) numbers_put(words, HEAT_BITS, too_cold, least);
}

/* The cells whose heat is past a threshold. */
ALWAYS_INLINE lanes past_threshold(const uint64_t *words, const thermal *of, trend way) {
    if (of->changes[way].product == SCREE_NO_MATERIAL) return NO_LANES;
    const lanes enough =
        numbers_at_least(words, LAYER_HEAT, WHOLE_COLUMN, of->changes[way].heat + (way == WARMING));
    return way == WARMING ? enough : ~enough;
}
