/* What becomes of bodies that burn, dissolve, or are dug and blown away. */
#include "base/forest.h"
#include "bodies/store.h"
#include "grid/numbers.h"
#include "grid/view.h"

void scree_read_body_back(const grid *cells, rigid *body) {
    KERNEL_FOR(cells->simd, scree_body_kernels)->read_back(cells, body);
}

/* False only if nothing can have happened to its cells. */
static bool is_stirred(const grid *cells, const rigid *body) {
    FOR_FRAME (part, body->frame) {
        const chunk *under = scree_directory_find(&cells->pages, part.x0 >> CHUNK_SHIFT, part.first_band);
        if (under && (under->site || under->woken || !under->cells || !box_is_empty(under->dirty)))
            return true;
    }
    return false;
}

static bool has_lost_cells(const grid *cells, rigid *body) {
    uint64_t lost = 0;
    FOR_FRAME (part, body->frame) {
        const view there = view_at(cells, part.x0 >> CHUNK_SHIFT, part.first_band);
        for (int32_t x = part.x0; x < part.x1; x++)
            lost |= rigid_shown(body)[frame_index(body->frame, x, part.first_band)] &
                    ~view_word(there, PLANE_BODY, x);
    }
    return lost != 0;
}

void scree_catch_up_bodies(body_store *all) {
    if (!all->cells->bodies_cut) return;
    all->cells->bodies_cut = false;
    FOR_EACH_BODY (body, all)
        if (has_lost_cells(all->cells, body)) scree_read_body_back(all->cells, body);
}

bool scree_body_is_resident(const grid *cells, const rigid *body) {
    const shears by = scree_shears_of(body->placed);
    return scree_grid_has_pages(
        cells, box_in_tiles(box_intersect(rigid_box_at(body, &by), cells->bounds), CHUNK_SHIFT));
}

cell_value scree_crumb_of(grid *cells, cell_value cell) {
    const scree_material rubble = cells->materials->chemistry[material_of(cell.bits)].rubble;
    if (rubble == SCREE_AIR || !(cell.bits & plane_bit(PLANE_SOLID))) return cell;
    grid_admit(cells, rubble);
    return value_becoming(cell, cell_of(cells->materials, rubble) |
                                    (cell.bits & cell_freedom(cells->materials, rubble)));
}

/* Scattered, so that they do not land as a needle. */
void scree_drop_crumb(particle_system *particles, scree_point at, cell_value crumb) {
    const uint64_t random =
        hash_at(grid_key(particles->cells, PURPOSE_BODY, particles->cells->step), at.x, at.y);
    add_particle(particles, at.x, at.y, crumb, (int8_t)random, (int8_t)(random >> 8) / 2);
}

/* Cells of a sprite that are joined by their sides. */
typedef struct fragment {
    box extent;
    uint32_t cell_count;
    bool firm;   /* False for what a change of material set has made loose. */
    rigid *body; /* Null if it crumbles. */
} fragment;

static bool holds_together(const fragment *tested) {
    return tested->firm && tested->cell_count >= SCREE_MIN_BODY_CELLS;
}

typedef struct splitting {
    body_store *all;
    rigid *whole;
    streak *streaks;
    uint32_t *labels; /* Each streak's fragment. */
    fragment *fragments;
    uint32_t streak_count, count, largest;
} splitting;

static bool list_streaks(splitting *job) {
    body_store *all = job->all;
    FOR_EACH_STREAK (each, rigid_codes(job->whole), job->whole->extent) {
        if (!ARRAY_RESERVE(all->cells->memory, all->splitting.streaks, job->streak_count + 1)) return false;
        job->streaks = all->splitting.streaks.items;
        job->streaks[job->streak_count++] = each;
    }
    if (!ARRAY_RESERVE(all->cells->memory, all->splitting.fragments, job->streak_count + 1) ||
        !ARRAY_RESERVE(all->cells->memory, all->splitting.labels, job->streak_count + 1))
        return false;
    job->fragments = all->splitting.fragments.items;
    job->labels = all->splitting.labels.items;
    return true;
}

static bool is_firm(const splitting *job, uint32_t index) {
    return job->all->cells->materials->traits[job->streaks[index].material].phase == SCREE_PHASE_SOLID;
}

static void join_streaks(const splitting *job) {
    const streak *all = job->streaks;
    for (uint32_t i = 0, higher = 0; i < job->streak_count; i++) {
        job->labels[i] = i;
        if (!is_firm(job, i)) continue;
        if (i && all[i - 1].y == all[i].y && all[i - 1].x1 == all[i].x0 && is_firm(job, i - 1))
            job->labels[i] = job->labels[i - 1];
        while (all[higher].y < all[i].y - 1 || (all[higher].y < all[i].y && all[higher].x1 <= all[i].x0))
            higher++;
        for (uint32_t j = higher; all[j].y < all[i].y && all[j].x0 < all[i].x1; j++)
            if (is_firm(job, j)) forest_join(job->labels, i, j);
    }
}

static bool find_fragments(splitting *job) {
    if (!list_streaks(job)) return false;
    join_streaks(job);
    for (uint32_t i = 0; i < job->streak_count; i++) {
        const streak each = job->streaks[i];
        if (job->labels[i] == i) job->fragments[job->count] = (fragment){.firm = is_firm(job, i)};
        job->labels[i] = job->labels[i] == i ? job->count++ : job->labels[job->labels[i]];
        fragment *own = &job->fragments[job->labels[i]];
        own->extent = box_union(own->extent, (box){each.x0, each.y, each.x1, each.y + 1});
        own->cell_count += (uint32_t)(each.x1 - each.x0);
        if (holds_together(own) && (!holds_together(job->fragments + job->largest) ||
                                    own->cell_count > job->fragments[job->largest].cell_count))
            job->largest = job->labels[i];
    }
    return true;
}

/* Past the most bodies that a world can have, fragments crumble too. */
static bool reserve_fragments(const splitting *job) {
    body_store *all = job->all;
    uint32_t more = 0, crumbs = 0;
    bool enough = true;
    for (uint32_t i = 0; i < job->count; i++) {
        fragment *each = &job->fragments[i];
        if (!holds_together(each) || (i != job->largest && all->body_count + more == SCREE_MAX_BODIES)) {
            crumbs += each->cell_count;
            continue;
        }
        more += i != job->largest;
        enough = enough && (each->body = scree_rigid_create(all->cells, each->extent, job->whole->layers));
    }
    if (enough && scree_store_reserve(all, more) &&
        scree_particles_reserve(all->particles, crumbs) == SCREE_OK)
        return true;
    for (uint32_t i = 0; i < job->count; i++) scree_rigid_destroy(all->cells->memory, job->fragments[i].body);
    return false;
}

static void hand_over(const splitting *job, streak given, rigid *taker) {
    grid *cells = job->all->cells;
    const shears by = scree_shears_of(job->whole->placed);
    for (scree_point at = {given.x0, given.y}; at.x < given.x1; at.x++) {
        const cell_value cell = sprite_read(job->whole, cells->materials, at);
        if (taker)
            sprite_write(taker, at, cell);
        else
            scree_drop_crumb(job->all->particles, box_nearest(cells->bounds, cell_in_world(&by, at)),
                             scree_crumb_of(cells, cell));
    }
}

static void share_out(const splitting *job, uint32_t index) {
    body_store *all = job->all;
    rigid *whole = job->whole;
    scree_erase_body(all->cells, whole);
    for (uint32_t i = 0; i < job->streak_count; i++)
        hand_over(job, job->streaks[i], job->fragments[job->labels[i]].body);
    const scree_body id = store_id(all, index);
    rigid *heir = NULL;
    for (uint32_t i = 0; i < job->count; i++) {
        rigid *part = job->fragments[i].body;
        if (!part) continue;
        part->user_data = whole->user_data;
        part->grain_bits = whole->grain_bits;
        part->at = whole->at;
        part->next = whole->next;
        part->placed = whole->placed;
        part->reshaped = i == job->largest;
        scree_rigid_refresh(part, all->cells->materials);
        if (i == job->largest)
            heir = part;
        else
            store_report(all, SCREE_BODY_SPLIT_OFF, scree_store_add(all, part), id);
    }
    if (heir) {
        store_slot(all, index)->body = heir;
        scree_rigid_destroy(all->cells->memory, whole);
    } else {
        store_report(all, SCREE_BODY_GONE, id, (scree_body){0});
        scree_store_remove(all, index);
    }
}

/* It waits while memory is short, and while crumbs could fall on a page that is not there. */
static void split(body_store *all, uint32_t index) {
    splitting job = {all, .whole = store_slot(all, index)->body};
    if (!scree_body_is_resident(all->cells, job.whole) || !find_fragments(&job)) return;
    if (job.count == 1 && holds_together(job.fragments)) {
        job.whole->torn = false;
        job.whole->modified = true;
    } else if (reserve_fragments(&job)) {
        share_out(&job, index);
    }
}

/* Those that its cells have come by in the grid, and that its sprite has no room for. */
static layer_set layers_gained(const grid *cells, rigid *body) {
    unsigned gained = 0;
    if (!cells->layers.attached_count) return 0;
    FOR_FRAME (part, body->frame) {
        const cell_planes *planes = view_at(cells, part.x0 >> CHUNK_SHIFT, part.first_band).planes;
        FOR_EACH_LAYER (each, planes ? planes->carried & ~(unsigned)body->layers : 0u)
            for (int32_t x = part.x0; x < part.x1; x++)
                if (numbers_nonzero(layer_at(planes, (layer)each, x & (CHUNK - 1)), planes->layer_bits[each],
                                    WHOLE_COLUMN) &
                    rigid_shown(body)[frame_index(body->frame, x, part.first_band)])
                    gained |= 1u << each;
    }
    return (layer_set)gained;
}

bool scree_apply_body_damage(body_store *all) {
    bool whole = true;
    FOR_EACH_BODY (body, all) {
        if (!pose_equals(body->at, body->next) || is_stirred(all->cells, body)) {
            if (!scree_rigid_add_layers(all->cells->memory, &store_slot(all, body_index)->body,
                                        layers_gained(all->cells, body))) {
                whole = false;
                continue;
            }
            scree_read_body_back(all->cells, body = store_slot(all, body_index)->body);
        }
        if (body->torn) split(all, body_index);
        body = store_slot(all, body_index)->body;
        if (!body || !body->reshaped || !scree_store_reserve(all, 0)) continue;
        store_report(all, SCREE_BODY_RESHAPED, store_id(all, body_index), (scree_body){0});
        body->reshaped = false;
        body->modified = true;
    }
    return whole;
}
