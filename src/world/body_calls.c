/* The public calls on bodies. */
#include "bodies/forces.h"
#include "world/world.h"

static scree_status find_body(const scree_world *world, scree_body id, rigid **body) {
    TRY(world_check(world));
    return scree_store_find(&world->sim.bodies, id, body);
}

scree_status scree_body_create(scree_world *world, const scree_body_def *def, scree_body *body,
                               scree_error *error) {
    TRY(pass_on(error, world_check(world)));
    REQUIRE_GIVEN(error, def);
    REQUIRE_GIVEN(error, body);
    return pass_on(error, scree_store_create_body(&world->sim.bodies, def, body));
}

scree_status scree_body_destroy(scree_world *world, scree_body id) {
    rigid *body;
    TRY(find_body(world, id, &body));
    scree_erase_body(&world->sim.cells, body);
    scree_store_remove(&world->sim.bodies, id.index);
    return SCREE_OK;
}

scree_status scree_body_bake(scree_world *world, scree_body id) {
    rigid *body;
    TRY(find_body(world, id, &body));
    return scree_store_bake_body(&world->sim.bodies, body, id.index);
}

scree_status scree_body_set_pose(scree_world *world, scree_body id, scree_pose wanted) {
    rigid *body;
    pose next;
    TRY(find_body(world, id, &body));
    REQUIRE(NULL, scree_pose_quantise(wanted, world->sim.cells.bounds, &next), "pose",
            "is not a number, or is more than %d cells outside the world", SCREE_MAX_BODY_STRAY);
    body->modified |= !pose_equals(next, body->next);
    body->next = next;
    return SCREE_OK;
}

scree_status scree_body_describe(const scree_world *world, scree_body id, scree_body_info *info) {
    rigid *body;
    REQUIRE_GIVEN(NULL, info);
    TRY(find_body(world, id, &body));
    *info = (scree_body_info){scree_pose_widen(body->next), body->mass,       box_to_rect(body->extent),
                              box_to_rect(body->around),    body->cell_count, .user_data = body->user_data};
    return SCREE_OK;
}

scree_status scree_body_copy_sprite(const scree_world *world, scree_body id, scree_prefab *sprite) {
    rigid *body;
    TRY(find_body(world, id, &body));
    REQUIRE_GIVEN(NULL, sprite);
    const scree_rect all = box_to_rect(body->extent);
    const size_t count = (size_t)box_area(body->extent);
    TRY(scree_prefab_create_for(&world->sim.cells, all, body->carried, sprite));
    for (size_t i = 0; i < count; i++) {
        if (rigid_codes(body)[i]) sprite->cells[i] = rigid_codes(body)[i] / LOOKS;
        sprite->shades[i] = rigid_codes(body)[i] % SHADE_COUNT;
    }
    FOR_EACH_LAYER (each, body->layers)
        if (layers_of_prefab(sprite).of[each])
            memcpy(layers_of_prefab(sprite).of[each], rigid_layer(body, each), count * sizeof(uint32_t));
    return SCREE_OK;
}

static scree_status check_scale(float scale) {
    REQUIRE(NULL, scale >= 1e-6f && scale <= 1e6f, "scale", "is from a millionth to a million, not %g",
            (double)scale);
    return SCREE_OK;
}

scree_status scree_body_pieces(scree_world *world, scree_body id, float scale, scree_piece_list *pieces) {
    rigid *body;
    uint32_t count;
    REQUIRE_GIVEN(NULL, pieces);
    TRY(check_scale(scale));
    TRY(find_body(world, id, &body));
    body_store *all = &world->sim.bodies;
    if (!scree_rigid_pieces(body, all->cells, scale, &all->cutting, &all->pieces, &count))
        return out_of_memory(NULL);
    *pieces = (scree_piece_list){all->pieces.items, count};
    return SCREE_OK;
}

typedef struct forces_job {
    const body_store *all;
    const scree_body *ids;
    double gravity;
    scree_forces *forces;
} forces_job;

static void find_forces(void *context, uint32_t index) {
    const forces_job *job = context;
    const grid *cells = job->all->cells;
    job->forces[index] = KERNEL_FOR(cells->simd, scree_forces_on)(
        cells, store_slot(job->all, job->ids[index].index)->body, job->gravity);
}

scree_status scree_world_body_forces(const scree_world *world, const scree_body *bodies, uint32_t count,
                                     double gravity, scree_forces *forces) {
    enum { BODIES_PER_THREAD = 32 };
    TRY(world_check(world));
    REQUIRE(NULL, bodies || !count, "bodies", "is null");
    REQUIRE(NULL, forces || !count, "forces", "is null");
    REQUIRE(NULL, is_within(gravity, 1e9), "gravity", "is not a number, or is over a billion");
    for (uint32_t i = 0; i < count; i++)
        TRY(scree_store_find(&world->sim.bodies, bodies[i], &(rigid *){NULL}));
    const scree_executor team = executor_limit(world->executor, count / BODIES_PER_THREAD);
    scree_parallel_for(&team, count, find_forces, &(forces_job){&world->sim.bodies, bodies, gravity, forces});
    return SCREE_OK;
}

scree_body_event_list scree_world_body_events(const scree_world *world) {
    if (world_check(world) != SCREE_OK) return (scree_body_event_list){0};
    return (scree_body_event_list){world->sim.bodies.events.items, world->sim.bodies.event_count};
}

scree_body scree_world_next_body(const scree_world *world, scree_body after) {
    const uint32_t count = world_check(world) == SCREE_OK ? world->sim.bodies.slot_count : 0;
    for (uint64_t i = after.generation ? after.index + (uint64_t)1 : 0; i < count; i++)
        if (store_slot(&world->sim.bodies, (uint32_t)i)->body)
            return store_id(&world->sim.bodies, (uint32_t)i);
    return (scree_body){0};
}

scree_body scree_world_body_at(const scree_world *world, int32_t x, int32_t y) {
    return world_check(world) == SCREE_OK ? scree_store_body_at(&world->sim.bodies, x, y) : (scree_body){0};
}

scree_outline_def scree_outline_def_default(void) {
    return (scree_outline_def){.tolerance_cells = 1, .scale = 1};
}

scree_status scree_world_take_outlines(scree_world *world, const scree_outline_def *def,
                                       scree_outline_list *outlines) {
    TRY(world_check(world));
    REQUIRE_GIVEN(NULL, def);
    REQUIRE_GIVEN(NULL, outlines);
    REQUIRE_NO_RESERVED(NULL, def);
    REQUIRE(NULL, def->tolerance_cells >= 0 && def->tolerance_cells <= 16, "tolerance_cells", "is 0 to 16");
    TRY(check_scale(def->scale));
    TRY(scree_atlas_update(&world->outlines, &world->sim.cells, *def, world->executor));
    return scree_atlas_publish(&world->outlines, &world->memory, outlines) ? SCREE_OK : out_of_memory(NULL);
}
