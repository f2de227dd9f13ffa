/* Where the wind blows. Speeds are in 256ths of a cell a step. */
#pragma once

#include "base/box.h"

#include <scree/wind.h>

/* How far ground gives shelter. */
enum { SHELTER = SCREE_MAX_REACH };

enum {
    FASTEST_WIND = SCREE_MAX_WIND_SPEED * 256,
    MAX_GUSTS = 32,
    GUST_STEPS = 10,
    WIDEST_GUST = 2 * SCREE_MAX_BLAST_RADIUS
};

/* Wind counts in whole units of this for picking up powder, so that a smaller change need wake nothing. */
enum { BREEZE = 128 };

typedef struct wind_area {
    box cells;
    scree_point speed;
} wind_area;

/* Blows outward, and dies down. */
typedef struct gust {
    scree_point centre;
    int32_t radius, speed; /* A negative speed draws inward. */
    uint64_t first_step;
} gust;

/* Saves hold it as it is, with zeroes past the counts. */
typedef struct wind_state {
    scree_point speed;
    uint32_t area_count, gust_count;
    wind_area areas[SCREE_MAX_WIND_AREAS];
    gust gusts[MAX_GUSTS];
} wind_state;

static inline box gust_box(const gust *of) {
    return box_grow(box_of_cell(of->centre.x, of->centre.y), of->radius);
}

/* 0 once it is over. */
static inline int32_t gust_speed(const gust *of, uint64_t step) {
    const uint64_t age = step - of->first_step;
    return age < GUST_STEPS ? of->speed * (int32_t)(GUST_STEPS - age) / GUST_STEPS : 0;
}

struct grid;

/* Area 0 is the whole world, with air's wind and the host's. The host's areas follow. */
wind_area scree_wind_area_at(const struct grid *cells, uint32_t index);

/* Must follow any change to the wind, the usage or the material set. */
void scree_wind_refresh(struct grid *cells);

/* As the public calls. */
scree_status scree_wind_set(struct grid *cells, scree_vector velocity);
scree_status scree_wind_set_areas(struct grid *cells, const scree_wind_area *areas, uint32_t area_count);
scree_vector scree_wind_felt(const struct grid *cells, int32_t x, int32_t y);

/* Past MAX_GUSTS at once, it takes the place of the oldest. */
void scree_wind_add_gust(struct grid *cells, scree_point centre, int32_t radius, int32_t speed);

void scree_wind_drop_spent_gusts(struct grid *cells);

/* For a state from a file. */
bool scree_wind_makes_sense(const struct grid *cells);
