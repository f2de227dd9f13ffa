/* Reactions and lifetimes. A pair is rolled once a step, by the chunk that holds its first input, so a
 * border between the two makes no difference. */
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

/* `wanted` is the reaction as it comes out for one first input. */
static bool find_partners(const reactor *job, const reaction *named, const reaction *wanted,
                          cell_set *partners) {
    bool found = false;
    for (int i = 0; i < job->present.count; i++) {
        scree_material material = job->present.materials[i];
        if (!reaction_takes(job->cells->materials, named, 1, material)) continue;
        /* A pair that would come out as it went in must not keep the chunk awake. */
        if (wanted->outputs[0] == SCREE_NO_MATERIAL && wanted->outputs[1] == material) continue;
        if (!found) set_clear(job, partners);
        set_add_material(job, partners, material);
        found = true;
    }
    return found;
}

static void react_material(reactor *job, scree_material material) {
    const scree_materials *set = job->cells->materials;
    const chemistry *own = &set->chemistry[material];
    strip actors;
    bool looked = false;
    for (uint32_t i = 0; i < own->entry_count; i++) {
        reaction each = *reaction_of(set, own, i);
        cell_set partners;
        if (each.outputs[0] == material) each.outputs[0] = UNCHANGED;
        if ((each.outputs[0] & each.outputs[1]) == UNCHANGED ||
            !find_partners(job, reaction_of(set, own, i), &each, &partners))
            continue;
        if (!looked && !find_actors(job, material, &actors)) return;
        looked = true;
        job->pairing =
            (report){SCREE_EVENT_REACTION | (each.blast_radius ? SCREE_EVENT_EXPLOSION : 0),
                     .material = material, .reaction = (uint16_t)(reaction_of(set, own, i) - set->reactions)};
        react_pairs(job, &actors, &partners, each.sides, each.odds, each.outputs[0], each.outputs[1]);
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
    job->watched = facts->watched_events | SCREE_EVENT_EXPLOSION;
    start(job);
    for (int i = 0; i < job->present.count; i++) react_material(job, job->present.materials[i]);
    job->pairing.type = 0;
    if (facts->cells->usage.heat) burn_cells(job);
    for (int i = 0; i < job->present.count; i++) age_material(job, job->present.materials[i]);
    if (job->restless.columns) window_mark(owner, box_grow(tally_box(&job->restless), 1));
}
