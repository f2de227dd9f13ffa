/* Each rule is written once for a heading. That is always a constant, so the choices fold away. */
#pragma once

#include "rules/strips.h"

/* Of powders and liquids, of gases, and of gases that are heavier than air. */
typedef enum course { FALLING, RISING, SETTLING } course;

ALWAYS_INLINE int row_ahead(course heading) {
    return heading == RISING ? ROW_ABOVE : ROW_BELOW;
}

/* The cells that have one of a set directly ahead of them. */
ALWAYS_INLINE lanes behind(course heading, lanes set, lanes set_in_next_chunk) {
    return heading == RISING ? beneath(set, set_in_next_chunk, 1) : above(set, set_in_next_chunk, 1);
}

ALWAYS_INLINE lanes movers(course heading, phases cells) {
    return heading == FALLING ? cells.liquid | cells.powder : cells.gas;
}

/* What gives way to a mover, whatever the other's density. */
ALWAYS_INLINE lanes always_yielding(course heading, phases cells) {
    return cells.air | (heading == FALLING ? cells.gas : heading == RISING ? cells.liquid : NO_LANES);
}

/* Whether a fluid of the same heading gives way to a mover. Equal densities never trade places. */
ALWAYS_INLINE bool yields_to(course heading, traits fluid, traits mover) {
    return heading == RISING ? fluid.density > mover.density : fluid.density < mover.density;
}
