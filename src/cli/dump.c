/* A scene has one material in each cell. So held cells, and those of a body that something hides, must go
 * into the air nearest to them, even if that is beyond a wall. */
#include "cli/dump.h"

#include "base/box.h"
#include "cli/command.h"

#include <inttypes.h>

enum { SMALLEST_SIDE = 16 };

typedef struct dumping {
    scree_world *world;
    uint32_t material_count;
    uint64_t moved;
    uint64_t counts[SCREE_MAX_MATERIALS], replaced[SCREE_MAX_MATERIALS];
} dumping;

/* Leaves the counts of all matter there. */
static uint64_t count_surplus(dumping *job, box cells) {
    uint64_t sum = 0;
    scree_world_count(job->world, box_to_rect(cells), job->counts);
    for (uint32_t i = 0; i < job->material_count; i++) sum += job->counts[i];
    return sum - box_area(cells);
}

static scree_status pour_near(dumping *job, box cells, scree_material material) {
    const box bounds = box_of_rect(scree_world_bounds(job->world));
    for (int32_t margin = 0; job->counts[material]; margin += margin / 2 + 1) {
        const box around = box_grow(cells, margin);
        const scree_status status = scree_world_pour(job->world, scree_area_rect(box_to_rect(around)),
                                                     material, job->counts[material], NULL, job->replaced);
        if (status != SCREE_OK) return status;
        job->counts[material] -= job->replaced[SCREE_AIR];
        job->moved += job->replaced[SCREE_AIR];
        if (job->counts[material] && box_covers(around, bounds)) return SCREE_NOT_FOUND;
    }
    return SCREE_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the box.
static scree_status place_surplus(dumping *job, box cells) {
    if (!count_surplus(job, cells)) return SCREE_OK;
    const int32_t width = cells.x1 - cells.x0, height = cells.y1 - cells.y0;
    if (max_i32(width, height) > SMALLEST_SIDE) {
        box first = cells, second = cells;
        if (width > height)
            first.x1 = second.x0 = cells.x0 + width / 2;
        else
            first.y1 = second.y0 = cells.y0 + height / 2;
        const scree_status status = place_surplus(job, first);
        return status == SCREE_OK ? place_surplus(job, second) : status;
    }
    scree_material shown[SMALLEST_SIDE * SMALLEST_SIDE];
    scree_status status = scree_world_read(job->world, box_to_rect(cells), shown, (size_t)width);
    for (int32_t i = 0; status == SCREE_OK && i < width * height; i++) job->counts[shown[i]]--;
    for (uint32_t material = 1; status == SCREE_OK && material < job->material_count; material++)
        status = pour_near(job, cells, (scree_material)material);
    return status;
}

scree_status dump_world(scree_world *world, const char *path, scree_error *error) {
    dumping job = {world, .material_count = scree_materials_count(scree_world_materials(world))};
    const scree_rect bounds = scree_world_bounds(world);
    scree_status status = scree_world_land_particles(world);
    if (status == SCREE_OK) status = place_surplus(&job, box_of_rect(bounds));
    if (status == SCREE_NOT_FOUND)
        return CLI_FAIL(error, status, "cannot dump to %s: the world has more matter than cells; use --save",
                        path);
    if (job.moved)
        (void)fprintf(stderr,
                      "scree: %" PRIu64 " held or hidden cells are dumped in the air nearest to them\n",
                      job.moved);
    return status == SCREE_OK ? scree_scene_save(path, world, bounds, error) : status;
}
