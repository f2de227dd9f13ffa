#pragma once

#include "shape/map.h"

scree_status scree_automaton_check(const scree_automaton *automaton, scree_error *error);

void scree_bitmap_noise(const scree_map *map, bitmap *bits, double open_chance, uint64_t seed);

/* Uses the map's spare bitmap. False, with nothing changed, if memory runs out. */
bool scree_bitmap_run(scree_map *map, bitmap *bits, const scree_automaton *automaton);
