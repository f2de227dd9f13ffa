#include "grid/usage.h"

#include "grid/planes.h"

material_usage scree_usage_of_air(void) {
    return (material_usage){PLANE_MATERIAL,
                            PLANE_MATERIAL,
                            0,
                            0,
                            1,
                            1,
                            1,
                            .present = {1 << SCREE_AIR},
                            .inputs = {1 << SCREE_AIR}};
}

/* Returns whether it is new. */
static bool add(material_usage *used, const scree_materials *set, scree_material material) {
    if (material == SCREE_NO_MATERIAL || bitset_has(used->present, material)) return false;
    bitset_add(used->present, material);
    const chemistry *acts = &set->chemistry[material];
    for (size_t word = 0; word < COUNT_OF(acts->tags); word++)
        used->inputs[FIRST_TAG / 64 + word] |= acts->tags[word];
    for (scree_material as = material; as != SCREE_NO_MATERIAL && !bitset_has(used->inputs, as);
         as = set->chemistry[as].reacts_as)
        bitset_add(used->inputs, as);
    used->heat |= acts->ignites;

    const traits moves = set->traits[material];
    const int planes = PLANE_MATERIAL + bit_width(material);
    used->material_planes = max_i32(used->material_planes, planes);
    used->liquids |= moves.phase == SCREE_PHASE_LIQUID;
    if (!phase_moves(moves.phase)) return true;
    *(phase_falls(moves.phase) ? &used->falling_bits : &used->gas_bits) |=
        cell_of(set, material) | cell_freedom(set, material);
    int *reach = phase_falls(moves.phase) ? &used->down_reach : &used->up_reach;
    *reach = max_i32(*reach, moves.reach);
    used->moving_planes = max_i32(used->moving_planes, planes);
    return true;
}

static bool add_products(material_usage *used, const scree_materials *set, const chemistry *acts) {
    bool burns = used->heat && acts->catches, grew = false;
    used->chemistry |= burns || acts->life.tick;
    if (acts->life.tick) grew |= add(used, set, acts->becomes);
    if (used->heat && acts->douses) grew |= add(used, set, acts->boils_to);
    const scree_material remains[] = {acts->flame, acts->smoke, acts->ash};
    for (size_t i = 0; burns && i < COUNT_OF(remains); i++) grew |= add(used, set, remains[i]);
    return grew;
}

static void add_consequences(material_usage *used, const scree_materials *set) {
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t each = 0; each < set->count; each++)
            if (bitset_has(used->present, each)) grew |= add_products(used, set, &set->chemistry[each]);
        for (const reaction *each = set->reactions; each < set->reactions + set->reaction_count; each++) {
            if (!each->odds || !bitset_has(used->inputs, each->inputs[0]) ||
                !bitset_has(used->inputs, each->inputs[1]))
                continue;
            used->chemistry = true;
            for (int i = 0; i < 2; i++) grew |= add(used, set, each->outputs[i]);
        }
    }
}

void scree_usage_admit(material_usage *used, const scree_materials *set, scree_material material) {
    if (add(used, set, material)) add_consequences(used, set);
}

void scree_usage_add_heat(material_usage *used, const scree_materials *set) {
    if (used->heat) return;
    used->heat = true;
    add_consequences(used, set);
}
