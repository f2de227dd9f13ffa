/* What the loose matter around a body does to it. It only reads, so any number can run at once. */
#pragma once

#include "rigid/rigid.h"

typedef scree_forces feel_fn(const grid *cells, rigid *body, double gravity);
DECLARE_KERNEL(feel_fn, scree_feel);
