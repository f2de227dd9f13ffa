#include "game/fleet.h"

bool scree_fleet_reserve(fleet *all, heap *memory, uint32_t more) {
    return scree_array_reserve(memory, &all->berths, (all->berth_count + more) * sizeof(berth)) &&
           scree_array_reserve(memory, &all->events,
                               (all->event_count + more + 1) * sizeof(scree_body_event));
}

scree_body scree_fleet_add(fleet *all, rigid *body) {
    while (all->first_free < all->berth_count && fleet_berth(all, all->first_free)->body) all->first_free++;
    berth *taken = fleet_berth(all, all->first_free);
    if (all->first_free == all->berth_count) *fleet_berth(all, all->berth_count++) = (berth){0};
    *taken = (berth){body, max_u32(taken->generation + 1, 1)};
    all->body_count++;
    return fleet_id(all, all->first_free);
}

void scree_fleet_remove(fleet *all, heap *memory, uint32_t index) {
    scree_rigid_destroy(memory, fleet_berth(all, index)->body);
    fleet_berth(all, index)->body = NULL;
    all->first_free = min_u32(all->first_free, index);
    all->body_count--;
}

void scree_fleet_free(fleet *all, heap *memory) {
    FOR_EACH_BODY (body, all) scree_rigid_destroy(memory, body);
    array *owned[] = {&all->berths,  &all->events,  &all->trips, &all->order,
                      &all->convoys, &all->benches, &all->pieces};
    for (size_t i = 0; i < COUNT_OF(owned); i++) scree_array_free(memory, owned[i]);
}

static uint64_t hash_pose(uint64_t hash, pose hashed) {
    return hash_with(hash_with(hash_with(hash, (uint64_t)hashed.x), (uint64_t)hashed.y),
                     (uint64_t)hashed.angle);
}

uint64_t scree_fleet_hash(const fleet *all) {
    uint64_t sum = 0;
    FOR_EACH_BODY (body, all)
        sum += hash_pose(hash_pose(hash_with(body->hash, body_index), body->at), body->next);
    return sum;
}

void scree_visit_hidden(const grid *cells, rigid *body, box near, hidden_visitor *visit, void *context) {
    const size_t bytes = frame_words(body->frame) * sizeof(uint64_t);
    if (body->laid && !body->torn && memcmp(rigid_covered(body), rigid_shown(body), bytes) == 0) return;
    const shears by = scree_shears_of(body->placed);
    const box all = rigid_box_at(body, &by);
    if (box_covers(cells->bounds, all) && box_is_empty(box_intersect(all, near))) return;
    FOR_EACH_CELL (cell, body->extent) {
        const unsigned value = *rigid_value_at(body, cell);
        const scree_point at = cell_in_world(&by, cell);
        if (value && !mask_has(rigid_shown(body), body->frame, at.x, at.y))
            visit(context, box_nearest(cells->bounds, at), value);
    }
}

bool scree_fleet_freeze(fleet *all, heap *memory, berth *frozen) {
    for (uint32_t i = 0; i < all->berth_count; i++) {
        frozen[i] = *fleet_berth(all, i);
        if (!frozen[i].body || (frozen[i].body = scree_rigid_freeze(memory, frozen[i].body))) continue;
        scree_fleet_release(memory, frozen, i);
        return false;
    }
    return true;
}

void scree_fleet_release(heap *memory, berth *frozen, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) scree_rigid_release(memory, frozen[i].body);
}

static rigid *body_or_null(const fleet *all, uint32_t index) {
    return index < all->berth_count ? fleet_berth(all, index)->body : NULL;
}

bool scree_fleet_thaw(fleet *all, heap *memory, const berth *frozen, uint32_t count) {
    if (!scree_array_reserve(memory, &all->berths, count * sizeof(berth)) ||
        !scree_array_reserve(memory, &all->trips, count * sizeof(rigid *)))
        return false;
    rigid **thawed = all->trips.items;
    for (uint32_t i = 0; i < count; i++) {
        rigid *now = body_or_null(all, i);
        const bool same = now && now->frozen == frozen[i].body && !now->thawed;
        thawed[i] = !frozen[i].body ? NULL : same ? now : scree_rigid_thaw(memory, frozen[i].body);
        if (thawed[i] || !frozen[i].body) continue;
        while (i-- > 0)
            if (thawed[i] != body_or_null(all, i)) scree_rigid_destroy(memory, thawed[i]);
        return false;
    }
    FOR_EACH_BODY (body, all)
        if (body_index >= count || body != thawed[body_index]) scree_rigid_destroy(memory, body);
    all->berth_count = count;
    all->body_count = all->first_free = all->event_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        *fleet_berth(all, i) = (berth){thawed[i], frozen[i].generation};
        all->body_count += thawed[i] != NULL;
    }
    return true;
}
