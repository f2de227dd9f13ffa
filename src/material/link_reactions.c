/* From the defs of reactions to each material's list of them. */
#include "base/text.h"
#include "material/linker.h"

#include <string.h>

static selector selector_named(linker *job, const char *field, const char *text) {
    const scree_materials *set = job->set;
    char start[5] = "";
    memcpy(start, text, sizeof start - 1);
    if (!*text) return NO_INPUT;
    if (!same_name(start, "any ")) return scree_link_name(job, field, text, SCREE_AIR);
    const char *name = text + 4 + strspn(text + 4, " ");
    int tag = scree_materials_find_tag(set, name);
    if (tag < 0)
        BLAME(job, field, "no material has the tag '%s'%s", name,
              suggest_name(name, set->tag_names[0], set->tag_count, sizeof set->tag_names[0]).text);
    return (selector)(FIRST_TAG + tag);
}

/* Returns whether it changes anything. */
static bool link_outputs(linker *job, const scree_reaction_def *def, const char names[][SCREE_MAX_NAME_BYTES],
                         int turned, reaction *linked) {
    const char *field = def->choice_count ? "choices" : "outputs";
    choice *added = &linked->choices[linked->choice_count++];
    bool changes = false;
    for (int i = 0; i < MAX_INPUTS; i++) {
        const int input = i < 2 ? i ^ turned : i;
        const scree_material output = scree_link_name(job, field, names[i], SCREE_NO_MATERIAL);
        added->outputs[input] = output == linked->inputs[input] ? SCREE_NO_MATERIAL : output;
        if (added->outputs[input] == SCREE_NO_MATERIAL) continue;
        changes = true;
        if (linked->inputs[input] == NO_INPUT) BLAME(job, field, "it has more outputs than inputs");
        if (def->max_growth && phase_moves(job->set->traits[output].phase))
            BLAME(job, "max_growth", "only solids count generations, and '%s' is not one", names[i]);
    }
    added->up_to = CERTAIN;
    return changes;
}

static bool link_choices(linker *job, const scree_reaction_def *def, int turned, reaction *linked) {
    if (!def->choice_count) return link_outputs(job, def, def->outputs, turned, linked);
    uint64_t sums[SCREE_MAX_CHOICES], total = 0;
    bool changes = false;
    for (uint32_t i = 0; i < def->choice_count; i++) {
        changes |= link_outputs(job, def, def->choices[i].outputs, turned, linked);
        sums[i] = total += (uint64_t)(def->choices[i].weight * 4294967296.0f);
    }
    const int excess = max_i32(bit_width(total) - 32, 0);
    for (uint32_t i = 0; i + 1 < def->choice_count; i++)
        linked->choices[i].up_to = (chance)((sums[i] >> excess) * CERTAIN / (total ? total >> excess : 1));
    return changes;
}

static void link_conditions(linker *job, const scree_reaction_def *def, reaction *linked) {
    linked->absent = selector_named(job, "absent", def->absent);
    linked->least_temperature =
        def->min_temperature.given ? quantise_degrees(def->min_temperature.degrees) : INT16_MIN;
    linked->end_temperature =
        def->max_temperature.given ? quantise_degrees(def->max_temperature.degrees) + 1 : INT16_MAX;
    linked->burning = def->burning;
    linked->charged = def->charged;
    linked->min_age = (uint16_t)def->min_age_steps;
    linked->max_growth = (uint8_t)def->max_growth;
    linked->conditional = linked->absent != NO_INPUT || reaction_feels_heat(linked) || def->burning ||
                          def->charged || def->min_age_steps || def->max_growth;
    if (linked->least_temperature >= linked->end_temperature)
        BLAME(job, "max_temperature", "max_temperature is below min_temperature");
    if (linked->absent != NO_INPUT &&
        (linked->absent == linked->inputs[1] || linked->absent == linked->inputs[2]))
        BLAME(job, "absent", "'%s' cannot be both an input and absent", def->absent);
}

static void link_reaction(linker *job, const scree_reaction_def *def, reaction *linked) {
    static const unsigned sides[][2] = {
        [SCREE_ANYWHERE] = {EVERY_SIDE, EVERY_SIDE},
        [SCREE_ABOVE] = {1 << SIDE_ABOVE, 1 << SIDE_BELOW},
        [SCREE_BELOW] = {1 << SIDE_BELOW, 1 << SIDE_ABOVE},
        [SCREE_BESIDE] = {1 << SIDE_LEFT | 1 << SIDE_RIGHT, 1 << SIDE_LEFT | 1 << SIDE_RIGHT},
        [SCREE_LEFT] = {1 << SIDE_LEFT, 1 << SIDE_RIGHT},
        [SCREE_RIGHT] = {1 << SIDE_RIGHT, 1 << SIDE_LEFT}};
    /* Matter does the looking, since empty chunks sleep. */
    const int turned = selector_named(job, "inputs", def->inputs[0]) == SCREE_AIR;
    *linked = (reaction){.odds = chance_of(def->chance),
                         .sides = sides[def->direction][turned],
                         .patch_radius = (uint8_t)def->patch_cells,
                         .velocity = speed_of(def->velocity),
                         .blast_radius = (int32_t)def->explosion_cells,
                         .blast_energy = def->explosion_energy};
    for (int i = 0; i < MAX_INPUTS; i++)
        linked->inputs[i < 2 ? i ^ turned : i] = selector_named(job, "inputs", def->inputs[i]);
    if (!def->inputs[0][0] || (!def->inputs[1][0] && def->inputs[2][0]))
        BLAME(job, "inputs", "an input is empty");
    if (linked->inputs[0] == SCREE_AIR || linked->inputs[0] == NO_INPUT)
        BLAME(job, "inputs", "one input must be matter, of the first two");
    if (linked->inputs[1] == NO_INPUT && def->direction)
        BLAME(job, "direction", "a direction needs a second input");
    if (!link_choices(job, def, turned, linked) && !reaction_pushes(linked))
        BLAME(job, "outputs", "it changes neither input");
    link_conditions(job, def, linked);
    const scree_material first = linked->choices[0].outputs[0];
    linked->blast_flame =
        first != SCREE_NO_MATERIAL && job->set->traits[first].phase == SCREE_PHASE_GAS ? first : SCREE_AIR;
    linked->by_cell = linked->inputs[1] == NO_INPUT || linked->inputs[2] != NO_INPUT ||
                      linked->choice_count > 1 || def->patch_cells || def->max_growth ||
                      reaction_pushes(linked);
}

/* Counts each material's reactions, or with `entries` also lists them. */
static size_t list_reactions(scree_materials *set, uint16_t *entries) {
    size_t total = 0;
    for (uint32_t i = 0; i < set->reaction_count; i++) {
        selector first = set->reactions[i].inputs[0];
        const bool sole = first < FIRST_TAG && set->chemistry[first].family_size == 1;
        for (uint32_t material = sole ? first : 0, end = sole ? first + 1u : set->count; material < end;
             material++) {
            chemistry *own = &set->chemistry[material];
            if (!set->reactions[i].odds ||
                !reaction_takes(set, &set->reactions[i], 0, (scree_material)material))
                continue;
            if (entries) entries[own->first_entry + own->entry_count] = (uint16_t)i;
            own->entry_count++;
            total++;
        }
    }
    return total;
}

static void note_conditions(scree_materials *set, chemistry *own) {
    for (uint32_t i = 0; i < own->entry_count; i++) {
        const reaction *each = reaction_of(set, own, i);
        own->age_limit = (uint16_t)max_u32(own->age_limit, each->min_age);
        own->feels_heat |= reaction_feels_heat(each);
    }
}

void scree_link_reactions(linker *job) {
    scree_materials *set = job->set;
    job->entry = set->count;
    for (uint32_t i = 0; i < set->reaction_count && !job->status; i++, job->entry++)
        link_reaction(job, &set->reaction_defs[i], &set->reactions[i]);
    if (!job->status && !ARRAY_RESERVE(&set->memory, set->entries, list_reactions(set, NULL)))
        job->status = out_of_memory(job->error);
    if (job->status) return;
    for (uint32_t material = 0, first = 0; material < set->count; material++) {
        set->chemistry[material].first_entry = first;
        first += set->chemistry[material].entry_count;
        set->chemistry[material].entry_count = 0;
    }
    list_reactions(set, set->entries.items);
    for (uint32_t material = 0; material < set->count; material++)
        note_conditions(set, &set->chemistry[material]);
}
