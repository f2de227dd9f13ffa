#pragma once

#include <stdint.h>

/* For statistics and spin limits only: no result may depend on it. */
uint64_t scree_clock_ns(void);
