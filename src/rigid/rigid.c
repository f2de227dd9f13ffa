#include "rigid/rigid.h"

static size_t rigid_bytes(const rigid *body) {
    const box all = body->extent;
    const int32_t cells = round_up(all.x1 - all.x0, SQUARE) * round_up(all.y1 - all.y0, SQUARE);
    return rigid_frozen_bytes(body) + (size_t)(cells / SQUARE) * MAX_LAYERS * sizeof(uint64_t);
}

rigid *scree_rigid_create(heap *memory, box extent) {
    enum { SHEARED_MARGINS = 8 };
    const int64_t width = extent.x1 - extent.x0, height = extent.y1 - extent.y0;
    const int32_t diagonal = (int32_t)integer_root(width * width + height * height) + SHEARED_MARGINS;
    const rigid header = {
        .extent = extent,
        .grain_bits =
            13 - bit_width((uint64_t)extent_radius(extent)), /* Its rim moves by about half a cell. */
        .mask_words = (uint32_t)((round_up(diagonal, MAX_LANES) + MAX_LANES) * (diagonal / CHUNK + 2))};
    rigid *body = scree_heap_take(memory, rigid_bytes(&header));
    if (!body) return NULL;
    memset(body, 0, rigid_frozen_bytes(&header));
    *body = header;
    return body;
}

void scree_rigid_destroy(heap *memory, rigid *body) {
    if (!body) return;
    scree_rigid_release(memory, body->frozen);
    scree_heap_give(memory, body, rigid_bytes(body));
}

scree_mass scree_mass_of(moments sums) {
    if (sums.mass <= 0) return (scree_mass){0};
    const scree_vector centre = {sums.x / sums.mass, sums.y / sums.mass};
    return (scree_mass){sums.mass, centre, sums.squares - centre.x * sums.x - centre.y * sums.y};
}

/* Whether it could hold something: a row or a column of it has a gap. */
static bool is_hollow(rigid *body) {
    enum { WIDEST_NICK = 2, NONE_YET = INT16_MAX };
    const box all = body->extent;
    int16_t last_row[SCREE_MAX_BODY_SIDE], last_column = NONE_YET;
    for (int32_t x = 0; x < SCREE_MAX_BODY_SIDE; x++) last_row[x] = NONE_YET;
    FOR_EACH_CELL (cell, all) {
        if (cell.x == all.x0) last_column = NONE_YET;
        if (!*rigid_value_at(body, cell)) continue;
        if (max_i32(cell.x - last_column, cell.y - last_row[cell.x - all.x0]) > WIDEST_NICK + 1) return true;
        last_column = (int16_t)cell.x;
        last_row[cell.x - all.x0] = (int16_t)cell.y;
    }
    return false;
}

void scree_rigid_refresh(rigid *body, const scree_materials *set) {
    const box all = body->extent;
    const uint16_t *next = rigid_values(body);
    moments sums = {0};
    uint64_t hash = hash_at(hash_at(0, all.x0, all.y0), all.x1, all.y1);
    uint32_t count = 0, common = UINT16_MAX, any = 0, ages = 0;
    FOR_EACH_CELL (cell, all) {
        const uint16_t value = *next++;
        hash = (hash ^ hash >> 32 ^ value) * GOLDEN_GAMMA;
        if (!value) continue;
        moments_add(&sums, cell, set->traits[value / LOOKS].density);
        ages |= set->chemistry[value / LOOKS].life.tick;
        common &= value;
        any |= value;
        count++;
    }
    body->cell_count = count;
    body->common_bits = (uint16_t)(common & any);
    body->varying_bits = (uint16_t)(any & ~common);
    body->hollow = is_hollow(body);
    body->ages = ages != 0;
    body->hash = hash;
    body->mass = scree_mass_of(sums);
    body->stencil_octant = NO_STENCIL;
    body->thawed = true;
}

rigid *scree_rigid_freeze(heap *memory, rigid *body) {
    if (!body->frozen || body->thawed) {
        rigid *copy = scree_heap_take(memory, rigid_frozen_bytes(body));
        if (!copy) return NULL;
        scree_rigid_release(memory, body->frozen);
        body->frozen = memcpy(copy, body, rigid_frozen_bytes(body));
        body->thawed = false;
        copy->owners = 1;
    }
    body->frozen->owners++;
    return body->frozen;
}

void scree_rigid_release(heap *memory, rigid *frozen) {
    if (frozen && !--frozen->owners) scree_heap_give(memory, frozen, rigid_frozen_bytes(frozen));
}

rigid *scree_rigid_thaw(heap *memory, rigid *frozen) {
    rigid *body = scree_heap_take(memory, rigid_bytes(frozen));
    if (!body) return NULL;
    memcpy(body, frozen, rigid_frozen_bytes(frozen));
    body->frozen = frozen;
    body->thawed = false;
    body->stencil_octant = NO_STENCIL;
    frozen->owners++;
    return body;
}
