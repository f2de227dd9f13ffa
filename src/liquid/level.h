/* Levelling: what pressure does to liquids. It finishes what a current has left, and serves the pipes that
 * are too narrow for one. This reaches beyond any window, so it is a phase of its own. */
#pragma once

#include "liquid/lakes.h"
#include "liquid/moves.h"
#include "liquid/survey.h"
#include "schedule/roster.h"
#include "threads/parallel.h"

typedef struct leveller {
    grid *cells;
    survey_fn *survey;
    lake_list lakes;
    free_list spare_basins[BASIN_CLASSES];
    ARRAY(uint8_t) screened;         /* A bit for each site of the roster that is stale. */
    ARRAY(struct stale_chunk) stale; /* The chunks whose basins are out of date. */
    ARRAY(chunk *) trickling;        /* Those with puddles that are not level. */
    ARRAY(transfer) transfers;
    ARRAY(keyed) order;
    ARRAY(move) moves;
    ARRAY(candidate) candidates;
    uint32_t stale_count, trickling_count, transfer_count;
} leveller;

void scree_leveller_init(leveller *level, grid *cells, scree_simd simd);
void scree_leveller_free(leveller *level);

/* Brings the cache up to date, chooses the step's moves and wakes their cells. It comes before the roster is
 * prepared. False if memory runs out, which changes no cell and can be tried again. */
bool scree_level_plan(leveller *level, const roster *list, crew workers, uint32_t chunks_per_thread);

/* Before the roster attaches layers. False if memory runs out. */
bool scree_level_share_layers(const leveller *level);

/* Makes the puddles' moves, then the others lake by lake in order of position. It comes after the roster is
 * prepared. */
void scree_level_apply(leveller *level, crew workers);

/* Whether the last plan left a chunk out, because its liquids are still sorting themselves. */
bool scree_level_is_mixture(const chunk *tested);
