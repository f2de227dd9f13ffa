/* Matter flows round a body that is in the midst of it, so cells from its front go to the room behind it. Any
 * other is pushed ahead, and one that finds no air there spills. */
#include "bodies/displace.h"

#include <stdlib.h>

ALWAYS_INLINE void put_in_air(cell_planes *planes, int32_t x, int bit, cell_value given, int end_plane) {
    const cell_bits cell = given.bits;
    CHECK(!cell_read(planes, x, CHUNK - 1 - bit, PLANE_FALLS, PLANE_SHADE));
    if (planes->attached) layers_write(planes, x, CHUNK - 1 - bit, given);
    uint64_t *words = (uint64_t *)planes + (x & (CHUNK - 1));
#pragma GCC unroll 16
    for (int plane = PLANE_FALLS; plane < USUAL_END_PLANE; plane++)
        words[plane * CHUNK] |= (uint64_t)(cell >> plane & 1) << bit;
    for (int plane = USUAL_END_PLANE; plane < end_plane; plane++)
        words[plane * CHUNK] |= (uint64_t)(cell >> plane & 1) << bit;
}

/* Lifted cells are among them. */
ALWAYS_INLINE uint64_t firm_in(const plot *ground, int32_t x, int32_t y) {
    return plot_word(ground, PLANE_SOLID, x, y) | plot_word(ground, PLANE_BODY, x, y);
}

/* A row is in its wake if there is liquid or powder near it, on the side that the body moves away from. So a
 * plough pushes its heap, and water does not turn up on top of a raft. Returns the first cell that is left.
 */
static spill *fill_wake(const displacement *job, spill *next, const uint64_t *vacated, frame all,
                        box around) {
    const plot *ground = job->ground;
    const int end_plane = job->bench->cells->usage.moving_planes;
    const int32_t way = job->body->placed.x - job->before.x;
    FOR_FRAME (part, all) {
        const int32_t y = part.first_band * CHUNK;
        uint64_t wake = 0;
        for (int32_t gap = 0; gap <= 2; gap += 2)
            wake |= (way >= 0 ? plot_word(ground, PLANE_FALLS, around.x0 - 1 - gap, y) : 0) |
                    (way <= 0 ? plot_word(ground, PLANE_FALLS, around.x1 + gap, y) : 0);
        wake |= wake << 1 | wake >> 1 | wake >> 2;
        cell_planes *planes = plot_planes(ground, part.x0, y);
        uint64_t room[CHUNK], columns = 0;
        FOR_PART (x, part) {
            const int column = x & (CHUNK - 1);
            const lanes found = lanes_load(vacated + frame_index(all, x, part.first_band)) & wake &
                                phases_at(planes, column).air; /* A cell of a cavity may have gone there. */
            lanes_store(room + column, found);
            columns |= lanes_nonzero(found) << column;
        }
        FOR_EACH_BIT (column, columns)
            FOR_EACH_BIT (bit, room[column]) {
                if (next == job->end) return next;
                if (region_at(job->bench->cavities, &job->to, round_down(part.x0, CHUNK) + column,
                              y + CHUNK - 1 - bit) != OUTSIDE)
                    continue;
                put_in_air(planes, column, bit, next++->cell, end_plane);
            }
    }
    return next;
}

/* How the body moved at a cell, in 256ths. One that did not move pushes outward. */
static scree_point push_at(const displacement *job, const spill *pushed) {
    enum { ANGLES_A_RADIAN = 10430 };
    const placement now = job->body->placed;
    const int32_t turn = angle_between(job->before.angle, now.angle) * 256;
    const scree_point push = {
        (now.x - job->before.x) * 256 - (int32_t)((int64_t)turn * (pushed->y - now.y) / ANGLES_A_RADIAN),
        (now.y - job->before.y) * 256 + (int32_t)((int64_t)turn * (pushed->x - now.x) / ANGLES_A_RADIAN)};
    const box around = job->body->around;
    return push.x || push.y ? push
                            : (scree_point){2 * pushed->x + 1 - around.x0 - around.x1,
                                            2 * pushed->y + 1 - around.y0 - around.y1};
}

/* Takes a cell out of the body by the nearest of the ways that it is pushed: along each axis, and along both,
 * which an inside corner needs. Gives that way, or none. */
static scree_point leave_body(const displacement *job, spill *pushed) {
    const cavity_map map = job->bench->cavities;
    const uint32_t region = region_at(map, &job->from, pushed->x, pushed->y);
    const scree_point push = push_at(job, pushed),
                      both = {(push.x > 0) - (push.x < 0), (push.y > 0) - (push.y < 0)}, across = {both.x, 0},
                      down = {0, both.y};
    const bool sideways = abs(push.x) > abs(push.y);
    const scree_point ways[3] = {sideways ? across : down, sideways ? down : across, both};
    uint64_t open = both.x && both.y ? 7 : both.x || both.y;
    for (int32_t distance = 1; open; distance++)
        FOR_EACH_BIT (turn, open) {
            const int32_t x = pushed->x + ways[turn].x * distance, y = pushed->y + ways[turn].y * distance;
            if (!(firm_in(job->ground, x, y) >> bit_of_row(y) & 1) &&
                region_at(map, &job->to, x, y) == region) {
                pushed->x = x;
                pushed->y = y;
                return ways[turn];
            }
            if (!mask_has(rigid_shown(job->body), job->body->frame, x, y)) open &= ~((uint64_t)1 << turn);
        }
    if (!map.regions) return (scree_point){0, 0};
    const scree_point at =
        scree_nearest_in_region(job->body, map, region, (scree_point){pushed->x, pushed->y},
                                box_intersect(job->ground->reach, job->bench->cells->bounds));
    pushed->x = at.x;
    pushed->y = at.y;
    return (scree_point){0, -1};
}

/* Goes on through loose cells to the first air. */
static bool push_on(const displacement *job, const spill *pushed, scree_point way) {
    const plot *ground = job->ground;
    for (int32_t x = pushed->x, y = pushed->y; box_contains(ground->reach, x, y); x += way.x, y += way.y) {
        if (firm_in(ground, x, y) >> bit_of_row(y) & 1) return false;
        if (loose_in(ground, x, y) >> bit_of_row(y) & 1) continue;
        put_in_air(plot_planes(ground, x, y), x, bit_of_row(y), pushed->cell,
                   job->bench->cells->usage.moving_planes);
        return true;
    }
    return false;
}

/* What is beneath the body comes up at its nearer side. */
static void splash(const displacement *job, spill *pushed) {
    enum { LEAST_SPEED = 200 };
    const box around = job->body->around;
    const uint64_t random =
        hash_at(grid_key(job->bench->cells, PURPOSE_BODY, job->bench->cells->step), pushed->x, pushed->y) +
        (uint64_t)job->bench->spill_count * GOLDEN_GAMMA;
    const int32_t way = 2 * pushed->x + (int32_t)(random >> 63) * 2 > around.x0 + around.x1 ? 1 : -1,
                  beyond = (int32_t)(random >> 8 & (PUSH_MARGIN - 1)),
                  goal = way > 0 ? around.x1 + beyond : around.x0 - 1 - beyond;
    while (pushed->x * way < goal * way) {
        const bool under_hull =
            mask_has(rigid_shown(job->body), job->body->frame, pushed->x + way, pushed->y);
        const int32_t x = pushed->x + (under_hull ? 0 : way), y = pushed->y + under_hull;
        if (!box_contains(job->ground->reach, x, y) || firm_in(job->ground, x, y) >> bit_of_row(y) & 1) break;
        pushed->x = x;
        pushed->y = y;
    }
    const int32_t speed = (int32_t)clamp_i64(job->body->speed.y, LEAST_SPEED, TOP_SPEED << POSE_BITS);
    pushed->velocity_x = (int16_t)(way * (LEAST_SPEED / 2 + speed * (int32_t)(random >> 16 & 255) / 512));
    pushed->velocity_y = (int16_t)(-speed * (int32_t)(64 + (random >> 24 & 127)) / 256);
}

static bool is_air_of(const displacement *job, uint32_t region, scree_point at) {
    return !((firm_in(job->ground, at.x, at.y) | loose_in(job->ground, at.x, at.y)) >> bit_of_row(at.y) &
             1) &&
           region_at(job->bench->cavities, &job->to, at.x, at.y) == region;
}

/* A cavity gains as many cells behind its walls as it loses before them, so one of those will do. Otherwise
 * the cell would be held where it is, and left behind. */
static bool put_in_cavity(const displacement *job, const spill *pushed, uint32_t region,
                          scree_point *cursor) {
    const cavity_map map = job->bench->cavities;
    for (uint64_t left = box_area(map.extent); left; left--) {
        const scree_point at = cell_in_world(&job->to, *cursor);
        if (region_of_sprite(map, *cursor) == region && region_at(map, &job->from, at.x, at.y) != region &&
            is_air_of(job, region, at)) {
            put_in_air(plot_planes(job->ground, at.x, at.y), at.x, bit_of_row(at.y), pushed->cell,
                       job->bench->cells->usage.moving_planes);
            return true;
        }
        if (++cursor->x < map.extent.x1) continue;
        *cursor = (scree_point){map.extent.x0, cursor->y + 1 < map.extent.y1 ? cursor->y + 1 : map.extent.y0};
    }
    return false;
}

/* Deals with the displaced cells that were in a cavity, and gathers the others after the spills. */
static void keep_inside(displacement *job) {
    place_scratch *bench = job->bench;
    scree_point cursor = {bench->cavities.extent.x0, bench->cavities.extent.y0};
    spill *kept = bench->spills + bench->spill_count;
    for (spill *next = kept; next < job->end; next++) {
        spill pushed = *next;
        const uint32_t region = region_at(bench->cavities, &job->from, pushed.x, pushed.y);
        if (region == OUTSIDE) {
            *kept++ = pushed;
            continue;
        }
        const scree_point way = leave_body(job, &pushed);
        if (push_on(job, &pushed, way) || push_on(job, &pushed, (scree_point){0, -1}) ||
            put_in_cavity(job, &pushed, region, &cursor))
            continue;
        *kept++ = bench->spills[bench->spill_count];
        bench->spills[bench->spill_count++] = pushed;
    }
    job->end = kept;
}

void KERNEL(scree_displace)(displacement *job, const uint64_t *vacated, frame vacated_frame, box around) {
    place_scratch *bench = job->bench;
    const cavity_map map = bench->cavities;
    for (spill *earlier = bench->spills + (map.regions ? 0 : bench->first_own_spill);
         earlier < bench->spills + bench->spill_count; earlier++)
        if (mask_has(rigid_shown(job->body), job->body->frame, earlier->x, earlier->y) ||
            (box_contains(around, earlier->x, earlier->y) &&
             region_at(map, &job->from, earlier->x, earlier->y) !=
                 region_at(map, &job->to, earlier->x, earlier->y)))
            leave_body(job, earlier);
    if (map.regions) keep_inside(job);
    spill *next = bench->spills + bench->spill_count;
    /* The room behind a boat's hull is inside the boat. */
    if (!job->body->hollow) next = fill_wake(job, next, vacated, vacated_frame, around);
    for (; next < job->end; next++) {
        const scree_point way = leave_body(job, next);
        if ((way.x | way.y) && push_on(job, next, way)) continue;
        next->velocity_x = (int16_t)way.x;
        if (way.y > 0) splash(job, next);
        bench->spills[bench->spill_count++] = *next;
    }
}
