#include "rules/reactor.h"

#include "grid/view.h"
#include "rules/rewrite.h"
#include "rules/roll.h"

/* Walls have air's number, so air is found by its phase. */
static void set_add_air(const reactor *job, cell_set *set) {
    FOR_COLUMNS (x, job->wide)
        strip_add(&set->own, x, window_phases(job->site, ROW_OWN, x).air & strip_at(&job->fresh.own, x));
    FOR_COLUMNS (x, job->columns)
        strip_add(&set->rim, x, window_phases(job->site, ROW_RIM, x).air & strip_at(&job->fresh.rim, x));
}

void set_add_material(const reactor *job, cell_set *set, scree_material material) {
    if (material == SCREE_AIR) {
        set_add_air(job, set);
        return;
    }
    matcher match;
    matcher_init(&match, material, job->cells->usage.material_planes);
    FOR_COLUMNS (x, job->wide)
        strip_add(&set->own, x, window_material(job->site, x, &match) & strip_at(&job->fresh.own, x));
    FOR_COLUMNS (x, job->columns)
        strip_add(&set->rim, x, rim_material(&job->rim_numbers, x, strip_at(&job->fresh.rim, x), material));
}

void set_add_in_state(const reactor *job, cell_set *set, scree_material material, state_test wanted) {
    cell_set found;
    set_clear(job, &found);
    set_add_material(job, &found, material);
    FOR_COLUMNS (x, job->wide)
        if (lanes_any(strip_at(&found.own, x)))
            strip_add(&set->own, x, strip_at(&found.own, x) & window_state(job->site, ROW_OWN, x, wanted));
    FOR_COLUMNS (x, job->columns)
        if (lanes_any(strip_at(&found.rim, x)))
            strip_add(&set->rim, x, strip_at(&found.rim, x) & window_state(job->site, ROW_RIM, x, wanted));
}

bool find_actors(const reactor *job, scree_material material, strip *actors) {
    matcher match;
    matcher_init(&match, material, job->cells->usage.material_planes);
    lanes any = NO_LANES;
    FOR_COLUMNS (x, job->columns) {
        lanes found =
            window_material(job->site, x, &match) & strip_at(&job->acting, x) & strip_at(&job->fresh.own, x);
        strip_put(actors, x, found);
        any |= found;
    }
    return lanes_any(any);
}

bool roll_cells(reactor *job, strip *cells, chance odds) {
    tally found = {NO_LANES, 0};
    FOR_COLUMNS (x, job->columns) tally_add(&found, x, strip_at(cells, x));
    /* The key moves on only for a roll with cells in it. Which others are tried depends on the lane count. */
    if (!found.columns || !odds) return false;
    job->restless = (tally){job->restless.rows | found.rows, job->restless.columns | found.columns};
    const span held = {round_down(lowest_bit(found.columns), LANE_COUNT), highest_bit(found.columns) + 1};
    return strip_roll(cells, held, odds, &job->cells->noise, mix64(job->key += GOLDEN_GAMMA));
}

/* A cell keeps its speed, its data and its charge. A body clears its own bit. */
static rewrite rewrite_of(const reactor *job, outcome result) {
    const scree_materials *materials = job->cells->materials;
    if (result == LIT)
        return (rewrite){.set = PLANES_OF(BURNING) | SPENT_PLANES,
                         .kept = ~(PLANES_OF(SHADE) | PLANES_OF(BURNING) | SPENT_PLANES)};
    rewrite how = replacing_with(materials, result);
    how.kept |= (phase_falls(materials->traits[result].phase) ? MOTION_PLANES : 0) | PLANES_OF(BODY);
    if (result != SCREE_AIR) how.cleared &= (layer_set) ~(LAYER_SET(DATA) | LAYER_SET(CHARGE));
    if (result == job->fuel) how.cleared &= (layer_set) ~(LAYER_SET(COLOR) | LAYER_SET(STAIN));
    return how;
}

/* The cells may be just outside the columns, but are in the chunk's row. */
static void rewrite_columns(reactor *job, span columns, const strip *cells, int shift, rewrite how) {

    noise shades[SHADE_BITS];
    for (unsigned bit = 0; bit < SHADE_BITS; bit++)
        shades[bit] = noise_draw(&job->cells->noise, ~job->key, bit);
    FOR_COLUMNS (x, columns) {
        lanes changed = strip_at(cells, x - shift);
        if (!lanes_any(changed)) continue;
        strip_put(&job->fresh.own, x, strip_at(&job->fresh.own, x) & ~changed);
        rewrite_vector(job->cells, job->site, x, changed, how, job->cells->usage.material_planes, shades);
    }
}

void change_cells(reactor *job, const strip *cells, outcome result) {
    if (result != UNCHANGED) rewrite_columns(job, job->columns, cells, 0, rewrite_of(job, result));
}

void change_phase(reactor *job, const strip *cells, const threshold *past) {
    const thermal *made = &job->cells->materials->thermals[past->product];
    rewrite how = rewrite_of(job, past->product);
    if (made->rise) how.cleared &= (layer_set)~LAYER_SET(HEAT);
    FOR_COLUMNS (x, made->rise ? job->columns : ((span){0, 0}))
        if (lanes_any(strip_at(cells, x)))
            add_heat(layer_at(site_cells(job->site), LAYER_HEAT, x), strip_at(cells, x), made, past->shift);
    rewrite_columns(job, job->columns, cells, 0, how);
}

void change_cell(reactor *job, int x, int y, outcome result) {
    rewrite_cell(job->cells, job->site, x, y, rewrite_of(job, result), hash_at(job->key, x, y));
    spend_cell(job, x, y);
}

/* Changes the neighbours on one side of some cells, and uses up the strip. */
static void change_partners(reactor *job, strip *cells, side at, outcome result) {
    if (result == UNCHANGED) return;
    const rewrite how = rewrite_of(job, result);
    if (at == SIDE_LEFT || at == SIDE_RIGHT) {
        for (int outward = 1; outward <= 2; outward++) {
            strip_put(cells, job->columns.first - outward * LANE_COUNT, NO_LANES);
            strip_put(cells, job->columns.end + (outward - 1) * LANE_COUNT, NO_LANES);
        }
        rewrite_columns(job, job->wide, cells, at == SIDE_LEFT ? -1 : 1, how);
        return;
    }
    uint64_t crossing = 0;
    FOR_COLUMNS (x, job->columns) {
        lanes own = strip_at(cells, x);
        crossing |= lanes_nonzero(at == SIDE_ABOVE ? own >> (CHUNK - 1) : own & 1) << x;
        strip_put(cells, x, at == SIDE_ABOVE ? own << 1 : own >> 1);
    }
    rewrite_columns(job, job->columns, cells, 0, how);
    FOR_EACH_BIT (x, crossing) change_cell(job, x, at == SIDE_ABOVE ? -1 : CHUNK, result);
}

void report_cells(reactor *job, const strip *cells, report event) {
    FOR_EACH_BIT (type, event.type & job->watched)
        for (int x = job->columns.first; x < job->columns.end; x++)
            FOR_EACH_BIT (bit, strip_word(cells, x))
                site_report(job->site, (report){(uint16_t)(1 << type), (int8_t)x, (int8_t)(CHUNK - 1 - bit),
                                                event.material, .reaction = event.reaction});
}

/* Where a material reacts with itself, a cell can be in two pairs. It keeps the one in which it comes first.
 */
static void untangle(const reactor *job, strip *pairs, side at) {
    cell_set firsts;
    set_clear(job, &firsts);
    FOR_COLUMNS (x, job->columns) strip_put(&firsts.own, x, strip_at(pairs, x));
    FOR_COLUMNS (x, job->columns) strip_put(pairs, x, strip_at(pairs, x) & ~having(&firsts, at, x));
}

void react_pairs(reactor *job, const strip *actors, const cell_set *partners, unsigned sides, chance odds,
                 outcome first, outcome second) {
    lanes met = NO_LANES;
    FOR_COLUMNS (x, job->columns) met |= strip_at(actors, x) & touching(partners, x);
    if (!lanes_any(met)) return;
    /* A cell changes once a step, so the side that is tried first takes turns. */
    const unsigned order = (unsigned)(job->key >> 62);
    for (unsigned turn = 0; turn < SIDE_COUNT; turn++) {
        const side at = (side)(turn ^ order);
        if (!(sides >> at & 1)) continue;
        strip pairs;
        FOR_COLUMNS (x, job->columns)
            strip_put(&pairs, x,
                      strip_at(actors, x) & strip_at(&job->fresh.own, x) & having(partners, at, x) &
                          having(&job->fresh, at, x));
        if (!roll_cells(job, &pairs, odds)) continue;
        if (first != UNCHANGED && second != UNCHANGED) untangle(job, &pairs, at);
        report_cells(job, &pairs, job->pairing);
        change_cells(job, &pairs, first);
        change_partners(job, &pairs, at, second);
    }
}

bool age_cells(reactor *job, strip *cells, ageing pace) {
    if (!roll_cells(job, cells, pace.tick)) return false;
    cell_planes *planes = site_cells(job->site);
    lanes any = NO_LANES;
    FOR_COLUMNS (x, job->columns) {
        lanes carry = strip_at(cells, x);
        for (int plane = PLANE_SHADE + pace.first_bit; plane < PLANE_SHADE + SHADE_BITS; plane++) {
            lanes was = plane_at(planes, plane, x);
            lanes_store(&planes->plane[plane][x], was ^ carry);
            carry &= was;
        }
        strip_put(cells, x, carry);
        any |= carry;
    }
    return lanes_any(any);
}
