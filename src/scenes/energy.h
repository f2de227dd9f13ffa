/* The scenes of heat, electricity and wind. */
#pragma once

#include "scenes/sketch.h"

void draw_foundry(sketch *on);
void feed_foundry(sketch *on);
void draw_frost(sketch *on);
void feed_frost(sketch *on);
void draw_trap(sketch *on);
void feed_trap(sketch *on);
void draw_gale(sketch *on);
void feed_gale(sketch *on);
