/* What the calls of a custom rule on masks do. */
#include "rules/custom_window.h"
#include "rules/kinds.h"
#include "rules/rewrite.h"
#include "rules/roll.h"
#include "rules/shift.h"

/* The cells at an offset from a mask lie in the task's own row of chunks, and in one more unless the offset
 * is level. */
typedef struct targets {
    scree_point offset;
    span sources, columns;
    int rows[2], row_count;
    strip of[2]; /* By those rows. */
    strip passing;
    kind_walk walk;
} targets;

ALWAYS_INLINE lanes mask_at(const scree_mask *mask, int x) {
    return lanes_load(mask->columns + x);
}

ALWAYS_INLINE span span_of_mask(const scree_mask *mask) {
    extent held = 0;
    FOR_COLUMNS (x, OWN_COLUMNS) held |= extent_of(x, mask_at(mask, x));
    return span_of_extent(held);
}

/* Null if the mask is empty. */
ALWAYS_INLINE targets *aim(const scree_window *window, const scree_mask *mask, scree_point offset) {
    IN_SCRATCH(targets, job, window->scratch);
    job->sources = span_of_mask(mask);
    if (span_is_empty(job->sources)) return NULL;
    job->offset = offset;
    job->columns = (span){round_down(job->sources.first + offset.x, LANE_COUNT),
                          round_up(job->sources.end + offset.x, LANE_COUNT)};
    job->rows[0] = ROW_OWN;
    job->rows[1] = offset.y < 0 ? ROW_ABOVE : ROW_BELOW;
    job->row_count = offset.y ? 2 : 1;
    return job;
}

/* The cells of the mask whose targets are set. */
ALWAYS_INLINE lanes sources_at(const targets *job, int x) {
    const lanes own = strip_at(&job->of[0], x + job->offset.x);
    if (!job->offset.y) return own;
    const lanes next = strip_at(&job->of[1], x + job->offset.x);
    return job->offset.y < 0 ? beneath(own, next, -job->offset.y) : above(own, next, job->offset.y);
}

ALWAYS_INLINE bool keep_sources(const targets *job, scree_mask *mask) {
    lanes any = NO_LANES;
    FOR_COLUMNS (x, job->sources) {
        const lanes kept = mask_at(mask, x) & sources_at(job, x);
        lanes_store(mask->columns + x, kept);
        any |= kept;
    }
    return lanes_any(any);
}

/* All but the walls outside the world and the active areas. */
ALWAYS_INLINE lanes in_world(const scree_window *window, int row, int x) {
    matcher air;
    matcher_init(&air, SCREE_AIR, window->end_plane);
    return ~(row_material(window->site, row, x, &air) & window_plane(window->site, row, PLANE_SOLID, x)) &
           rows_in_reach(row);
}

ALWAYS_INLINE lanes dirty_at(const scree_window *window, int x) {
    const box dirty = window->site->chunk->dirty;
    return lanes_from_bits(bit_range(dirty.x0, dirty.x1) >> x) & row_bits(dirty.y0, dirty.y1);
}

static bool find_subjects(const scree_window *window, scree_mask *mask) {
    IN_SCRATCH(kind_walk, walk, window->scratch);
    const uint64_t takes_air = bitset_has(window->rule->subjects, SCREE_AIR) ? ALL_BITS : 0;
    start_walk(walk, window->site, ROW_OWN, span_of_box(window->site->chunk->dirty), window->end_plane);
    memset(mask, 0, sizeof *mask);
    lanes any = NO_LANES;
    FOR_COLUMNS (x, walk->columns) {
        const lanes air = window_phases(window->site, ROW_OWN, x).air, dirty = dirty_at(window, x);
        strip_put(&walk->left, x, dirty & ~air);
        lanes_store(mask->columns + x, dirty & air & takes_air);
        any |= dirty & air & takes_air;
    }
    bool found = lanes_any(any);
    while (next_kind(walk)) {
        if (walk->material == SCREE_AIR || !bitset_has(window->rule->subjects, walk->material)) continue;
        FOR_COLUMNS (x, walk->columns) lanes_or_into(mask->columns + x, strip_at(&walk->cells, x));
        found = true;
    }
    return found;
}

static bool select_cells(const scree_window *window, bool subjects_only, scree_mask *mask) {
    lanes any = NO_LANES;
    FOR_COLUMNS (x, OWN_COLUMNS) {
        lanes found = ~window_plane(window->site, ROW_OWN, PLANE_REACTED, x);
        if (subjects_only && !window->rule->acts_on_all)
            found &= mask_at(&window->subjects, x);
        else
            found &= dirty_at(window, x) & in_world(window, ROW_OWN, x) &
                     ~(subjects_only ? window_phases(window->site, ROW_OWN, x).air : NO_LANES);
        lanes_store(mask->columns + x, found);
        any |= found;
    }
    return lanes_any(any);
}

ALWAYS_INLINE void find_material(const scree_window *window, int row, span columns, scree_material material,
                                 strip *found) {
    matcher match;
    matcher_init(&match, material, window->end_plane);
    FOR_COLUMNS (x, columns)
        strip_put(found, x,
                  material == SCREE_AIR ? window_phases(window->site, row, x).air
                                        : row_material(window->site, row, x, &match));
}

static bool keep_material(const scree_window *window, scree_mask *mask, scree_point offset,
                          scree_material material) {
    targets *job = aim(window, mask, offset);
    if (!job) return false;
    find_material(window, ROW_OWN, job->columns, material, &job->of[0]);
    if (offset.y) find_material(window, job->rows[1], job->columns, material, &job->of[1]);
    return keep_sources(job, mask);
}

static void find_passing(const scree_window *window, targets *job, int row, const cell_filter *filter,
                         strip *found) {
    kind_walk *walk = &job->walk;
    start_walk(walk, window->site, row, job->columns, window->end_plane);
    FOR_COLUMNS (x, job->columns) {
        lanes kept =
            phases_among(window_phases(window->site, row, x), filter->phases) & in_world(window, row, x);
        for (int plane = PLANE_SPEED; filter->resting_only && plane <= PLANE_SPEED_LAST; plane++)
            kept &= ~window_plane(window->site, row, plane, x);
        strip_put(&walk->left, x, kept);
        strip_put(found, x, filter->by_material ? NO_LANES : kept);
    }
    while (filter->by_material && next_kind(walk)) {
        if (!scree_filter_takes(filter, walk->material)) continue;
        const state_test wanted =
            state_test_for(window->cells->materials, walk->material, filter->states, filter->hot_temperature);
        FOR_COLUMNS (x, walk->columns)
            strip_add(found, x,
                      strip_at(&walk->cells, x) &
                          (filter->states ? window_state(window->site, row, x, wanted) : ~NO_LANES));
    }
}

static bool keep_passing(const scree_window *window, scree_mask *mask, scree_point offset,
                         const cell_filter *filter) {
    targets *job = aim(window, mask, offset);
    for (int i = 0; job && i < job->row_count; i++)
        find_passing(window, job, job->rows[i], filter, &job->of[i]);
    return job && keep_sources(job, mask);
}

static bool roll_mask(scree_window *window, scree_mask *mask, chance odds) {
    IN_SCRATCH(strip, cells, window->scratch);
    const span columns = span_of_mask(mask);
    const uint64_t key =
        hash_with(hash_at(window->key, window->origin_x, window->origin_y), window->roll_count++);
    tally rolled = {NO_LANES, 0};
    FOR_COLUMNS (x, columns) {
        strip_put(cells, x, mask_at(mask, x));
        tally_add(&rolled, x, mask_at(mask, x));
    }
    if (odds) window_mark(window->site, tally_box(&rolled));
    const bool any = strip_roll(cells, columns, odds, &window->cells->noise, key);
    FOR_COLUMNS (x, columns) lanes_store(mask->columns + x, strip_at(cells, x));
    return any;
}

/* Leaves in `passing` the cells of a mask whose targets are in the world and are not some material. */
static uint64_t find_changing(const scree_window *window, targets *job, const scree_mask *mask,
                              scree_material material) {
    for (int i = 0; i < job->row_count; i++) {
        find_material(window, job->rows[i], job->columns, material, &job->of[i]);
        FOR_COLUMNS (x, job->columns)
            strip_put(&job->of[i], x, ~strip_at(&job->of[i], x) & in_world(window, job->rows[i], x));
    }
    memset(&job->passing, 0, sizeof job->passing);
    tally found = {NO_LANES, 0};
    FOR_COLUMNS (x, job->sources) {
        strip_put(&job->passing, x, mask_at(mask, x) & sources_at(job, x));
        tally_add(&found, x, strip_at(&job->passing, x));
    }
    if (found.columns) window_mark(window->site, box_shift(tally_box(&found), job->offset.x, job->offset.y));
    return found.columns;
}

static void set_mask(scree_window *window, const scree_mask *mask, scree_point offset,
                     scree_material material) {
    targets *job = aim(window, mask, offset);
    const uint64_t columns = job ? find_changing(window, job, mask, material) : 0;
    if (!columns) return;
    note_placed(window, material);
    const rewrite how = replacing_with(window->cells->materials, material);
    const uint64_t key = hash_at(~window->key, window->origin_x, window->origin_y);
    noise shades[SHADE_BITS];
    for (unsigned bit = 0; bit < SHADE_BITS; bit++) shades[bit] = noise_draw(&window->cells->noise, key, bit);
    FOR_COLUMNS (x, job->columns) {
        const lanes changed = strip_at(&job->passing, x - offset.x) >> max_i32(offset.y, 0)
                                                                           << max_i32(-offset.y, 0);
        if (lanes_any(changed))
            rewrite_vector(window->cells, window->site, x, changed, how, window->end_plane, shades);
    }
    FOR_EACH_BIT (x, offset.y ? columns : 0)
        FOR_EACH_BIT (bit, strip_word(&job->passing, x) & ~shift_by(ALL_BITS, (uint64_t)offset.y))
            rewrite_cell(window->cells, window->site, x + offset.x, CHUNK - 1 - bit + offset.y, how,
                         hash_at(key, x, bit));
}

ALWAYS_INLINE lanes swappable_at(const scree_window *window, int row, int x) {
    return in_world(window, row, x) & ~window_plane(window->site, row, PLANE_BODY, x);
}

static void move_mask(scree_window *window, const scree_mask *mask, scree_point offset) {
    targets *job = aim(window, mask, offset);
    if (!job) return;
    for (int i = 0; i < job->row_count; i++)
        FOR_COLUMNS (x, job->columns)
            strip_put(&job->of[i], x,
                      swappable_at(window, job->rows[i], x) &
                          ~(i == 0 && x >= 0 && x < CHUNK ? mask_at(mask, x) : NO_LANES));
    cell_planes *own = site_cells(window->site);
    uint64_t columns = 0;
    FOR_COLUMNS (x, job->sources) {
        const lanes going = mask_at(mask, x) & swappable_at(window, ROW_OWN, x) & sources_at(job, x);
        strip_put(&job->passing, x, going);
        lanes_or_into(&own->plane[PLANE_REACTED][x], going);
        columns |= lanes_nonzero(going) << x;
    }
    scree_shift_cells(window->site, &job->passing.words[strip_index(0)], columns, offset,
                      (plane_bit(window->end_plane) - 1) | PLANES_OF(SOLID) | SPENT_PLANES);
    FOR_COLUMNS (x, job->sources) lanes_or_into(&own->plane[PLANE_REACTED][x], strip_at(&job->passing, x));
}

const mask_kernels KERNEL(scree_mask_kernels) = {find_subjects, select_cells, keep_material, keep_passing,
                                                 roll_mask,     set_mask,     move_mask};
