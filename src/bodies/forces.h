/* What the loose matter around a body does to it. It only reads, so any number can run at once. */
#pragma once

#include "bodies/rigid.h"

typedef scree_forces forces_fn(const grid *cells, rigid *body, double gravity);
DECLARE_KERNEL(forces_fn, scree_forces_on);
