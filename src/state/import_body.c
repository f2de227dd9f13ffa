/* A body from a stream of bytes. */
#include "grid/wake.h"
#include "state/conform.h"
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

static void take_codes(importing *job, rigid *body) {
    for (uint32_t i = 0, count = (uint32_t)box_area(body->extent); i < count && take_guard(job);
         i += SPRITE_CELLS_PER_GUARD)
        take(job, rigid_codes(body) + i, min_u32(count - i, SPRITE_CELLS_PER_GUARD) * sizeof(uint16_t));
}

static void take_layers(importing *job, rigid **body) {
    for (int each;
         scree_import_layer(job, &each) &&
         has_memory(job, scree_rigid_add_layers(job->sim->cells.memory, body, (layer_set)(1 << each)));)
        scree_import_numbers(job, each, rigid_layer(*body, each), (size_t)box_area((*body)->extent));
}

static void conform_sprite(importing *job, rigid *body) {
    const scree_materials *set = job->sim->materials;
    FOR_EACH_CELL (at, body->extent) {
        const uint16_t *code = rigid_code_at(body, at);
        if (!admit(job, *code / LOOKS)) return;
        sprite_write(body, at, conform_value(sprite_read(body, set, at), set, *code / LOOKS));
        admit_fire(job, *code & SHADE_COUNT);
        body->torn |= *code && !code_is_solid(set, *code);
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
    body_store *all = &job->sim->bodies;
    saved_slot place;
    saved_body record;
    if (!take(job, &place, sizeof place) || !require(job, place.generation, "a body has no id") ||
        !require(job, all->slot_count < SCREE_MAX_BODIES, "it is past a limit") ||
        !has_memory(job, scree_store_reserve(all, 1)))
        return;
    body_slot *added = store_slot(all, all->slot_count++);
    *added = (body_slot){NULL, place.generation};
    if (!(place.flags & SAVED_BODY) || !take(job, &record, sizeof record) ||
        !require(job, makes_sense(all->cells, &record), "a body makes no sense"))
        return;
    rigid *body = added->body = scree_rigid_create(
        all->cells, (box){record.extent[0], record.extent[1], record.extent[2], record.extent[3]}, 0);
    if (!has_memory(job, body)) return;
    all->body_count++;
    all->cells->marked = true;
    body->user_data = record.user_data;
    body->grain_bits = record.grain_bits;
    body->at = (pose){record.at[0], record.at[1], record.at[2]};
    body->next = (pose){record.next[0], record.next[1], record.next[2]};
    body->speed = (pose){record.speed[0], record.speed[1], record.speed[2]};
    body->placed = (placement){record.placed[0], record.placed[1], record.placed[2]};
    body->in_sync = place.flags & SAVED_IN_SYNC;
    body->torn = place.flags & SAVED_TORN;
    body->reshaped = place.flags & SAVED_RESHAPED;
    take_codes(job, body);
    take_masks(job, body, &record);
    take_layers(job, &added->body);
    if (job->status == SCREE_OK) conform_sprite(job, added->body);
}
