#include "liquid/survey.h"

#include "grid/view.h"
#include "liquid/cover.h"
#include "rules/strips.h"

static view view_of(const grid *cells, int32_t x, int32_t y) {
    return areas_contain(&cells->active, x, y) ? view_at(cells, x, y) : VIEW_OF_WALL;
}

ALWAYS_INLINE lanes view_material(view of, int x, scree_material material, int end_plane) {
    return view_plane(of, PLANE_FLOWS, x) & view_matching(of, x, material, end_plane);
}

typedef struct surveyor {
    const grid *cells;
    const chunk *chunk;
    const cell_planes *planes;
    view row[3], upper,
        lower; /* The chunk between its left and right neighbours, and those above and below. */
    basin *into;
    port *ports; /* The last one added. */
    bool full;
    strip unvisited; /* Resting liquid of a kind that is yet to be chosen. */

    /* For one liquid. Soft cells are air and other fluids. */
    scree_material material;
    strip kind, air, soft, falling;
    uint64_t air_above, soft_above, kind_above, kind_below; /* By column, where this liquid touches them. */

    plane_words unclaimed; /* Its resting cells that are in no piece yet. */
    strip piece;
} surveyor;

#define ALL_COLUMNS ((span){0, CHUNK})

/* While a mixture is sorting itself by density it has hundreds of pieces, none of which will last. So a chunk
 * is left out while this many columns have bubbles or falling matter, or while this many cells in a sample of
 * columns lie under something heavier. */
enum { BUBBLING_COLUMNS = 6, POURING_COLUMNS = 40, FROTH_CELLS = 20, SAMPLE_SPACING = 4 };

static bool is_frothing(const surveyor *job) {
    const int end_plane = job->cells->usage.moving_planes;
    const traits *all = job->cells->materials->traits;
    uint64_t bubbling = 0, pouring = 0;
    FOR_COLUMNS (x, ALL_COLUMNS) {
        lanes falls = plane_at(job->planes, PLANE_FALLS, x), flows = plane_at(job->planes, PLANE_FLOWS, x);
        bubbling |= lanes_nonzero(flows & ~falls & strip_at(&job->unvisited, x) >> 1) << x;
        pouring |= lanes_nonzero((job->cells->momentum ? falls : ~flows) & moving_at(job->planes, x)) << x;
    }
    if (count_bits(bubbling) >= BUBBLING_COLUMNS || count_bits(pouring) >= POURING_COLUMNS) return true;
    int pressed = 0;
    for (int x = 0; x < CHUNK && pressed < FROTH_CELLS; x += SAMPLE_SPACING) {
        uint64_t differs = 0;
        for (int plane = PLANE_MATERIAL; plane < end_plane; plane++)
            differs |= job->planes->plane[plane][x] ^ job->planes->plane[plane][x] >> 1;
        FOR_EACH_BIT (bit,
                      strip_word(&job->unvisited, x) & differs & job->planes->plane[PLANE_FALLS][x] >> 1) {
            unsigned lower = 0, upper = 0;
            for (int plane = end_plane - 1; plane >= PLANE_MATERIAL; plane--) {
                unsigned pair = (unsigned)(job->planes->plane[plane][x] >> bit);
                lower = lower << 1 | (pair & 1);
                upper = upper << 1 | (pair >> 1 & 1);
            }
            pressed += all[upper].density > all[lower].density;
        }
    }
    return pressed >= FROTH_CELLS;
}

static void choose_liquid(surveyor *job, scree_material material) {
    const int end_plane = job->cells->usage.moving_planes;
    job->material = material;
    FOR_COLUMNS (x, ((span){-LANE_COUNT, CHUNK + LANE_COUNT})) {
        view here = job->row[window_third(x)];
        lanes kind = view_material(here, x, material, end_plane), air = view_phases(here, x).air;
        strip_put(&job->kind, x, kind);
        strip_put(&job->air, x, air);
        strip_put(&job->falling, x, here.planes ? kind & moving_at(here.planes, x & (CHUNK - 1)) : NO_LANES);
        /* Another fluid with this liquid right above it is a bubble on its way up. */
        strip_put(&job->soft, x, air | (view_plane(here, PLANE_FLOWS, x) & ~kind & ~(kind >> 1)));
    }
    job->air_above = job->soft_above = job->kind_above = job->kind_below = 0;
    FOR_COLUMNS (x, ALL_COLUMNS) {
        lanes_store(job->unclaimed + x, strip_at(&job->unvisited, x) & strip_at(&job->kind, x));
        strip_put(&job->unvisited, x, strip_at(&job->unvisited, x) & ~strip_at(&job->kind, x));
        if (lanes_any(strip_at(&job->kind, x) & 1))
            job->kind_below |= lanes_nonzero(view_material(job->lower, x, material, end_plane) >> (CHUNK - 1))
                               << x;
        if (!lanes_any(strip_at(&job->kind, x) >> (CHUNK - 1))) continue;
        const lanes air = view_phases(job->upper, x).air,
                    kind = view_material(job->upper, x, material, end_plane);
        job->air_above |= lanes_nonzero(air & 1) << x;
        job->soft_above |= lanes_nonzero((air | (view_plane(job->upper, PLANE_FLOWS, x) & ~kind)) & 1) << x;
        job->kind_above |= lanes_nonzero(kind & 1) << x;
    }
}

ALWAYS_INLINE void add_port(surveyor *job, piece *owner, port added, int64_t head, bool in_line) {
    job->full |= (char *)(job->ports - 1) < (char *)(owner + 1);
    if (job->full) return;
    /* Rows fill and empty from their ends, which keeps a surface smooth. The rest is a hash that favours no
     * side. */
    int64_t tie =
        (int64_t)in_line << (TIE_BITS - 1) | (int64_t)((uint32_t)added.x * 0x9e3779b1u >> (33 - TIE_BITS));
    added.order = order_of(added.role, head) + tie;
    *--job->ports = added;
    const port **best = &owner->best[added.channel][added.role];
    *best = !*best || port_precedes(job->ports, *best) ? job->ports : *best;
}

/* `above` is null for a bare port. */
ALWAYS_INLINE void add_ports(surveyor *job, piece *owner, port found, bool in_line, const cover *above) {
    const int64_t height = -(int64_t)found.y * (1 << HEAD_SHIFT);
    found.bare = !above;
    found.top = above ? above->top : found.y - (found.role == SOURCE);
    if (!above) {
        add_port(job, owner, found, height, in_line);
        return;
    }
    if (above->end == COVER_OPEN || found.role == SOURCE)
        add_port(job, owner, found, head_under(job->cells, *above, found.y, found.role, job->material),
                 in_line);
    found.channel = BY_TRADE;
    if (above->end == COVER_SEALED || above->weight) add_port(job, owner, found, height, in_line);
}

/* An opening, and the source beneath it if there is one, since the two have one cover. */
ALWAYS_INLINE void add_opening(surveyor *job, piece *owner, int x, int y, bool bare, bool left, bool right,
                               bool surface) {
    const port opening = {.x = job->chunk->x * CHUNK + x,
                          .y = job->chunk->y * CHUNK + y,
                          .role = OPENING,
                          .spout = (int8_t)(left - right)};
    cover above;
    if (!bare) {
        above = scree_probe_cover(job->cells, opening.x, opening.y, job->material);
        job->into->highest_chunk = min_i32(job->into->highest_chunk, above.top >> CHUNK_SHIFT);
        if (above.end == COVER_UNSETTLED) return;
    }
    add_ports(job, owner, opening, !(left | right), bare ? NULL : &above);
    if (!surface) return;
    const bool flanked =
        (strip_word(&job->kind, x - 1) & strip_word(&job->kind, x + 1)) >> bit_of_row(y + 1) & 1;
    add_ports(job, owner, (port){.x = opening.x, .y = opening.y + 1, .role = SOURCE}, flanked,
              bare ? NULL : &above);
}

ALWAYS_INLINE void add_openings(surveyor *job, piece *owner, int x, uint64_t rows, bool bare, bool surface) {
    const uint64_t left = strip_word(&job->piece, x - 1), right = strip_word(&job->piece, x + 1);
    FOR_EACH_BIT (bit, rows)
        add_opening(job, owner, x, CHUNK - 1 - bit, bare, left >> bit & 1, right >> bit & 1, surface);
}

static void add_column_ports(surveyor *job, piece *owner, int x) {
    const uint64_t own = strip_word(&job->piece, x), air = strip_word(&job->air, x);
    const uint64_t left = strip_word(&job->piece, x - 1), right = strip_word(&job->piece, x + 1);
    /* A spout can squirt through its own stream. */
    const uint64_t stream = strip_word(&job->falling, x) & (left ^ right);
    add_openings(job, owner, x, air & own << 1, true, true);
    add_openings(job, owner, x, stream | (air & (left | right) & ~(own << 1)), true, false);
    FOR_EACH_BIT (bit, strip_word(&job->soft, x) & ~air & (own << 1 | left | right))
        add_openings(job, owner, x, (uint64_t)1 << bit, false, own << 1 >> bit & 1);
    if (own >> (CHUNK - 1) && job->soft_above >> x & 1)
        add_opening(job, owner, x, -1, job->air_above >> x & 1, false, false, true);
}

/* A full arm has no surface, and would otherwise hang from its ceiling. */
static void add_roofed_source(surveyor *job, piece *owner, span covered) {
    tally roofed = {NO_LANES, 0};
    FOR_COLUMNS (x, covered)
        roofed.rows |= strip_at(&job->piece, x) & beneath(plane_at(job->planes, PLANE_SOLID, x),
                                                          view_plane(job->upper, PLANE_SOLID, x), 1);
    const uint64_t rows = lanes_fold_or(roofed.rows);
    if (!rows) return;
    const int bit = highest_bit(rows);
    FOR_COLUMNS (x, covered)
        tally_add(
            &roofed, x,
            strip_at(&job->piece, x) & (uint64_t)1 << bit &
                beneath(plane_at(job->planes, PLANE_SOLID, x), view_plane(job->upper, PLANE_SOLID, x), 1));
    const int x = job->chunk->x & 1 ? highest_bit(roofed.columns) : lowest_bit(roofed.columns);
    add_ports(job, owner,
              (port){.x = job->chunk->x * CHUNK + x,
                     .y = job->chunk->y * CHUNK + CHUNK - 1 - bit,
                     .role = SOURCE,
                     .roofed = true},
              true, NULL);
}

static void add_piece(surveyor *job, int first, uint64_t seed) {
    piece *added = &job->into->pieces[job->into->piece_count];
    job->full |= (char *)(added + 1) > (char *)job->ports;
    if (job->full) return;
    const uint64_t columns = flood_columns(job->unclaimed, &job->piece.words[strip_index(0)], first, seed);
    const span covered = span_of_box(box_of_bits(columns, 1));
    *added = (piece){.home = job->chunk, .material = job->material};
    added->borders[SIDE_LEFT] = strip_word(&job->piece, 0) & strip_word(&job->kind, -1);
    added->borders[SIDE_RIGHT] = strip_word(&job->piece, CHUNK - 1) & strip_word(&job->kind, CHUNK);
    uint64_t exposed = 0;
    FOR_COLUMNS (x, covered) {
        lanes own = strip_at(&job->piece, x),
              near = own << 1 | strip_at(&job->piece, x - 1) | strip_at(&job->piece, x + 1);
        added->borders[SIDE_ABOVE] |= lanes_nonzero(own >> (CHUNK - 1)) << x;
        added->borders[SIDE_BELOW] |= lanes_nonzero(own & 1) << x;
        exposed |= lanes_nonzero(near & (strip_at(&job->soft, x) | strip_at(&job->falling, x))) << x;
    }
    const port *const first_port = job->ports;
    add_column_ports(job, added, covered.first - 1);
    FOR_EACH_BIT (x, exposed | (added->borders[SIDE_ABOVE] & job->soft_above))
        add_column_ports(job, added, x);
    add_column_ports(job, added, covered.end);
    add_roofed_source(job, added, covered);
    FOR_COLUMNS (x, covered) strip_put(&job->piece, x, NO_LANES);
    added->borders[SIDE_ABOVE] &= job->kind_above;
    added->borders[SIDE_BELOW] &= job->kind_below;
    added->ports = job->ports;
    added->port_count = (uint32_t)(first_port - job->ports);
    job->into->piece_count++;
}

static bool find_resting_liquid(surveyor *job) {
    lanes any = NO_LANES;
    FOR_COLUMNS (x, ALL_COLUMNS) {
        lanes liquid = phases_at(job->planes, x).liquid;
        if (lanes_any(liquid)) {
            /* What stands over air is about to fall. */
            const lanes over_air = above(phases_at(job->planes, x).air, view_phases(job->lower, x).air, 1);
            liquid &= ~(moving_at(job->planes, x) | drifting_at(job->planes, x) |
                        stacked_on(over_air, plane_at(job->planes, PLANE_FALLS, x)));
        }
        strip_put(&job->unvisited, x, liquid);
        any |= liquid;
    }
    return lanes_any(any);
}

/* A lone drop is level, and spray has many. Returns whether any liquid is left. */
static bool skip_lone_drops(surveyor *job) {
    lanes any = NO_LANES, before = ~NO_LANES;
    strip_put(&job->unvisited, CHUNK, ~NO_LANES);
    FOR_COLUMNS (x, ALL_COLUMNS) {
        lanes own = strip_at(&job->unvisited, x);
        lanes kept = own & (own << 1 | own >> 1 | RIM_BITS | lanes_shift_in(before, own) |
                            strip_at(&job->unvisited, x + 1));
        strip_put(&job->unvisited, x, kept);
        before = own;
        any |= kept;
    }
    return lanes_any(any);
}

survey_result KERNEL(scree_survey)(const grid *cells, const chunk *surveyed, basin *into) {
    if (!surveyed->cells && cells->materials->traits[surveyed->material].phase != SCREE_PHASE_LIQUID)
        return SURVEY_DRY;
    cell_planes scratch;
    surveyor job;
    job.cells = cells;
    job.chunk = surveyed;
    job.planes = scree_grid_view(cells, surveyed, &scratch);
    if (job.planes->current.churn) return SURVEY_DRY;
    job.lower = view_of(cells, surveyed->x, surveyed->y + 1);
    if (!areas_contain(&cells->active, surveyed->x, surveyed->y) || !find_resting_liquid(&job))
        return SURVEY_DRY;

    if (is_frothing(&job)) return SURVEY_FROTHING;
    if (!skip_lone_drops(&job)) return SURVEY_DRY;
    if (!into) return SURVEY_TOO_SMALL;

    *into = (basin){into->size_class, .highest_chunk = surveyed->y};
    port *const end = (port *)((char *)into + basin_bytes(into->size_class));
    job.into = into;
    job.ports = end;
    job.full = false;
    job.material = SCREE_AIR;
    job.row[0] = view_of(cells, surveyed->x - 1, surveyed->y);
    job.row[1] = (view){.planes = job.planes};
    job.row[2] = view_of(cells, surveyed->x + 1, surveyed->y);
    job.upper = view_of(cells, surveyed->x, surveyed->y - 1);

    memset(&job.piece, 0, sizeof job.piece);
    for (int x = 0; x < CHUNK && !job.full; x++)
        while (strip_word(&job.unvisited, x) && !job.full) {
            int y = CHUNK - 1 - lowest_bit(strip_word(&job.unvisited, x));
            choose_liquid(
                &job, material_of(cell_read(job.planes, x, y, PLANE_MATERIAL, cells->usage.moving_planes)));
            for (int column = x; column < CHUNK; column++)
                for (uint64_t left; !job.full && (left = job.unclaimed[column]);)
                    add_piece(&job, column, left & (0 - left));
        }
    into->used_bytes = (uint32_t)(sizeof *into + into->piece_count * sizeof(piece) +
                                  (size_t)(end - job.ports) * sizeof(port));
    return job.full ? SURVEY_TOO_SMALL : SURVEY_DONE;
}
