/* What has changed since the host last looked. */
#include "base/sort.h"
#include "world/world.h"

#include <scree/render.h>

/* A step does not report particles, which would cost every host for the sake of some. Instead, the boxes that
 * they were in when the host last looked, and those that they are in now, are added here. */
static bool note_particles(scree_world *world) {
    particle_system *particles = &world->particles;
    if (!particles->moved) return true;
    grid *cells = &world->cells;
    const keyed *shown = particles->shown.items;
    for (uint32_t i = 0; i < particles->shown_count; i++) {
        chunk_note_change(shown[i].item, box_widen(chunk_notes(shown[i].item)->particles));
        chunk_notes(shown[i].item)->particles = (small_box){0};
    }
    particles->shown_count = 0;
    chunk *home = NULL;
    for (uint32_t i = 0; i < particles->count; i++) {
        const particle *each = particle_at(particles, i);
        if (each->state == HELD) continue;
        if (!home || home->x != each->x >> CHUNK_SHIFT || home->y != each->y >> CHUNK_SHIFT)
            home = scree_directory_make(&world->memory, &cells->pages, each->x >> CHUNK_SHIFT,
                                        each->y >> CHUNK_SHIFT);
        if (!home) return false;
        small_box *around = &chunk_notes(home)->particles;
        if (!around->x1) {
            if (!scree_array_reserve(&world->memory, &particles->shown,
                                     (particles->shown_count + 1) * sizeof(keyed)))
                return false;
            ((keyed *)particles->shown.items)[particles->shown_count++].item = home;
        }
        *around = box_shrink(box_union(box_widen(*around), cell_in_chunk(each->x, each->y)));
    }
    shown = particles->shown.items;
    for (uint32_t i = 0; i < particles->shown_count; i++)
        chunk_note_change(shown[i].item, box_widen(chunk_notes(shown[i].item)->particles));
    particles->moved = false;
    return true;
}

typedef struct taking {
    scree_world *world;
    box view;
    uint32_t count;
    bool failed;
} taking;

/* In the world's coordinates. */
static box change_of(const grid *cells, chunk *changed) {
    return box_intersect(
        box_shift(box_widen(chunk_notes(changed)->changed), changed->x * CHUNK, changed->y * CHUNK),
        cells->bounds);
}

static void list_change(void *context, chunk *changed) {
    taking *job = context;
    array *list = &job->world->scratch[0];
    if (job->failed || box_is_empty(box_intersect(change_of(&job->world->cells, changed), job->view))) return;
    job->failed =
        !scree_array_reserve(&job->world->memory, list, 2 * (job->count + (size_t)1) * sizeof(keyed));
    if (!job->failed)
        ((keyed *)list->items)[job->count++] = (keyed){position_key(changed->y, changed->x), changed};
}

scree_status scree_world_take_changes(scree_world *world, scree_rect view, scree_rect_list *changes) {
    scree_status status = world_check_rect(world, view, changes != NULL);
    if (status != SCREE_OK) return status;
    taking job = {world, box_clip_rect(world->cells.bounds, view), 0, !note_particles(world)};
    scree_directory_visit(&world->cells.pages, box_in_tiles(job.view, CHUNK_SHIFT), list_change, &job);
    if (job.failed || !scree_array_reserve(&world->memory, &world->changes, job.count * sizeof(scree_rect)))
        return SCREE_OUT_OF_MEMORY;
    keyed *order = world->scratch[0].items;
    scree_rect *rects = world->changes.items;
    if (job.count) scree_sort_keyed(order, order + job.count, job.count);
    for (uint32_t i = 0; i < job.count; i++) {
        rects[i] = box_to_rect(change_of(&world->cells, order[i].item));
        chunk_notes(order[i].item)->changed = (small_box){0};
    }
    *changes = (scree_rect_list){rects, job.count};
    return SCREE_OK;
}
