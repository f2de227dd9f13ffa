#include "bodies/store.h"

bool scree_store_reserve(body_store *all, uint32_t more) {
    heap *memory = all->cells->memory;
    return ARRAY_RESERVE(memory, all->slots, all->slot_count + more) &&
           ARRAY_RESERVE(memory, all->events, all->event_count + more + 1);
}

scree_body scree_store_add(body_store *all, rigid *body) {
    while (all->first_free < all->slot_count && store_slot(all, all->first_free)->body) all->first_free++;
    body_slot *taken = store_slot(all, all->first_free);
    if (all->first_free == all->slot_count) *store_slot(all, all->slot_count++) = (body_slot){0};
    *taken = (body_slot){body, max_u32(taken->generation + 1, 1)};
    all->body_count++;
    return store_id(all, all->first_free);
}

void scree_store_remove(body_store *all, uint32_t index) {
    heap *memory = all->cells->memory;
    scree_rigid_destroy(memory, store_slot(all, index)->body);
    store_slot(all, index)->body = NULL;
    all->first_free = min_u32(all->first_free, index);
    all->body_count--;
}

void scree_store_free(body_store *all) {
    heap *memory = all->cells->memory;
    FOR_EACH_BODY (body, all) scree_rigid_destroy(memory, body);
    byte_array *owned[] = {&all->slots.bytes,
                           &all->events.bytes,
                           &all->pieces.bytes,
                           &all->moving.trips.bytes,
                           &all->moving.order.bytes,
                           &all->moving.batches.bytes,
                           &all->moving.benches,
                           &all->splitting.streaks.bytes,
                           &all->splitting.labels.bytes,
                           &all->splitting.fragments.bytes,
                           &all->collapsing.lists.bytes,
                           &all->collapsing.order.bytes,
                           &all->restoring.bytes,
                           &all->cutting};
    flood_memory_free(&all->collapsing.search, memory);
    for (size_t i = 0; i < COUNT_OF(owned); i++) scree_array_free(memory, owned[i]);
}

scree_status scree_store_find(const body_store *all, scree_body id, rigid **body) {
    const body_slot *found = id.index < all->slot_count ? store_slot(all, id.index) : NULL;
    if (!found || !found->body || found->generation != id.generation)
        return FAIL_AT(NULL, SCREE_NOT_FOUND, "body", "body %u of generation %u is gone, or never was",
                       id.index, id.generation);
    *body = found->body;
    return SCREE_OK;
}

scree_body scree_store_body_at(const body_store *all, int32_t x, int32_t y) {
    const chunk *under = grid_chunk_at(all->cells, x, y);
    if (!under || !under->cells || !cell_bit(under->cells, PLANE_BODY, x, y)) return (scree_body){0};
    FOR_EACH_BODY (body, all)
        if (mask_has(rigid_shown(body), body->frame, x, y)) return store_id(all, body_index);
    return (scree_body){0};
}

static uint64_t hash_pose(uint64_t hash, pose hashed) {
    return hash_with(hash_with(hash_with(hash, (uint64_t)hashed.x), (uint64_t)hashed.y),
                     (uint64_t)hashed.angle);
}

uint64_t scree_store_hash(const body_store *all) {
    uint64_t sum = 0;
    FOR_EACH_BODY (body, all)
        sum += hash_pose(hash_pose(hash_with(body->hash, body_index), body->at), body->next);
    return sum;
}

void scree_visit_hidden(const grid *cells, rigid *body, box near, hidden_visitor *visit, void *context) {
    const size_t bytes = frame_words(body->frame) * sizeof(uint64_t);
    if (body->in_sync && !body->torn && memcmp(rigid_covered(body), rigid_shown(body), bytes) == 0) return;
    const shears by = scree_shears_of(body->placed);
    const box all = rigid_box_at(body, &by);
    if (box_covers(cells->bounds, all) && box_is_empty(box_intersect(all, near))) return;
    FOR_EACH_CELL (cell, body->extent) {

        const scree_point at = cell_in_world(&by, cell);
        if (*rigid_code_at(body, cell) && !mask_has(rigid_shown(body), body->frame, at.x, at.y))
            visit(context, box_nearest(cells->bounds, at), sprite_read(body, cells->materials, cell));
    }
}

bool scree_store_keep(body_store *all, body_slot *kept) {
    heap *memory = all->cells->memory;
    for (uint32_t i = 0; i < all->slot_count; i++) {
        kept[i] = *store_slot(all, i);
        if (!kept[i].body || (kept[i].body = scree_rigid_keep(memory, kept[i].body))) continue;
        scree_store_release(memory, kept, i);
        return false;
    }
    return true;
}

void scree_store_release(heap *memory, body_slot *kept, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) scree_rigid_release(memory, kept[i].body);
}

static rigid *body_or_null(const body_store *all, uint32_t index) {
    return index < all->slot_count ? store_slot(all, index)->body : NULL;
}

bool scree_store_restore(body_store *all, const body_slot *kept, uint32_t count) {
    heap *memory = all->cells->memory;
    if (!ARRAY_RESERVE(memory, all->slots, count) || !ARRAY_RESERVE(memory, all->restoring, count))
        return false;
    rigid **restored = all->restoring.items;
    for (uint32_t i = 0; i < count; i++) {
        rigid *now = body_or_null(all, i);
        const bool same = now && now->kept == kept[i].body && !now->modified;
        restored[i] = !kept[i].body ? NULL : same ? now : scree_rigid_restore(memory, kept[i].body);
        if (restored[i] || !kept[i].body) continue;
        while (i-- > 0)
            if (restored[i] != body_or_null(all, i)) scree_rigid_destroy(memory, restored[i]);
        return false;
    }
    FOR_EACH_BODY (body, all)
        if (body_index >= count || body != restored[body_index]) scree_rigid_destroy(memory, body);
    all->slot_count = count;
    all->body_count = all->first_free = all->event_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        *store_slot(all, i) = (body_slot){restored[i], kept[i].generation};
        all->body_count += restored[i] != NULL;
    }
    return true;
}
