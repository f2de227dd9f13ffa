/* A material set that is being changed, for scenes and tests that need more than the defaults. */
#pragma once

#include <scree/scree.h>

#include <stdio.h>

typedef struct recipe {
    scree_material_def *materials;
    scree_reaction_def *reactions;
    uint32_t material_count, reaction_count;
} recipe;

/* How many materials, and how many reactions, may be added. */
enum { RECIPE_ROOM = 8 };

#define NAME(field, text) ((void)snprintf(field, sizeof(field), "%s", text))

/* From a world's set. False if memory runs out. */
bool recipe_open(recipe *made, const scree_world *world);

/* Null if there is none. */
scree_material_def *recipe_material(const recipe *from, const char *name);

/* With a key colour that is also its look. It replaces any of that name. */
scree_material_def *recipe_add(recipe *to, const char *name, scree_phase phase, uint32_t color);
void recipe_add_reaction(recipe *to, scree_reaction_def added);

/* Gives the world the set, and frees the recipe. */
scree_status recipe_apply(recipe *done, scree_world *world, scree_error *error);
