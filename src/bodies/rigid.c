#include "bodies/rigid.h"

static size_t rigid_bytes(const rigid *body) {
    const box all = body->extent;
    const int32_t cells = round_up(all.x1 - all.x0, SQUARE) * round_up(all.y1 - all.y0, SQUARE);
    return rigid_state_bytes(body) + (size_t)(cells / SQUARE) * MAX_MASKS * sizeof(uint64_t);
}

rigid *scree_rigid_create(const grid *cells, box extent, layer_set layers) {
    enum { SHEARED_MARGINS = 8 };
    const int64_t width = extent.x1 - extent.x0, height = extent.y1 - extent.y0;
    const int32_t diagonal = (int32_t)integer_root(width * width + height * height) + SHEARED_MARGINS;
    const rigid header = {
        .layers = (layer_set)(layers | (cells->layers.enabled & LAYER_SET(DATA))),
        .extent = extent,
        .grain_bits =
            13 - bit_width((uint64_t)extent_radius(extent)), /* Its rim moves by about half a cell. */
        .mask_words = (uint32_t)((round_up(diagonal, MAX_LANES) + MAX_LANES) * (diagonal / CHUNK + 2))};
    rigid *body = scree_heap_take(cells->memory, rigid_bytes(&header));
    if (!body) return NULL;
    memset(body, 0, rigid_state_bytes(&header));
    *body = header;
    return body;
}

bool scree_rigid_add_layers(heap *memory, rigid **body, layer_set layers) {
    rigid *old = *body, header = *old;
    if (!(layers & ~old->layers)) return true;
    header.layers |= layers;
    header.stencil_octant = NO_STENCIL;
    header.modified = true;
    rigid *wider = scree_heap_take_zeroed(memory, rigid_bytes(&header));
    if (!wider) return false;
    memcpy(wider, old, rigid_bytes_before(old, 0));
    *wider = header;
    FOR_EACH_LAYER (each, old->layers)
        memcpy(rigid_layer(wider, each), rigid_layer(old, each), rigid_layer_bytes(old));
    scree_heap_give(memory, old, rigid_bytes(old));
    *body = wider;
    return true;
}

void scree_rigid_destroy(heap *memory, rigid *body) {
    if (!body) return;
    scree_rigid_release(memory, body->kept);
    scree_heap_give(memory, body, rigid_bytes(body));
}

scree_mass scree_mass_of(moments sums) {
    if (sums.mass <= 0) return (scree_mass){0};
    const scree_vector centre = {sums.x / sums.mass, sums.y / sums.mass};
    return (scree_mass){sums.mass, centre, sums.squares - centre.x * sums.x - centre.y * sums.y};
}

/* Four cells at a time. */
static int32_t end_of_material(const uint16_t *row, int32_t x, int32_t width, unsigned material) {
    const uint64_t each = 0x0001000100010001u;
    for (uint64_t four; x + 4 <= width; x += 4) {
        memcpy(&four, row + x, sizeof four);
        four = (four ^ each * LOOKS * material) & ~(each * (LOOKS - 1));
        if (four) return x + lowest_bit(four) / 16;
    }
    while (x < width && row[x] / LOOKS == material) x++;
    return x;
}

bool scree_next_streak(const uint16_t *codes, box extent, streak *at) {
    const int32_t width = extent.x1 - extent.x0;
    for (; at->y < extent.y1; at->y++, at->x1 = extent.x0) {
        const uint16_t *row = codes + (at->y - extent.y0) * width;
        const int32_t first = end_of_material(row, at->x1 - extent.x0, width, SCREE_AIR);
        if (first == width) continue;
        at->material = row[first] / LOOKS;
        at->x0 = extent.x0 + first;
        at->x1 = extent.x0 + end_of_material(row, first, width, at->material);
        return true;
    }
    return false;
}

/* It is hollow if it could hold something: the gaps along its rows or its columns come to more than nicks
 * would. */
static void measure_gaps(rigid *body) {
    enum { NONE_YET = INT16_MAX };
    int16_t rows_after[SCREE_MAX_BODY_SIDE];
    for (int32_t x = 0; x < SCREE_MAX_BODY_SIDE; x++) rows_after[x] = NONE_YET;
    streak last = {.y = NONE_YET};
    int32_t across = 0, down = 0;
    FOR_EACH_STREAK (each, rigid_codes(body), body->extent) {
        across += each.y == last.y ? each.x0 - last.x1 : 0;
        for (int32_t x = each.x0 - body->extent.x0; x < each.x1 - body->extent.x0; x++) {
            down += max_i32(each.y - rows_after[x], 0);
            rows_after[x] = (int16_t)(each.y + 1);
        }
        last = each;
    }
    body->hollow = (uint32_t)max_i32(across, down) > body->cell_count / 3;
    body->cavities = across && down ? MAYBE_CAVITY : NO_CAVITY;
}

/* The codes are padded with zeroes to a whole word. */
static void summarise_codes(rigid *body) {
    const uint16_t *codes = rigid_codes(body);
    const size_t count = (size_t)box_area(body->extent);
    uint16_t common = UINT16_MAX, any = 0;
    for (size_t i = 0; i < count; i++) {
        common &= codes[i] ? codes[i] : UINT16_MAX;
        any |= codes[i];
    }
    body->common_bits = common & any;
    body->varying_bits = (uint16_t)(any & ~common);
    uint64_t hash = hash_at(hash_at(0, body->extent.x0, body->extent.y0), body->extent.x1, body->extent.y1),
             four;
    for (size_t i = 0; i < count; i += 4) {
        memcpy(&four, codes + i, sizeof four);
        hash = (hash ^ hash >> 32 ^ four) * GOLDEN_GAMMA;
    }
    body->hash = hash;
}

static void summarise_layers(rigid *body) {
    body->carried = 0;
    FOR_EACH_LAYER (each, body->layers) {
        const uint32_t *numbers = rigid_layer(body, each);
        uint64_t hash = hash_with(body->hash, layer_id((layer)each)), any = 0;
        for (uint64_t i = 0; i < box_area(body->extent); any |= numbers[i++])
            hash = (hash ^ hash >> 32 ^ numbers[i]) * GOLDEN_GAMMA;
        if (!any) continue;
        body->hash = hash;
        body->carried |= (layer_set)(1 << each);
    }
}

void scree_rigid_check(rigid *body) {
    CHECK(frame_words(body->frame) <= body->mask_words);
    CHECK(!body->in_sync || frame_words(body->frame));
    CHECK(body->kept || body->modified);
    CHECK(!(body->carried & ~body->layers));
    CHECK(box_is_empty(body->around) ||
          (body->around.x0 >= body->frame.x0 && body->around.x1 <= body->frame.x1));
}

void scree_rigid_refresh(rigid *body, const scree_materials *set) {
    moments sums = {0};
    body->cell_count = 0;
    body->ages = false;
    FOR_EACH_STREAK (each, rigid_codes(body), body->extent) {
        moments_add(&sums, each, set);
        body->cell_count += (uint32_t)(each.x1 - each.x0);
        body->ages |= set->chemistry[each.material].life.tick != 0;
    }
    summarise_codes(body);
    summarise_layers(body);
    measure_gaps(body);
    body->mass = scree_mass_of(sums);
    body->stencil_octant = NO_STENCIL;
    body->modified = true;
}

rigid *scree_rigid_keep(heap *memory, rigid *body) {
    if (!body->kept || body->modified) {
        rigid *copy = scree_heap_take(memory, rigid_state_bytes(body));
        if (!copy) return NULL;
        scree_rigid_release(memory, body->kept);
        body->kept = memcpy(copy, body, rigid_state_bytes(body));
        body->modified = false;
        copy->owners = 1;
    }
    body->kept->owners++;
    return body->kept;
}

void scree_rigid_release(heap *memory, rigid *kept) {
    if (kept && !--kept->owners) scree_heap_give(memory, kept, rigid_state_bytes(kept));
}

rigid *scree_rigid_restore(heap *memory, rigid *kept) {
    rigid *body = scree_heap_take(memory, rigid_bytes(kept));
    if (!body) return NULL;
    memcpy(body, kept, rigid_state_bytes(kept));
    body->kept = kept;
    body->modified = false;
    body->stencil_octant = NO_STENCIL;
    kept->owners++;
    return body;
}
