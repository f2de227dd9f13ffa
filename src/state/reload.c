/* Changing the material set of a running world. */
#include "base/error.h"
#include "grid/wake.h"
#include "state/conform.h"
#include "state/simulation.h"

typedef struct reloading {
    grid *cells;
    const scree_materials *set;
    material_usage used;
    int old_planes;
    scree_material renamed[SCREE_MAX_MATERIALS];   /* By old number. */
    scree_material missing;                        /* One that some cell has and the new set lacks. */
    uint64_t retextured[SCREE_MAX_MATERIALS / 64]; /* By old number. */
    bool rewriting;                                /* The first visit only looks. */
} reloading;

static scree_material meet(reloading *job, scree_material old) {
    scree_material renamed = job->renamed[old];
    if (renamed == SCREE_NO_MATERIAL)
        job->missing = job->missing < old ? job->missing : old;
    else if (!job->rewriting)
        scree_usage_admit(&job->used, job->set, renamed);
    return renamed;
}

static bool shaded_alike(const scree_materials *one, uint32_t old, const scree_materials *other,
                         scree_material renamed) {
    const texture before = one->appearances[old].texture, now = other->appearances[renamed].texture;
    if (!before.words || !now.words)
        return !before.words && !now.words && (one->traits[old].shaded || !other->traits[renamed].shaded);
    return before.width == now.width && before.height == now.height &&
           before.plane_count == now.plane_count &&
           memcmp(before.words, now.words, texture_words(now) * sizeof *now.words) == 0;
}

/* As a uniform chunk's cells would be, so that a new texture shows at once. */
static void shade_again(const reloading *job, chunk *home, int x, uint64_t rows, scree_material material) {
    if (!job->set->traits[material].shaded) return;
    rows &= ~(home->cells->plane[PLANE_BURNING][x] | home->cells->plane[PLANE_BODY][x]);
    noise shades[SHADE_BITS];
    scree_grid_shades(job->cells, home->x, home->y, home->fill_step, shades);
    for (int bit = 0; bit < SHADE_BITS; bit++) {
        uint64_t *word = &home->cells->plane[PLANE_SHADE + bit][x];
        *word ^= (*word ^ noise_word(shades[bit], x)) & rows;
    }
    shade_by_texture(job->set, material, home, home->cells, x, rows);
}

/* Air if it is gone, or is no longer a liquid. */
static scree_material renamed_liquid(const reloading *job, scree_material old) {
    const scree_material renamed = job->renamed[old];
    return renamed != SCREE_NO_MATERIAL && job->set->traits[renamed].phase == SCREE_PHASE_LIQUID ? renamed
                                                                                                 : SCREE_AIR;
}

static void reload_chunk(void *context, chunk *visited) {
    reloading *job = context;
    if (job->rewriting) grid_note_change(job->cells, visited, WHOLE_CHUNK);
    if (!visited->cells) {
        scree_material renamed = meet(job, visited->material);
        if (job->rewriting) visited->material = renamed;
        return;
    }
    if (job->rewriting) visited->cells->current.liquid = renamed_liquid(job, visited->cells->current.liquid);
    visited->material = SCREE_AIR; /* It means nothing while the chunk is stored, but must be in the set. */
    for (int x = 0; x < CHUNK; x++)
        for (uint64_t rows = ALL_BITS, alike; rows; rows &= ~alike) {
            scree_material old = column_material(visited->cells, x, rows, job->old_planes, &alike),
                           renamed = meet(job, old);
            if (!job->rewriting || old == SCREE_AIR) continue;
            conform_cells(visited->cells, x, alike, job->set, renamed);
            if (bitset_has(job->retextured, old)) shade_again(job, visited, x, alike, renamed);
        }
}

/* A cell that is no longer solid leaves the body: at once if it is in the grid, or else when the body is
 * split. */
static void reload_body(reloading *job, rigid *body) {
    const shears by = scree_shears_of(body->placed);
    FOR_EACH_CELL (cell, body->extent) {
        uint16_t *code = rigid_code_at(body, cell);
        const scree_material renamed = *code ? meet(job, *code / LOOKS) : SCREE_AIR;
        if (!job->rewriting || !*code) continue;
        sprite_write(
            body, cell,
            conform_value(sprite_layers(body, cell, (cell_bits)*code << PLANE_SHADE), job->set, renamed));
        if (code_is_solid(job->set, *code)) continue;
        const scree_point at = cell_in_world(&by, cell);
        if (mask_has(rigid_shown(body), body->frame, at.x, at.y)) sprite_write(body, cell, (cell_value){0});
        body->torn = true;
    }
    if (!job->rewriting) return;
    body->reshaped = true;
    scree_rigid_refresh(body, job->set);
}

/* A particle of what is now a solid lands as one, and one of what is now air is gone. */
static void reload_all(simulation *sim, reloading *job) {
    scree_directory_visit(&sim->cells.pages, grid_chunks(&sim->cells), reload_chunk, job);
    FOR_EACH_BODY (body, &sim->bodies) reload_body(job, body);
    particle_system *particles = &sim->particles;
    const uint32_t count = particles->count;
    if (job->rewriting) particles->count = particles->held_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        particle each = *particle_at(particles, i);
        const scree_material renamed = meet(job, material_of(each.cell.bits));
        if (job->rewriting) each.cell = conform_value(each.cell, job->set, renamed);
        particles->moved |= job->rewriting;
        if (job->rewriting) keep_particle(particles, job->set, each);
    }
}

static scree_status match_names(reloading *job, const scree_materials *old,
                                const scree_replacement *replacements, uint32_t count) {
    for (uint32_t i = 1; i < old->count; i++) {
        job->renamed[i] = scree_materials_find(job->set, old->defs[i].name);
        if (job->renamed[i] == SCREE_AIR) job->renamed[i] = SCREE_NO_MATERIAL;
    }
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(NULL, replacements && replacements[i].from && replacements[i].to, "replacements",
                "is null, or has a null name");
        const scree_material from = scree_materials_find(old, replacements[i].from),
                             to = scree_materials_find(job->set, replacements[i].to);
        if (to == SCREE_NO_MATERIAL)
            return FAIL(NULL, SCREE_BAD_ARGUMENT, "the replacement '%s' is not in the new set",
                        replacements[i].to);
        if (from != SCREE_NO_MATERIAL && job->renamed[from] == SCREE_NO_MATERIAL) job->renamed[from] = to;
    }
    return SCREE_OK;
}

static void swap_set(simulation *sim, scree_materials *set, reloading *job) {
    grid *cells = &sim->cells;
    scree_custom_rules_renumber(&sim->custom, job->renamed, sim->materials->count);
    job->used.liquids |= cells->usage.liquids; /* So that levelling drops what it knew. */

    cells->usage = job->used;
    sim->snapshots.era++;
    cells->bodies_cut = true;
    scree_materials_destroy(sim->materials);
    cells->materials = sim->materials = set;
    scree_custom_rules_publish(&sim->custom, cells);
    scree_wind_refresh(cells);
    scree_grid_wake(cells, cells->bounds);
}

scree_status scree_simulation_migrate(simulation *sim, const scree_materials *materials,
                                      const scree_replacement *replacements, uint32_t replacement_count) {
    REQUIRE_GIVEN(NULL, materials);
    if (sim->cells.pages.confined)
        return FAIL(NULL, SCREE_UNSUPPORTED,
                    "a streamed world takes another material set only when it is opened");
    const scree_materials *old = sim->materials;
    reloading job = {&sim->cells, materials, scree_usage_of_air(), sim->cells.usage.material_planes,
                     .missing = SCREE_NO_MATERIAL};
    /* Cells may be burning, hot or charged with no source left. */
    scree_usage_add_causes(&job.used, materials, usage_causes(&sim->cells.usage));
    TRY(match_names(&job, old, replacements, replacement_count));
    reload_all(sim, &job);
    if (job.missing != SCREE_NO_MATERIAL)
        return FAIL(NULL, SCREE_BAD_ARGUMENT, "the world has cells of '%s', which the new set lacks",
                    old->defs[job.missing].name);

    scree_materials *copy;
    TRY(scree_materials_copy(materials, sim->cells.memory->allocator, &copy, NULL));
    FOR_EACH_BODY (body, &sim->bodies) scree_read_body_back(&sim->cells, body);
    job.rewriting = true;
    for (uint32_t i = 1; i < old->count; i++)
        if (job.renamed[i] != SCREE_NO_MATERIAL && !shaded_alike(old, i, materials, job.renamed[i]))
            bitset_add(job.retextured, i);
    reload_all(sim, &job);
    swap_set(sim, copy, &job);
    return SCREE_OK;
}
