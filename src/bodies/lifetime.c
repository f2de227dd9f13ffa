/* Making a body of a sprite, and terrain of a body. */
#include "bodies/store.h"
#include "grid/wake.h"

static scree_status check_sprite(const grid *cells, const scree_prefab *sprite) {
    const scree_materials *set = cells->materials;
    REQUIRE_NO_RESERVED(NULL, sprite);
    if (!sprite->cells || sprite->width < 1 || sprite->height < 1)
        return FAIL_AT(NULL, SCREE_BAD_ARGUMENT, "sprite", "the sprite has no cells");
    if (max_i32(sprite->width, sprite->height) > SCREE_MAX_BODY_SIDE)
        return FAIL_AT(NULL, SCREE_TOO_LARGE, "sprite", "a sprite is at most %d cells on a side, not %dx%d",
                       SCREE_MAX_BODY_SIDE, sprite->width, sprite->height);
    bool any = false;
    for (int32_t i = 0; i < sprite->width * sprite->height; i++) {
        const scree_material material = sprite->cells[i];
        if (material == SCREE_AIR || material == SCREE_NO_MATERIAL) continue;
        if (material >= set->count || set->traits[material].phase != SCREE_PHASE_SOLID)
            return FAIL_AT(NULL, SCREE_BAD_ARGUMENT, "sprite",
                           "the sprite's cell at %d, %d is %s, which is not a solid", i % sprite->width,
                           i / sprite->width,
                           material < set->count ? set->defs[material].name : "an unknown material");
        any = true;
        for (int each = 0; each < LAYER_COUNT; each++)
            if (layers_of_prefab(sprite).of[each])
                TRY(grid_check_layer(cells, each, layers_of_prefab(sprite).of[each][i]));
    }
    return any ? SCREE_OK : FAIL_AT(NULL, SCREE_BAD_ARGUMENT, "sprite", "the sprite is all see-through");
}

static rigid *make_rigid(body_store *all, const scree_body_def *def, pose at) {
    const box extent = centred_box(def->sprite.width, def->sprite.height);
    const scree_prefab *sprite = &def->sprite;
    const scree_materials *set = all->cells->materials;
    const layer_rows given = layers_of_prefab(sprite);
    unsigned layers = 0;
    for (int each = 0; each < LAYER_COUNT; each++) layers |= (unsigned)(given.of[each] != NULL) << each;
    for (uint64_t i = 0; i < box_area(extent); i++)
        if (sprite->cells[i] != SCREE_NO_MATERIAL &&
            texture_has_colors(&set->appearances[sprite->cells[i]].texture))
            layers |= LAYER_SET(COLOR);
    rigid *body = scree_rigid_create(all->cells, extent, (layer_set)(layers & all->cells->layers.enabled));
    if (!body) return NULL;
    const uint64_t key =
        hash_at(grid_key(all->cells, PURPOSE_SHADE, all->cells->step), (int32_t)at.x, (int32_t)at.y);
    uint64_t index = 0;
    FOR_EACH_CELL (spot, extent) {
        const uint64_t i = index++;
        const scree_material material = sprite->cells[i];
        if (material == SCREE_NO_MATERIAL || material == SCREE_AIR) continue;
        const scree_point place = {(int32_t)(at.x >> POSE_BITS) + spot.x,
                                   (int32_t)(at.y >> POSE_BITS) + spot.y};
        cell_value cell =
            value_of_bits(sprite->shades ? cell_shaded(set, material, sprite->shades[i])
                                         : cell_made_at(set, material, place, hash_with(key, i)));
        FOR_EACH_LAYER (each, body->layers & layers)
            if (given.of[each]) value_set_layer(&cell, each, given.of[each][i]);
        sprite_write(body, spot, body->layers & LAYER_SET(COLOR) ? value_leaving(set, cell, place) : cell);
    }
    body->user_data = def->user_data;
    rigid_start_at(body, at);
    scree_rigid_refresh(body, all->cells->materials);
    return body;
}

scree_status scree_store_create_body(body_store *all, const scree_body_def *def, scree_body *id) {
    REQUIRE_NO_RESERVED(NULL, def);
    TRY(check_sprite(all->cells, &def->sprite));
    pose at;
    if (!scree_pose_quantise(def->pose, all->cells->bounds, &at))
        return FAIL_AT(NULL, SCREE_BAD_ARGUMENT, "pose",
                       "the pose is not a number, or is more than %d cells outside the world",
                       SCREE_MAX_BODY_STRAY);
    if (all->body_count == SCREE_MAX_BODIES)
        return FAIL(NULL, SCREE_TOO_LARGE, "a world has at most %d bodies", SCREE_MAX_BODIES);
    rigid *body = make_rigid(all, def, at);
    const scree_status status =
        body && scree_store_reserve(all, 1) ? scree_reserve_for_body(all, body) : out_of_memory(NULL);
    if (status != SCREE_OK) {
        scree_rigid_destroy(all->cells->memory, body);
        return status;
    }
    for (uint64_t i = 0; i < box_area(body->extent); i++)
        grid_admit(all->cells, rigid_codes(body)[i] / LOOKS);
    scree_catch_up_bodies(all);
    all->cells->marked = true;
    grid_add_causes(all->cells, causes_of_layers(body->carried));
    *id = scree_store_add(all, body);
    scree_place_new_body(all, body);
    return SCREE_OK;
}

static void shed(void *particles, scree_point at, cell_value cell) {
    add_landing_particle(particles, at.x, at.y, cell);
}

scree_status scree_store_bake_body(body_store *all, rigid *body, uint32_t index) {
    if (!scree_body_is_resident(all->cells, body))
        return FAIL(NULL, SCREE_OUT_OF_REACH, "part of the body is on a page that is not in the world");
    TRY(scree_particles_reserve(all->particles, body->cell_count));
    grid *cells = all->cells;
    scree_read_body_back(cells, body);
    scree_visit_hidden(cells, body, cells->bounds, shed, all->particles);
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
    scree_store_remove(all, index);
    return SCREE_OK;
}
