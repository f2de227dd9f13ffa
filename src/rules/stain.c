/* Stains and soot on solids. They do not use up a cell's turn. */
#include "rules/reactor.h"

static const appearance *appearance_at(const reactor *job, int index) {
    return &job->cells->materials->appearances[job->present.materials[index]];
}

/* A wall has no stain. */
ALWAYS_INLINE lanes stainable_at(const reactor *job, int x) {
    matcher air;
    matcher_init(&air, SCREE_AIR, job->cells->usage.material_planes);
    return plane_at(site_cells(job->site), PLANE_SOLID, x) & ~window_material(job->site, x, &air);
}

void stain_beside(const reactor *job, const cell_set *sources, const cell_set *cleaners, uint8_t stain) {
    const cell_planes *own = site_cells(job->site);
    tally changed = {NO_LANES, 0};
    FOR_COLUMNS (x, job->columns) {
        lanes touched = plane_at(own, PLANE_SOLID, x) & (touching(sources, x) | strip_at(&sources->own, x));
        if (!lanes_any(touched)) continue;
        uint64_t *words = layer_at(own, LAYER_STAIN, x);
        const lanes stained = numbers_nonzero(words, STAIN_BITS, WHOLE_COLUMN);
        touched &= stain ? ~stained & ~(cleaners ? touching(cleaners, x) : NO_LANES) : stained;
        if (!lanes_any(touched)) continue;
        touched &= stainable_at(job, x);
        numbers_put(words, STAIN_BITS, touched, stain);

        tally_add(&changed, x, touched);
    }
    window_mark(job->site, tally_box(&changed));
}

/* Null if there is none. */
static const cell_set *find_cleaners(const reactor *job, cell_set *found) {
    bool any = false;
    for (int i = 0; i < job->present.count; i++) {
        if (!appearance_at(job, i)->washes) continue;
        if (!any) set_clear(job, found);
        set_add_material(job, found, job->present.materials[i]);
        any = true;
    }
    return any ? found : NULL;
}

/* What is being washed takes no stain, or the two would never end. */
void stain_cells(reactor *job) {
    cell_set cleaners, sources;
    bool may_change = site_cells(job->site)->carried & LAYER_SET(STAIN);
    for (int i = 0; i < job->present.count; i++) may_change |= appearance_at(job, i)->stain != 0;
    if (!may_change) return;
    const cell_set *cleaning = find_cleaners(job, &cleaners);
    if (cleaning && site_cells(job->site)->layers[LAYER_STAIN]) stain_beside(job, cleaning, NULL, 0);
    for (int i = 0; i < job->present.count; i++) {
        if (!appearance_at(job, i)->stain) continue;
        set_clear(job, &sources);
        set_add_material(job, &sources, job->present.materials[i]);
        stain_beside(job, &sources, cleaning, appearance_at(job, i)->stain);
    }
}
