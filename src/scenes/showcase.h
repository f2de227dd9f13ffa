#pragma once

#include "scenes/sketch.h"

void draw_showcase(sketch *on);
void feed_showcase(sketch *on);
