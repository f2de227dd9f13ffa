/* Moving bodies to their new poses.
 *
 * A task owns a strip two chunks wide, and moves the bodies that stay inside it: a batch. The strips of one
 * wave lie side by side, as the windows of a pass do. A body that fits no strip goes afterwards, on the
 * calling thread. */
#include "base/sort.h"
#include "bodies/store.h"
#include "grid/wake.h"
#include "liquid/push.h"
#include "threads/parallel.h"

#include <stdlib.h>

typedef struct trip {
    rigid *body;
    placement from, to;
    int32_t leg_count, legs_done;
    box reach;
    layer_set layers; /* Those that its reach was last given. */
} trip;

typedef struct move_batch {
    alignas(CACHE_LINE) const keyed *trips;
    uint32_t trip_count;
    size_t scratch_bytes;
    place_scratch bench;
} move_batch;

enum { WAVE_COUNT = 2, SPILLS_PER_BATCH = 1024 };

static const body_kernels *kernels_of(const grid *cells) {
    return KERNEL_FOR(cells->simd, scree_body_kernels);
}

/* Of the part that goes farthest, in cells. */
static int64_t distance_of(const rigid *body, placement from, placement to) {
    enum { ANGLES_A_CELL = 7000 }; /* At a distance of one along each axis, rounded down. */
    return clamp_i64(llabs((int64_t)to.x - from.x), llabs((int64_t)to.y - from.y), INT64_MAX) +
           (int64_t)abs(angle_between(from.angle, to.angle)) * extent_radius(body->extent) / ANGLES_A_CELL;
}

static placement after_leg(const trip *way, int32_t leg) {
    if (leg == way->leg_count) return way->to;
    return (placement){
        way->from.x + (way->to.x - way->from.x) * leg / way->leg_count,
        way->from.y + (way->to.y - way->from.y) * leg / way->leg_count,
        round_angle(way->from.angle + angle_between(way->from.angle, way->to.angle) * leg / way->leg_count,
                    way->body->grain_bits)};
}

/* In legs so short that no cell is jumped over. */
static trip plan_trip(rigid *body, placement to) {
    const box all = body->extent;
    const int32_t stride =
        body->hollow ? 1
                     : max_i32(1, (int32_t)body->cell_count / max_i32(all.x1 - all.x0, all.y1 - all.y0) / 2);
    trip way = {body, body->placed, to,
                max_i32(1, ((int32_t)distance_of(body, body->placed, to) + stride - 1) / stride),
                .reach = NO_BOX};
    for (int32_t leg = 0; leg <= way.leg_count; leg++) {
        const shears by = scree_shears_of(after_leg(&way, leg));
        way.reach = box_union(way.reach, box_grow(rigid_box_at(body, &by), PUSH_MARGIN));
    }
    return way;
}

/* Any chunk in reach may get a cell of the body, or one that it displaces from any other. */
static bool reserve_reach(grid *cells, trip *way) {
    const box reach = box_intersect(way->reach, cells->bounds), chunks = box_in_tiles(reach, CHUNK_SHIFT);
    if (scree_grid_reserve_pages(cells, reach) != SCREE_OK) return false;
    way->layers = way->body->carried | scree_layers_in(cells, chunks);
    FOR_EACH_CELL (at, chunks) {
        chunk *under = scree_directory_find(&cells->pages, at.x, at.y);
        if (under && !scree_grid_make_layered(cells, under, way->layers)) return false;
    }
    return true;
}

/* No step will come to a chunk that is empty or outside the active areas, to give back its storage. */
static void note_reach(grid *cells, box reach) {
    reach = box_intersect(reach, cells->bounds);
    scree_grid_wake(cells, reach);
    const box chunks = box_in_tiles(reach, CHUNK_SHIFT);
    FOR_EACH_CELL (at, chunks) {
        chunk *under = scree_directory_find(&cells->pages, at.x, at.y);
        if (!under) continue;
        grid_note_change(cells, under, box_within_chunk(reach, at.x, at.y));
        if (box_is_empty(under->dirty) || !areas_contain(&cells->active, at.x, at.y))
            scree_grid_compact(cells, under);
    }
}

void scree_erase_body(grid *cells, rigid *body) {
    const box around = body->around;
    kernels_of(cells)->lift(cells, body);
    kernels_of(cells)->wipe(cells, body);
    note_reach(cells, around);
}

static cavity_map map_cavities(const place_scratch *bench, rigid *body) {
    return scree_map_cavities(body, (uint32_t *)((char *)bench->scratch + cavity_map_offset(body)));
}

/* Keeps the particles on their own sides of the walls of a body that has moved. */
static void carry_particles(particle_system *particles, const place_scratch *bench, const trip *way,
                            placement before) {
    if (way->body->cavities != SOME_CAVITY) return;
    const shears from = scree_shears_of(before);
    cavity_map map = {.regions = NULL};
    for (uint32_t i = 0; i < particles->count; i++) {
        particle *each = particle_at(particles, i);
        if (!box_contains(way->reach, each->x, each->y)) continue;
        if (!map.regions) map = map_cavities(bench, way->body);
        const scree_point at = scree_nearest_in_region(
            way->body, map, region_at(map, &from, each->x, each->y), (scree_point){each->x, each->y},
            box_intersect(way->reach, bench->cells->bounds));
        particles->moved |= at.x != each->x || at.y != each->y;
        each->x = at.x;
        each->y = at.y;
    }
}

/* Stops short, with the body lifted, if the bench fills up. */
static void travel(place_scratch *bench, trip *way) {
    const body_kernels *kernels = kernels_of(bench->cells);
    const int32_t legs_before = way->legs_done;
    bench->first_own_spill = bench->spill_count;
    if (way->legs_done < way->leg_count) bench->cavities = map_cavities(bench, way->body);
    while (way->legs_done < way->leg_count &&
           kernels->place(bench, way->body, after_leg(way, way->legs_done + 1), way->reach))
        if (++way->legs_done < way->leg_count) kernels->lift(bench->cells, way->body);
    if (way->body->carried && way->legs_done > legs_before) kernels->write_layers(bench->cells, way->body);
}

/* Some way on through the loose matter, or a plough would raise a tower against its blade. */
static int32_t pushed_on(const grid *cells, const spill *pushed) {
    enum { FARTHEST_PUSH = 24 };
    int32_t x = pushed->x;
    for (uint32_t left =
             random_below(hash_at(grid_key(cells, PURPOSE_BODY, cells->step), x, pushed->y), FARTHEST_PUSH);
         left; left--) {
        const cell_bits next = scree_grid_cell(cells, x + pushed->velocity_x, pushed->y);
        if (next & plane_bit(PLANE_SOLID)) break;
        x += pushed->velocity_x;
        if (!next) break;
    }
    return x;
}

static void release_spills(body_store *all, place_scratch *bench) {
    enum { DEEPEST_SPLASH = 48 };
    for (const spill *each = bench->spills; each < bench->spills + bench->spill_count; each++) {
        scree_point surface = {each->x, each->y};
        if (each->velocity_y && each->cell.bits & plane_bit(PLANE_FALLS) &&
            scree_find_room_above(all->cells, &surface, true) && each->y - surface.y < DEEPEST_SPLASH)
            add_particle(all->particles, surface.x, surface.y, each->cell, each->velocity_x,
                         each->velocity_y);
        else
            add_landing_particle(
                all->particles, each->velocity_x && !each->velocity_y ? pushed_on(all->cells, each) : each->x,
                each->y, each->cell);
    }
    bench->spill_count = 0;
}

/* For any one leg. */
static bool reserve_bench(body_store *all, const rigid *body, place_scratch *bench) {
    const uint32_t most = most_spills(body);
    if (scree_particles_reserve(all->particles, most) != SCREE_OK ||
        !scree_array_reserve(all->cells->memory, &all->moving.benches,
                             place_bytes(body) + most * sizeof(spill)))
        return false;
    char *block = all->moving.benches.items;
    *bench = (place_scratch){all->cells, (uint64_t *)block, (spill *)(block + place_bytes(body)),
                             .spill_capacity = most};
    return true;
}

static void finish_trip(body_store *all, trip *way) {
    for (place_scratch bench; way->legs_done < way->leg_count && reserve_bench(all, way->body, &bench);) {
        const placement before = way->body->placed;
        travel(&bench, way);
        carry_particles(all->particles, &bench, way, before);
        release_spills(all, &bench);
    }
    if (way->legs_done == way->leg_count) return;
    kernels_of(all->cells)->lower(all->cells, way->body);
    way->body->in_sync = false;
    way->body->modified = true;
}

scree_status scree_reserve_for_body(body_store *all, rigid *body) {
    place_scratch bench;
    trip way = plan_trip(body, body->placed);
    return reserve_reach(all->cells, &way) && reserve_bench(all, body, &bench) ? SCREE_OK
                                                                               : out_of_memory(NULL);
}

void scree_place_new_body(body_store *all, rigid *body) {
    trip way = plan_trip(body, body->placed);
    finish_trip(all, &way);
    note_reach(all->cells, way.reach);
}

/* Takes the pose that the host set, and returns whether the raster has to change. */
static bool advance_pose(body_store *all, rigid *body, placement *to) {
    const pose speed = {body->next.x - body->at.x, body->next.y - body->at.y,
                        angle_between(body->at.angle, body->next.angle)};
    body->modified |= !pose_equals(speed, (pose){0}) || !pose_equals(body->speed, (pose){0});
    body->speed = speed;
    body->at = body->next;
    *to = placement_of(body->at, body->grain_bits);
    if (distance_of(body, body->placed, *to) > LONGEST_SWEEP) {
        scree_erase_body(all->cells, body);
        body->placed = *to;
        body->speed = (pose){0};
    }
    return !body->in_sync || !placement_equals(body->placed, *to);
}

static uint32_t list_trips(body_store *all) {
    uint32_t count = 0;
    FOR_EACH_BODY (body, all) {
        placement to;
        if (advance_pose(all, body, &to) && ARRAY_RESERVE(all->cells->memory, all->moving.trips, count + 1))
            all->moving.trips.items[count++] = plan_trip(body, to);
    }
    /* Only now, since erasing a body may give a chunk's storage back. */
    trip *trips = all->moving.trips.items;
    /* One body can push a cell with layers into the reach of another, so each may bring them to more. */
    for (bool spread = all->cells->layers.attached_count; spread;) {
        spread = false;
        for (uint32_t i = 0; i < count; i++) {
            const layer_set before = trips[i].layers;
            reserve_reach(all->cells, &trips[i]);
            spread |= trips[i].layers != before;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!reserve_reach(all->cells, &trips[i])) continue;
        kernels_of(all->cells)->lift(all->cells, trips[i].body);
        trips[kept++] = trips[i];
    }
    return kept;
}

/* The wave, and then the strip. */
static uint64_t strip_key(box reach) {
    const int32_t column = (reach.x0 + (reach.x1 - reach.x0) / 2) >> CHUNK_SHIFT;
    const bool fits = reach.x0 >= column * CHUNK - CHUNK / 2 && reach.x1 <= (column + 1) * CHUNK + CHUNK / 2;
    return position_key(fits ? column & 1 : WAVE_COUNT, column);
}

/* Gives where each wave's batches end. */
static bool form_batches(body_store *all, uint32_t trip_count, uint32_t ends[WAVE_COUNT]) {
    if (!ARRAY_RESERVE(all->cells->memory, all->moving.order, 2 * trip_count) ||
        !ARRAY_RESERVE(all->cells->memory, all->moving.batches, trip_count))
        return false;
    keyed *order = all->moving.order.items;
    for (uint32_t i = 0; i < trip_count; i++) {
        trip *each = all->moving.trips.items + i;
        order[i] = (keyed){strip_key(each->reach), each};
    }
    scree_sort_keyed(order, order + trip_count, trip_count);
    move_batch *batches = all->moving.batches.items;
    uint32_t count = 0;
    for (uint32_t wave = 0, i = 0; wave < WAVE_COUNT; ends[wave++] = count)
        for (; i < trip_count && order[i].key < position_key((int32_t)wave + 1, INT32_MIN); i++) {
            if (!i || order[i].key != order[i - 1].key) batches[count++] = (move_batch){.trips = order + i};
            move_batch *own = &batches[count - 1];
            const size_t bytes = place_bytes(((trip *)order[i].item)->body);
            own->trip_count++;
            own->scratch_bytes = bytes > own->scratch_bytes ? bytes : own->scratch_bytes;
        }
    size_t bytes = 0;
    for (uint32_t i = 0; i < count; i++) bytes += batches[i].scratch_bytes + SPILLS_PER_BATCH * sizeof(spill);
    if (!scree_array_reserve(all->cells->memory, &all->moving.benches, bytes) ||
        scree_particles_reserve(all->particles, (uint64_t)count * SPILLS_PER_BATCH) != SCREE_OK)
        return false;
    char *next = all->moving.benches.items;
    for (uint32_t i = 0; i < count; next += batches[i++].scratch_bytes + SPILLS_PER_BATCH * sizeof(spill))
        batches[i].bench =
            (place_scratch){all->cells, (uint64_t *)next, (spill *)(next + batches[i].scratch_bytes),
                            .spill_capacity = SPILLS_PER_BATCH};
    return true;
}

static void drive(void *batches, uint32_t index) {
    move_batch *own = (move_batch *)batches + index;
    for (uint32_t i = 0; i < own->trip_count; i++) travel(&own->bench, own->trips[i].item);
}

/* The liquid beside a body takes on a share of its speed. */
static scree_point drag_along(const void *body, scree_point cell, scree_point flow) {
    enum { SHARE = 4 };
    (void)cell;
    const pose speed = ((const rigid *)body)->speed;
    return (scree_point){(limit_current((int32_t)clamp_i64(speed.x, -INT16_MAX, INT16_MAX)) - flow.x) / SHARE,
                         (limit_current((int32_t)clamp_i64(speed.y, -INT16_MAX, INT16_MAX)) - flow.y) /
                             SHARE};
}

static void make_waves(grid *cells, const rigid *body) {
    enum { LEAST_SPEED = CURRENT_UNIT / 2 };
    const pose speed = body->speed;
    if (cells->usage.liquids && !box_is_empty(body->around) &&
        (speed.x / LEAST_SPEED || speed.y / LEAST_SPEED))
        scree_push_currents_in(cells, box_grow(body->around, BLOCK), drag_along, body);
}

void scree_move_bodies(body_store *all, crew workers, uint32_t moves_per_thread) {
    const uint32_t trip_count = list_trips(all);
    uint32_t ends[WAVE_COUNT];
    if (trip_count && form_batches(all, trip_count, ends)) {
        move_batch *batches = all->moving.batches.items;
        const crew team = crew_limit(workers, trip_count / moves_per_thread);
        for (uint32_t wave = 0, first = 0; wave < WAVE_COUNT; first = ends[wave++])
            scree_crew_for(&team, ends[wave] - first, drive, batches + first);
        for (const move_batch *own = batches; own < batches + ends[WAVE_COUNT - 1]; own++)
            for (uint32_t i = 0; i < own->trip_count; i++) {
                const trip *way = own->trips[i].item;
                carry_particles(all->particles, &own->bench, way, way->from);
            }
        for (uint32_t i = 0; i < ends[WAVE_COUNT - 1]; i++) release_spills(all, &batches[i].bench);
    }
    trip *trips = all->moving.trips.items;
    for (uint32_t i = 0; i < trip_count; i++) finish_trip(all, &trips[i]);
    for (uint32_t i = 0; i < trip_count; i++) make_waves(all->cells, trips[i].body);
    for (uint32_t i = 0; i < trip_count; i++) note_reach(all->cells, trips[i].reach);
}
