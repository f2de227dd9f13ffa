/* The moves of the four passes: sinking through liquid, rising, sliding and flowing.
 *
 * One rule serves powders, liquids and, upside down, gases. A cell goes straight ahead if the cell there
 * yields to it. If not, it steps sideways towards the nearest exit within its reach: a place from which it
 * could. Every step leads somewhere lower, so everything comes to rest. A slide down a slope is one such
 * step and then a fall, which is why a diagonal wall holds.
 *
 * Single steps carry too little: a pour would stack into a tower and slowly melt. So a cell may also leap
 * along its row, through its own kind or a heap, straight to an exit. All leaps of a step have one random
 * length. */
#include "rules/carry.h"
#include "rules/census.h"
#include "rules/heading.h"
#include "rules/kernels.h"
#include "rules/roll.h"
#include "rules/swaps.h"

/* With 16, a 40 by 200 tower of sand is a pile in 500 steps. Without leaps it takes 3000. */
enum { SHORTEST_LEAP = 2, LONGEST_LEAP = 16 };

/* In a froth or a current, a fluid looks no further than a powder can. */
enum { NEAR_LOOK = 2 };

/* The cells of so many materials are found only once. Few windows have more. */
enum { KEPT_KINDS = 4 };

/* What pushes the liquids here, which decides how they leap. */
typedef enum pressure {
    BY_LEAPS,     /* Any blocked cell leaps, through its own kind. */
    BY_LEVELLING, /* Only the surface leaps, since each leap from deeper down leaves a bubble. */
    BY_CURRENT,   /* A cell leaps only into a lighter liquid. */
    BY_MIXTURE,   /* Too mixed for either: any cell leaps, through any liquid, but only into the open. */
} pressure;

/* The cells that give way to a mover, and those that have such a cell directly ahead. */
typedef struct yielding {
    strip here, ahead;
} yielding;

typedef struct planner {
    const site *site;
    const traits *traits;
    const noise_tables *noise;
    uint64_t key;
    int end_plane;
    pressure pressure;
    bool frothing;     /* This chunk itself, and not just one beside it. */
    int farthest_look; /* For an exit. */
    span columns;      /* Where moves start, and leaps end. */
    span seen;         /* Those and as far as any cell looks. */
    strip hesitating;  /* A quarter of all cells wait a step, which breaks up marching ranks. */
    strip drifting;    /* Half of those, if they are gas, try a side instead. */

    /* For the heading being planned. */
    strip movers, idle, open; /* Open cells are idle, and no cell going straight has a claim on them. */
    strip idle_ahead, swappable_ahead;
    strip rim_movers, rim_numbers; /* Of the row of cells just ahead of the chunk. */
    /* These grow as the materials get denser. Powder gives way to liquid alone, so the second is for liquids,
     * once there is a powder that floats. */
    yielding to_all, to_liquid;
    bool has_lighter, has_floating;
    census present;
    strip unlisted, unlisted_edge;             /* The census uses these up. */
    scree_material kept_materials[KEPT_KINDS]; /* Air where there is none. */
    strip kept_kinds[KEPT_KINDS], spare_kind;

    /* For the material that is being added to those that yield. */
    strip pressed, stiff; /* The cells that have it directly ahead, and where it is too thick to give way. */

    /* For the material being planned. */
    span unmoved; /* Around its idle cells. */
    const yielding *yields;
    const strip *kind;
    strip path, exits;
    strip held; /* The cells that viscosity or friction keeps from going sideways in this step. */

    tally restless; /* Cells that could move, whether or not they get to. */
    wishes wanted;
} planner;

ALWAYS_INLINE void survey(planner *plan, int heading, census *found) {
    const site *owner = plan->site;
    const uint64_t edge_bit = (uint64_t)1 << (heading == ROW_BELOW ? CHUNK - 1 : 0);
    strip *unlisted = &plan->unlisted, *unlisted_edge = &plan->unlisted_edge;
    FOR_COLUMNS (x, plan->seen) {
        phases own = window_phases(owner, ROW_OWN, x), next = window_phases(owner, heading, x);
        strip_put(&plan->movers, x, movers(heading, own));
        strip_put(&plan->idle, x, ~window_plane(owner, ROW_OWN, PLANE_BUSY, x));
        strip_put(&plan->to_all.here, x, always_yielding(heading, own));
        strip_put(&plan->to_all.ahead, x,
                  behind(heading, always_yielding(heading, own), always_yielding(heading, next)));
        strip_put(unlisted, x, movers(heading, own));
        strip_put(unlisted_edge, x, movers(heading, next) & edge_bit);
        strip_put(&plan->rim_movers, x, movers(heading, next));
        strip_put(&plan->rim_numbers, x, rim_numbers_at(owner, heading, x, plan->end_plane));
        /* Trades between falling matter and gas are gravity's. */
        const lanes falling_kind_ahead = behind(heading, movers(ROW_BELOW, own), movers(ROW_BELOW, next));
        strip_put(&plan->swappable_ahead, x, heading == ROW_BELOW ? falling_kind_ahead : ~falling_kind_ahead);
        /* Rising comes before a sideways move even from a chunk whose pass is yet to come. Otherwise a cloud
         * thickens under each border. */
        lanes claimed = heading == ROW_BELOW
                            ? NO_LANES
                            : own.air & above(own.gas, window_phases(owner, ROW_BELOW, x).gas, 1);
        strip_put(&plan->open, x, strip_at(&plan->idle, x) & ~claimed);
    }
    FOR_COLUMNS (x, plan->columns)
        strip_put(&plan->idle_ahead, x,
                  behind(heading, strip_at(&plan->idle, x), ~window_plane(owner, heading, PLANE_BUSY, x)));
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

/* Afterwards, each material yields only to later ones. */
ALWAYS_INLINE void sort_by_density(const planner *plan, int heading, census *found) {
    for (int next = 1; next < found->count; next++) {
        scree_material material = found->materials[next];
        int at = next;
        for (; at > 0 && yields_to(heading, plan->traits[material], plan->traits[found->materials[at - 1]]);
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

ALWAYS_INLINE void add_yielding(planner *plan, int heading, scree_material material) {
    const bool fluid = phase_flows(plan->traits[material].phase);
    if (!fluid && !plan->has_floating) plan->to_liquid = plan->to_all;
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
    if (!plan->traits[material].viscosity) return;
    /* A thick fluid is slow to give way. */ extent pressed = 0;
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

ALWAYS_INLINE lanes vacant_at(const planner *plan, int x) {
    return strip_at(&plan->yields->here, x) & strip_at(&plan->open, x);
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

ALWAYS_INLINE lanes under_powder(const planner *plan, int x, int rows) {
    return beneath(window_phases(plan->site, ROW_OWN, x).powder,
                   window_phases(plan->site, ROW_ABOVE, x).powder, rows);
}

ALWAYS_INLINE void plan_steps(planner *plan, int heading, traits mover) {
    const int reach = min_i32(mover.reach, plan->farthest_look);
    CHECK(plan->seen.first <= plan->columns.first - reach && plan->seen.end >= plan->columns.end + reach);
    tally restless = plan->restless;

    const span columns = span_near(plan->columns, plan->unmoved, 0);
    FOR_COLUMNS (x, columns) {
        lanes own = strip_at(plan->kind, x) & strip_at(&plan->idle, x);
        if (!lanes_any(own)) continue;
        lanes straight = own & strip_at(&plan->yields->ahead, x) & strip_at(&plan->idle_ahead, x),
              blocked = own & ~straight;
        lanes turning = heading == ROW_BELOW ? blocked : blocked | (own & strip_at(&plan->drifting, x)),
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
        strip_add(heading == ROW_BELOW ? &plan->wanted.down : &plan->wanted.up, x,
                  straight & ~strip_at(&plan->hesitating, x) & strip_at(&plan->swappable_ahead, x));
        /* Water and gas side by side would otherwise each take the other's place, in step and for ever. */
        const lanes shy =
            heading == ROW_BELOW ? NO_LANES : strip_at(&plan->hesitating, x) & ~strip_at(&plan->drifting, x);
        strip_add(&plan->wanted.left, x, going.left & ~(strip_at(&plan->held, x) | shy));
        strip_add(&plan->wanted.right, x, going.right & ~(strip_at(&plan->held, x) | shy));
    }
    plan->restless = restless;
}

ALWAYS_INLINE lanes under_falling_kind(const planner *plan, int x) {
    return beneath(window_plane(plan->site, ROW_OWN, PLANE_FALLS, x),
                   window_plane(plan->site, ROW_ABOVE, PLANE_FALLS, x), 1);
}

/* Who may leap, what they may pass, and what must be at their backs to push them. */
typedef struct runway {
    strip leapers, mixture;
    strip own_lips, other_lips; /* For a powder: the grains that could slide off by themselves. */
    const strip *through, *pushers;
} runway;

ALWAYS_INLINE int load_rows(const planner *plan, traits powder) {
    return (plan->wanted.leap_cells * powder.slope + EVEN_SLOPE - 1) / EVEN_SLOPE;
}

/* Around the grains that have enough on them to leap. A low heap has none. */
ALWAYS_INLINE span loaded_columns(const planner *plan, traits powder) {
    const int rows = load_rows(plan, powder);
    extent loaded = 0;
    FOR_COLUMNS (x, plan->unmoved)
        loaded |=
            extent_of(x, strip_at(plan->kind, x) & strip_at(&plan->idle, x) & under_powder(plan, x, rows));
    return span_of_extent(loaded);
}

ALWAYS_INLINE void map_runway(const planner *plan, span columns, traits mover, pressure pushed, runway *way) {

    way->through = pushed == BY_MIXTURE || !phase_flows(mover.phase) ? &way->mixture : &plan->path;
    way->pushers = pushed == BY_MIXTURE ? &plan->movers : plan->kind;
    FOR_COLUMNS (x, columns) {
        lanes leapers = strip_at(plan->kind, x) & strip_at(&plan->idle, x);
        if (pushed == BY_MIXTURE) {
            phases own = window_phases(plan->site, ROW_OWN, x);
            strip_put(&way->mixture, x, own.air | own.gas | own.liquid);
        } else {
            leapers &= ~strip_at(&plan->yields->ahead, x);
        }
        if (pushed == BY_LEVELLING) leapers &= ~under_falling_kind(plan, x);
        if (mover.phase == SCREE_PHASE_POWDER) {
            /* It is pushed only by a heap that is too steep to stand. */
            leapers &= under_powder(plan, x, load_rows(plan, mover));
            const lanes loaded = under_powder(plan, x, 1);
            strip_put(&way->own_lips, x,
                      strip_at(plan->kind, x) & (mover.slope > EVEN_SLOPE ? loaded : ~NO_LANES));
            strip_put(&way->other_lips, x, window_phases(plan->site, ROW_OWN, x).powder & loaded);
            /* It passes other buried matter too, or a skin of that would hold a tower up. */
            strip_put(&way->mixture, x,
                      strip_at(plan->kind, x) | (strip_at(&plan->movers, x) & under_falling_kind(plan, x)));
        }
        strip_put(&way->leapers, x, leapers);
    }
}

ALWAYS_INLINE void plan_leaps(planner *plan, traits mover) {
    const int length = plan->wanted.leap_cells;
    const bool fluid = phase_flows(mover.phase);

    const pressure pushed = mover.phase == SCREE_PHASE_LIQUID ? plan->pressure : BY_LEAPS;
    if ((fluid && length > mover.reach) || (pushed == BY_CURRENT && !plan->has_lighter)) return;
    strip landings, candidates;
    extent any = 0;
    const span starts = fluid ? plan->unmoved : loaded_columns(plan, mover),
               in_reach = span_near(plan->columns, starts, length);
    if (span_is_empty(starts)) return;
    FOR_COLUMNS (x, in_reach) {
        lanes open =
            vacant_at(plan, x) & strip_at(&plan->exits, x) & ~(fluid ? strip_at(&plan->held, x) : NO_LANES);
        if (pushed == BY_MIXTURE) open &= ~strip_at(&plan->movers, x);
        if (pushed == BY_CURRENT) open &= strip_at(&plan->movers, x);
        strip_put(&landings, x, open);
        any |= extent_of(x, open);
    }
    if (!any) return;
    const span ending = span_near(in_reach, span_of_extent(any), 0);
    runway way;
    map_runway(plan, span_near(plan->seen, ending, length), mover, pushed, &way);
    for (int from = 0; from < 2; from++) {
        const int back = from ? 1 : -1;
        uint64_t columns = 0, hopeful = 0;
        /* Sifted without a branch first, since no CPU can predict which vectors are left. */
        FOR_COLUMNS (x, ending) {
            lanes ends = strip_at(&landings, x) & strip_at(&way.leapers, x + back * length) &
                         strip_at(way.pushers, x + back * (length + 1)) & strip_at(way.through, x + back);
            /* A leap only hurries a slide that is under way, so a heap that sleeps has none left to make. */
            if (!fluid)
                ends &= strip_at(&way.own_lips, x + back) |
                        (strip_at(&way.other_lips, x + back) & ~strip_at(&plan->movers, x) &
                         ~behind(ROW_BELOW, strip_at(&plan->movers, x), strip_at(&plan->rim_movers, x)));
            strip_put(&candidates, x, ends);
            hopeful |= (uint64_t)lanes_any(ends) << x;
        }
        FOR_EACH_BIT (x, hopeful) {
            lanes ends = strip_at(&candidates, x);
            const uint64_t *through = &way.through->words[strip_index(x)];
#pragma GCC unroll 1
            for (ptrdiff_t passed = 2; passed < length; passed++) ends &= lanes_load(through + back * passed);
            strip_add(&plan->wanted.leaps[from], x, ends);
            columns |= lanes_nonzero(ends) << x;
        }
        plan->wanted.leap_columns[from] |= columns;
    }
}

ALWAYS_INLINE void plan_heading(planner *plan, int heading, int reach) {
    const bool looks_near = plan->frothing || (plan->pressure == BY_CURRENT && heading == ROW_BELOW);
    plan->farthest_look = looks_near ? min_i32(reach, NEAR_LOOK) : reach;
    int leap = heading == ROW_BELOW || plan->wanted.leap_cells <= reach ? plan->wanted.leap_cells + 1 : 0;
    int margin = round_up(max_i32(plan->farthest_look, leap), LANE_COUNT);
    plan->seen = (span){plan->columns.first - margin, plan->columns.end + margin};
    census *found = &plan->present;
    survey(plan, heading, found);
    sort_by_density(plan, heading, found);
    plan->has_lighter = plan->has_floating = false;
    int liquids_end = 0;
    for (int i = 0; i < found->count; i++)
        if (plan->traits[found->materials[i]].phase == SCREE_PHASE_LIQUID) liquids_end = i + 1;
    for (int next = 0, lighter = 0; next < found->count; next++) {
        traits mover = plan->traits[found->materials[next]];
        for (; lighter < next && yields_to(heading, plan->traits[found->materials[lighter]], mover);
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
        heading_down |= movers(ROW_BELOW, own) & idle;
        heading_up |= movers(ROW_ABOVE, own) & idle;
    }
    if (!lanes_any(heading_down | heading_up)) return;

    IN_SCRATCH(planner, plan, scratch);
    plan->site = owner;
    plan->columns = columns;
    uint64_t key = hash_at(facts->flow_key, owner->chunk->x, owner->chunk->y);
    start_plan(plan, facts, key);
    if (lanes_any(heading_down)) plan_heading(plan, ROW_BELOW, facts->cells->usage.down_reach);
    if (lanes_any(heading_down) && plan->pressure == BY_CURRENT && plan->present.count > 1 &&
        site_cells(owner)->current.liquid)
        plan_carrying(owner, columns, noise_draw(&facts->cells->noise, key, 4),
                      find_kind(plan, site_cells(owner)->current.liquid), &plan->wanted, &plan->restless);
    if (lanes_any(heading_up)) plan_heading(plan, ROW_ABOVE, facts->cells->usage.up_reach);
    /* A cell in a froth does not look far, so it must look again when that is over. */
    if (plan->frothing) window_mark(owner, owner->chunk->dirty);
    if (!(plan->restless.columns | plan->wanted.leap_columns[0] | plan->wanted.leap_columns[1])) return;

    KERNEL(scree_swaps_grant)
    (owner, columns, &plan->wanted, noise_draw(&facts->cells->noise, key, 0), plan->end_plane);
    if (plan->restless.columns) window_mark(owner, box_grow(tally_box(&plan->restless), 1));
}
