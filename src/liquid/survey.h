/* Finding the pieces and ports of one chunk. It only reads cells, so any number can run at once. */
#pragma once

#include "liquid/basin.h"
#include "simd/dispatch.h"

typedef enum survey_result {
    SURVEY_DRY,      /* Nothing here takes part in levelling. */
    SURVEY_FROTHING, /* The same, until its mixture has sorted itself. */
    SURVEY_DONE,
    SURVEY_TOO_SMALL /* It needs a larger block, or any. */
} survey_result;

/* `into` has its size class set, or is null. */
typedef survey_result survey_fn(const grid *cells, const chunk *surveyed, basin *into);
DECLARE_KERNEL(survey_fn, scree_survey);
