#include "liquid/moves.h"

#include "base/check.h"
#include "grid/wake.h"
#include "liquid/cover.h"
#include "liquid/currents.h"
#include "schedule/site.h"

/* Flow grows with the difference in level, so a dam falls fast and a sea settles gently. */
enum { LEAST_MOVES = 4, MOVES_PER_CELL_OF_HEAD = 3 };

/* In cells a step: how fast a spout can run and a surface can sink. A spout looks this far for air. */
enum { FASTEST_SPOUT = 8, FASTEST_SINKING = 3, SPOUT_REACH = 16 };

/* A trade must not carry a fluid from one place to another that it could not reach. Two columns of one open
 * layer have the same top, give or take a cell, so that tells most layers apart. */
static bool covers_match(const grid *cells, cover one, cover other) {
    const traits *all = cells->materials->traits;
    bool both_gas = all[one.first].phase == SCREE_PHASE_GAS && all[other.first].phase == SCREE_PHASE_GAS;
    bool same_top = one.top - other.top <= 1 && other.top - one.top <= 1;
    return one.end == other.end && one.first != SCREE_AIR && (one.first == other.first || both_gas) &&
           (one.end == COVER_SEALED || same_top);
}

/* Judged from the cells as they are now. */
static bool lowers_energy(const grid *cells, const port *source, const port *opening, scree_material liquid) {
    cover from = source->roofed ? (cover){COVER_OPEN, .top = source->top}
                                : scree_probe_cover(cells, source->x, source->y - 1, liquid),
          to = scree_probe_cover(cells, opening->x, opening->y, liquid);
    if (from.end == COVER_UNSETTLED || from.top != source->top || to.end == COVER_UNSETTLED ||
        to.top != opening->top)
        return false;
    if (source->channel == BY_TRADE) return covers_match(cells, from, to);
    return to.end == COVER_OPEN && head_under(cells, from, source->y, SOURCE, liquid) >
                                       head_under(cells, to, opening->y, OPENING, liquid);
}

static bool is_downhill(const grid *cells, const port *source, const port *opening, scree_material liquid) {
    if (!source || !opening || port_head(source) <= port_head(opening)) return false;
    return source->channel == THROUGH_AIR || lowers_energy(cells, source, opening, liquid);
}

bool scree_transfer_size(const grid *cells, const piece *pieces, channel through, transfer *sized) {
    const port *best[ROLE_COUNT] = {NULL, NULL};
    uint32_t port_count = 0;
    for (const piece *each = pieces; each; each = each->next) {
        port_count += each->port_count;
        for (role end = 0; end < ROLE_COUNT; end++) {
            const port *own = each->best[through][end];
            if (own && (!best[end] || port_precedes(own, best[end]))) best[end] = own;
        }
    }
    if (!pieces || !is_downhill(cells, best[SOURCE], best[OPENING], pieces->material)) return false;

    const int64_t fall = port_head(best[SOURCE]) - port_head(best[OPENING]);
    const uint64_t head = (uint64_t)fall >> HEAD_SHIFT;
    const uint64_t fluidity = 256u - cells->materials->traits[pieces->material].viscosity;
    /* The square, since a thick liquid is slow both to leave and to arrive. A fraction of a move is a chance
     * of one. */
    uint64_t moves = (LEAST_MOVES + MOVES_PER_CELL_OF_HEAD * head) * fluidity * fluidity;
    moves += hash_at(grid_key(cells, PURPOSE_LEVEL, cells->step), best[SOURCE]->x, best[SOURCE]->y) & 0xffff;
    *sized = (transfer){
        pieces,
        best[SOURCE],
        best[OPENING],
        through,
        pieces->material,
        fall,
        port_count,
        .move_count = (uint32_t)clamp_i64((int64_t)(moves >> 16), 0, (int64_t)port_count * FASTEST_SINKING)};
    return true;
}

typedef struct heap_of_ports {
    candidate *items;
    size_t count;
    int64_t useless; /* Ports of this order or later are no better than the best of the other role. */
} heap_of_ports;

ALWAYS_INLINE bool comes_first(candidate a, candidate b) {
    return a.order == b.order ? port_precedes(a.port, b.port) : a.order < b.order;
}

ALWAYS_INLINE void heap_raise(heap_of_ports *in, size_t at, candidate placed) {
    for (; at > 0 && comes_first(placed, in->items[(at - 1) / 2]); at = (at - 1) / 2)
        in->items[at] = in->items[(at - 1) / 2];
    in->items[at] = placed;
}

static void heap_push(heap_of_ports *to, const port *added, const piece *unopened) {
    heap_raise(to, to->count++, (candidate){added->order, added, unopened});
}

/* The hole sinks all the way before it is filled (Floyd), which spares a hard branch at each level. */
static void heap_pop(heap_of_ports *from) {
    const candidate last = from->items[--from->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < from->count; at = child) {
        child += comes_first(from->items[child + 1], from->items[child]);
        from->items[at] = from->items[child];
    }
    heap_raise(from, at, last);
}

/* A piece's other ports join the heap only once they could be next, so a wide sea costs little more than a
 * pond. */
static const port *next_port(heap_of_ports *from, candidate *last) {
    for (uint32_t i = 0; last->unopened && i < last->unopened->port_count; i++) {
        const port *other = &last->unopened->ports[i];
        if ((other != last->port) & (other->channel == last->port->channel) &
            (other->role == last->port->role) & (other->order < from->useless))
            heap_push(from, other, NULL);
    }
    if (!from->count) return NULL;
    *last = from->items[0];
    heap_pop(from);
    return last->port;
}

typedef struct chooser {
    const grid *cells;
    transfer *chosen;
    uint32_t count;
    heap_of_ports heaps[ROLE_COUNT];
    candidate last[ROLE_COUNT];
    port source;     /* The next cell to take. */
    int source_left; /* How many more its column can give. */
    int sinking;
} chooser;

static bool find_source(chooser *job) {
    if (job->count == job->chosen->move_count) return false;
    if (job->source_left) return true;
    const port *next = next_port(&job->heaps[SOURCE], &job->last[SOURCE]);
    while (next && next->roofed && port_head(next) < port_head(job->chosen->highest))
        next = next_port(&job->heaps[SOURCE], &job->last[SOURCE]);
    if (!next) return false;
    job->source = *next;
    job->source_left = next->bare ? job->sinking : 1;
    if (!areas_contain(&job->cells->active, next->x >> CHUNK_SHIFT,
                       (next->y + job->source_left - 1) >> CHUNK_SHIFT))
        job->source_left = CHUNK - (next->y & (CHUNK - 1));
    return true;
}

/* Returns false once the moves have run out. */
static bool add_move(chooser *job, const port *opening) {
    if (!find_source(job) || !is_downhill(job->cells, &job->source, opening, job->chosen->liquid))
        return false;
    job->chosen->moves[job->count++] = (move){{job->source, *opening}};
    job->source_left--;
    job->source.y++;
    job->source.top++;
    job->source.order += (int64_t)1 << (HEAD_SHIFT + TIE_BITS);
    return true;
}

/* How many cells an opening takes. The fastest spout goes by the root of the fall (Torricelli's law), and the
 * others by the square of their depth, which draws a broken dam out into a tongue. A surface rises more
 * slowly. */
static int64_t intake(const chooser *job, const port *opening, int64_t fastest) {
    const transfer *chosen = job->chosen;
    const int64_t depth = (port_head(chosen->highest) - port_head(opening)) * 256 / chosen->fall;
    const int64_t share = opening->spout && opening->bare ? fastest * depth * depth : depth * depth / 2;
    const uint64_t random =
        hash_at(grid_key(job->cells, PURPOSE_LEVEL, job->cells->step), opening->x, opening->y);
    return (share + (int64_t)(random >> 48)) >> 16;
}

static bool fill_opening(chooser *job, port opening, int64_t cells) {
    if (!opening.spout || !opening.bare) return !cells || add_move(job, &opening);
    for (int reach = 0; cells > 0 && reach < SPOUT_REACH; reach++, opening.x += opening.spout) {
        const cell_bits there = grid_read(job->cells, opening.x, opening.y, PLANE_SHADE);
        if (there && !(there & PLANES_OF(SPEED))) break;
        if (there) continue;
        if (!add_move(job, &opening)) return false;
        cells--;
    }
    return true;
}

void scree_transfer_choose(const grid *cells, transfer *chosen) {
    const int64_t top = port_head(chosen->highest);
    chooser job = {
        cells, chosen,
        .heaps = {[SOURCE] = {chosen->candidates, 0, order_of(SOURCE, top - chosen->fall)},
                  [OPENING] = {chosen->candidates + chosen->port_count, 0, order_of(OPENING, top)}}};
    for (const piece *each = chosen->pieces; each; each = each->next)
        for (role end = 0; end < ROLE_COUNT; end++)
            if (each->best[chosen->channel][end])
                heap_push(&job.heaps[end], each->best[chosen->channel][end], each);
    const int64_t fall_cells =
        (chosen->fall >> HEAD_SHIFT) * (256 - cells->materials->traits[chosen->liquid].viscosity) / 256;
    int64_t fastest = 1;
    while (fastest < FASTEST_SPOUT && (fastest + 1) * (fastest + 1) <= fall_cells) fastest++;
    job.sinking = (int)clamp_i64(fall_cells / 48, 1, FASTEST_SINKING);

    for (int64_t least = 1; find_source(&job); least = 0) {
        if (!least && port_head(&job.source) <= port_head(job.last[OPENING].port)) break;
        const port *opening = next_port(&job.heaps[OPENING], &job.last[OPENING]);
        if (!opening ||
            !fill_opening(&job, *opening, clamp_i64(intake(&job, opening, fastest), least, FASTEST_SPOUT)))
            break;
    }
    chosen->move_count = job.count;
}

/* A bare opening is air, so its page may not exist yet. */
static bool wake_end(grid *cells, const port *end) {
    if (!end->bare) {
        scree_grid_wake(cells,
                        (box){end->x, end->role == OPENING ? end->top : end->y, end->x + 1, end->y + 1});
        return true;
    }
    chunk *home =
        scree_directory_make(cells->memory, &cells->pages, end->x >> CHUNK_SHIFT, end->y >> CHUNK_SHIFT);
    /* Deep in a full tank, a chunk without cells of its own would be taken for calm. */
    if (!home || (end->roofed && !scree_grid_make_writable(cells, home))) return false;
    wake_within(cells, home, cell_in_chunk(end->x, end->y));
    return true;
}

/* Any chunk of a move may get a cell from any other: the source's, and those of the opening's cover. */
static bool share_layers(grid *cells, const move *planned) {
    const port *source = &planned->ends[SOURCE], *opening = &planned->ends[OPENING];
    const int32_t last = opening->y >> CHUNK_SHIFT;
    layer_set layers = 0;
    for (int round = 0; round < 2; round++)
        for (int32_t band = opening->top >> CHUNK_SHIFT; band <= last + 1; band++) {
            chunk *part = band > last ? grid_chunk_at(cells, source->x, source->y)
                                      : scree_directory_find(&cells->pages, opening->x >> CHUNK_SHIFT, band);
            if (!round && part && part->cells) layers |= part->cells->carried & LOOSE_LAYERS;
            if (round && layers && part && !scree_grid_make_layered(cells, part, layers)) return false;
        }
    return true;
}

bool scree_transfer_share_layers(grid *cells, const transfer *planned) {
    for (const move *each = planned->moves; each < planned->moves + planned->move_count; each++)
        if (!share_layers(cells, each)) return false;
    return true;
}

/* The gaps that a bobbing body leaves are no cause for a current. Its waves would keep the body bobbing. */
static bool is_beside_body(const grid *cells, const port *end) {
    const box near = box_grow(box_of_cell(end->x, end->y), 2 * BLOCK),
              chunks = box_in_tiles(near, CHUNK_SHIFT);
    uint64_t found = 0;
    FOR_EACH_CELL (at, chunks) {
        const chunk *home = cells->marked ? scree_directory_find(&cells->pages, at.x, at.y) : NULL;
        const box inside = box_within_chunk(near, at.x, at.y);
        for (int x = inside.x0; home && home->cells && x < inside.x1; x++)
            found |= home->cells->plane[PLANE_BODY][x] & row_bits(inside.y0, inside.y1);
    }
    return found;
}

/* A great fall is for a current to take up, if the lake is wide enough to have one. */
static bool starts_current(const grid *cells, const transfer *planned) {
    return cells->momentum && planned->channel == THROUGH_AIR && planned->fall >= BLOCK << HEAD_SHIFT &&
           planned->highest->bare && planned->lowest->bare &&
           cells->materials->traits[planned->liquid].viscosity < TOO_THICK_FOR_MOMENTUM &&
           !is_beside_body(cells, planned->lowest) && !is_beside_body(cells, planned->highest);
}

bool scree_transfer_wake(grid *cells, const transfer *planned) {
    for (const move *each = planned->moves; each < planned->moves + planned->move_count; each++)
        if (!wake_end(cells, &each->ends[SOURCE]) || !wake_end(cells, &each->ends[OPENING])) return false;
    return wake_end(cells, planned->highest) &&
           (!starts_current(cells, planned) || wake_end(cells, planned->lowest));
}

/* Has the finish phase wake around a cell, and gives its planes. */
static cell_planes *mark(const grid *cells, int32_t x, int32_t y) {
    site *owner = scree_directory_find(&cells->pages, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT)->site;
    CHECK(owner);
    owner->early_marks = box_union(owner->early_marks, cell_in_chunk(x, y));
    return site_cells(owner);
}

/* Returns what was there. */
static cell_value exchange(const grid *cells, int32_t x, int32_t y, cell_value cell) {
    return value_exchange(mark(cells, x, y), x, y, cells->usage.moving_planes, cell);
}

/* Raises a cover by one cell, which changes only the lowest cell of each layer. */
static void push_in(const grid *cells, const port *opening, cell_value cell) {
    for (int32_t y = opening->y; cell.bits;) {
        const fluid_run there = scree_fluid_run_at(cells, opening->x, y);
        if (material_of(there.cell) != material_of(cell.bits)) cell = exchange(cells, opening->x, y, cell);
        y = there.end;
    }
}

static void make_covered_move(const grid *cells, const port *source, const port *opening,
                              scree_material liquid) {
    const cell_bits taken = scree_grid_cell(cells, source->x, source->y);
    const bool resting =
        (taken & (plane_bit(PLANE_SHADE) - 1)) == (plane_bit(PLANE_FALLS) | plane_bit(PLANE_FLOWS));
    if (!resting || material_of(taken) != liquid || !lowers_energy(cells, source, opening, liquid)) return;
    if (source->channel == BY_TRADE)
        exchange(
            cells, source->x, source->y,
            exchange(cells, opening->x, opening->y, exchange(cells, source->x, source->y, value_of_bits(0))));
    else
        push_in(cells, opening, exchange(cells, source->x, source->y, value_of_bits(0)));
}

/* Returns whether to wait for the current. One that moves nothing for a while is left to levelling. So is one
 * that is spent, which is kept alive so that no young one takes its place. */
static bool start_current(const grid *cells, const transfer *made) {
    enum { STEPS_TO_GET_GOING = 8 };
    const site *highest = grid_chunk_at(cells, made->highest->x, made->highest->y)->site;
    current *top = &site_cells(highest)->current,
            *bottom = &mark(cells, made->lowest->x, made->lowest->y)->current;
    if (!top->life && !bottom->life && !scree_is_deep(highest)) return false;
    top->life = bottom->life = FULL_LIFE;
    if (max_i32(top->age, bottom->age) == AGE_LIMIT) top->age = bottom->age = AGE_LIMIT;
    return max_i32(top->age, bottom->age) < STEPS_TO_GET_GOING;
}

void scree_transfer_make(const grid *cells, const transfer *made) {
    mark(cells, made->highest->x, made->highest->y); /* So that a lake that drew no move stays awake. */
    if (starts_current(cells, made) && start_current(cells, made)) return;
    for (const move *each = made->moves; each < made->moves + made->move_count; each++) {
        const port *source = &each->ends[SOURCE], *opening = &each->ends[OPENING];
        if (source->bare && opening->bare)
            carry_bare(cells, made->liquid, mark(cells, source->x, source->y),
                       (scree_point){source->x, source->y}, mark(cells, opening->x, opening->y),
                       (scree_point){opening->x, opening->y});
        else
            make_covered_move(cells, source, opening, made->liquid);
    }
}
