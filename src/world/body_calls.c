/* The public calls on bodies. */
#include "base/error.h"
#include "bodies/forces.h"
#include "bodies/pieces.h"
#include "grid/wake.h"
#include "threads/parallel.h"
#include "world/world.h"

static scree_status find_body(const scree_world *world, scree_body id, bool valid, rigid **body) {
    const scree_status status = valid ? world_check(world) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return status;
    const body_slot *found =
        id.index < world->bodies.slot_count ? store_slot(&world->bodies, id.index) : NULL;
    if (!found || !found->body || found->generation != id.generation) return SCREE_NOT_FOUND;
    *body = found->body;
    return SCREE_OK;
}

static scree_status check_sprite(const scree_materials *set, const scree_prefab *sprite, scree_error *error) {
    if (!sprite->cells || sprite->width < 1 || sprite->height < 1)
        return FAIL(error, SCREE_BAD_ARGUMENT, "the sprite has no cells");
    if (max_i32(sprite->width, sprite->height) > SCREE_MAX_BODY_SIDE)
        return FAIL(error, SCREE_TOO_LARGE, "a sprite is at most %d cells on a side, not %dx%d",
                    SCREE_MAX_BODY_SIDE, sprite->width, sprite->height);
    bool any = false;
    for (int32_t i = 0; i < sprite->width * sprite->height; i++) {
        const scree_material material = sprite->cells[i];
        if (material == SCREE_AIR || material == SCREE_NO_MATERIAL) continue;
        if (material >= set->count || set->traits[material].phase != SCREE_PHASE_SOLID)
            return FAIL(error, SCREE_BAD_ARGUMENT, "the sprite's cell at %d, %d is %s, which is not a solid",
                        i % sprite->width, i / sprite->width,
                        material < set->count ? set->defs[material].name : "an unknown material");
        any = true;
    }
    return any ? SCREE_OK : FAIL(error, SCREE_BAD_ARGUMENT, "the sprite is all see-through");
}

static rigid *make_rigid(scree_world *world, const scree_body_def *def, pose at) {
    const box extent = centred_box(def->sprite.width, def->sprite.height);
    rigid *body = scree_rigid_create(&world->memory, extent);
    if (!body) return NULL;
    const uint64_t key =
        hash_at(grid_key(&world->cells, PURPOSE_SHADE, world->cells.step), (int32_t)at.x, (int32_t)at.y);
    for (uint64_t i = 0; i < box_area(extent); i++)
        if (def->sprite.cells[i] != SCREE_NO_MATERIAL && def->sprite.cells[i] != SCREE_AIR)
            rigid_values(body)[i] =
                (uint16_t)value_of(cell_shaded(world->materials, def->sprite.cells[i], hash_with(key, i)));
    body->user_data = def->user_data;
    rigid_start_at(body, at);
    scree_rigid_refresh(body, world->materials);
    return body;
}

scree_status scree_body_create(scree_world *world, const scree_body_def *def, scree_body *id,
                               scree_error *error) {
    scree_status status = def && id ? world_check(world) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return fail_plainly(error, status);
    if (!RESERVED_IS_ZERO(def)) return fail_reserved(error);
    status = check_sprite(world->materials, &def->sprite, error);
    if (status != SCREE_OK) return status;
    pose at;
    if (!scree_pose_quantise(def->pose, world->cells.bounds, &at))
        return FAIL(error, SCREE_BAD_ARGUMENT,
                    "the pose is not a number, or is more than %d cells outside the world",
                    SCREE_MAX_BODY_STRAY);
    if (world->bodies.body_count == SCREE_MAX_BODIES)
        return FAIL(error, SCREE_TOO_LARGE, "a world has at most %d bodies", SCREE_MAX_BODIES);
    rigid *body = make_rigid(world, def, at);
    status = body && scree_store_reserve(&world->bodies, &world->memory, 1)
                 ? scree_reserve_for_body(world, body)
                 : SCREE_OUT_OF_MEMORY;
    if (status != SCREE_OK) {
        scree_rigid_destroy(&world->memory, body);
        return fail_plainly(error, status);
    }
    for (uint64_t i = 0; i < box_area(body->extent); i++)
        grid_admit(&world->cells, rigid_values(body)[i] / LOOKS);
    scree_catch_up_bodies(world);
    world->cells.marked = true;
    *id = scree_store_add(&world->bodies, body);
    scree_place_new_body(world, body);
    return SCREE_OK;
}

scree_status scree_body_destroy(scree_world *world, scree_body id) {
    rigid *body;
    const scree_status status = find_body(world, id, true, &body);
    if (status != SCREE_OK) return status;
    scree_erase_body(world, body);
    scree_store_remove(&world->bodies, &world->memory, id.index);
    return SCREE_OK;
}

static void shed(void *particles, scree_point cell, unsigned value) {
    add_landing_particle(particles, cell.x, cell.y, value);
}

scree_status scree_body_bake(scree_world *world, scree_body id) {
    rigid *body;
    scree_status status = find_body(world, id, true, &body);
    if (status == SCREE_OK && !scree_body_is_resident(&world->cells, body)) status = SCREE_OUT_OF_REACH;
    if (status == SCREE_OK) status = scree_particles_reserve(world, body->cell_count);
    if (status != SCREE_OK) return status;
    grid *cells = &world->cells;
    scree_read_body_back(cells, body);
    scree_visit_hidden(cells, body, cells->bounds, shed, &world->particles);
    FOR_FRAME (part, body->frame) {
        chunk *under = scree_directory_find(&cells->pages, part.x0 >> CHUNK_SHIFT, part.first_band);
        if (!under || !under->cells) continue;
        uint64_t baked = 0;
        for (int32_t x = part.x0; x < part.x1; x++) {
            const uint64_t shown = rigid_shown(body)[frame_index(body->frame, x, part.first_band)];
            const int column = x & (CHUNK - 1);
            baked |= shown;
            under->cells->plane[PLANE_BODY][column] &= ~shown;
            under->cells->plane[PLANE_SOLID][column] &=
                ~(shown & column_matching(under->cells, column, SCREE_AIR, cells->usage.material_planes));
        }
        const box changed = box_within_chunk(box_intersect(body->around, cells->bounds), under->x, under->y);
        if (baked) scree_grid_touch(cells, under, changed);
    }
    scree_store_remove(&world->bodies, &world->memory, id.index);
    return SCREE_OK;
}

scree_status scree_body_set_pose(scree_world *world, scree_body id, scree_pose wanted) {
    rigid *body;
    pose next;
    const scree_status status = find_body(world, id, true, &body);
    if (status != SCREE_OK) return status;
    if (!scree_pose_quantise(wanted, world->cells.bounds, &next)) return SCREE_BAD_ARGUMENT;
    body->modified |= !pose_equals(next, body->next);
    body->next = next;
    return SCREE_OK;
}

scree_status scree_body_describe(const scree_world *world, scree_body id, scree_body_info *info) {
    rigid *body;
    const scree_status status = find_body(world, id, info != NULL, &body);
    if (status == SCREE_OK)
        *info =
            (scree_body_info){scree_pose_widen(body->next), body->mass,       box_to_rect(body->extent),
                              box_to_rect(body->around),    body->cell_count, .user_data = body->user_data};
    return status;
}

scree_status scree_body_copy_sprite(const scree_world *world, scree_body id, scree_prefab *sprite) {
    rigid *body;
    scree_status status = find_body(world, id, true, &body);
    if (status != SCREE_OK) return status;
    const scree_rect all = box_to_rect(body->extent);
    status = scree_prefab_create(all.width, all.height, world->memory.allocator, sprite);
    for (int32_t i = 0; status == SCREE_OK && i < all.width * all.height; i++)
        if (rigid_values(body)[i]) sprite->cells[i] = rigid_values(body)[i] / LOOKS;
    return status;
}

scree_status scree_body_pieces(scree_world *world, scree_body id, float scale, scree_piece_list *pieces) {
    rigid *body;
    uint32_t count;
    const scree_status status = find_body(world, id, pieces && is_scale(scale), &body);
    if (status != SCREE_OK) return status;
    if (!scree_rigid_pieces(body, &world->cells, scale, &world->scratch[0], &world->bodies.pieces, &count))
        return SCREE_OUT_OF_MEMORY;
    *pieces = (scree_piece_list){world->bodies.pieces.items, count};
    return SCREE_OK;
}

typedef struct forces_job {
    const scree_world *world;
    const scree_body *ids;
    double gravity;
    scree_forces *forces;
} forces_job;

static void find_forces(void *context, uint32_t index) {
    const forces_job *job = context;
    const grid *cells = &job->world->cells;
    job->forces[index] = KERNEL_FOR(cells->simd, scree_forces_on)(
        cells, store_slot(&job->world->bodies, job->ids[index].index)->body, job->gravity);
}

scree_status scree_world_body_forces(const scree_world *world, const scree_body *ids, uint32_t count,
                                     double gravity, scree_forces *forces) {
    enum { BODIES_PER_THREAD = 32 };
    scree_status status =
        (!count || (ids && forces)) && is_within(gravity, 1e9) ? world_check(world) : SCREE_BAD_ARGUMENT;
    rigid *body;
    for (uint32_t i = 0; i < count && status == SCREE_OK; i++) status = find_body(world, ids[i], true, &body);
    if (status != SCREE_OK) return status;
    const scree_executor team = executor_limit(world->executor, count / BODIES_PER_THREAD);
    scree_parallel_for(&team, count, find_forces, &(forces_job){world, ids, gravity, forces});
    return SCREE_OK;
}

scree_body_event_list scree_world_body_events(const scree_world *world) {
    return world_check(world) == SCREE_OK
               ? (scree_body_event_list){world->bodies.events.items, world->bodies.event_count}
               : (scree_body_event_list){0};
}

scree_body scree_world_next_body(const scree_world *world, scree_body after) {
    const uint32_t count = world_check(world) == SCREE_OK ? world->bodies.slot_count : 0;
    for (uint64_t i = after.generation ? after.index + (uint64_t)1 : 0; i < count; i++)
        if (store_slot(&world->bodies, (uint32_t)i)->body) return store_id(&world->bodies, (uint32_t)i);
    return (scree_body){0};
}

scree_body scree_world_body_at(const scree_world *world, int32_t x, int32_t y) {
    const chunk *under = world_check(world) == SCREE_OK
                             ? scree_directory_find(&world->cells.pages, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT)
                             : NULL;
    if (!under || !under->cells || !cell_read(under->cells, x, y, PLANE_BODY, PLANE_BODY + 1))
        return (scree_body){0};
    FOR_EACH_BODY (body, &world->bodies)
        if (mask_has(rigid_shown(body), body->frame, x, y)) return store_id(&world->bodies, body_index);
    return (scree_body){0};
}
