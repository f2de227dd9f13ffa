/// @file
/// All of libscree. Files are in scree/io.h.
#ifndef SCREE_SCREE_H
#define SCREE_SCREE_H

#include "base.h"
#include "materials.h"
#include "render.h"
#include "rule.h"
#include "shape.h"
#include "terrain.h"
#include "threads.h"
#include "world.h"

#endif
