#include "world/demands.h"

#include "world/planes.h"

demands scree_demands_of_air(void) {
    return (demands){PLANE_MATERIAL,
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
static bool add(demands *needs, const scree_materials *set, scree_material material) {
    if (material == SCREE_NO_MATERIAL || bitset_has(needs->present, material)) return false;
    bitset_add(needs->present, material);
    const chemistry *acts = &set->chemistry[material];
    for (size_t word = 0; word < COUNT_OF(acts->tags); word++)
        needs->inputs[FIRST_TAG / 64 + word] |= acts->tags[word];
    for (scree_material as = material; as != SCREE_NO_MATERIAL && !bitset_has(needs->inputs, as);
         as = set->chemistry[as].reacts_as)
        bitset_add(needs->inputs, as);
    needs->heat |= acts->ignites;

    const traits moves = set->traits[material];
    const int planes = PLANE_MATERIAL + bit_width(material);
    needs->material_planes = max_i32(needs->material_planes, planes);
    needs->liquids |= moves.phase == SCREE_PHASE_LIQUID;
    if (!phase_moves(moves.phase)) return true;
    *(phase_falls(moves.phase) ? &needs->falling_bits : &needs->gas_bits) |=
        cell_of(set, material) | cell_freedom(set, material);
    int *reach = phase_falls(moves.phase) ? &needs->down_reach : &needs->up_reach;
    *reach = max_i32(*reach, moves.reach);
    needs->moving_planes = max_i32(needs->moving_planes, planes);
    return true;
}

static bool add_products(demands *needs, const scree_materials *set, const chemistry *acts) {
    bool burns = needs->heat && acts->catches, grew = false;
    needs->chemistry |= burns || acts->life.tick;
    if (acts->life.tick) grew |= add(needs, set, acts->becomes);
    if (needs->heat && acts->douses) grew |= add(needs, set, acts->boils_to);
    const scree_material remains[] = {acts->flame, acts->smoke, acts->ash};
    for (size_t i = 0; burns && i < COUNT_OF(remains); i++) grew |= add(needs, set, remains[i]);
    return grew;
}

static void add_consequences(demands *needs, const scree_materials *set) {
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t each = 0; each < set->count; each++)
            if (bitset_has(needs->present, each)) grew |= add_products(needs, set, &set->chemistry[each]);
        for (const reaction *each = set->reactions; each < set->reactions + set->reaction_count; each++) {
            if (!each->odds || !bitset_has(needs->inputs, each->inputs[0]) ||
                !bitset_has(needs->inputs, each->inputs[1]))
                continue;
            needs->chemistry = true;
            for (int i = 0; i < 2; i++) grew |= add(needs, set, each->outputs[i]);
        }
    }
}

void scree_demands_admit(demands *needs, const scree_materials *set, scree_material material) {
    if (add(needs, set, material)) add_consequences(needs, set);
}

void scree_demands_add_heat(demands *needs, const scree_materials *set) {
    if (needs->heat) return;
    needs->heat = true;
    add_consequences(needs, set);
}
