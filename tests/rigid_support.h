/* What the tests of bodies share. */
#pragma once

#include "support.h"

#define POSE(x, y, angle) ((scree_pose){{x, y}, angle})

/* With `wall` above 0, only a rim that thick. The caller destroys it. */
static inline scree_prefab box_sprite(int32_t width, int32_t height, int32_t wall, scree_material material) {
    scree_prefab sprite;
    assert_ok(scree_prefab_create(width, height, (scree_allocator){0}, &sprite));
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            if (!wall || min_i32(min_i32(x, width - 1 - x), min_i32(y, height - 1 - y)) < wall)
                sprite.cells[y * width + x] = material;
    return sprite;
}

/* Destroys the sprite. */
static inline scree_body add_body(scree_world *world, scree_prefab sprite, scree_pose pose) {
    scree_body body;
    assert_ok(scree_body_create(world, &(scree_body_def){.sprite = sprite, .pose = pose}, &body, NULL));
    scree_prefab_destroy(&sprite);
    return body;
}

static inline scree_body add_box(scree_world *world, int32_t width, int32_t height, const char *material,
                                 scree_pose pose) {
    return add_body(world, box_sprite(width, height, 0, scree_world_material(world, material)), pose);
}

static inline scree_body_info info_of(const scree_world *world, scree_body body) {
    scree_body_info info;
    assert_ok(scree_body_describe(world, body, &info));
    return info;
}

static inline void move_body(scree_world *world, scree_body body, scree_pose pose) {
    assert_ok(scree_body_set_pose(world, body, pose));
    step(world, 1);
}

/* In the grid alone, without particles or hidden cells. */
static inline uint64_t count_shown(const scree_world *world, scree_rect rect, scree_material material) {
    scree_material *cells = read_cells(world, rect);
    uint64_t count = 0;
    for (int32_t i = 0; i < rect.width * rect.height; i++) count += cells[i] == material;
    free(cells);
    return count;
}

static inline uint32_t count_events(const scree_world *world, scree_body_event_type type) {
    const scree_body_event_list events = scree_world_body_events(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < events.count; i++) count += events.items[i].type == type;
    return count;
}
