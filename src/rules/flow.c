/* The moves of the four passes: sinking through liquid, rising, sliding and flowing.
 *
 * One rule serves powders, liquids and, upside down, gases. A cell goes straight ahead if the cell there
 * yields to it. If not, it steps sideways towards the nearest exit within its reach: a place from which it
 * could. Every step leads somewhere lower, so everything comes to rest. A slide down a slope is one such
 * step and then a fall, which is why a diagonal wall holds.
 */
#include "rules/billow.h"
#include "rules/carry.h"
#include "rules/kernels.h"
#include "rules/leaps.h"
#include "rules/roll.h"

ALWAYS_INLINE void survey(planner *plan, course heading, census *found) {
    const site *owner = plan->site;
    const uint64_t edge_bit = (uint64_t)1 << (heading == RISING ? 0 : CHUNK - 1);
    strip *unlisted = &plan->unlisted, *unlisted_edge = &plan->unlisted_edge;
    FOR_COLUMNS (x, plan->seen) {
        phases own = window_phases(owner, ROW_OWN, x), next = window_phases(owner, row_ahead(heading), x);
        strip_put(&plan->movers, x, movers(heading, own));
        strip_put(&plan->idle, x, ~window_plane(owner, ROW_OWN, PLANE_BUSY, x));
        strip_put(&plan->to_all.here, x, always_yielding(heading, own));
        strip_put(&plan->to_all.ahead, x,
                  behind(heading, always_yielding(heading, own), always_yielding(heading, next)));
        strip_put(unlisted, x, movers(heading, own));
        strip_put(unlisted_edge, x, movers(heading, next) & edge_bit);
        strip_put(&plan->rim_movers, x, movers(heading, next));
        strip_put(&plan->rim_numbers, x, rim_numbers_at(owner, row_ahead(heading), x, plan->end_plane));
        /* Trades between falling matter and gas are gravity's. */
        const lanes falling_kind_ahead = behind(heading, movers(FALLING, own), movers(FALLING, next));
        strip_put(&plan->swappable_ahead, x, heading == FALLING ? falling_kind_ahead : ~falling_kind_ahead);
        /* Rising comes before a sideways move even from a chunk whose pass is yet to come. Otherwise a cloud
         * thickens under each border. */
        lanes claimed = heading != RISING
                            ? NO_LANES
                            : own.air & above(own.gas, window_phases(owner, ROW_BELOW, x).gas, 1);
        strip_put(&plan->open, x, strip_at(&plan->idle, x) & ~claimed);
    }
    FOR_COLUMNS (x, plan->columns)
        strip_put(&plan->idle_ahead, x,
                  behind(heading, strip_at(&plan->idle, x),
                         ~window_plane(owner, row_ahead(heading), PLANE_BUSY, x)));
    take_census(owner, plan->seen, unlisted, unlisted_edge, &plan->rim_numbers, plan->end_plane, found,
                plan->kept_kinds, KEPT_KINDS);
    for (int i = 0; i < KEPT_KINDS; i++)
        plan->kept_materials[i] = i < found->count ? found->materials[i] : SCREE_AIR;
}

/* The movers of one material. The strip may last only until the next call. */
ALWAYS_INLINE const strip *find_kind(planner *plan, scree_material material) {
    for (int i = 0; i < KEPT_KINDS; i++)
        if (plan->kept_materials[i] == material) return plan->kept_kinds + i;
    matcher match;
    matcher_init(&match, material, plan->end_plane);
    FOR_COLUMNS (x, plan->seen)
        strip_put(&plan->spare_kind, x, strip_at(&plan->movers, x) & window_material(plan->site, x, &match));
    return &plan->spare_kind;
}

/* A powder as dense as a liquid does not float on it, so it comes later. */
ALWAYS_INLINE bool comes_before(course heading, traits one, traits other) {
    return yields_to(heading, one, other) ||
           (one.phase == SCREE_PHASE_LIQUID && other.phase == SCREE_PHASE_POWDER &&
            !yields_to(heading, other, one));
}

/* Afterwards, each material yields only to later ones. */
ALWAYS_INLINE void sort_by_density(const planner *plan, course heading, census *found) {
    for (int next = 1; next < found->count; next++) {
        scree_material material = found->materials[next];
        int at = next;
        for (;
             at > 0 && comes_before(heading, plan->traits[material], plan->traits[found->materials[at - 1]]);
             at--)
            found->materials[at] = found->materials[at - 1];
        found->materials[at] = material;
    }
}

/* Rolls a fluid's viscosity for every cell in a span. */
ALWAYS_INLINE void roll_viscosity(const planner *plan, span columns, scree_material material, unsigned draw,
                                  strip *held) {
    FOR_COLUMNS (x, columns) strip_put(held, x, ~NO_LANES);
    strip_roll(held, columns, (chance)plan->traits[material].viscosity << 24, plan->noise,
               hash_at(plan->key, material, (int32_t)draw));
}

ALWAYS_INLINE void yielding_add(yielding *to, int x, lanes here, lanes ahead) {
    strip_add(&to->here, x, here);
    strip_add(&to->ahead, x, ahead);
}

/* A raft is lighter powder that stands on a liquid. What would sink in the liquid sinks through it too. Only
 * the part in the liquid's own row of chunks, or just on top of it, counts: nothing would wake the rest. */
ALWAYS_INLINE void find_rafts(planner *plan, const strip *on_liquid) {
    FOR_COLUMNS (x, plan->columns) {
        const lanes light = strip_at(&plan->to_liquid.here, x) & ~strip_at(&plan->to_all.here, x);
        strip_add(&plan->afloat, x, light & ~(light + (light & strip_at(on_liquid, x))));
    }
}

ALWAYS_INLINE void add_yielding(planner *plan, course heading, scree_material material) {
    const bool fluid = phase_flows(plan->traits[material].phase);
    if (!fluid && !plan->has_floating) {
        plan->to_liquid = plan->to_all;
        FOR_COLUMNS (x, plan->columns) strip_put(&plan->afloat, x, NO_LANES);
    }
    plan->has_floating |= !fluid;
    const strip *kind = find_kind(plan, material);
    plan->has_lighter = true;
    strip *ahead = &plan->pressed;

    FOR_COLUMNS (x, plan->seen) {
        lanes own = strip_at(kind, x);
        lanes next = rim_material(&plan->rim_numbers, x, strip_at(&plan->rim_movers, x), material);
        strip_put(ahead, x, behind(heading, own, next));
        if (fluid) yielding_add(&plan->to_all, x, own, strip_at(ahead, x));
        if (plan->has_floating) yielding_add(&plan->to_liquid, x, own, strip_at(ahead, x));
    }
    if (fluid && plan->has_floating) find_rafts(plan, ahead);
    if (!plan->traits[material].viscosity) return;
    /* A thick fluid is slow to give way. */
    extent pressed = 0;
    FOR_COLUMNS (x, plan->columns)
        pressed |= extent_of(x, strip_at(ahead, x) & strip_at(&plan->movers, x) & ~strip_at(kind, x));
    const span columns = span_near(plan->columns, span_of_extent(pressed), 0);
    roll_viscosity(plan, columns, material, 0, &plan->stiff);
    FOR_COLUMNS (x, columns)
        strip_put(&plan->swappable_ahead, x,
                  strip_at(&plan->swappable_ahead, x) & ~(strip_at(ahead, x) & strip_at(&plan->stiff, x)));
}

/* Returns whether the material has a cell that is free to move. */
ALWAYS_INLINE bool map_routes(planner *plan, scree_material material) {
    /* A fluid follows its own kind. Otherwise only the cell at the very front would ever move. */
    const uint64_t follows = phase_flows(plan->traits[material].phase) ? ALL_BITS : 0;
    plan->kind = find_kind(plan, material);
    extent idle = 0;
    FOR_COLUMNS (x, plan->seen) {
        lanes kind = strip_at(plan->kind, x);
        lanes path = strip_at(&plan->yields->here, x) | (kind & follows);

        strip_put(&plan->path, x, path);
        strip_put(&plan->exits, x, path & strip_at(&plan->yields->ahead, x));
        idle |= extent_of(x, kind & strip_at(&plan->idle, x));
    }
    plan->unmoved = span_of_extent(idle);
    return idle;
}

typedef struct both_ways {
    lanes left, right;
} both_ways;

/* Which way the nearest exit lies; both ways on a tie. Cells that are not `patient` look only next door. */
ALWAYS_INLINE both_ways seek_exits(const planner *plan, int x, lanes seekers, lanes patient, int reach) {
    enum { STEPS_BETWEEN_TESTS = 4 }; /* A test that could end the search is a likely mispredict. */
    both_ways seeking = {seekers & vacant_at(plan, x - 1), seekers & vacant_at(plan, x + 1)},
              found = {NO_LANES, NO_LANES};
    for (int distance = 1; distance <= reach; distance++) {
        found.left |= seeking.left & strip_at(&plan->exits, x - distance);
        found.right |= seeking.right & strip_at(&plan->exits, x + distance);
        lanes unplaced = patient & ~(found.left | found.right);
        seeking.left &= unplaced & strip_at(&plan->path, x - distance);
        seeking.right &= unplaced & strip_at(&plan->path, x + distance);
        if (distance % STEPS_BETWEEN_TESTS == 2 && !lanes_any(seeking.left | seeking.right)) break;
    }
    return found;
}

/* A grid knows slopes of 1/2, 1 and 2. Any between is a mix, in which these columns take the odd step. They
 * are fixed in the world, so a pile has one shape to come to rest in. */
ALWAYS_INLINE lanes odd_columns(const planner *plan, int x, uint16_t slope) {
    const uint64_t share = (uint64_t)max_i32(slope - EVEN_SLOPE, EVEN_SLOPE - slope);
    lanes fraction =
        (lanes_counting() * share + (uint64_t)(plan->site->chunk->x * CHUNK + x) * share) % EVEN_SLOPE;
    return 0 - (fraction + share) / EVEN_SLOPE;
}

ALWAYS_INLINE void plan_steps(planner *plan, course heading, traits mover) {
    const int reach = min_i32(mover.reach, plan->farthest_look);
    CHECK(plan->seen.first <= plan->columns.first - reach && plan->seen.end >= plan->columns.end + reach);
    tally restless = plan->restless;

    const span columns = span_near(plan->columns, plan->unmoved, 0);
    FOR_COLUMNS (x, columns) {
        lanes own = strip_at(plan->kind, x) & strip_at(&plan->idle, x);
        if (!lanes_any(own)) continue;
        lanes giving_way = strip_at(&plan->yields->ahead, x);
        if (heading == FALLING && plan->has_floating && mover.phase == SCREE_PHASE_POWDER)
            giving_way |= strip_at(&plan->afloat, x) << 1;
        lanes straight = own & giving_way & strip_at(&plan->idle_ahead, x), blocked = own & ~straight;
        lanes turning = heading == FALLING ? blocked : blocked | (own & strip_at(&plan->drifting, x)),
              patient = blocked & strip_at(&plan->idle_ahead, x);
        /* In its odd columns, a shallow powder looks two cells far, and a steep one slides only under a load.
         */
        if (mover.slope < EVEN_SLOPE) patient &= odd_columns(plan, x, mover.slope);
        if (mover.slope > EVEN_SLOPE)
            turning &= ~odd_columns(plan, x, mover.slope) | under_powder(plan, x, 1);
        both_ways going = seek_exits(plan, x, turning, patient, reach);
        tally_add(&restless, x, straight | going.left | going.right);

        /* A thick liquid is as slow to sink through powder as to flow. */
        if (plan->yields == &plan->to_liquid)
            straight &= strip_at(&plan->to_all.ahead, x) | ~strip_at(&plan->held, x);
        strip_add(heading == RISING ? &plan->wanted.up : &plan->wanted.down, x,
                  straight & ~strip_at(&plan->hesitating, x) & strip_at(&plan->swappable_ahead, x));
        /* Water and gas side by side would otherwise each take the other's place, in step and for ever. */
        const lanes shy =
            heading == FALLING ? NO_LANES : strip_at(&plan->hesitating, x) & ~strip_at(&plan->drifting, x);
        strip_add(&plan->wanted.left, x, going.left & ~(strip_at(&plan->held, x) | shy));
        strip_add(&plan->wanted.right, x, going.right & ~(strip_at(&plan->held, x) | shy));
    }
    plan->restless = restless;
}

/* A heavy gas rises through liquids and heavier gases, but not through air. */
ALWAYS_INLINE void toggle_air(planner *plan) {
    FOR_COLUMNS (x, plan->seen) {
        const lanes air = window_phases(plan->site, ROW_OWN, x).air;
        strip_put(&plan->to_all.here, x, strip_at(&plan->to_all.here, x) ^ air);
        strip_put(&plan->to_all.ahead, x,
                  strip_at(&plan->to_all.ahead, x) ^
                      behind(RISING, air, window_phases(plan->site, ROW_ABOVE, x).air));
    }
}

ALWAYS_INLINE void plan_heading(planner *plan, course heading, int reach) {
    const bool looks_near = plan->frothing || (plan->pressure == BY_CURRENT && heading == FALLING);
    plan->farthest_look = looks_near ? min_i32(reach, NEAR_LOOK) : reach;
    int leap = heading == FALLING || plan->wanted.leap_cells <= reach ? plan->wanted.leap_cells + 1 : 0;
    int margin = round_up(max_i32(plan->farthest_look, leap), LANE_COUNT);
    plan->seen = (span){plan->columns.first - margin, plan->columns.end + margin};
    census *found = &plan->present;
    survey(plan, heading, found);
    sort_by_density(plan, heading, found);
    plan->has_lighter = plan->has_floating = false;
    int liquids_end = 0;
    for (int i = 0; i < found->count; i++)
        if (plan->traits[found->materials[i]].phase == SCREE_PHASE_LIQUID) liquids_end = i + 1;
    bool has_air = true;
    for (int next = 0, lighter = 0; next < found->count; next++) {
        traits mover = plan->traits[found->materials[next]];
        const bool heavy = heading != FALLING && is_heavy_gas(plan->traits, found->materials[next]);
        if (heading == SETTLING && !heavy) continue;
        if (heading == RISING && heavy == has_air) {
            toggle_air(plan);
            has_air = !has_air;
        }
        for (; heading != SETTLING && lighter < next &&
               yields_to(heading, plan->traits[found->materials[lighter]], mover);
             lighter++)
            if (next < liquids_end || phase_flows(plan->traits[found->materials[lighter]].phase))
                add_yielding(plan, heading, found->materials[lighter]);
        plan->yields =
            plan->has_floating && mover.phase == SCREE_PHASE_LIQUID ? &plan->to_liquid : &plan->to_all;
        if (!map_routes(plan, found->materials[next])) continue;
        const span in_reach = span_near(plan->columns, plan->unmoved, plan->wanted.leap_cells);
        if (mover.viscosity)
            roll_viscosity(plan, in_reach, found->materials[next], 1, &plan->held);
        else
            FOR_COLUMNS (x, in_reach)
                strip_put(&plan->held, x,
                          phase_flows(mover.phase) ? NO_LANES : strip_at(&plan->hesitating, x));
        plan_steps(plan, heading, mover);
        plan_leaps(plan, mover);
        if (heading == RISING && mover.billows && !heavy) plan_billows(plan);
    }
}

static void start_plan(planner *plan, const step_facts *facts, uint64_t key) {
    const noise_tables *tables = &facts->cells->noise;
    noise first = noise_draw(tables, key, 1), second = noise_draw(tables, key, 2),
          third = noise_draw(tables, key, 3);
    FOR_COLUMNS (x, plan->columns) {
        lanes hesitating = noise_lanes(first, x) & noise_lanes(second, x);
        strip_put(&plan->hesitating, x, hesitating);
        strip_put(&plan->drifting, x, hesitating & noise_lanes(third, x));
    }
    plan->frothing = facts->is_mixture && facts->is_mixture(plan->site->chunk);
    plan->pressure = facts->is_mixture ? BY_LEVELLING : BY_LEAPS;
    for (int column = 0; column < 3 && facts->is_mixture; column++) {
        const site *near = plan->site->around[ROW_OWN][column];
        if (near && facts->is_mixture(near->chunk)) plan->pressure = BY_MIXTURE;
    }
    if (site_cells(plan->site)->current.churn) plan->pressure = BY_CURRENT;
    plan->wanted.launches = facts->cells->momentum;
    const material_usage *used = &facts->cells->usage;
    plan->wanted.planes = planes_in_play(used, used->falling_bits | used->gas_bits);
    plan->noise = tables;
    plan->step = facts->cells->step;
    plan->key = key;
    plan->traits = facts->cells->materials->traits;
    plan->end_plane = facts->cells->usage.moving_planes;
    plan->restless = (tally){NO_LANES, 0};
    wishes_clear(&plan->wanted, plan->columns);
    plan->wanted.leap_cells =
        SHORTEST_LEAP + (int)random_below(facts->flow_key, LONGEST_LEAP - SHORTEST_LEAP + 1);
}

void KERNEL(scree_flow)(const void *context, site *owner, task_scratch *scratch) {
    const step_facts *facts = context;
    const span columns = span_of_box(owner->chunk->dirty);
    lanes heading_down = NO_LANES, heading_up = NO_LANES;
    FOR_COLUMNS (x, columns) {
        phases own = window_phases(owner, ROW_OWN, x);
        lanes idle = ~window_plane(owner, ROW_OWN, PLANE_BUSY, x);
        heading_down |= movers(FALLING, own) & idle;
        heading_up |= movers(RISING, own) & idle;
    }
    if (!lanes_any(heading_down | heading_up)) return;

    IN_SCRATCH(planner, plan, scratch);
    plan->site = owner;
    plan->columns = columns;
    uint64_t key = hash_at(facts->flow_key, owner->chunk->x, owner->chunk->y);
    start_plan(plan, facts, key);
    if (lanes_any(heading_down)) plan_heading(plan, FALLING, facts->cells->usage.down_reach);
    if (lanes_any(heading_down) && plan->pressure == BY_CURRENT && plan->present.count > 1 &&
        site_cells(owner)->current.liquid)
        plan_carrying(owner, columns, noise_draw(&facts->cells->noise, key, 4),
                      find_kind(plan, site_cells(owner)->current.liquid), &plan->wanted, &plan->restless);
    if (lanes_any(heading_up)) plan_heading(plan, RISING, facts->cells->usage.up_reach);
    if (lanes_any(heading_up) && facts->cells->usage.heavy_gas)
        plan_heading(plan, SETTLING, facts->cells->usage.up_reach);
    /* A cell in a froth does not look far, so it must look again when that is over. */
    if (plan->frothing) window_mark(owner, owner->chunk->dirty);
    if (!(plan->restless.columns | plan->wanted.leap_columns[0] | plan->wanted.leap_columns[1])) return;

    KERNEL(scree_swaps_grant)
    (owner, columns, &plan->wanted, noise_draw(&facts->cells->noise, key, 0), plan->end_plane);
    if (plan->restless.columns) window_mark(owner, box_grow(tally_box(&plan->restless), 1));
}
