/* A body displaces, in each row, whatever is beside it in that row. That needs no search for a surface, and
 * is right for layers of liquids too. */
#include "bodies/forces.h"

#include "bodies/place.h"
#include "grid/masks.h"
#include "grid/view.h"
#include "liquid/push.h"

enum { LOAD_ROWS = 64, FARTHEST_PROBE = 128, MAX_BANDS = 16, MAX_COLUMNS = 768 };

/* What rests beside a body, as planes with one cell for each row of a band. */
enum { BESIDE_FALLS, BESIDE_FLOWS, BESIDE_MATERIAL, BESIDE_PLANES = BESIDE_MATERIAL + MATERIAL_BITS };

typedef struct beside {
    uint64_t planes[BESIDE_PLANES];
    uint64_t known; /* The other rows end at terrain. */
} beside;

/* Cells, and the sum of their columns from the frame's first. */
typedef struct sum {
    double cells, columns;
} sum;

typedef struct force_sums {
    const grid *cells;
    rigid *body;
    int plane_count;
    sum lift, load;                        /* Times density. */
    double submerged, dragging, waterline; /* The last two are times density. */
    uint64_t wet[MAX_BANDS];
} force_sums;

/* It looks through other bodies, so that crates side by side still float. */
static void probe(const force_sums *job, int32_t x, int32_t way, int32_t band, uint64_t rows, beside *found) {
    memset(found, 0, sizeof *found);
    view there = view_at(job->cells, x >> CHUNK_SHIFT, band);
    for (int left = FARTHEST_PROBE; left; left--) {
        const uint64_t open = rows & ~view_word(there, PLANE_SOLID, x);
        uint64_t resting = open & view_word(there, PLANE_FALLS, x);
        found->known |= open;
        if (resting) {
            if (there.planes) resting &= ~moving_in_column(there.planes, x & (CHUNK - 1));
            found->planes[BESIDE_FALLS] |= resting;
            found->planes[BESIDE_FLOWS] |= resting & view_word(there, PLANE_FLOWS, x);
            for (int i = BESIDE_MATERIAL; i < job->plane_count; i++)
                found->planes[i] |= resting & view_word(there, PLANE_MATERIAL + i - BESIDE_MATERIAL, x);
        }
        rows &= view_word(there, PLANE_BODY, x);
        if (!rows) return;
        x += way;
        if ((x ^ (x - way)) >> CHUNK_SHIFT) there = view_at(job->cells, x >> CHUNK_SHIFT, band);
    }
}

/* A row that is terrain from side to side is dry, so that a lake does not reach through its bed. */
static void find_roofs(const force_sums *job, int32_t band, uint64_t rows, beside sides[2]) {
    rows &= ~(sides[0].known | sides[1].known);
    if (!rows) return;
    const int32_t middle = job->body->around.x0 + (job->body->around.x1 - job->body->around.x0) / 2;
    const view there = view_at(job->cells, middle >> CHUNK_SHIFT, band);
    rows &= view_word(there, PLANE_SOLID, middle) & ~view_word(there, PLANE_BODY, middle);
    for (int each = 0; each < 2; each++) sides[each].known |= rows;
}

/* An unknown row is like the other side or, failing that, like the row above. */
static void guess(const force_sums *job, beside *own, const beside *other, const beside *higher,
                  uint64_t rows) {
    for (int i = 0; rows & ~own->known && i < job->plane_count; i++) {
        uint64_t unknown = rows & ~(own->known | other->known);
        uint64_t bits =
            own->planes[i] | (other->planes[i] & ~own->known) | (higher->planes[i] << (CHUNK - 1) & unknown);
        for (int distance = 1; unknown && distance < CHUNK; distance *= 2) {
            bits |= unknown & bits >> distance;
            unknown &= unknown >> distance;
        }
        own->planes[i] = bits;
    }
}

typedef struct scales {
    lanes cells, running;
} scales;

ALWAYS_INLINE void scales_add(scales *to, lanes counts) {
    to->cells += counts;
    to->running += to->cells;
}

/* A sum of running sums weighs each vector by its distance from the end. */
ALWAYS_INLINE sum scales_read(scales from, int first, int end) {
    uint64_t cells[LANE_COUNT], running[LANE_COUNT];
    lanes_store(cells, from.cells);
    lanes_store(running, from.running);
    int64_t count = 0, columns = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        count += (int64_t)cells[lane];
        columns += (int64_t)cells[lane] * (end - first + lane) - (int64_t)running[lane] * LANE_COUNT;
    }
    return (sum){(double)count, (double)(columns + count * first)};
}

static void add_weight(sum *to, sum cells, double density) {
    *to = (sum){to->cells + cells.cells * density, to->columns + cells.columns * density};
}

/* What a hollow body keeps out is displaced too: every cell between its sides that is not liquid. */
static const uint64_t *volume_of(const force_sums *job, int32_t band, uint64_t *scratch) {
    const frame all = job->body->frame;
    const uint64_t *covered = rigid_covered(job->body) + frame_index(all, all.x0, band);
    if (!job->body->hollow) return covered;
    uint64_t passed = 0;
    memcpy(scratch, covered, (size_t)(all.x1 - all.x0) * sizeof *scratch);
    for (int x = all.x1 - all.x0; x-- > 0;) scratch[x] = passed |= covered[x];
    passed = 0;
    FOR_FRAME (part, ((frame){all.x0, all.x1, band, band + 1})) {
        const view there = view_at(job->cells, part.x0 >> CHUNK_SHIFT, band);
        for (int32_t x = part.x0; x < part.x1; x++) {
            passed |= covered[x - all.x0];
            scratch[x - all.x0] &=
                passed & ~(view_word(there, PLANE_FALLS, x) & view_word(there, PLANE_FLOWS, x));
        }
    }
    return scratch;
}

/* Takes out of each side the rows of one material, and gives those. */
static scree_material take_material(const force_sums *job, beside sides[2], uint64_t rows[2]) {
    const beside *first = &sides[!rows[0]];
    const int row = lowest_bit(rows[!rows[0]]);
    unsigned material = 0;
    for (int i = BESIDE_MATERIAL; i < job->plane_count; i++) {
        const uint64_t bit = broadcast_bit(first->planes[i], row);
        material |= (unsigned)(bit & 1) << (i - BESIDE_MATERIAL);
        for (int each = 0; each < 2; each++) rows[each] &= ~(sides[each].planes[i] ^ bit);
    }
    return (scree_material)material;
}

/* Each side stands for half of a row. */
static void immerse(force_sums *job, int32_t band, beside sides[2], uint64_t own_rows, uint64_t surface) {
    const double stirring = 0.05,
                 ploughing = 0.4; /* The share of the displaced mass that is dragged along. */
    const int width = job->body->frame.x1 - job->body->frame.x0;
    uint64_t scratch[MAX_COLUMNS],
        left[2] = {sides[0].planes[BESIDE_FALLS] & own_rows, sides[1].planes[BESIDE_FALLS] & own_rows};
    if (!(left[0] | left[1])) return;
    const uint64_t *volume = volume_of(job, band, scratch);
    while (left[0] | left[1]) {
        uint64_t rows[2] = {left[0], left[1]};
        const traits matter = job->cells->materials->traits[take_material(job, sides, rows)];
        const double density = (double)matter.density / 2;
        scales all = {NO_LANES, NO_LANES};
        for (int x = 0; x < width; x += LANE_COUNT) {
            const lanes cells = lanes_load(volume + x);
            scales_add(&all, lanes_count_bits(cells & rows[0]) + lanes_count_bits(cells & rows[1]));
        }
        const sum displaced = scales_read(all, 0, width);
        const bool liquid = matter.phase == SCREE_PHASE_LIQUID;
        job->dragging +=
            displaced.cells * density * (liquid ? stirring + matter.viscosity / 256.0 : ploughing);
        for (int each = 0; each < 2; each++) left[each] &= ~rows[each];
        if (!liquid) continue;
        add_weight(&job->lift, displaced, density);
        job->submerged += displaced.cells / 2;
        for (int x = 0; (rows[0] | rows[1]) & surface && x < width; x++)
            job->waterline += volume[x] & surface ? 2 * density : 0;
    }
}

static void weigh_surroundings(force_sums *job, box seen) {
    const box around = job->body->around;
    beside sides[2][2] = {0};
    uint64_t any_wet = 0;
    for (int32_t band = seen.y0 >> CHUNK_SHIFT; band * CHUNK < seen.y1; band++) {
        beside *now = sides[band & 1], *higher = sides[~band & 1];
        const uint64_t rows = band_rows(seen, band), own_rows = band_rows(around, band);
        probe(job, around.x0 - 1, -1, band, rows, &now[0]);
        probe(job, around.x1, 1, band, rows, &now[1]);
        find_roofs(job, band, rows, now);
        for (int each = 0; each < 2; each++) guess(job, &now[each], &now[!each], &higher[each], rows);
        const uint64_t wet = now[0].planes[BESIDE_FLOWS] | now[1].planes[BESIDE_FLOWS];
        job->wet[band & (MAX_BANDS - 1)] = wet;
        if (own_rows)
            immerse(job, band, now, own_rows, wet && !any_wet ? (uint64_t)1 << highest_bit(wet) : 0);
        any_wet |= wet;
    }
}

/* `stacked` has a word for each column of the chunk, and is used up. Under liquid, powder weighs less. */
static void weigh_load(force_sums *job, view there, frame part, uint64_t *stacked, uint64_t columns) {
    const int end_plane = job->cells->usage.moving_planes, first = part.x0 - job->body->frame.x0,
              end = first + part.x1 - part.x0;
    const uint64_t wet = job->wet[part.first_band & (MAX_BANDS - 1)];
    const double around = job->submerged > 0 ? job->lift.cells / job->submerged : 0;
    while (columns) {
        uint64_t alike;
        const int lowest = lowest_bit(columns);
        const scree_material material =
            there.planes ? column_material(there.planes, lowest, stacked[lowest], end_plane, &alike)
                         : material_of(there.uniform);
        const double density = (double)job->cells->materials->traits[material].density,
                     eased = density > around ? around : density;
        scales all = {NO_LANES, NO_LANES}, sunk = all;
        columns = 0;
        FOR_PART (x, part) {
            const int column = x & (CHUNK - 1);
            const lanes cells = lanes_load(stacked + column),
                        found = cells & view_matching(there, x, material, end_plane);
            scales_add(&all, lanes_count_bits(found));
            scales_add(&sunk, lanes_count_bits(found & wet));
            lanes_store(stacked + column, cells ^ found);
            columns |= lanes_nonzero(cells ^ found) << column;
        }
        add_weight(&job->load, scales_read(all, first, end), density);
        if (lanes_any(sunk.cells)) add_weight(&job->load, scales_read(sunk, first, end), -eased);
    }
}

/* Liquid is a load only where it stands higher than that around the body. */
static void find_load(force_sums *job, box seen) {
    const frame all = job->body->frame;
    uint64_t carried[MAX_COLUMNS];
    memset(carried, 0, (size_t)(all.x1 - all.x0) * sizeof *carried);
    lanes any_carried = NO_LANES;
    for (int32_t band = (seen.y1 - 1) >> CHUNK_SHIFT; band >= seen.y0 >> CHUNK_SHIFT; band--) {
        if (band < all.first_band && !lanes_any(any_carried)) return;
        any_carried = NO_LANES;
        FOR_FRAME (part, ((frame){all.x0, all.x1, band, band + 1})) {
            const view there = view_at(job->cells, part.x0 >> CHUNK_SHIFT, band);
            uint64_t stacked[CHUNK], columns = 0;
            FOR_PART (x, part) {
                const lanes own = band >= all.first_band
                                      ? lanes_load(rigid_shown(job->body) + frame_index(all, x, band))
                                      : NO_LANES;
                const lanes resting = view_plane(there, PLANE_FALLS, x) & band_rows(seen, band),
                            stack = stacked_on(above(own, lanes_load(carried + (x - all.x0)), 1), resting),
                            heavy = stack &
                                    ~(view_plane(there, PLANE_FLOWS, x) & job->wet[band & (MAX_BANDS - 1)]);
                lanes_store(carried + (x - all.x0), own | stack);
                any_carried |= (own | stack) >> (CHUNK - 1);
                lanes_store(stacked + (x & (CHUNK - 1)), heavy);
                columns |= lanes_nonzero(heavy) << (x & (CHUNK - 1));
            }
            weigh_load(job, there, part, stacked, columns);
        }
    }
}

/* The mean current in the liquid a little way off its sides, where its own wake counts for less. */
static scree_vector flow_around(const grid *cells, box around) {
    enum { DISTANCE = 3 * BLOCK / 2 };
    const int32_t middle_y = around.y0 + (around.y1 - around.y0) / 2;
    const scree_point places[] = {{around.x0 - DISTANCE, middle_y},
                                  {around.x1 - 1 + DISTANCE, middle_y},
                                  {around.x0 - DISTANCE, around.y1},
                                  {around.x1 - 1 + DISTANCE, around.y1}};
    scree_point total = {0, 0};
    int32_t count = 0;
    for (const scree_point *at = places; at < places + COUNT_OF(places); at++) {
        if (~grid_read(cells, at->x, at->y, PLANE_SHADE) & (PLANES_OF(FALLS) | PLANES_OF(FLOWS))) continue;
        const chunk *home = grid_chunk_at(cells, at->x, at->y);
        const scree_point flow = home->cells
                                     ? scree_current_at(cells, home, at->x & (CHUNK - 1), bit_of_row(at->y))
                                     : (scree_point){0, 0};
        total = (scree_point){total.x + flow.x, total.y + flow.y};
        count++;
    }
    const double scale = max_i32(count, 1) * CURRENT_UNIT;
    return (scree_vector){total.x / scale, total.y / scale};
}

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

scree_forces KERNEL(scree_forces_on)(const grid *cells, rigid *body, double gravity) {
    if (box_is_empty(body->around) || body->mass.mass <= 0) return (scree_forces){0};
    force_sums job = {cells, body,
                      .plane_count = BESIDE_MATERIAL + cells->usage.moving_planes - PLANE_MATERIAL};
    box seen = body->around;
    seen.y0 -= LOAD_ROWS;
    weigh_surroundings(&job, seen);
    find_load(&job, seen);

    const shears by = scree_shears_of(body->placed);
    const scree_vector arm = scree_vector_turned(&by, body->mass.centre);
    const double centre = body->placed.x + arm.x - body->frame.x0 - 0.5;
    /* The raster moves by whole cells. Without the rest of the pose, a raft would bob between two rows for
     * ever. */
    const double sunk =
        (double)clamp_i64(body->at.y - (int64_t)body->placed.y * (1 << POSE_BITS), -128, 128) / 256;
    const scree_pose speed = scree_pose_widen(body->speed);
    const scree_vector flow = job.submerged > 0 ? flow_around(cells, body->around) : (scree_vector){0, 0};
    const scree_vector velocity = {speed.position.x - speed.angle * arm.y - flow.x,
                                   speed.position.y + speed.angle * arm.x - flow.y};
    /* At speed, it also has to set moving all that is in its way. */
    double dragged = job.dragging + job.lift.cells / 2 *
                                        (magnitude(velocity.x) / (body->around.x1 - body->around.x0) +
                                         magnitude(velocity.y) / (body->around.y1 - body->around.y0));
    if (dragged > body->mass.mass / 2) dragged = body->mass.mass / 2;

    scree_forces found = {.buoyancy = gravity * (job.lift.cells + sunk * job.waterline),
                          .load = gravity * job.load.cells,
                          .drag = {-dragged * velocity.x, -dragged * velocity.y},
                          .submerged = job.submerged};
    found.force = (scree_vector){found.drag.x, found.drag.y + found.load - found.buoyancy};
    found.torque =
        gravity * (job.load.columns - job.lift.columns - centre * (job.load.cells - job.lift.cells)) -
        dragged * body->mass.inertia / body->mass.mass * speed.angle;
    return found;
}
