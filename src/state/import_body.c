/* A body from a stream of bytes. */
#include "grid/wake.h"
#include "state/import.h"

static bool is_pose(const grid *cells, const int64_t saved[3]) {
    pose again;
    return saved[2] >= 0 && saved[2] < TURN &&
           scree_pose_quantise(scree_pose_widen((pose){saved[0], saved[1], saved[2]}), cells->bounds, &again);
}

static bool makes_sense(const grid *cells, const saved_body *record) {
    const box extent = {record->extent[0], record->extent[1], record->extent[2], record->extent[3]};
    const int64_t placed[3] = {(int64_t)record->placed[0] * (1 << POSE_BITS),
                               (int64_t)record->placed[1] * (1 << POSE_BITS), record->placed[2]};
    bool slow = true;
    for (int i = 0; i < 3; i++) slow &= is_within((double)record->speed[i], TURN);
    return !box_is_empty(extent) &&
           box_covers(centred_box(SCREE_MAX_BODY_SIDE, SCREE_MAX_BODY_SIDE), extent) &&
           record->grain_bits >= 0 && record->grain_bits < 16 && is_pose(cells, record->at) &&
           is_pose(cells, record->next) && is_pose(cells, placed) && slow;
}

static void take_sprite(importing *job, rigid *body) {
    const scree_materials *set = job->world->materials;
    for (uint32_t i = 0, count = (uint32_t)box_area(body->extent); i < count; i++) {
        uint16_t *value = rigid_values(body) + i;
        uint64_t guard = 0;
        if (i % SPRITE_CELLS_PER_GUARD == 0 &&
            (!take(job, &guard, sizeof guard) || !check_guard(job, guard) ||
             !take(job, value, min_u32(count - i, SPRITE_CELLS_PER_GUARD) * sizeof *value)))
            return;
        if (!admit(job, *value / LOOKS)) return;
        *value &= (uint16_t)(value_of(cell_freedom(set, *value / LOOKS)) | ~(LOOKS - 1u));
        if (*value < LOOKS) *value = 0;
        admit_fire(job, *value & SHADE_COUNT);
        body->torn |= *value && !value_is_solid(set, *value);
    }
    scree_rigid_refresh(body, set);
}

/* A body that is not in the grid has an empty frame. */
static void take_masks(importing *job, rigid *body, const saved_body *record) {
    const shears by = scree_shears_of(body->placed);
    const box all = rigid_box_at(body, &by),
              around = {record->around[0], record->around[1], record->around[2], record->around[3]};
    const frame saved = {record->frame[0], record->frame[1], record->frame[2], record->frame[3]},
                expected = frame_around(all);
    if (saved.x0 == saved.x1) {
        body->in_sync = false;
        return;
    }
    if (!require(job,
                 memcmp(&saved, &expected, sizeof saved) == 0 &&
                     (box_is_empty(around) || box_covers(all, around)),
                 "a body is not where its cells are"))
        return;
    body->frame = saved;
    body->around = box_is_empty(around) ? NO_BOX : around;
    take(job, rigid_covered(body), frame_words(saved) * sizeof(uint64_t));
    take(job, rigid_shown(body), frame_words(saved) * sizeof(uint64_t));
    /* So that no cell of it can lie outside the box that a move reserves. */
    FOR_FRAME (part, saved)
        for (int32_t x = part.x0; x < part.x1; x++)
            rigid_shown(body)[frame_index(saved, x, part.first_band)] &=
                x >= all.x0 && x < all.x1 ? band_rows(all, part.first_band) : 0;
}

void scree_import_slot(importing *job) {
    scree_world *world = job->world;
    body_store *all = &world->bodies;
    saved_slot place;
    saved_body record;
    if (!take(job, &place, sizeof place) || !require(job, place.generation, "a body has no id") ||
        !succeeds(job, scree_store_reserve(all, &world->memory, 1) ? SCREE_OK : SCREE_OUT_OF_MEMORY))
        return;
    body_slot *added = store_slot(all, all->slot_count++);
    *added = (body_slot){NULL, place.generation};
    if (!(place.flags & SAVED_BODY) || !take(job, &record, sizeof record) ||
        !require(job, makes_sense(&world->cells, &record), "a body makes no sense"))
        return;
    rigid *body = added->body = scree_rigid_create(
        &world->memory, (box){record.extent[0], record.extent[1], record.extent[2], record.extent[3]});
    if (!succeeds(job, body ? SCREE_OK : SCREE_OUT_OF_MEMORY)) return;
    all->body_count++;
    world->cells.marked = true;
    body->user_data = record.user_data;
    body->grain_bits = record.grain_bits;
    body->at = (pose){record.at[0], record.at[1], record.at[2]};
    body->next = (pose){record.next[0], record.next[1], record.next[2]};
    body->speed = (pose){record.speed[0], record.speed[1], record.speed[2]};
    body->placed = (placement){record.placed[0], record.placed[1], record.placed[2]};
    body->in_sync = place.flags & SAVED_IN_SYNC;
    body->torn = place.flags & SAVED_TORN;
    body->reshaped = place.flags & SAVED_RESHAPED;
    take_sprite(job, body);
    take_masks(job, body, &record);
}
