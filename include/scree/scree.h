/// @file
/// All of libscree. Files are in scree/io.h.
#ifndef SCREE_SCREE_H
#define SCREE_SCREE_H

#include "area.h"
#include "base.h"
#include "bodies.h"
#include "cell.h"
#include "color.h"
#include "edit.h"
#include "effects.h"
#include "electricity.h"
#include "flow.h"
#include "heat.h"
#include "light.h"
#include "materials.h"
#include "outlines.h"
#include "profile.h"
#include "query.h"
#include "render.h"
#include "rule.h"
#include "shape.h"
#include "state.h"
#include "terrain.h"
#include "threads.h"
#include "wind.h"
#include "world.h"

#endif
