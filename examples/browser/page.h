/* What the page calls. It passes only numbers and strings, so the scripts need not know any struct. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FOR_PAGE __attribute__((used, visibility("default")))

enum { SANDBOX_WIDTH = 640, SANDBOX_HEIGHT = 360, LAB_WIDTH = 160, LAB_HEIGHT = 90 };

/* A built-in scene, or else an empty world. */
FOR_PAGE bool sandbox_open(const char *scene_name);
/* Null past the last. */
FOR_PAGE const char *sandbox_material_name(int material);
FOR_PAGE uint32_t sandbox_material_color(int material);
FOR_PAGE bool sandbox_paint(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, int32_t radius,
                            int material);
FOR_PAGE bool sandbox_explode(int32_t x, int32_t y);
FOR_PAGE bool sandbox_step(void);
FOR_PAGE const uint32_t *sandbox_draw(void);

/* Returns the cause of a failure, or an empty string. */
FOR_PAGE const char *lab_grow(double fill, const char *rule, uint32_t rounds, uint32_t min_cells,
                              uint32_t seed);
FOR_PAGE const uint32_t *lab_draw(bool by_region);
FOR_PAGE uint32_t lab_region_count(void);
