/* From degrees to heat, and the checks that thresholds can settle. */
#include "material/linker.h"

/* How much hotter than air a source must be to make it rise. */
enum { UPDRAUGHT_DEGREES = 200 };

/* A threshold as a def gives it. */
typedef struct named_threshold {
    const char *at_field, *to_field, *product;
    float degrees;
} named_threshold;

/* Of two that go the same way, the one that is met first. */
static named_threshold first_threshold(linker *job, const scree_material_def *def, trend way) {
    const named_threshold both[2][2] = {
        [COOLING] = {{"freezes_at", "freezes_to", def->freezes_to, def->freezes_at},
                     {"condenses_at", "condenses_to", def->condenses_to, def->condenses_at}},
        [WARMING] = {{"melts_at", "melts_to", def->melts_to, def->melts_at},
                     {"boils_at", "boils_to", def->boils_at != 0 ? def->boils_to : "", def->boils_at}}};
    named_threshold first = {0};
    for (const named_threshold *each = both[way]; each < both[way] + 2; each++) {
        if (scree_link_name(job, each->to_field, each->product, (scree_material)job->entry) == job->entry)
            continue;
        if (!first.product ||
            (way == WARMING ? each->degrees < first.degrees : each->degrees > first.degrees))
            first = *each;
    }
    return first;
}

static int16_t rise_of(const scree_material_def *def) {
    return (int16_t)(32767 * 256 / max_i32((int32_t)(def->capacity * 256), 256));
}

static thermal thermal_without_thresholds(const scree_material_def *def) {
    const int32_t conductance = def->conductivity > 0 ? max_i32((int32_t)(def->conductivity * 16384), 1) : 0;
    const bool keeps = !conductance || def->holds_temperature || def->phase == SCREE_PHASE_AIR;
    return (thermal){(int16_t)quantise_degrees(def->temperature),
                     (int16_t)(keeps ? 0 : rise_of(def)),
                     INT16_MIN,
                     INT16_MAX,
                     (int16_t)conductance,
                     {{.product = SCREE_NO_MATERIAL}, {.product = SCREE_NO_MATERIAL}}};
}

static int32_t latent_heat_of(const scree_materials *set, scree_material colder) {
    const scree_material_def *def = &set->defs[colder];
    return heat_of_degrees(&(thermal){.rise = rise_of(def)}, def->latent_heat != 0 ? def->latent_heat : 20);
}

static void link_threshold(linker *job, trend way) {
    scree_materials *set = job->set;
    const scree_material_def *def = &set->defs[job->entry];
    thermal *own = &set->thermals[job->entry];
    const named_threshold named = first_threshold(job, def, way);
    if (!named.product || def->holds_temperature || job->status) return;
    const int32_t at = quantise_degrees(named.degrees);
    if (!own->rise) {
        BLAME(job, named.to_field, "%s needs a conductivity above 0", named.to_field);
        return;
    }
    if (way == WARMING ? own->start > at : own->start < at)
        BLAME(job, named.at_field, "its temperature, %g, is already past %s, %g", (double)def->temperature,
              named.at_field, (double)named.degrees);
    const scree_material product = scree_materials_find(set, named.product);
    const thermal *made = &set->thermals[product];
    const int32_t heat =
        middle_heat_at(own, at) +
        (way == WARMING ? latent_heat_of(set, (scree_material)job->entry) : -latent_heat_of(set, product));
    if (limit_heat(heat, at) != heat)
        BLAME(job, named.at_field,
              "it cannot hold the heat to reach %s; lower its capacity or the latent heat", named.at_field);
    *(way == WARMING ? &own->ceiling : &own->floor) = (int16_t)at;
    own->changes[way] = (threshold){heat, (made->rise ? middle_heat_at(made, at) : 0) - heat, product};
}

/* What it becomes just above a temperature, or SCREE_NO_MATERIAL if it stays. */
static scree_material product_just_above(const thermal *of, int32_t temperature) {
    return temperature >= of->ceiling ? of->changes[WARMING].product
           : temperature < of->floor  ? of->changes[COOLING].product
                                      : SCREE_NO_MATERIAL;
}

/* Each material has one product at a temperature. So a cycle shows as a walk that meets its own trail. */
static void refuse_cycles_at(linker *job, int32_t temperature) {
    const scree_materials *set = job->set;
    uint16_t trail[SCREE_MAX_MATERIALS] = {0};
    for (uint32_t first = 1; first < set->count && !job->status; first++) {
        scree_material at = (scree_material)first;
        for (; at != SCREE_NO_MATERIAL && !trail[at];
             at = product_just_above(&set->thermals[at], temperature))
            trail[at] = (uint16_t)first;
        if (at == SCREE_NO_MATERIAL || trail[at] != first) continue;
        job->entry = at;
        const named_threshold named = first_threshold(
            job, &set->defs[at], temperature >= set->thermals[at].ceiling ? WARMING : COOLING);
        BLAME(job, named.at_field,
              "a cycle of thresholds could never settle: near %g degrees it turns into '%s', which leads "
              "back to it",
              (double)temperature / DEGREE, named.product);
    }
}

static void refuse_cycles(linker *job) {
    uint64_t tried[(HOTTEST - COLDEST) / 64 + 2] = {0};
    for (const thermal *each = job->set->thermals; each < job->set->thermals + job->set->count; each++)
        for (trend way = COOLING; way <= WARMING; way++) {
            const int32_t temperature = way == WARMING ? each->ceiling : each->floor - 1;
            if (each->changes[way].product == SCREE_NO_MATERIAL ||
                bitset_has(tried, (size_t)(temperature - COLDEST + 1)))
                continue;
            bitset_add(tried, (size_t)(temperature - COLDEST + 1));
            refuse_cycles_at(job, temperature);
        }
}

void scree_link_heat(linker *job) {
    scree_materials *set = job->set;
    for (uint32_t i = 0; i < set->count; i++) set->thermals[i] = thermal_without_thresholds(&set->defs[i]);
    for (job->entry = 0; job->entry < set->count && !job->status; job->entry++) {
        const scree_material_def *def = &set->defs[job->entry];
        chemistry *acts = &set->chemistry[job->entry];
        link_threshold(job, COOLING);
        link_threshold(job, WARMING);
        if (def->holds_temperature && def->conductivity > 0 &&
            def->temperature >= set->defs[SCREE_AIR].temperature + UPDRAUGHT_DEGREES)
            set->furnaces[set->furnace_count++] = (scree_material)job->entry;
        acts->charge_heat = heat_of_degrees(&set->thermals[job->entry], def->charge_heat);
        acts->feels_heat = acts->catches && def->ignites_at != 0;
        acts->ignition_temperature = acts->feels_heat ? quantise_degrees(def->ignites_at) : INT16_MAX;
        if (def->charge_heat != 0 && !set->thermals[job->entry].conductance)
            BLAME(job, "charge_heat", "charge_heat needs a conductivity above 0");
    }
    if (!job->status) refuse_cycles(job);
}
