#include "scenes/sketch.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/random.h"

void sketch_note(sketch *on, scree_status status) {
    if (on->status == SCREE_OK && status != SCREE_OK) on->status = pass_on(on->error, status);
}

scree_material sketch_material(sketch *on, const char *name) {
    scree_material material = scree_world_material(on->world, name);
    if (material != SCREE_NO_MATERIAL) return material;
    if (on->status == SCREE_OK)
        on->status = FAIL(on->error, SCREE_BAD_ARGUMENT, "the scene needs a material named '%s'", name);
    return SCREE_AIR;
}

static spot to_cells(const sketch *on, spot at) {
    return (spot){(int32_t)((int64_t)at.x * on->bounds.width / 1000),
                  (int32_t)((int64_t)at.y * on->bounds.height / 1000)};
}

scree_rect sketch_rect(const sketch *on, spot from, spot to) {
    from = to_cells(on, from);
    to = to_cells(on, to);
    return (scree_rect){from.x, from.y, max_i32(to.x - from.x, 1), max_i32(to.y - from.y, 1)};
}

static void fill(sketch *on, scree_rect rect, scree_material material) {
    if (on->status == SCREE_OK) sketch_note(on, scree_world_fill(on->world, rect, material));
}

void sketch_box(sketch *on, spot from, spot to, const char *material) {
    fill(on, sketch_rect(on, from, to), sketch_material(on, material));
}

void sketch_path(sketch *on, const spot *spots, size_t count, int32_t thickness, const char *material) {
    scree_material id = sketch_material(on, material);
    int32_t radius = max_i32(to_cells(on, (spot){0, thickness}).y / 2, 1);
    for (size_t i = 0; i < count && on->status == SCREE_OK; i++)
        sketch_note(on, scree_world_paint(on->world,
                                          scree_area_line(to_cells(on, spots[i ? i - 1 : 0]),
                                                          to_cells(on, spots[i]), radius),
                                          id, NULL, NULL));
}

void sketch_scatter(sketch *on, spot from, spot to, const share *shares, size_t count) {
    scree_material by_percent[100], tile[SCREE_CHUNK_CELLS][SCREE_CHUNK_CELLS];
    for (uint32_t percent = 0; percent < 100; percent++) by_percent[percent] = SCREE_NO_MATERIAL;
    for (size_t i = 0, percent = 0; i < count; i++) {
        scree_material material = sketch_material(on, shares[i].material);
        for (uint32_t n = 0; n < shares[i].percent && percent < 100; n++) by_percent[percent++] = material;
    }
    scree_rect all = sketch_rect(on, from, to);
    uint64_t key = mix64(on->step + 1);
    for (int32_t top = 0; top < all.height && on->status == SCREE_OK; top += SCREE_CHUNK_CELLS)
        for (int32_t left = 0; left < all.width && on->status == SCREE_OK; left += SCREE_CHUNK_CELLS) {
            scree_rect part = {all.x + left, all.y + top, min_i32(SCREE_CHUNK_CELLS, all.width - left),
                               min_i32(SCREE_CHUNK_CELLS, all.height - top)};
            for (int32_t y = 0; y < part.height; y++)
                for (int32_t x = 0; x < part.width; x++)
                    tile[y][x] = by_percent[random_below(hash_at(key, part.x + x, part.y + y), 100)];
            sketch_note(on, scree_world_write(on->world, part, tile[0], SCREE_CHUNK_CELLS));
        }
}

/* Value noise from 0 to 65535, eased between the corners of a lattice. */
static int64_t smooth_noise(uint64_t key, int32_t x, int32_t y, int32_t size) {
    int64_t weights[2], sum = 0;
    for (int axis = 0; axis < 2; axis++) {
        const int64_t along = (axis ? y : x) % size * 256 / size;
        weights[axis] = along * along * (3 * 256 - 2 * along) >> 16;
    }
    for (int corner = 0; corner < 4; corner++)
        sum += (int64_t)(hash_at(key, x / size + corner % 2, y / size + corner / 2) >> 48) *
               (corner % 2 ? weights[0] : 256 - weights[0]) * (corner / 2 ? weights[1] : 256 - weights[1]);
    return sum >> 16;
}

void sketch_blobs(sketch *on, int32_t size, uint32_t percent, const char *material) {
    enum { SAMPLES = 2000, STRIDE = 7919 };
    const scree_material painted = sketch_material(on, material);
    const uint64_t key = hash_with(on->seed, painted);
    int64_t level = 0;
    for (int64_t raise = 32768; raise; raise /= 2) {
        uint32_t higher = 0;
        for (int32_t i = 0; i < SAMPLES; i++)
            higher += smooth_noise(key, i * STRIDE, i * (STRIDE / 3), size) >= level + raise;
        if (higher * 100 >= percent * SAMPLES) level += raise;
    }
    scree_material row[256];
    for (int32_t y = 0; y < on->bounds.height; y++)
        for (int32_t first = 0; first < on->bounds.width && on->status == SCREE_OK;
             first += (int32_t)COUNT_OF(row)) {
            for (size_t x = 0; x < COUNT_OF(row); x++)
                row[x] =
                    smooth_noise(key, first + (int32_t)x, y, size) >= level ? painted : SCREE_NO_MATERIAL;
            sketch_note(on, scree_world_write(on->world, (scree_rect){first, y, COUNT_OF(row), 1}, row,
                                              COUNT_OF(row)));
        }
}
