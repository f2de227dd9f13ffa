/* Powders and liquids head down, and gases up. Each rule is written once for a heading, which is the row
 * of chunks that lies ahead: ROW_BELOW or ROW_ABOVE. It is always a constant, so the choices fold away. */
#pragma once

#include "rules/strips.h"

/* The cells that have one of a set directly ahead of them. */
ALWAYS_INLINE lanes behind(int heading, lanes set, lanes set_in_next_chunk) {
    return heading == ROW_BELOW ? above(set, set_in_next_chunk, 1) : beneath(set, set_in_next_chunk, 1);
}

ALWAYS_INLINE lanes movers(int heading, phases cells) {
    return heading == ROW_BELOW ? cells.liquid | cells.powder : cells.gas;
}

/* What gives way to every mover, whatever its density. */
ALWAYS_INLINE lanes always_yielding(int heading, phases cells) {
    return cells.air | (heading == ROW_BELOW ? cells.gas : cells.liquid);
}

/* Whether a fluid of the same heading gives way to a mover. Equal densities never trade places. */
ALWAYS_INLINE bool yields_to(int heading, traits fluid, traits mover) {
    return heading == ROW_BELOW ? fluid.density < mover.density : fluid.density > mover.density;
}
