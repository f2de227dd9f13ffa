/* The list of particles, and the host's ways to add to it. */
#include "particles/particles.h"

#include "edit/paint.h"
#include "grid/hash.h"
#include "grid/wake.h"

scree_status scree_particles_reserve(particle_system *particles, uint64_t more) {
    if (more > SCREE_MAX_PARTICLES - particles->count)
        return FAIL(NULL, SCREE_TOO_LARGE, "a world has at most %d particles", SCREE_MAX_PARTICLES);
    return ARRAY_RESERVE(particles->cells->memory, particles->list, particles->count + more)
               ? SCREE_OK
               : out_of_memory(NULL);
}

void scree_particles_free(particle_system *particles) {
    heap *memory = particles->cells->memory;
    ARRAY_FREE(memory, particles->list);
    ARRAY_FREE(memory, particles->shown);
    ARRAY_FREE(memory, particles->filled);
    flood_memory_free(&particles->search, memory);
    scree_array_free(memory, &particles->crater);
}

uint64_t scree_particles_hash(const particle_system *particles) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < particles->count; i++) {
        const particle *each = particle_at(particles, i);
        const uint64_t motion =
            (uint64_t)(uint16_t)each->velocity_x << 48 | (uint64_t)(uint16_t)each->velocity_y << 32 |
            (uint64_t)each->fraction_x << 24 | (uint64_t)each->fraction_y << 16 | code_of(each->cell.bits);
        sum += hash_layers(hash_at(mix64(motion) + each->state, each->x, each->y), each->cell);
    }
    return sum;
}

void scree_particles_step(particle_system *particles, const crew *team) {
    enum { STEPS_BETWEEN_RETRIES = 8, LANDINGS_PER_THREAD = 1000 };
    if (!particles->count) return;
    particles->room_may_have_changed |= particles->cells->first_woken != NULL;
    const bool retry =
        particles->room_may_have_changed && particles->cells->step % STEPS_BETWEEN_RETRIES == 0;
    if (retry) particles->room_may_have_changed = false;
    const uint32_t down = scree_fly_particles(particles, team);
    const crew few = crew_limit(*team, down / LANDINGS_PER_THREAD);
    if (down) scree_settle_particles(particles, &few);
    if (down || retry) scree_land_particles(particles, retry ? THOSE_DOWN_OR_HELD : THOSE_DOWN);
}

scree_status scree_particles_launch(particle_system *particles, scree_point from, scree_material material,
                                    scree_vector velocity) {
    grid *cells = particles->cells;
    scree_point speeds;
    TRY(quantise_velocity(velocity, &speeds));
    TRY(grid_check_material(cells, material));
    REQUIRE(NULL, phase_moves(cells->materials->traits[material].phase), "material",
            "is not a powder, a liquid or a gas");
    REQUIRE(NULL, box_contains(cells->bounds, from.x, from.y), "x", "and y are outside the world");
    if (!scree_grid_has_pages(cells, box_in_tiles(box_of_cell(from.x, from.y), CHUNK_SHIFT)))
        return FAIL(NULL, SCREE_OUT_OF_REACH, "the page of %d, %d is not in the world", from.x, from.y);
    TRY(scree_particles_reserve(particles, 1));
    grid_admit(cells, material);
    const uint64_t random = hash_with(grid_key(cells, PURPOSE_SHADE, cells->step), particles->count);
    add_particle(particles, from.x, from.y, value_of_bits(cell_shaded(cells->materials, material, random)),
                 speeds.x, speeds.y);
    return SCREE_OK;
}

typedef struct lifting {
    painter brush;
    particle_system *particles;
    scree_point speeds;
    uint64_t count;
} lifting;

static void add_lifted(lifting *job, const chunk *source, const selection *chosen) {
    cell_planes scratch;
    const cell_planes *planes = scree_grid_view(job->brush.cells, source, &scratch);
    for (int x = chosen->around.x0; x < chosen->around.x1; x++) {
        const uint64_t loose = chosen->columns[x] & planes->plane[PLANE_FALLS][x];
        job->count += (uint64_t)count_bits(loose);
        FOR_EACH_BIT (bit, job->brush.writing ? loose : 0)
            add_particle(job->particles, source->x * CHUNK + x, source->y * CHUNK + CHUNK - 1 - bit,
                         value_read(planes, x, CHUNK - 1 - bit, job->brush.cells->usage.moving_planes),
                         job->speeds.x, job->speeds.y);
    }
}

static void lift_selection(void *context, chunk *source, selection *chosen, coverage covered) {
    lifting *job = context;
    if (!source->cells && !scree_filter_passes(&job->brush.filter, source->material)) return;
    add_lifted(job, source, chosen);
    scree_paint_selection(&job->brush, source, chosen, covered);
}

scree_status scree_particles_throw(particle_system *particles, scree_area area, scree_vector velocity) {
    grid *cells = particles->cells;
    lifting job = {.particles = particles};
    zone shape;
    TRY(quantise_velocity(velocity, &job.speeds));
    TRY(scree_painter_init(&job.brush, cells, SCREE_AIR, NULL, SCREE_ANY_POWDER | SCREE_ANY_LIQUID, NULL));
    TRY(scree_zone_init(&shape, cells, area));
    /* Past this, chunks are visited in no fixed order. */
    if (max_i32(shape.around.x1 - shape.around.x0, shape.around.y1 - shape.around.y0) > SCREE_MAX_EDIT_SIDE)
        return TOO_LARGE(NULL, "area", "spans more than %d cells", SCREE_MAX_EDIT_SIDE);
    scree_zone_visit(&shape, cells, lift_selection, &job);
    TRY(scree_particles_reserve(particles, job.count));
    TRY(scree_painter_start_writing(&job.brush));
    scree_zone_visit(&shape, cells, lift_selection, &job);
    return SCREE_OK;
}

void scree_particles_extinguish(particle_system *particles, const zone *shape) {
    for (uint32_t i = 0; i < particles->count; i++) {
        particle *each = particle_at(particles, i);
        if (!(each->cell.bits & PLANES_OF(BURNING)) ||
            !scree_zone_contains(shape, (scree_point){each->x, each->y}))
            continue;
        each->cell.bits = cell_shaded(particles->cells->materials, material_of(each->cell.bits),
                                      hash_at(0, each->x, each->y));
        particles->moved = true;
    }
}

void scree_particles_lift(particle_system *particles, scree_point at, scree_material material,
                          scree_point velocity) {
    grid *cells = particles->cells;
    chunk *home = grid_chunk_at(cells, at.x, at.y);
    if (!home->cells || scree_grid_material(cells, at.x, at.y) != material ||
        scree_particles_reserve(particles, 1) != SCREE_OK)
        return;
    add_particle(particles, at.x, at.y,
                 value_exchange(home->cells, at.x, at.y, cells->usage.material_planes, value_of_bits(0)),
                 velocity.x, velocity.y);
    scree_grid_touch(cells, home, cell_in_chunk(at.x, at.y));
}
