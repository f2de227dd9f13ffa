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
                            .hottest = COLDEST,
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
    used->fire |= acts->ignites;
    used->batteries |= acts->pulse_period != 0;
    used->charge |= used->batteries;
    used->ages |= acts->age_limit != 0;
    used->wears |= acts->wear != 0;
    const appearance *looks = &set->appearances[material];
    used->stains |= looks->stain != 0;

    used->chemistry |= looks->stain != 0;
    *(set->traits[material].phase == SCREE_PHASE_SOLID ? &used->colored_solids : &used->colored_loose) |=
        texture_has_colors(&looks->texture);
    const thermal *warmth = &set->thermals[material];
    used->conductors |= warmth->rise != 0;
    used->heat |= warmth->conductance && warmth->start != set->thermals[SCREE_AIR].start;
    used->hottest = max_i32(used->hottest, warmth->start);

    const traits moves = set->traits[material];
    const int planes = PLANE_MATERIAL + bit_width(material);
    used->material_planes = max_i32(used->material_planes, planes);
    used->liquids |= moves.phase == SCREE_PHASE_LIQUID;
    if (!phase_moves(moves.phase)) return true;
    used->heavy_gas |= is_heavy_gas(set->traits, material);
    used->billows |= moves.billows;
    used->windborne |= moves.windage != 0;
    *(phase_falls(moves.phase) ? &used->falling_bits : &used->gas_bits) |=
        cell_of(set, material) | cell_freedom(set, material);
    int *reach = phase_falls(moves.phase) ? &used->down_reach : &used->up_reach;
    *reach = max_i32(*reach, moves.reach);
    used->moving_planes = max_i32(used->moving_planes, planes);
    return true;
}

/* Returns whether there is a new cause. */
static bool add_causes(material_usage *used, const scree_materials *set, const chemistry *acts) {
    const unsigned before = usage_causes(used);
    used->heat |= used->charge && acts->charge_heat;
    used->fire |= (used->charge && acts->sparks) ||
                  acts->ignition_temperature <=
                      (used->heat ? HOTTEST : max_i32(used->hottest, set->thermals[SCREE_AIR].start));
    return usage_causes(used) != before;
}

static bool add_phases(material_usage *used, const scree_materials *set, const thermal *warmth) {
    bool grew = false;
    for (trend way = COOLING; way <= WARMING && used->heat; way++) {
        used->chemistry |= warmth->changes[way].product != SCREE_NO_MATERIAL;
        grew |= add(used, set, warmth->changes[way].product);
    }
    return grew;
}

static bool add_outputs(material_usage *used, const scree_materials *set, const reaction *of) {
    bool possible = of->odds, grew = false;
    for (int i = 0; i < MAX_INPUTS; i++)
        possible &= of->inputs[i] == NO_INPUT || bitset_has(used->inputs, of->inputs[i]);
    if (!possible) return false;
    used->chemistry = true;
    used->grows |= of->max_growth != 0;
    for (const choice *each = of->choices; each < of->choices + of->choice_count; each++)
        for (int i = 0; i < MAX_INPUTS; i++) grew |= add(used, set, each->outputs[i]);
    return grew;
}

static bool add_products(material_usage *used, const scree_materials *set, const chemistry *acts) {
    bool burns = used->fire && acts->catches, grew = false;
    used->chemistry |= burns || acts->life.tick;
    used->stains |= burns;
    if (acts->life.tick) grew |= add(used, set, acts->becomes);
    if (used->fire && acts->douses) grew |= add(used, set, acts->boils_to);
    const scree_material remains[] = {acts->flame, acts->smoke, acts->ash};
    for (size_t i = 0; burns && i < COUNT_OF(remains); i++) grew |= add(used, set, remains[i]);
    return grew;
}

static void add_consequences(material_usage *used, const scree_materials *set) {
    for (bool grew = true; grew;) {
        grew = false;

        for (uint32_t each = 0; each < set->count; each++)
            if (bitset_has(used->present, each)) {
                grew |= add_causes(used, set, &set->chemistry[each]);
                grew |= add_products(used, set, &set->chemistry[each]);
                grew |= add_phases(used, set, &set->thermals[each]);
            }
        for (uint32_t each = 0; each < set->reaction_count; each++)
            grew |= add_outputs(used, set, &set->reactions[each]);
    }
}

void scree_usage_admit(material_usage *used, const scree_materials *set, scree_material material) {
    if (add(used, set, material)) add_consequences(used, set);
}

void scree_usage_add_causes(material_usage *used, const scree_materials *set, unsigned causes) {
    if (!(causes & ~usage_causes(used))) return;
    used->fire |= (causes & CAUSES_FIRE) != 0;
    used->heat |= (causes & CAUSES_HEAT) != 0;
    used->charge |= (causes & CAUSES_CHARGE) != 0;
    used->stains |= (causes & CAUSES_STAINS) != 0;
    add_consequences(used, set);
}
