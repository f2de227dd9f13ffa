/* Changing the material set of a running world. */
#include "base/error.h"
#include "grid/wake.h"
#include "world/creation.h"
#include "world/world.h"

typedef struct reloading {
    grid *cells;
    const scree_materials *set;
    material_usage used;
    int old_planes;
    scree_material renamed[SCREE_MAX_MATERIALS]; /* By old number. */
    scree_material missing;                      /* One that some cell has and the new set lacks. */
    bool rewriting;                              /* The first visit only looks. */
} reloading;

/* A cell keeps whatever of its speed, shade and fire its new definition allows. */
static void rewrite_cells(const reloading *job, cell_planes *planes, int x, uint64_t rows,
                          scree_material material) {
    const cell_bits cell = cell_of(job->set, material),
                    kept = cell_freedom(job->set, material) |
                           (cell & plane_bit(PLANE_SOLID) ? plane_bit(PLANE_BODY) : 0) | plane_bit(PLANE_CUT);
    FOR_EACH_BIT (plane, (plane_bit(PLANE_BUSY) - 1) & ~kept)
        planes->plane[plane][x] ^= (planes->plane[plane][x] ^ broadcast_bit(cell, plane)) & rows;
}

static scree_material meet(reloading *job, scree_material old) {
    scree_material renamed = job->renamed[old];
    if (renamed == SCREE_NO_MATERIAL)
        job->missing = job->missing < old ? job->missing : old;
    else if (!job->rewriting)
        scree_usage_admit(&job->used, job->set, renamed);
    return renamed;
}

static void reload_chunk(void *context, chunk *visited) {
    reloading *job = context;
    if (job->rewriting) grid_note_change(job->cells, visited, WHOLE_CHUNK);
    if (!visited->cells) {
        scree_material renamed = meet(job, visited->material);
        if (job->rewriting) visited->material = renamed;
        return;
    }
    visited->material = SCREE_AIR; /* It means nothing while the chunk is stored, but must be in the set. */
    for (int x = 0; x < CHUNK; x++)
        for (uint64_t rows = ALL_BITS, alike; rows; rows &= ~alike) {
            scree_material old = column_material(visited->cells, x, rows, job->old_planes, &alike),
                           renamed = meet(job, old);
            if (job->rewriting && old != SCREE_AIR) rewrite_cells(job, visited->cells, x, alike, renamed);
        }
}

/* A cell that is no longer solid leaves the body: at once if it is in the grid, or else when the body is
 * split. */
static void reload_body(reloading *job, rigid *body) {
    const shears by = scree_shears_of(body->placed);
    FOR_EACH_CELL (cell, body->extent) {
        uint16_t *value = rigid_value_at(body, cell);
        const scree_material renamed = *value ? meet(job, *value / LOOKS) : SCREE_AIR;
        if (!job->rewriting || !*value) continue;
        *value = (uint16_t)(renamed * (unsigned)LOOKS + (*value & value_of(cell_freedom(job->set, renamed))));
        if (value_is_solid(job->set, *value)) continue;
        const scree_point at = cell_in_world(&by, cell);
        if (mask_has(rigid_shown(body), body->frame, at.x, at.y)) *value = 0;
        body->torn = true;
    }
    if (!job->rewriting) return;
    body->reshaped = true;
    scree_rigid_refresh(body, job->set);
}

/* A particle of what is now a solid lands as one, and one of what is now air is gone. */
static void reload_all(scree_world *world, reloading *job) {
    scree_directory_visit(&world->cells.pages, grid_chunks(&world->cells), reload_chunk, job);
    FOR_EACH_BODY (body, &world->bodies) reload_body(job, body);
    particle_system *particles = &world->particles;
    const uint32_t count = particles->count;
    if (job->rewriting) particles->count = particles->held_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        particle each = *particle_at(particles, i);
        each.material = meet(job, each.material);
        particles->moved |= job->rewriting;
        if (job->rewriting) keep_particle(particles, job->set, each);
    }
}

static scree_status match_names(reloading *job, const scree_materials *old,
                                const scree_replacement *replacements, uint32_t count, scree_error *error) {
    for (uint32_t i = 1; i < old->count; i++) {
        job->renamed[i] = scree_materials_find(job->set, old->defs[i].name);
        if (job->renamed[i] == SCREE_AIR) job->renamed[i] = SCREE_NO_MATERIAL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!replacements || !replacements[i].from || !replacements[i].to)
            return fail_plainly(error, SCREE_BAD_ARGUMENT);
        const scree_material from = scree_materials_find(old, replacements[i].from),
                             to = scree_materials_find(job->set, replacements[i].to);
        if (to == SCREE_NO_MATERIAL)
            return FAIL(error, SCREE_BAD_ARGUMENT, "the replacement '%s' is not in the new set",
                        replacements[i].to);
        if (from != SCREE_NO_MATERIAL && job->renamed[from] == SCREE_NO_MATERIAL) job->renamed[from] = to;
    }
    return SCREE_OK;
}

static void swap_set(scree_world *world, scree_materials *set, reloading *job) {
    grid *cells = &world->cells;
    uint64_t subjects[COUNT_OF(cells->subjects)] = {0};
    for (uint32_t old = 0; old < world->materials->count; old++)
        if (bitset_has(cells->subjects, old) && job->renamed[old] != SCREE_NO_MATERIAL)
            bitset_add(subjects, job->renamed[old]);
    memcpy(cells->subjects, subjects, sizeof subjects);
    job->used.rule_reach = cells->usage.rule_reach;
    job->used.liquids |= cells->usage.liquids; /* So that levelling drops what it knew. */

    cells->usage = job->used;
    world->snapshots.era++;
    cells->bodies_cut = true;
    scree_materials_destroy(world->materials);
    cells->materials = world->materials = set;
    world_admit_for_rules(world);
    scree_grid_wake(cells, cells->bounds);
}

scree_status scree_world_set_materials(scree_world *world, const scree_materials *materials,
                                       scree_error *error) {
    return scree_world_migrate_materials(world, materials, NULL, 0, error);
}

scree_status scree_world_migrate_materials(scree_world *world, const scree_materials *materials,
                                           const scree_replacement *replacements, uint32_t replacement_count,
                                           scree_error *error) {
    scree_status status = materials ? world_check(world) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return fail_plainly(error, status);
    if (world->cells.pages.confined)
        return FAIL(error, SCREE_UNSUPPORTED,
                    "a streamed world takes another material set only when it is opened");
    const scree_materials *old = world->materials;
    reloading job = {&world->cells, materials, scree_usage_of_air(), world->cells.usage.material_planes,
                     .missing = SCREE_NO_MATERIAL};
    job.used.heat = world->cells.usage.heat; /* Cells may be burning with no flame left. */
    status = match_names(&job, old, replacements, replacement_count, error);
    if (status != SCREE_OK) return status;
    reload_all(world, &job);
    if (job.missing != SCREE_NO_MATERIAL)
        return FAIL(error, SCREE_BAD_ARGUMENT, "the world has cells of '%s', which the new set lacks",
                    old->defs[job.missing].name);

    scree_materials *copy;
    status = copy_materials(materials, world->memory.allocator, &copy, error);
    if (status != SCREE_OK) return status;
    FOR_EACH_BODY (body, &world->bodies) scree_read_body_back(&world->cells, body);
    job.rewriting = true;
    reload_all(world, &job);
    swap_set(world, copy, &job);
    return SCREE_OK;
}
