#pragma once

#include "base/compiler.h"

/* Our own invariants. The checked build traps on a broken one; any other build pays nothing. */
#ifdef SCREE_CHECKED
#define CHECK(condition) ((condition) ? (void)0 : TRAP())
#else
#define CHECK(condition) ((void)(0 && (condition)))
#endif
