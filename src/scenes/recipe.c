#include "scenes/recipe.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void recipe_free(recipe *done) {
    free(done->materials);
    free(done->reactions);
}

bool recipe_open(recipe *made, const scree_world *world) {
    const scree_materials_def old = scree_materials_describe(scree_world_materials(world));
    *made = (recipe){calloc(old.material_count + RECIPE_ROOM, sizeof *old.materials),
                     calloc(old.reaction_count + RECIPE_ROOM, sizeof *old.reactions), old.material_count,
                     old.reaction_count};
    if (!made->materials || !made->reactions) {
        recipe_free(made);
        return false;
    }
    memcpy(made->materials, old.materials, old.material_count * sizeof *old.materials);
    memcpy(made->reactions, old.reactions, old.reaction_count * sizeof *old.reactions);
    return true;
}

scree_material_def *recipe_material(const recipe *from, const char *name) {
    for (uint32_t i = 0; i < from->material_count; i++)
        if (same_name(from->materials[i].name, name)) return &from->materials[i];
    return NULL;
}

scree_material_def *recipe_add(recipe *to, const char *name, scree_phase phase, uint32_t color) {
    scree_material_def *added = recipe_material(to, name);
    if (!added) added = &to->materials[to->material_count++];
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a recipe always has its array. */
    *added = scree_material_def_default(phase);
    NAME(added->name, name);
    added->key_color = color;
    return added;
}

void recipe_add_reaction(recipe *to, scree_reaction_def added) {
    to->reactions[to->reaction_count++] = added;
}

scree_status recipe_apply(recipe *done, scree_world *world, scree_error *error) {
    scree_materials *set = NULL;
    scree_status status =
        scree_materials_create(&(scree_materials_def){done->materials, done->material_count, done->reactions,
                                                      .reaction_count = done->reaction_count},
                               &set, error);
    if (status == SCREE_OK) status = scree_world_set_materials(world, set, error);
    scree_materials_destroy(set);
    recipe_free(done);
    return status;
}
