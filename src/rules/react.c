/* Reactions, changes of phase and lifetimes. A pair is rolled once a step, by the chunk that holds its first
 * input, so a border between the two makes no difference. */
#include "rules/reactor.h"

static void start(reactor *job) {
    const site *owner = job->site;
    strip unlisted, unlisted_rim;
    FOR_COLUMNS (x, job->wide) {
        strip_put(&job->fresh.own, x, ~window_plane(owner, ROW_OWN, PLANE_REACTED, x));
        strip_put(&unlisted, x, ~NO_LANES);
        strip_put(&unlisted_rim, x, NO_LANES);
        strip_put(&job->rim_numbers, x, NO_LANES);
    }
    FOR_COLUMNS (x, job->columns) {
        strip_put(&job->acting, x,
                  moving_at(site_cells(owner), x) | drifting_at(site_cells(owner), x) |
                      ~window_plane(owner, ROW_OWN, PLANE_BUSY, x));
        strip_put(&job->fresh.rim, x, ~window_plane(owner, ROW_RIM, PLANE_REACTED, x) & RIM_BITS);
        strip_put(&unlisted_rim, x, lanes_all(RIM_BITS));
        strip_put(&job->rim_numbers, x, rim_numbers_at(owner, ROW_RIM, x, job->cells->usage.material_planes));
    }
    take_census(owner, job->wide, &unlisted, &unlisted_rim, &job->rim_numbers,
                job->cells->usage.material_planes, &job->present, NULL, 0);
    /* The order of discovery depends on the lane count, so it must not be the order of work. */
    census_sort(&job->present);
}

/* Whether a reaction can change an input that is of some material. With none, whether it has any output
 * there. */
static bool alters(const reaction *each, int input, scree_material material) {
    bool found = false;
    for (const choice *way = each->choices; way < each->choices + each->choice_count; way++)
        found |= way->outputs[input] != UNCHANGED && way->outputs[input] != material;
    return found;
}

/* Cells that would come out as they went in must not keep the chunk awake. So with `must_change`, it takes
 * only those that would not. */
static bool find_partners(const reactor *job, const reaction *each, int input, bool must_change,
                          cell_set *partners) {
    bool found = false;
    for (int i = 0; i < job->present.count; i++) {
        const scree_material material = job->present.materials[i];
        if (!reaction_takes(job->cells->materials, each, input, material) ||
            (must_change && !alters(each, input, material)))
            continue;
        if (!found) set_clear(job, partners);
        set_add_material(job, partners, material);
        found = true;
    }
    return found;
}

static bool find_cast(const reactor *job, const reaction *each, scree_material first, cast *inputs) {
    int last_changed = 0;
    for (int input = 1; input < MAX_INPUTS; input++)
        if (alters(each, input, UNCHANGED)) last_changed = input;
    const bool changes_first = alters(each, 0, first), always_acts = changes_first || reaction_pushes(each);
    const bool changes_both = last_changed == 2 && alters(each, 1, UNCHANGED);
    inputs->only_pushes = !changes_first && !last_changed;
    if (!always_acts && !last_changed) return false;
    for (int input = 1; input < MAX_INPUTS && each->inputs[input] != NO_INPUT; input++)
        if (!find_partners(job, each, input, !always_acts && !changes_both && input == last_changed,
                           &inputs->partners[input - 1]))
            return false;
    return true;
}

ALWAYS_INLINE lanes meeting(scree_condition wanted, lanes holds) {
    return wanted == SCREE_EITHER ? ~NO_LANES : wanted == SCREE_REQUIRED ? holds : ~holds;
}

/* Those of the actors that meet a reaction's conditions. */
static void find_eligible(const reactor *job, const reaction *each, scree_material material,
                          const strip *actors, strip *eligible) {
    const scree_materials *set = job->cells->materials;
    const cell_planes *own = site_cells(job->site);
    const state_test warm_enough = state_test_for(set, material, SCREE_HOT, each->least_temperature),
                     too_warm = state_test_for(set, material, SCREE_HOT, each->end_temperature);
    cell_set absent;
    set_clear(job, &absent);
    for (int i = 0; each->absent != NO_INPUT && i < job->present.count; i++)
        if (is_of_family(set, each->absent, job->present.materials[i]))
            set_add_material(job, &absent, job->present.materials[i]);
    FOR_COLUMNS (x, job->columns) {
        lanes kept = strip_at(actors, x) & ~touching(&absent, x) &
                     meeting(each->burning, plane_at(own, PLANE_BURNING, x)) &
                     meeting(each->charged, charged_at(own, x, WHOLE_COLUMN));
        /* What has just changed could be what must be absent. */
        if (each->absent != NO_INPUT)
            for (side at = 0; at < SIDE_COUNT; at++) kept &= having(&job->fresh, at, x);
        if (reaction_feels_heat(each) && lanes_any(kept))
            kept &= cells_in_state(own, x, WHOLE_COLUMN, warm_enough) &
                    ~cells_in_state(own, x, WHOLE_COLUMN, too_warm);
        kept &= numbers_at_least(layer_at(own, LAYER_AGE, x), LAYER_AGE, WHOLE_COLUMN, each->min_age);
        if (each->max_growth)
            kept &= ~numbers_at_least(layer_at(own, LAYER_GROWTH, x), LAYER_GROWTH, WHOLE_COLUMN,
                                      each->max_growth);
        strip_put(eligible, x, kept);
    }
}

static void react_material(reactor *job, scree_material material) {
    const scree_materials *set = job->cells->materials;
    const chemistry *own = &set->chemistry[material];
    strip actors, eligible;
    bool looked = false;
    for (uint32_t i = 0; i < own->entry_count; i++) {
        const reaction *each = reaction_of(set, own, i);
        cast inputs;
        if (!find_cast(job, each, material, &inputs)) continue;
        if (!looked && !find_actors(job, material, &actors)) return;
        looked = true;
        if (each->conditional) find_eligible(job, each, material, &actors, &eligible);
        inputs.actors = each->conditional ? &eligible : &actors;
        job->pairing = (report){SCREE_EVENT_REACTION | (each->blast_radius ? SCREE_EVENT_EXPLOSION : 0),
                                .material = material, .reaction = (uint16_t)(each - set->reactions)};
        const scree_material *outputs = each->choices[0].outputs;
        if (each->by_cell)
            react_by_cell(job, each, &inputs);
        else
            react_pairs(job, inputs.actors, inputs.partners, each->sides, each->odds,
                        outputs[0] == material ? UNCHANGED : outputs[0], outputs[1]);
    }
}

/* Nothing sets in mid-air. */
static void cross_thresholds(reactor *job, scree_material material) {
    const scree_materials *set = job->cells->materials;
    const cell_planes *planes = site_cells(job->site);
    for (trend way = COOLING; way <= WARMING; way++) {
        const threshold *past = &set->thermals[material].changes[way];
        strip cells;
        if (past->product == SCREE_NO_MATERIAL || !find_actors(job, material, &cells)) continue;
        const bool sets = set->traits[past->product].phase == SCREE_PHASE_SOLID;
        FOR_COLUMNS (x, job->columns)
            if (lanes_any(strip_at(&cells, x)))
                strip_put(&cells, x,
                          strip_at(&cells, x) &
                              past_threshold(layer_at(planes, LAYER_HEAT, x), &set->thermals[material], way) &
                              ~(sets ? window_in_motion(job->site, ROW_OWN, x) : NO_LANES));
        if (!roll_cells(job, &cells, CERTAIN)) continue;
        report_cells(job, &cells, (report){SCREE_EVENT_PHASE_CHANGE, .material = material});
        change_phase(job, &cells, past);
    }
}

static void age_material(reactor *job, scree_material material) {
    const chemistry *own = &job->cells->materials->chemistry[material];
    strip cells;
    if (!own->life.tick || !find_actors(job, material, &cells)) return;
    /* A burning cell's age counts its fuel. */
    FOR_COLUMNS (x, job->columns)
        strip_put(&cells, x, strip_at(&cells, x) & ~window_plane(job->site, ROW_OWN, PLANE_BURNING, x));
    if (age_cells(job, &cells, own->life)) change_cells(job, &cells, own->becomes);
}

void KERNEL(scree_react)(const void *context, site *owner, task_scratch *scratch) {
    const step_facts *facts = context;
    IN_SCRATCH(reactor, job, scratch);
    job->site = owner;
    job->cells = facts->cells;
    job->columns = span_of_box(owner->chunk->dirty);
    job->wide = (span){job->columns.first - LANE_COUNT, job->columns.end + LANE_COUNT};
    job->key = hash_at(facts->react_key, owner->chunk->x, owner->chunk->y);
    job->restless = (tally){NO_LANES, 0};
    job->fuel = SCREE_NO_MATERIAL;
    job->watched = facts->watched_events | SCREE_EVENT_EXPLOSION;
    start(job);
    if (facts->cells->usage.stains) stain_cells(job);
    for (int i = 0; i < job->present.count; i++) react_material(job, job->present.materials[i]);
    job->pairing.type = 0;
    for (int i = 0; site_cells(owner)->layers[LAYER_HEAT] && i < job->present.count; i++)
        cross_thresholds(job, job->present.materials[i]);
    if (facts->cells->usage.fire) burn_cells(job);
    for (int i = 0; i < job->present.count; i++) age_material(job, job->present.materials[i]);
    if (job->restless.columns) window_mark(owner, box_grow(tally_box(&job->restless), 1));
}
