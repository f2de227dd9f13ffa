/* Fire. A burning cell keeps its material, so wood stands and oil flows, and it ages through its fuel. */
#include "rules/reactor.h"

/* Wetting a burning cell from one side puts it out within a step or two. */
#define DOUSING ((chance)3 << 30)

typedef struct hearth {
    cell_set hot, airy; /* What ignites counts as air, or flames and lava would smother their own fires. */
    /* Burning cells in their last stage. They light even what has no air yet, since they are about to uncover
     * it. */
    cell_set embers;
} hearth;

static const chemistry *chemistry_at(const reactor *job, int index) {
    return &job->cells->materials->chemistry[job->present.materials[index]];
}

static bool is_near_layer(const site *owner, layer sought) {
    bool found = site_cells(owner)->layers[sought];
    for (side at = 0; at < SIDE_COUNT; at++) found |= cells_beside(owner, at)->layers[sought] != NULL;
    return found;
}

/* Whether a material that is no flame could be at a temperature here. */
static bool may_reach(const reactor *job, int index, int32_t temperature) {
    const thermal *own = &job->cells->materials->thermals[job->present.materials[index]];
    return temperature <= HOTTEST && !chemistry_at(job, index)->ignites &&
           (own->start >= temperature || (own->rise && is_near_layer(job->site, LAYER_HEAT)));
}

static bool may_spark(const reactor *job, int index) {
    return chemistry_at(job, index)->sparks && is_near_layer(job->site, LAYER_CHARGE);
}

/* Returns whether anything there can light a fire. `kindling` is the lowest temperature that would. */
static bool survey(const reactor *job, hearth *fire, int32_t kindling) {
    lanes burning = NO_LANES;
    FOR_COLUMNS (x, job->wide)
        for (int band = 0; band < 2; band++) {
            const int row = band ? ROW_RIM : ROW_OWN;
            lanes lit = window_plane(job->site, row, PLANE_BURNING, x) &
                        ~window_plane(job->site, row, PLANE_REACTED, x),
                  last = lit;
            for (int bit = 0; bit < SHADE_BITS && lanes_any(last); bit++)
                last &= window_plane(job->site, row, PLANE_SHADE + bit, x);
            strip_put(band ? &fire->hot.rim : &fire->hot.own, x, lit);
            strip_put(band ? &fire->embers.rim : &fire->embers.own, x, last);
            burning |= lit;
        }
    bool hot = lanes_any(burning);
    if (hot) stain_beside(job, &fire->hot, NULL, STAIN_SOOT);
    for (int i = 0; i < job->present.count; i++)
        hot |= chemistry_at(job, i)->ignites || may_spark(job, i) || may_reach(job, i, kindling);
    if (!hot) return false;
    set_clear(job, &fire->airy);
    set_add_material(job, &fire->airy, SCREE_AIR);
    for (int i = 0; i < job->present.count; i++) {
        if (may_spark(job, i))
            set_add_in_state(job, &fire->hot, job->present.materials[i],
                             (state_test){.states = SCREE_CHARGED});
        if (!chemistry_at(job, i)->ignites) continue;
        set_add_material(job, &fire->hot, job->present.materials[i]);
        set_add_material(job, &fire->airy, job->present.materials[i]);
    }
    return true;
}

/* A cell that goes out is made afresh, since its age has replaced its shade. */
static void douse(reactor *job, scree_material material, const strip *burning) {
    for (int i = 0; i < job->present.count; i++) {
        if (!chemistry_at(job, i)->douses) continue;
        cell_set wet;
        set_clear(job, &wet);
        set_add_material(job, &wet, job->present.materials[i]);
        /* Not from beneath, so that burning oil can float. */
        react_pairs(job, burning, &wet, EVERY_SIDE & ~(1u << SIDE_BELOW), DOUSING, material,
                    chemistry_at(job, i)->boils_to);
    }
}

/* Otherwise lava would relight what water has just put out, and boil it for ever. */
static void spare_the_wet(const reactor *job, strip *catching) {
    for (int i = 0; i < job->present.count; i++) {
        if (!chemistry_at(job, i)->douses) continue;
        cell_set wet;
        set_clear(job, &wet);
        set_add_material(job, &wet, job->present.materials[i]);
        FOR_COLUMNS (x, job->columns)
            strip_put(catching, x,
                      strip_at(catching, x) & ~(having(&wet, SIDE_ABOVE, x) | having(&wet, SIDE_LEFT, x) |
                                                having(&wet, SIDE_RIGHT, x)));
    }
}

static void give_off(reactor *job, const chemistry *fuel, const strip *burning) {
    cell_set air;
    set_clear(job, &air);
    set_add_material(job, &air, SCREE_AIR);
    react_pairs(job, burning, &air, 1 << SIDE_ABOVE, fuel->flames, UNCHANGED, fuel->flame);
    /* One other side a step, at random, costs a third of trying them all. */
    react_pairs(job, burning, &air, 1u << (SIDE_BELOW + random_below(job->key, 3)), fuel->flames, UNCHANGED,
                fuel->flame);
    react_pairs(job, burning, &air, 1 << SIDE_ABOVE, fuel->smokes, UNCHANGED, fuel->smoke);
}

static void consume(reactor *job, const hearth *fire, scree_material material, strip *burning) {
    const chemistry *fuel = &job->cells->materials->chemistry[material];
    strip some;
    FOR_COLUMNS (x, job->columns) {
        const lanes lit = strip_at(burning, x) & strip_at(&job->fresh.own, x),
                    airless = fuel->needs_air ? lit & ~touching(&fire->airy, x) : NO_LANES;
        /* It cannot burn through, or the hole would be air for its neighbours. */
        lanes stalled = airless;
        for (int bit = fuel->fuel.first_bit; bit < SHADE_BITS; bit++)
            stalled &= plane_at(site_cells(job->site), PLANE_SHADE + bit, x);
        strip_put(&some, x, airless);
        strip_put(burning, x, lit & ~stalled);
    }
    if (roll_cells(job, &some, fuel->fuel.tick)) change_cells(job, &some, material);
    FOR_COLUMNS (x, job->columns) strip_put(burning, x, strip_at(burning, x) & strip_at(&job->fresh.own, x));
    if (!age_cells(job, burning, fuel->fuel)) return;
    FOR_COLUMNS (x, job->columns) strip_put(&some, x, strip_at(burning, x));
    change_cells(job, burning, fuel->flame);
    if (roll_cells(job, &some, fuel->leaves_ash)) change_cells(job, &some, fuel->ash);
}

/* The cells that are hot enough to light a fuel, which may be its own. Returns whether there may be any. */
static bool find_kindling(const reactor *job, const chemistry *fuel, cell_set *found) {
    bool any = false;
    for (int i = 0; i < job->present.count; i++) {
        if (!may_reach(job, i, fuel->ignition_temperature)) continue;
        if (!any) set_clear(job, found);
        any = true;
        const scree_material material = job->present.materials[i];
        set_add_in_state(
            job, found, material,
            state_test_for(job->cells->materials, material, SCREE_HOT, fuel->ignition_temperature));
    }
    return any;
}

static void burn_material(reactor *job, const hearth *fire, scree_material material) {
    const chemistry *fuel = &job->cells->materials->chemistry[material];
    strip burning, catching;
    if (!fuel->catches || !find_actors(job, material, &burning)) return;
    cell_set kindling;
    const bool kindles = find_kindling(job, fuel, &kindling);
    lanes any = NO_LANES;
    FOR_COLUMNS (x, job->columns) {
        lanes all = strip_at(&burning, x), lit = all & window_plane(job->site, ROW_OWN, PLANE_BURNING, x);
        lanes fed = fuel->needs_air ? touching(&fire->airy, x) | touching(&fire->embers, x) : ~NO_LANES;
        const lanes heated = kindles ? strip_at(&kindling.own, x) | touching(&kindling, x) : NO_LANES;
        strip_put(&catching, x, all & ~lit & (touching(&fire->hot, x) | heated) & fed);
        strip_put(&burning, x, lit);
        any |= lit;
    }
    if (job->cells->materials->traits[material].phase != SCREE_PHASE_LIQUID) spare_the_wet(job, &catching);
    if (roll_cells(job, &catching, fuel->catches)) {
        report_cells(job, &catching, (report){SCREE_EVENT_IGNITION, .material = material});
        change_cells(job, &catching, LIT);
    }
    if (!lanes_any(any)) return;
    job->fuel = material;
    douse(job, material, &burning);
    give_off(job, fuel, &burning);
    consume(job, fire, material, &burning);
    job->fuel = SCREE_NO_MATERIAL;
}

void burn_cells(reactor *job) {
    bool flammable = false;
    int32_t kindling = INT16_MAX;
    for (int i = 0; i < job->present.count; i++) {
        flammable |= chemistry_at(job, i)->catches != 0;
        kindling = min_i32(kindling, chemistry_at(job, i)->ignition_temperature);
    }
    hearth fire;
    if (!flammable || !survey(job, &fire, kindling)) return;
    for (int i = 0; i < job->present.count; i++) burn_material(job, &fire, job->present.materials[i]);
}
