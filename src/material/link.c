/* From names and fractions to indexes and integers. */
#include "base/text.h"
#include "material/linker.h"

#include <string.h>

static ageing ageing_of(uint32_t steps) {
    if (!steps) return (ageing){0, 0};
    int stage_bits = min_i32(highest_bit(steps), SHADE_BITS);
    return (ageing){(chance)clamp_i64(((int64_t)1 << (32 + stage_bits)) / steps, 1, CERTAIN),
                    SHADE_BITS - stage_bits};
}

traits scree_traits_of(const scree_material_def *def) {
    /* 256 tan(a) from 27 to 63 degrees. A table, since C libraries differ in the last bit. */
    static const uint16_t slopes[] = {130, 136, 142, 148, 154, 160, 166, 173, 179, 186, 193, 200, 207,
                                      215, 223, 231, 239, 247, 256, 265, 275, 284, 294, 305, 316, 328,
                                      340, 352, 366, 380, 394, 410, 426, 443, 462, 481, 502};
    uint16_t slope = def->phase == SCREE_PHASE_POWDER ? slopes[def->repose_degrees - 27] : EVEN_SLOPE;
    bool fluid = phase_flows(def->phase);
    return (traits){.density = def->density,
                    .slope = slope,
                    .viscosity = (uint8_t)(fluid ? def->viscosity * 256 : 0),
                    .phase = (uint8_t)def->phase,
                    .reach = (uint8_t)(fluid                ? def->reach_cells
                                       : slope < EVEN_SLOPE ? 2
                                                            : 1),
                    .shaded = (def->palette_count > 1 || def->texture.pixels) &&
                              def->phase != SCREE_PHASE_AIR && !def->lifetime_steps,
                    .billows = def->billows && def->phase == SCREE_PHASE_GAS,
                    .windage = (uint8_t)(def->phase == SCREE_PHASE_GAS || def->phase == SCREE_PHASE_POWDER
                                             ? def->windage * 255
                                             : 0)};
}

scree_material scree_link_name(linker *job, const char *field, const char *name, scree_material if_empty) {
    const scree_materials *set = job->set;
    scree_material found = *name ? scree_materials_find(set, name) : if_empty;
    if (!*name || found != SCREE_NO_MATERIAL) return found;
    if (scree_materials_find_tag(set, name) >= 0)
        BLAME(job, field, "there is no material '%s'; did you mean 'any %s'?", name, name);
    BLAME(job, field, "there is no material '%s'%s", name,
          suggest_name(name, set->defs->name, set->count, sizeof *set->defs).text);
    return found;
}

int scree_materials_find_tag(const scree_materials *set, const char *name) {
    for (uint32_t tag = 0; tag < set->tag_count; tag++)
        if (same_name(set->tag_names[tag], name)) return (int)tag;
    return -1;
}

static void add_tag(linker *job, const char *text, size_t length, uint64_t *tags) {
    scree_materials *set = job->set;
    char name[SCREE_MAX_NAME_BYTES] = "";
    memcpy(name, text, length < sizeof name ? length : 0);
    int tag = scree_materials_find_tag(set, name);
    if (length >= sizeof name) BLAME(job, "tags", "a tag has at most 31 letters");
    if (tag < 0 && set->tag_count == SCREE_MAX_TAGS)
        BLAME(job, "tags", "a set has at most %d different tags", SCREE_MAX_TAGS);
    if (job->status != SCREE_OK) return;
    if (tag < 0) memcpy(set->tag_names[tag = (int)set->tag_count++], name, sizeof name);
    bitset_add(tags, (size_t)tag);
}

static void link_material(linker *job, const scree_material_def *def, chemistry *linked) {
    *linked = (chemistry){.life = ageing_of(def->lifetime_steps),
                          .fuel = ageing_of(def->fuel_steps),
                          .catches = chance_of(def->flammability),
                          .flames = def->flame[0] ? chance_of(def->flame_chance) : 0,
                          .smokes = def->smoke[0] ? chance_of(def->smoke_chance) : 0,
                          .leaves_ash = def->ash[0] ? chance_of(def->ash_chance) : 0,
                          .hardness = (uint16_t)def->hardness,
                          .needs_air = def->needs_air,
                          .ignites = def->ignites,
                          .douses = def->douses,
                          .sparks = def->sparks && def->charge_speed,
                          .charge_speed = (uint8_t)def->charge_speed,
                          .wear = (uint8_t)(def->phase == SCREE_PHASE_SOLID ? def->wear * 255 : 0),
                          .pulse_steps = (uint16_t)(def->pulse_steps ? def->pulse_steps : USUAL_PULSE_STEPS),
                          .pulse_period = def->pulse_period_steps,
                          .weight = max_u32((uint32_t)(def->density * 1024), 1)};
    linked->becomes = scree_link_name(job, "becomes", def->becomes, SCREE_AIR);
    linked->flame = scree_link_name(job, "flame", def->flame, SCREE_AIR);
    linked->smoke = scree_link_name(job, "smoke", def->smoke, SCREE_AIR);
    linked->ash = scree_link_name(job, "ash", def->ash, SCREE_AIR);
    linked->boils_to = scree_link_name(job, "boils_to", def->boils_to, SCREE_NO_MATERIAL);
    linked->rubble = scree_link_name(job, "rubble", def->rubble, SCREE_AIR);
    linked->reacts_as = scree_link_name(job, "reacts_as", def->reacts_as, SCREE_NO_MATERIAL);
    if (linked->reacts_as == SCREE_AIR) BLAME(job, "reacts_as", "matter cannot react as air");
    if (linked->reacts_as == job->entry) linked->reacts_as = SCREE_NO_MATERIAL;
    if (def->rubble[0] && !job->status && !phase_falls(job->set->traits[linked->rubble].phase))
        BLAME(job, "rubble", "rubble must be a powder or a liquid");
    if (def->phase != SCREE_PHASE_AIR) bitset_add(linked->tags, def->phase - 1);
    for (const char *tag = def->tags; *(tag += strspn(tag, " ")); tag += strcspn(tag, " "))
        add_tag(job, tag, strcspn(tag, " "), linked->tags);
}

/* Until the last pass, a rank is counted from that of the material's own model. */
static void rank_families(linker *job) {
    const uint32_t count = job->set->count;
    chemistry *all = job->set->chemistry;
    uint16_t offsets[SCREE_MAX_MATERIALS], roots = 0;
    for (job->entry = 0; job->entry < count; job->entry++)
        for (uint32_t at = job->entry, depth = 0; at != SCREE_NO_MATERIAL; at = all[at].reacts_as) {
            all[at].family_size++;
            if (depth++ < count) continue;
            job->entry = at;
            BLAME(job, "reacts_as", "reacts_as leads back to it");
            return;
        }
    for (uint32_t i = 0; i < count; i++) {
        const bool is_root = all[i].reacts_as == SCREE_NO_MATERIAL;
        uint16_t *taken = is_root ? &roots : &all[all[i].reacts_as].family_rank;
        offsets[i] = (uint16_t)(*taken + !is_root);
        *taken += all[i].family_size;
    }
    for (uint32_t i = 0; i < count; i++) {
        all[i].family_rank = 0;
        for (uint32_t at = i; at != SCREE_NO_MATERIAL; at = all[at].reacts_as)
            all[i].family_rank += offsets[at];
    }
}

scree_status scree_materials_link(scree_materials *set, const scree_materials_def *def, scree_error *error) {
    linker job = {set, def, 0, SCREE_OK, error};
    for (scree_phase phase = SCREE_PHASE_SOLID; phase <= SCREE_PHASE_GAS; phase++)
        (void)snprintf(set->tag_names[set->tag_count++], SCREE_MAX_NAME_BYTES, "%s", scree_phase_name(phase));
    for (; job.entry < set->count && !job.status; job.entry++)
        link_material(&job, &set->defs[job.entry], &set->chemistry[job.entry]);
    if (!job.status) rank_families(&job);
    if (!job.status) scree_link_heat(&job);
    if (!job.status) scree_link_reactions(&job);
    set->wind = speed_of(set->defs[SCREE_AIR].wind);
    return job.status;
}
