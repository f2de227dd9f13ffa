/* How a material takes and gives heat.
 *
 * A temperature is in quarters of a degree. A cell stores its heat: what it has gained since it was made, in
 * units that warm a capacity of 1 by a quarter of a degree. */
#pragma once

#include "base/bits.h"

#include <scree/materials.h>

enum { DEGREE = 4, COLDEST = SCREE_MIN_TEMPERATURE * DEGREE, HOTTEST = SCREE_MAX_TEMPERATURE * DEGREE };

/* Past these, a cell's temperature follows its heat one for one, whatever its capacity. So it is as hot or as
 * cold as anything can be before its heat could overflow. */
enum { FULL_HEAT = 19000, EMPTY_HEAT = -30000 };

/* No cell has so much, or so little. */
enum { BEYOND_ALL_HEAT = 1 << 16 };

/* One past `heat` becomes the product, whose heat is greater by `shift`. */
typedef struct threshold {
    int32_t heat, shift;
    scree_material product; /* SCREE_NO_MATERIAL if it has no such threshold. */
} threshold;

typedef enum trend { COOLING, WARMING } trend;

typedef struct thermal {
    int16_t start;
    int16_t rise;           /* For a unit of heat, in 32768ths. 0 for what keeps its temperature. */
    int16_t floor, ceiling; /* Its temperature waits at these while latent heat goes out or in. */
    int16_t conductance;    /* The share of a difference that flows in a step, in 65536ths. */
    threshold changes[2];   /* By trend. */
} thermal;

/* These are on 16 bits, so that compilers make vector code of a loop over them. */
static inline int16_t min_i16(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

static inline int16_t max_i16(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

static inline int16_t temperature_from(int16_t heat, int16_t start, int16_t rise, int16_t floor,
                                       int16_t ceiling) {
    const int16_t plain = (int16_t)(start + (int16_t)(((heat * rise >> 14) + 1) >> 1));
    const int16_t waiting = min_i16(max_i16(plain, floor), ceiling);
    return min_i16(max_i16(waiting, (int16_t)(max_i16(heat, 0) - FULL_HEAT)),
                   (int16_t)(min_i16(heat, 0) - EMPTY_HEAT));
}

static inline int16_t temperature_of(const thermal *of, int16_t heat) {
    return temperature_from((int16_t)(of->rise ? heat : 0), of->start, of->rise, of->floor, of->ceiling);
}

/* The least heat that gives a temperature by capacity alone. For what can change its temperature. */
static inline int32_t plain_heat_at(const thermal *of, int32_t temperature) {
    return (int32_t)-floor_divide(16384 - (int64_t)(temperature - of->start) * 32768, of->rise);
}

/* The middle of the heats that give it, which is 0 at its start. */
static inline int32_t middle_heat_at(const thermal *of, int32_t temperature) {
    return (int32_t)((int64_t)(temperature - of->start) * 32768 / of->rise);
}

static inline int32_t limit_heat(int32_t heat, int32_t temperature) {
    return (int32_t)clamp_i64(heat, temperature + EMPTY_HEAT, temperature + FULL_HEAT);
}

/* The least heat with which a cell is at a temperature or above. */
static inline int32_t heat_reaching(const thermal *of, int32_t temperature) {
    if (!of->rise) return of->start >= temperature ? -BEYOND_ALL_HEAT : BEYOND_ALL_HEAT;
    return limit_heat(temperature <= of->floor    ? -BEYOND_ALL_HEAT
                      : temperature > of->ceiling ? BEYOND_ALL_HEAT
                                                  : plain_heat_at(of, temperature),
                      temperature);
}

/* The most that anything but conduction may take a cell's heat to, one way. */
static inline int32_t extreme_heat(const thermal *of, trend way) {
    if (of->changes[way].product != SCREE_NO_MATERIAL)
        return way == WARMING ? HOTTEST + FULL_HEAT : COLDEST + EMPTY_HEAT;
    const int32_t temperature = way == WARMING ? HOTTEST : COLDEST;
    return limit_heat(plain_heat_at(of, temperature), temperature);
}

/* To the nearest. Scaling by a power of two is exact, so every platform agrees. */
static inline int32_t quantise_degrees(float degrees) {
    return floor_to_int((double)degrees * DEGREE + 0.5);
}

/* The heat that warms it by some degrees, while it does not change phase. */
static inline int32_t heat_of_degrees(const thermal *of, float degrees) {
    return of->rise ? (int32_t)((int64_t)quantise_degrees(degrees) * 32767 / of->rise) : 0;
}
