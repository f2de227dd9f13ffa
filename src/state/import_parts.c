/* The parts that every version of a save has. */
#include "grid/masks.h"
#include "grid/wake.h"
#include "state/conform.h"
#include "state/import.h"

void scree_import_areas(importing *job, uint64_t count) {
    scree_rect areas[SCREE_MAX_ACTIVE_AREAS];
    if (require(job, count <= SCREE_MAX_ACTIVE_AREAS, "it is past a limit") &&
        take(job, areas, (size_t)count * sizeof *areas))
        require(job, scree_simulation_set_areas(job->sim, areas, (uint32_t)count) == SCREE_OK,
                "an active area makes no sense");
}

void scree_import_in_play(importing *job) {
    uint8_t in_play[SCREE_MAX_MATERIALS];
    const uint32_t count = job->sim->materials->count;
    if (!take(job, in_play, count)) return;
    for (uint32_t material = 0; material < count; material++)
        if (in_play[material]) admit(job, material);
    const uint32_t flags = job->world.flags;
    grid_add_causes(&job->sim->cells, (flags & SAVED_FIRE ? CAUSES_FIRE : 0u) |
                                          (flags & SAVED_HEAT ? CAUSES_HEAT : 0u) |
                                          (flags & SAVED_CHARGE ? CAUSES_CHARGE : 0u) |
                                          (flags & SAVED_STAINS ? CAUSES_STAINS : 0u));
}

/* Outside the world is wall, and a body's cell with no material is a plug. Both are solid air. */
static void conform_column(importing *job, cell_planes *planes, int x, uint64_t inside) {
    for (int plane = 0; plane < PLANE_BUSY && ~inside; plane++) planes->plane[plane][x] &= inside;
    const uint64_t plugs = planes->plane[PLANE_BODY][x] & column_matching(planes, x, SCREE_AIR, PLANE_SOLID);
    for (uint64_t rows = ALL_BITS, alike; rows; rows &= ~alike) {
        const scree_material material = column_material(planes, x, rows, PLANE_SOLID, &alike);
        if (!admit(job, material)) return;
        conform_cells(planes, x, alike, job->sim->materials, material);
    }
    planes->plane[PLANE_SOLID][x] |= plugs | ~inside;
    planes->plane[PLANE_BODY][x] |= plugs;
    stop_drifting(planes, x, job->sim->cells.momentum ? ~drifting_at(planes, x) : ALL_BITS);
    for (int plane = PLANE_SPEED; plane < PLANE_SPEED_LAST; plane++)
        planes->plane[plane][x] &= ~planes->plane[PLANE_SPEED_LAST][x];
}

static void conform_chunk(importing *job, chunk *target) {
    grid *cells = &job->sim->cells;
    cell_planes *planes = target->cells;
    const box inside = box_within_chunk(cells->bounds, target->x, target->y);
    for (int x = 0; x < CHUNK; x++)
        conform_column(job, planes, x, x < inside.x1 ? row_bits(0, inside.y1) : 0);
    admit_fire(job, !words_are_zero(planes->plane[PLANE_BURNING], CHUNK));
    grid_add_causes(cells, causes_of_layers(planes->carried));
    cells->marked |=
        !words_are_zero(planes->plane[PLANE_BODY], CHUNK) || !words_are_zero(planes->plane[PLANE_CUT], CHUNK);
}

static void take_current(importing *job, current *taken) {
    bool sane = take(job, taken, sizeof *taken) && admit(job, taken->liquid) && job->sim->cells.momentum &&
                taken->life <= FULL_LIFE && taken->churn <= taken->life;
    for (int i = 0; i < BLOCK_COUNT; i++)
        sane &= taken->rightward[i] == limit_current(taken->rightward[i]) &&
                taken->upward[i] == limit_current(taken->upward[i]) && taken->pressure[i] >= 0;
    require(job, sane, "a current makes no sense");
}

void scree_import_chunk(importing *job, planes_reader *take_planes) {
    grid *cells = &job->sim->cells;
    saved_chunk record;
    if (!take(job, &record, sizeof record) || !admit(job, record.material) ||
        !require(job, box_contains(grid_chunks(cells), record.x, record.y), "a chunk is outside the world") ||
        !succeeds(job, scree_grid_reserve_pages(cells, chunk_box(record.x, record.y))))
        return;
    chunk *target = scree_directory_find(&cells->pages, record.x, record.y);
    const bool has_cells = record.flags & SAVED_HAS_CELLS;
    scree_grid_reset(cells, target, has_cells ? SCREE_AIR : (scree_material)record.material,
                     record.fill_step);
    if (has_cells && has_memory(job, scree_grid_make_writable(cells, target))) {
        if (record.flags & SAVED_HAS_CURRENT) take_current(job, &target->cells->current);
        take_planes(job, target);
        conform_chunk(job, target);
    }
    if (job->status != SCREE_OK) return;
    chunk_history(target)->cut_whole = record.flags & SAVED_CUT_WHOLE;
    scree_grid_adopt(cells, target,
                     box_intersect((box){record.dirty[0], record.dirty[1], record.dirty[2], record.dirty[3]},
                                   WHOLE_CHUNK));
}

bool scree_import_layer(importing *job, int *each) {
    uint32_t id, bit;
    return take_id(job, &id) && find_layer(job, id, each, &bit) &&
           require(job, !bit, "a layer makes no sense");
}

bool scree_import_numbers(importing *job, int each, uint32_t *numbers, size_t count) {
    uint32_t any = 0;
    if (!take(job, numbers, count * sizeof *numbers)) return false;
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): take has filled them. */
    for (size_t i = 0; i < count; i++) any |= numbers[i];
    grid_add_causes(&job->sim->cells, causes_of_layers(1u << each));
    return require(job, !((uint64_t)any >> job->sim->cells.layers.bits[each]), "a layer makes no sense");
}

void scree_import_particles(importing *job, uint32_t count) {
    particle_system *particles = &job->sim->particles;
    saved_particle records[PARTICLES_PER_GUARD] = {{0}};
    uint32_t numbers[PARTICLES_PER_GUARD];
    cell_value values[PARTICLES_PER_GUARD] = {{0}};
    if (!require(job, count <= PARTICLES_PER_GUARD, "it is past a limit") ||
        !take(job, records, count * sizeof *records) ||
        !succeeds(job, scree_particles_reserve(particles, count)))
        return;
    for (int each; scree_import_layer(job, &each) && scree_import_numbers(job, each, numbers, count);)
        for (uint32_t i = 0; i < count; i++) value_set_layer(&values[i], each, numbers[i]);
    for (uint32_t i = 0; i < count; i++) {
        const saved_particle saved = records[i];
        if (!admit(job, saved.material) ||
            !require(job, box_contains(particles->cells->bounds, saved.x, saved.y) && saved.state <= HELD,
                     "a particle makes no sense"))
            return;
        admit_fire(job, saved.look & SHADE_COUNT);
        const cell_value cell =
            value_becoming(values[i], cell_of_code(job->sim->materials,
                                                   saved.material * (unsigned)LOOKS + saved.look % LOOKS));
        keep_particle(particles, job->sim->materials,
                      (particle){saved.x, saved.y, limit_speed(saved.velocity_x),
                                 limit_speed(saved.velocity_y), saved.fraction_x, saved.fraction_y,
                                 (uint8_t)saved.state, cell});
    }
}
