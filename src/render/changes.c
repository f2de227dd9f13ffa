/* What has changed since the host last looked. */
#include "render/render.h"

static void restyle_particles(chunk *home) {
    notes *own = chunk_notes(home);
    own->restyled = box_shrink(box_union(box_widen(own->restyled), box_widen(own->particles)));
}

/* A step does not report particles, which would cost every host for the sake of some. Instead, the boxes that
 * they were in when the host last looked, and those that they are in now, are added here. */
static bool note_particles(particle_system *particles) {
    if (!particles->moved) return true;
    grid *cells = particles->cells;
    chunk *const *shown = particles->shown.items;
    for (uint32_t i = 0; i < particles->shown_count; i++) {
        restyle_particles(shown[i]);
        chunk_notes(shown[i])->particles = (small_box){0};
    }
    particles->shown_count = 0;
    chunk *home = NULL;
    for (uint32_t i = 0; i < particles->count; i++) {
        const particle *each = particle_at(particles, i);
        if (each->state == HELD) continue;
        if (!home || home->x != each->x >> CHUNK_SHIFT || home->y != each->y >> CHUNK_SHIFT)
            home = scree_directory_make(cells->memory, &cells->pages, each->x >> CHUNK_SHIFT,
                                        each->y >> CHUNK_SHIFT);
        if (!home) return false;
        small_box *around = &chunk_notes(home)->particles;
        if (!around->x1) {
            if (!ARRAY_RESERVE(cells->memory, particles->shown, particles->shown_count + 1)) return false;
            particles->shown.items[particles->shown_count++] = home;
        }
        *around = box_shrink(box_union(box_widen(*around), cell_in_chunk(each->x, each->y)));
    }
    shown = particles->shown.items;
    for (uint32_t i = 0; i < particles->shown_count; i++) restyle_particles(shown[i]);
    particles->moved = false;
    return true;
}

typedef struct taking {
    const grid *cells;
    change_list *list;
    box view;
    uint32_t count;
    bool failed;
} taking;

static void restyle_chunk(void *changed, chunk *near) {
    small_box *known = &chunk_notes(near)->restyled;
    *known =
        box_shrink(box_union(box_widen(*known), box_within_chunk(*(const box *)changed, near->x, near->y)));
}

void scree_restyle(grid *cells, box changed) {
    scree_directory_visit(&cells->pages, box_in_tiles(changed, CHUNK_SHIFT), restyle_chunk, &changed);
}

static void restyle_around(void *cells, chunk *changed) {
    small_box *known = &chunk_notes(changed)->changed;
    if (!known->x1) return;
    box reached = box_grow(box_shift(box_widen(*known), changed->x * CHUNK, changed->y * CHUNK), LOOK_REACH);
    if (((const grid *)cells)->usage.liquids) reached.y1 += LOOK_DEPTH - LOOK_REACH;
    scree_restyle(cells, reached);
    *known = (small_box){0};
}

/* In the world's coordinates. */
static box change_of(const grid *cells, chunk *changed) {
    return box_intersect(
        box_shift(box_widen(chunk_notes(changed)->restyled), changed->x * CHUNK, changed->y * CHUNK),
        cells->bounds);
}

static void list_change(void *context, chunk *changed) {
    taking *job = context;

    if (job->failed || box_is_empty(box_intersect(change_of(job->cells, changed), job->view))) return;
    job->failed = !ARRAY_RESERVE(job->cells->memory, job->list->order, 2 * (job->count + (size_t)1));
    if (!job->failed)
        job->list->order.items[job->count++] = (keyed){position_key(changed->y, changed->x), changed};
}

scree_status scree_take_changes(particle_system *particles, change_list *list, scree_rect view,
                                scree_rect_list *changes) {
    grid *cells = particles->cells;
    REQUIRE_RECT(NULL, view);
    REQUIRE_GIVEN(NULL, changes);
    taking job = {cells, list, box_clip_rect(cells->bounds, view), 0, !note_particles(particles)};
    scree_directory_visit(&cells->pages, box_in_tiles(box_grow(job.view, LOOK_DEPTH), CHUNK_SHIFT),
                          restyle_around, cells);
    scree_directory_visit(&cells->pages, box_in_tiles(job.view, CHUNK_SHIFT), list_change, &job);
    if (job.failed || !ARRAY_RESERVE(cells->memory, list->rects, job.count)) return out_of_memory(NULL);
    keyed *order = list->order.items;
    scree_rect *rects = list->rects.items;
    if (job.count) scree_sort_keyed(order, order + job.count, job.count);
    for (uint32_t i = 0; i < job.count; i++) {
        rects[i] = box_to_rect(change_of(cells, order[i].item));
        chunk_notes(order[i].item)->restyled = (small_box){0};
    }
    *changes = (scree_rect_list){rects, job.count};
    return SCREE_OK;
}
