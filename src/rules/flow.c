/* The moves of the four passes: sinking through liquid, rising, sliding and flowing.
 *
 * One rule serves powders, liquids and, upside down, gases. A cell goes straight ahead if the cell there
 * yields to it. If not, it steps sideways towards the nearest place within its reach where it could.
 * Every step leads somewhere lower, so everything comes to rest. A slide down a slope is one such step
 * and then a fall, which is why a diagonal wall holds. */
#include "rules/kernels.h"
#include "rules/swaps.h"

typedef struct planner {
    const site *site;
    const traits *traits;
    int end_plane;
    span columns;     /* Where cells may move. */
    span seen;        /* Those and as far as any of them looks. */
    strip hesitating; /* A quarter of all cells wait a step, which breaks up marching ranks. */
    strip drifting;   /* Half of those, if they are gas, try a side instead. */
    strip yields, yields_ahead; /* To the material being planned: the cell itself, and the one ahead of it. */
    tally restless;             /* Cells that could move, whether or not they get to. */
    wishes wanted;
} planner;

/* The functions below take `row`, the row of chunks that the movers head for, as a constant. */

ALWAYS_INLINE lanes one_behind(int row, lanes set, lanes set_in_row) {
    return row == ROW_BELOW ? above(set, set_in_row, 1) : beneath(set, set_in_row, 1);
}

ALWAYS_INLINE lanes fluid_heading_for(int row, phases seen) {
    return row == ROW_BELOW ? seen.liquid : seen.gas;
}

ALWAYS_INLINE lanes heading_for(int row, phases seen) {
    return row == ROW_BELOW ? seen.liquid | seen.powder : seen.gas;
}

/* What yields to every material that heads this way. */
ALWAYS_INLINE lanes always_yielding(int row, phases seen) {
    return seen.air | (row == ROW_BELOW ? seen.gas : seen.liquid);
}

ALWAYS_INLINE lanes idle_at(const planner *plan, int x) {
    return ~sight_plane(plan->site, ROW_OWN, PLANE_BUSY, x);
}

ALWAYS_INLINE lanes movers_of(const planner *plan, int row, int in_row, int x, scree_material material) {
    lanes among = heading_for(row, sight_phases(plan->site, in_row, x));
    return sight_material(plan->site, in_row, x, among, material, plan->end_plane);
}

ALWAYS_INLINE bool yields_to(const planner *plan, int row, scree_material other, scree_material mover) {
    float own = plan->traits[mover].density, others = plan->traits[other].density;
    return row == ROW_BELOW ? others < own : others > own;
}

typedef struct census {
    scree_material materials[SCREE_MAX_MATERIALS]; /* Each yields only to later ones. */
    int count;
} census;

ALWAYS_INLINE void census_insert(census *found, const planner *plan, int row, scree_material material) {
    int at = found->count++;
    for (; at > 0 && yields_to(plan, row, material, found->materials[at - 1]); at--)
        found->materials[at] = found->materials[at - 1];
    found->materials[at] = material;
}

/* Lists the materials that could move or yield, and starts the yielding sets off. A chunk seldom holds
 * more than a few, so going by material is cheaper than carrying a density with every cell. */
ALWAYS_INLINE void take_census(planner *plan, int row, census *found) {
    const uint64_t edge_row = (uint64_t)1 << (row == ROW_BELOW ? CHUNK - 1 : 0);
    strip unlisted, unlisted_edge;
    FOR_COLUMNS(x, plan->seen) {
        phases own = sight_phases(plan->site, ROW_OWN, x), next = sight_phases(plan->site, row, x);
        strip_put(&plan->yields, x, always_yielding(row, own));
        strip_put(&plan->yields_ahead, x, one_behind(row, always_yielding(row, own), always_yielding(row, next)));
        strip_put(&unlisted, x, heading_for(row, own));
        strip_put(&unlisted_edge, x, fluid_heading_for(row, next) & edge_row);
    }
    found->count = 0;
    for (int x = plan->seen.first; x < plan->seen.end;) {
        uint64_t columns = lanes_nonzero(strip_at(&unlisted, x) | strip_at(&unlisted_edge, x));
        if (!columns) {
            x += LANE_COUNT;
            continue;
        }
        int column = x + lowest_bit(columns);
        uint64_t rows = strip_word(&unlisted, column);
        int y = rows ? CHUNK - 1 - lowest_bit(rows) : row == ROW_BELOW ? CHUNK : -1;
        scree_material material =
            material_of(cell_read(window_cells(plan->site, column, y), column, y, PLANE_MATERIAL, plan->end_plane));
        census_insert(found, plan, row, material);
        FOR_COLUMNS(rest, ((span){x, plan->seen.end})) {
            lanes own = strip_at(&unlisted, rest), edge = strip_at(&unlisted_edge, rest);
            strip_put(&unlisted, rest, own ^ sight_material(plan->site, ROW_OWN, rest, own, material, plan->end_plane));
            strip_put(&unlisted_edge, rest, edge ^ sight_material(plan->site, row, rest, edge, material, plan->end_plane));
        }
    }
}

ALWAYS_INLINE void add_yielding(planner *plan, int row, scree_material material) {
    if (!phase_flows(plan->traits[material].phase)) return;
    FOR_COLUMNS(x, plan->seen) {
        lanes own = movers_of(plan, row, ROW_OWN, x, material);
        strip_add(&plan->yields, x, own);
        strip_add(&plan->yields_ahead, x, one_behind(row, own, movers_of(plan, row, row, x, material)));
    }
}

/* The places from which a material could go on ahead, and the cells that it can get to them through. */
typedef struct routes {
    strip own, path, exit, free;
} routes;

ALWAYS_INLINE void map_routes(const planner *plan, int row, scree_material material, routes *map) {
    /* A fluid follows its own kind. Otherwise only the cell at the very front would ever move. */
    uint64_t follows = phase_flows(plan->traits[material].phase) ? ALL_BITS : 0;
    FOR_COLUMNS(x, plan->seen) {
        lanes own = movers_of(plan, row, ROW_OWN, x, material), yields = strip_at(&plan->yields, x);
        lanes path = yields | (own & follows), idle = idle_at(plan, x);
        strip_put(&map->own, x, own & idle);
        strip_put(&map->path, x, path);
        strip_put(&map->exit, x, path & strip_at(&plan->yields_ahead, x));
        strip_put(&map->free, x, yields & idle);
    }
}

/* The cells that may swap with the one ahead. Trades between falling matter and gas are gravity's. */
ALWAYS_INLINE lanes may_swap_ahead(const planner *plan, int row, int x) {
    lanes liquid = one_behind(row, sight_phases(plan->site, ROW_OWN, x).liquid, sight_phases(plan->site, row, x).liquid);
    lanes idle = one_behind(row, idle_at(plan, x), ~sight_plane(plan->site, row, PLANE_BUSY, x));
    return idle & (row == ROW_BELOW ? liquid : ~liquid);
}

ALWAYS_INLINE void plan_material(planner *plan, int row, scree_material material) {
    const int reach = plan->traits[material].reach;
    const uint64_t slow_sideways = plan->traits[material].phase == SCREE_PHASE_POWDER ? ALL_BITS : 0;
    routes map;
    map_routes(plan, row, material, &map);
    tally restless = plan->restless;
    FOR_COLUMNS(x, plan->columns) {
        lanes own = strip_at(&map.own, x);
        if (!lanes_any(own)) continue;
        lanes straight = own & strip_at(&plan->yields_ahead, x), blocked = own & ~straight;
        lanes turning = row == ROW_BELOW ? blocked : blocked | (own & strip_at(&plan->drifting, x));
        lanes seek_left = turning & strip_at(&map.free, x - 1), seek_right = turning & strip_at(&map.free, x + 1);
        lanes left = NO_LANES, right = NO_LANES;
        for (int distance = 1;; distance++) {
            left |= seek_left & strip_at(&map.exit, x - distance);
            right |= seek_right & strip_at(&map.exit, x + distance);
            if (distance == reach) break;
            lanes unplaced = blocked & ~(left | right);
            seek_left &= unplaced & strip_at(&map.path, x - distance);
            seek_right &= unplaced & strip_at(&map.path, x + distance);
            if (!lanes_any(seek_left | seek_right)) break;
        }
        tally_add(&restless, x, straight | left | right);
        lanes hesitating = strip_at(&plan->hesitating, x);
        strip_add(row == ROW_BELOW ? &plan->wanted.down : &plan->wanted.up, x,
                  straight & ~hesitating & may_swap_ahead(plan, row, x));
        strip_add(&plan->wanted.left, x, left & ~(hesitating & slow_sideways));
        strip_add(&plan->wanted.right, x, right & ~(hesitating & slow_sideways));
    }
    plan->restless = restless;
}

ALWAYS_INLINE void plan_heading(planner *plan, int row, int reach) {
    int margin = round_up(reach, LANE_COUNT);
    plan->seen = (span){plan->columns.first - margin, plan->columns.end + margin};
    census found;
    take_census(plan, row, &found);
    for (int mover = 0, yielding = 0; mover < found.count; mover++) {
        for (; yields_to(plan, row, found.materials[yielding], found.materials[mover]); yielding++)
            add_yielding(plan, row, found.materials[yielding]);
        plan_material(plan, row, found.materials[mover]);
    }
}

static void start_plan(planner *plan, const noise_tables *tables, uint64_t key) {
    noise first = noise_draw(tables, key, 1), second = noise_draw(tables, key, 2), third = noise_draw(tables, key, 3);
    FOR_COLUMNS(x, plan->columns) {
        lanes hesitating = noise_lanes(first, x) & noise_lanes(second, x);
        strip_put(&plan->hesitating, x, hesitating);
        strip_put(&plan->drifting, x, hesitating & noise_lanes(third, x));
    }
    FOR_COLUMNS(x, ((span){plan->columns.first - LANE_COUNT, plan->columns.end + 2 * LANE_COUNT})) {
        strip_put(&plan->wanted.down, x, NO_LANES);
        strip_put(&plan->wanted.up, x, NO_LANES);
        strip_put(&plan->wanted.left, x, NO_LANES);
        strip_put(&plan->wanted.right, x, NO_LANES);
    }
    plan->restless = (tally){NO_LANES, 0};
}

void KERNEL(scree_flow)(const void *context, site *owner) {
    const step_facts *facts = context;
    const grid *cells = facts->cells;
    planner plan;
    plan.site = owner;
    plan.traits = cells->materials->traits;
    plan.end_plane = cells->demands.moving_planes;
    plan.columns = span_of_box(owner->chunk->dirty);

    lanes falling_kind = NO_LANES, rising_kind = NO_LANES;
    FOR_COLUMNS(x, plan.columns) {
        phases own = sight_phases(owner, ROW_OWN, x);
        falling_kind |= heading_for(ROW_BELOW, own) & idle_at(&plan, x);
        rising_kind |= heading_for(ROW_ABOVE, own) & idle_at(&plan, x);
    }
    if (!lanes_any(falling_kind | rising_kind)) return;

    uint64_t key = hash_at(facts->flow_key, owner->chunk->x, owner->chunk->y);
    start_plan(&plan, &cells->noise, key);
    if (lanes_any(falling_kind)) plan_heading(&plan, ROW_BELOW, cells->demands.down_reach);
    if (lanes_any(rising_kind)) plan_heading(&plan, ROW_ABOVE, cells->demands.up_reach);
    if (!plan.restless.columns) return;

    KERNEL(scree_swaps_grant)(owner, plan.columns, &plan.wanted, noise_draw(&cells->noise, key, 0), plan.end_plane);
    window_mark(owner, box_grow(tally_box(&plan.restless), 1));
}
