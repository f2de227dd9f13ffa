/* Reactions with one input or three, a choice, a patch, growth or a velocity. Masks find and roll the
 * candidates, and the few that come up are changed one at a time. */
#include "rules/reactor.h"

#include <stdlib.h>

/* The cells of one reaction. */
typedef struct meeting {
    scree_point at[MAX_INPUTS];
    int count;
} meeting;

static scree_point moved_towards(scree_point from, side at) {
    return (scree_point){from.x + step_towards(at).x, from.y + step_towards(at).y};
}

/* For a cell of the columns, or beside one. */
static bool set_has(const cell_set *set, scree_point at) {
    return strip_word(at.y < 0 || at.y == CHUNK ? &set->rim : &set->own, at.x) >> bit_of_row(at.y) & 1;
}

/* Its speed, phase and material. */
static cell_bits cell_at(const reactor *job, scree_point at) {
    const cell_planes *planes = window_cells(job->site, at.x, at.y);
    return cell_read(planes, at.x, at.y, 0, job->cells->usage.material_planes) |
           cell_read(planes, at.x, at.y, PLANE_SOLID, PLANE_BODY);
}

static bool is_loose(cell_bits cell) {
    return cell & (PLANES_OF(FALLS) | PLANES_OF(FLOWS));
}

static bool has_room_to_go(const reactor *job, const meeting *cells, scree_point velocity) {
    const side way = abs(velocity.x) >= abs(velocity.y) ? (velocity.x < 0 ? SIDE_LEFT : SIDE_RIGHT)
                                                        : (velocity.y < 0 ? SIDE_ABOVE : SIDE_BELOW);
    for (int i = 0; i < cells->count; i++) {
        if (!is_loose(cell_at(job, cells->at[i]))) continue;
        const cell_bits ahead = cell_at(job, moved_towards(cells->at[i], way));
        if (ahead & MOTION_PLANES || !(is_loose(ahead) || ahead & PLANES_OF(SOLID))) return true;
    }
    return false;
}

/* Gives false if one of its cells has changed meanwhile. */
static bool gather(const reactor *job, const reaction *each, const cast *inputs, scree_point first,
                   side towards, meeting *cells) {
    *cells = (meeting){{first, moved_towards(first, towards)}, each->inputs[1] == NO_INPUT ? 1 : 2};
    if (!set_has(&job->fresh, first) || (cells->count > 1 && !set_has(&job->fresh, cells->at[1])))
        return false;
    if (each->inputs[2] == NO_INPUT) return true;
    const uint64_t order = hash_at(job->key, first.x, first.y) % SIDE_COUNT;
    for (unsigned turn = 0; turn < SIDE_COUNT; turn++) {
        const side at = (side)(turn ^ order);
        cells->at[2] = moved_towards(first, at);
        cells->count = MAX_INPUTS;
        if (at != towards && set_has(&inputs->partners[1], cells->at[2]) &&
            set_has(&job->fresh, cells->at[2]))
            return true;
    }
    return false;
}

static void change_and_count(reactor *job, scree_point at, scree_material result, uint32_t generation) {
    change_cell(job, at.x, at.y, result);
    if (generation && result != SCREE_AIR)
        layer_write(window_cells(job->site, at.x, at.y), LAYER_GROWTH, at.x, at.y, generation);
}

/* A flood fill within a disc. A cell that has changed is spent, so none is met twice. */
static void change_patch(reactor *job, scree_point centre, int radius, scree_material result,
                         uint32_t generation) {
    enum { SIDE = 2 * SCREE_MAX_PATCH_RADIUS + 1 };
    const cell_bits compared = PLANES_OF(MATERIAL) | PLANES_OF(SOLID), old = cell_at(job, centre) & compared;
    if (material_of(old) == result) return;
    int8_t waiting[SIDE * SIDE][2] = {{(int8_t)centre.x, (int8_t)centre.y}};
    change_and_count(job, centre, result, generation);
    for (int next = 0, count = radius > 0; next < count; next++)
        for (side way = 0; way < SIDE_COUNT; way++) {
            const scree_point at = moved_towards((scree_point){waiting[next][0], waiting[next][1]}, way);
            const int dx = at.x - centre.x, dy = at.y - centre.y;
            if (dx * dx + dy * dy > radius * radius + radius ||
                cell_bit(window_cells(job->site, at.x, at.y), PLANE_REACTED, at.x, at.y) ||
                (cell_at(job, at) & compared) != old)
                continue;
            change_and_count(job, at, result, generation);
            waiting[count][0] = (int8_t)at.x;
            waiting[count++][1] = (int8_t)at.y;
        }
    window_mark(job->site, box_grow(box_of_cell(centre.x, centre.y), radius));
}

/* What the grid cannot hold as a speed leaves it as a particle. */
static void push_cell(reactor *job, scree_point at, scree_point velocity) {
    const cell_bits cell = cell_at(job, at);
    if (!is_loose(cell)) return;
    cell_planes *planes = window_cells(job->site, at.x, at.y);
    cell_bits flips =
        ~cell_read(planes, at.x, at.y, PLANE_BUSY, PLANE_COUNT) & (PLANES_OF(BUSY) | PLANES_OF(REACTED));
    const uint64_t random = hash_at(~job->key, at.x, at.y);
    if (velocity.y < 0 || !(cell & PLANES_OF(FALLS)) || (velocity.x && !job->cells->momentum))
        site_report(job->site, (report){REPORT_LIFT, (int8_t)at.x, (int8_t)at.y, material_of(cell),
                                        .velocity = {(int16_t)velocity.x, (int16_t)velocity.y}});
    else
        flips |= (cell ^ motion_of(velocity, random)) & (velocity.y ? MOTION_PLANES : SIDEWAYS_PLANES);
    cell_flip(planes, at.x, at.y, flips);
    spend_cell(job, at.x, at.y);
}

static void play_out(reactor *job, const reaction *each, const meeting *cells) {
    const scree_point first = cells->at[0];
    const chance random = (chance)(hash_at(job->key + 1, first.x, first.y) >> 32);
    const choice *way = each->choices;
    while (random > way->up_to) way++;
    FOR_EACH_BIT (type, job->pairing.type & job->watched)
        site_report(job->site, (report){(uint16_t)(1 << type), (int8_t)first.x, (int8_t)first.y,
                                        job->pairing.material, .reaction = job->pairing.reaction});
    const uint32_t generation =
        each->max_growth ? layer_read(site_cells(job->site), LAYER_GROWTH, first.x, first.y) + 1 : 0;
    for (int i = 0; i < cells->count; i++) {
        /* An earlier patch may have taken it. */
        if (way->outputs[i] != UNCHANGED && set_has(&job->fresh, cells->at[i]))
            change_patch(job, cells->at[i], each->patch_radius, way->outputs[i], generation);
        if (reaction_pushes(each)) push_cell(job, cells->at[i], each->velocity);
    }
}

static void find_candidates(const reactor *job, const reaction *each, const cast *inputs, side towards,
                            strip *found) {
    FOR_COLUMNS (x, job->columns) {
        lanes kept = strip_at(inputs->actors, x) & strip_at(&job->fresh.own, x), thirds = NO_LANES;
        if (each->inputs[1] != NO_INPUT)
            kept &= having(&inputs->partners[0], towards, x) & having(&job->fresh, towards, x);
        for (side at = 0; each->inputs[2] != NO_INPUT && at < SIDE_COUNT; at++)
            if (at != towards) thirds |= having(&inputs->partners[1], at, x);
        strip_put(found, x, each->inputs[2] == NO_INPUT ? kept : kept & thirds);
    }
    meeting cells;
    for (int x = job->columns.first; inputs->only_pushes && x < job->columns.end; x++)
        FOR_EACH_BIT (bit, strip_word(found, x))
            if (!gather(job, each, inputs, (scree_point){x, CHUNK - 1 - bit}, towards, &cells) ||
                !has_room_to_go(job, &cells, each->velocity))
                found->words[strip_index(x)] ^= (uint64_t)1 << bit;
}

void react_by_cell(reactor *job, const reaction *each, const cast *inputs) {
    const unsigned order = (unsigned)(job->key >> 62), sides = each->inputs[1] == NO_INPUT ? 1 : each->sides;
    for (unsigned turn = 0; turn < SIDE_COUNT; turn++) {
        const side towards = (side)(turn ^ order);
        if (!(sides >> towards & 1)) continue;
        strip chosen;
        find_candidates(job, each, inputs, towards, &chosen);
        if (!roll_cells(job, &chosen, each->odds)) continue;
        /* The earlier of two gets a cell that both want, so each side goes first equally often. */
        const bool from_right = job->key >> 61 & 1;
        for (int i = job->columns.first; i < job->columns.end; i++) {
            const int x = from_right ? job->columns.first + job->columns.end - 1 - i : i;
            meeting cells;
            FOR_EACH_BIT (bit, strip_word(&chosen, x))
                if (gather(job, each, inputs, (scree_point){x, CHUNK - 1 - bit}, towards, &cells))
                    play_out(job, each, &cells);
        }
    }
}
