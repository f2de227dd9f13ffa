/* Explosions and impulses. The cells around the centre are copied out, rays are spent against them, and the
 * result is written back as one edit. */
#include "grid/tiles.h"
#include "grid/wake.h"
#include "liquid/push.h"
#include "particles/particles.h"

#include <stdlib.h>

typedef enum mark { UNTOUCHED, REACHED, SCORCHED } mark;

/* What a blast does to a material. Cells are decided by arithmetic on this, since branches would be guesses.
 */
typedef struct fate {
    uint32_t cost;
    uint16_t thrown_share; /* In 256ths. */
    uint16_t code, kept_bits,
        random_bits; /* What is thrown: a code, and which bits come from the cell or random. */
    bool stays, catches, solid;
    uint8_t wear;
} fate;

typedef struct crater {
    grid *cells;
    scree_blast blast;
    bool destroys, ignites;
    int32_t side, speed;
    scree_rect rect;
    uint16_t *codes;        /* Each cell's look, with its material above that. */
    scree_material *result; /* What it becomes. */
    fate *fates;            /* By material. */
    uint8_t *marks;
    uint8_t *dents; /* The wear that the rays leave where they stop. Null if no material wears. */
    uint64_t key;
} crater;

static void copy_codes(const void *context, tile *codes, tile_place place) {
    const crater *job = context;
    for (int y = place.inside.y0; y < place.inside.y1; y++, place.row++) {
        const uint16_t *from = tile_row(codes, y);
        uint16_t *to = job->codes + place.row * (size_t)job->side + place.column;
        for (int x = place.inside.x0; x < place.inside.x1; x++) *to++ = from[x * TILE_STEP];
    }
}

static fate fate_of(const crater *job, scree_material material) {
    enum { RUBBLE_SHARE = 50 };
    const scree_materials *set = job->cells->materials;
    const chemistry *acts = &set->chemistry[material];
    const unsigned phase = set->traits[material].phase;
    fate made = {.stays = phase == SCREE_PHASE_GAS,
                 .catches = job->ignites && acts->catches,
                 .solid = phase == SCREE_PHASE_SOLID,
                 .wear = job->destroys ? acts->wear : 0};
    made.cost = job->destroys ? acts->hardness : made.solid ? UINT32_MAX : 0;
    if (phase_falls(phase)) {
        made.thrown_share = 256;
        made.code = (uint16_t)(material * LOOKS + (made.catches ? SHADE_COUNT : 0));
        made.kept_bits = made.catches ? 0 : LOOKS - 1;
    } else if (made.solid && acts->rubble != SCREE_AIR) {
        made.thrown_share = RUBBLE_SHARE;
        made.code = (uint16_t)(acts->rubble * LOOKS);
        made.random_bits = set->traits[acts->rubble].shaded ? SHADE_COUNT - 1 : 0;
    }
    return made;
}

static bool open_crater(crater *job, byte_array *memory) {
    const grid *cells = job->cells;
    const uint32_t count = cells->materials->count;
    const size_t area = (size_t)job->side * (size_t)job->side;
    if (!scree_array_reserve(cells->memory, memory, count * sizeof(fate) + area * (2 * sizeof(uint16_t) + 2)))
        return false;
    job->fates = memory->items;
    job->codes = (uint16_t *)(job->fates + count);
    job->result = job->codes + area;
    job->marks = memset(job->result + area, UNTOUCHED, area);
    job->dents = cells->usage.wears ? memset(job->marks + area, 0, area) : NULL;
    for (uint32_t material = 0; material < count; material++)
        job->fates[material] = fate_of(job, (scree_material)material);

    const box inside = box_clip_rect(cells->bounds, job->rect);
    /* Outside the world is air, so that a blast there reaches in. No ray that leaves can come back. */
    if (box_area(inside) < area) memset(job->codes, 0, area * sizeof *job->codes);
    scree_grid_read_tiles(cells, job->rect, inside, AS_STORED, copy_codes, job);
    return true;
}

ALWAYS_INLINE uint32_t cost_at(const uint16_t *codes, const fate *fates, ptrdiff_t at) {
    return fates[codes[at] / LOOKS].cost;
}

/* At a cell that costs more than it has left. */
static void stop_ray(const crater *job, ptrdiff_t at, uint32_t energy) {
    const fate *end = &job->fates[job->codes[at] / LOOKS];
    if (!job->marks[at]) job->marks[at] = SCORCHED;
    if (end->wear && job->dents)
        job->dents[at] = (uint8_t)max_u32(job->dents[at], (energy * end->wear + end->cost - 1) / end->cost);
}

/* Towards the cell `offset` along one side of the square around the disc. */
static void cast_ray(const crater *job, ptrdiff_t major, ptrdiff_t minor, int32_t offset) {
    const int64_t radius = job->blast.radius_cells, slope = radius ? ((int64_t)offset << 16) / radius : 0;
    const int64_t length = radius ? integer_root((radius * radius + radius) * radius * radius /
                                                 (radius * radius + (int64_t)offset * offset))
                                  : 0;
    const uint16_t *codes = job->codes;
    const fate *fates = job->fates;
    uint8_t *marks = job->marks;
    /* A slanting ray crosses more matter in each of its fewer cells. */
    int64_t energy = radius ? job->blast.energy * length / radius : job->blast.energy;
    for (ptrdiff_t step = 0, before = (job->side + 1) * job->blast.radius_cells, centre = before;
         step <= length; step++) {
        const ptrdiff_t at = centre + step * major + (ptrdiff_t)((step * slope + 0x8000) >> 16) * minor;
        uint32_t cost = cost_at(codes, fates, at);
        /* It cannot slip between two cells that touch at a corner. On a straight step these are no dearer. */
        if (step)
            cost = max_u32(cost,
                           min_u32(cost_at(codes, fates, at - major), cost_at(codes, fates, before + major)));
        energy -= cost;
        if (energy < 0) {
            if (cost == cost_at(codes, fates, at)) stop_ray(job, at, (uint32_t)(energy + cost));
            return;
        }
        marks[at] = REACHED;
        before = at;
    }
}

static void cast_rays(const crater *job) {
    const ptrdiff_t axes[4] = {1, -1, job->side, -job->side};
    for (int major = 0; major < 4; major++)
        for (int32_t offset = 0; offset <= job->blast.radius_cells; offset++)
            for (int sign = 0; sign < 2; sign++)
                cast_ray(job, axes[major], axes[(major ^ 2 ^ (major & 1)) + sign], offset);
}

/* Outward and somewhat up, slower towards the rim, and scattered so that it does not fly as a shell. */
ALWAYS_INLINE void throw_cell(const crater *job, particle_system *particles, int32_t dx, int32_t dy,
                              unsigned code, uint64_t random, int64_t per_radius) {
    const int32_t longer = max_i32(abs(dx), abs(dy)),
                  distance = longer + min_i32(abs(dx), abs(dy)) * 3 / 8 + 1;
    const int32_t speed = (int32_t)((job->speed * (int64_t)(65536 - distance * per_radius / 2)) *
                                        (int64_t)(128 + (random & 127)) >>
                                    24);
    const int32_t scale = speed * 64 / distance, scatter = abs(speed);
    const int32_t x = job->blast.x + dx, y = job->blast.y + dy;
    const cell_bits bits = cell_of_code(job->cells->materials, code);
    const cell_planes *planes =
        job->cells->layers.attached_count ? grid_chunk_at(job->cells, x, y)->cells : NULL;
    add_particle(particles, x, y,
                 planes ? value_becoming(layers_read(planes, x, y, bits), bits) : value_of_bits(bits),
                 (dx * scale >> 6) + ((int8_t)(random >> 8) * scatter >> 9),
                 (dy * scale >> 6) + ((int8_t)(random >> 16) * scatter >> 9) - scatter / 2);
}

/* Decides each cell of a row, and adds particles to a copy of the list's header. */
static void decide_row(crater job, int32_t row, particle_system *particles) {
    enum { FLAME_SHARE = 90 }; /* In 256ths. */
    struct {
        uint32_t random;
        uint16_t column, code;
    } thrown[2 * SCREE_MAX_BLAST_RADIUS + 1];
    int32_t count = 0;
    for (int32_t column = 0, at = row * job.side; column < job.side; column++, at++) {
        job.result[at] = SCREE_NO_MATERIAL;
        if (job.marks[at] != REACHED) continue;
        const uint64_t random = hash_with(job.key, (uint64_t)at);
        const fate *end = &job.fates[job.codes[at] / LOOKS];
        job.result[at] = (scree_material)(job.blast.flame * ((random >> 24 & 255) < FLAME_SHARE) |
                                          SCREE_NO_MATERIAL * end->stays);
        thrown[count].random = (uint32_t)random;
        thrown[count].column = (uint16_t)column;
        thrown[count].code =
            (uint16_t)(end->code | (job.codes[at] & end->kept_bits) | (random >> 40 & end->random_bits));
        count += (random >> 32 & 255) < end->thrown_share;
    }
    const int32_t radius = job.blast.radius_cells;
    particle_system list = *particles;
    for (int32_t i = 0; i < count; i++)
        throw_cell(&job, &list, thrown[i].column - radius, row - radius, thrown[i].code, thrown[i].random,
                   65536 / (radius + 1));
    *particles = list;
}

static chunk *chunk_at_index(const crater *job, size_t at, scree_point *cell) {
    *cell = (scree_point){job->rect.x + (int32_t)(at % (size_t)job->side),
                          job->rect.y + (int32_t)(at / (size_t)job->side)};
    return scree_directory_find(&job->cells->pages, cell->x >> CHUNK_SHIFT, cell->y >> CHUNK_SHIFT);
}

typedef enum edit_round { RESERVING, WRITING } edit_round;

/* Lights what the rays stopped at. The first round only gets storage for that, and says whether it could. */
static bool scorch(const crater *job, edit_round round) {
    grid *cells = job->cells;
    const uint8_t *end = job->marks + (size_t)job->side * (size_t)job->side;
    for (const uint8_t *found = job->marks;
         job->ignites && (found = memchr(found, SCORCHED, (size_t)(end - found))); found++) {
        const uint16_t code = job->codes[found - job->marks];
        if (!job->fates[code / LOOKS].catches || code & SHADE_COUNT) continue;
        scree_point cell;
        chunk *target = chunk_at_index(job, (size_t)(found - job->marks), &cell);
        cell_planes *planes = scree_grid_make_writable(cells, target);
        if (!planes) return false;
        if (round == RESERVING) continue;
        cell_flip(planes, cell.x, cell.y,
                  (cell_bits)(code % SHADE_COUNT) << PLANE_SHADE | plane_bit(PLANE_BURNING));
        scree_grid_touch(cells, target, cell_in_chunk(cell.x, cell.y));
    }
    return true;
}

/* The first round marks the cells that are worn through, and says whether it could get storage for the wear
 * of the rest. */
static bool wear_down(const crater *job, edit_round round) {
    const uint8_t *end = job->marks + (size_t)job->side * (size_t)job->side;
    for (uint8_t *found = job->marks; job->dents && (found = memchr(found, SCORCHED, (size_t)(end - found)));
         found++) {
        const uint8_t dent = job->dents[found - job->marks];
        if (!dent) continue;
        scree_point cell;
        chunk *target = chunk_at_index(job, (size_t)(found - job->marks), &cell);
        cell_planes *planes = scree_grid_make_layered(job->cells, target, LAYER_SET(WEAR));
        if (!planes) return false;
        const uint32_t wear = layer_read(planes, LAYER_WEAR, cell.x, cell.y) + dent;
        if (wear >= UINT8_MAX) *found = REACHED;
        if (round == RESERVING) continue;
        layer_write(planes, LAYER_WEAR, cell.x, cell.y, wear);
        scree_grid_touch(job->cells, target, cell_in_chunk(cell.x, cell.y));
    }
    return true;
}

/* Blackens the solids that the rays stopped at, and some of those behind them. */
static bool blacken(const crater *job, edit_round round) {
    const ptrdiff_t area = (ptrdiff_t)job->side * job->side, ways[] = {0, 1, -1, job->side, -job->side};
    for (const uint8_t *found = job->marks;
         job->destroys && (found = memchr(found, SCORCHED, (size_t)(job->marks + area - found))); found++)
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const ptrdiff_t at = found - job->marks + ways[i],
                            column = (found - job->marks) % job->side + ways[i] % job->side;
            if (at < 0 || at >= area || column < 0 || column >= job->side || job->marks[at] == REACHED ||
                !job->fates[job->codes[at] / LOOKS].solid ||
                (i && hash_with(job->key, (uint64_t)~at) % 3 == 0))
                continue;
            scree_point cell;
            chunk *target = chunk_at_index(job, (size_t)at, &cell);
            cell_planes *planes = scree_grid_make_layered(job->cells, target, LAYER_SET(STAIN));
            if (!planes) return false;
            if (round == RESERVING || layer_read(planes, LAYER_STAIN, cell.x, cell.y)) continue;
            layer_write(planes, LAYER_STAIN, cell.x, cell.y, STAIN_SOOT);
            grid_add_causes(job->cells, CAUSES_STAINS);
            scree_grid_touch(job->cells, target, cell_in_chunk(cell.x, cell.y));
        }
    return true;
}

static void tally_solids(const crater *job, uint64_t *counts) {
    grid *cells = job->cells;
    const scree_materials *set = cells->materials;
    if (counts) memset(counts, 0, set->count * sizeof *counts);
    for (int32_t at = 0; counts && at < job->side * job->side; at++)
        if (job->marks[at] == REACHED)
            counts[job->codes[at] / LOOKS] += job->fates[job->codes[at] / LOOKS].solid;
    for (uint32_t material = 0; job->destroys && material < set->count; material++)
        if (bitset_has(cells->usage.present, material)) grid_admit(cells, set->chemistry[material].rubble);
    if (job->ignites) grid_admit(cells, job->blast.flame);
}

/* The liquid around the crater is driven outward. */
static scree_point drive_outward(const void *context, scree_point cell, scree_point flow) {
    (void)flow;
    const crater *job = context;
    const int64_t x = cell.x - job->blast.x, y = cell.y - job->blast.y, squared = x * x + y * y,
                  radius = job->blast.radius_cells;
    const int64_t strength = (int64_t)job->speed * radius,
                  distance = squared > radius * radius ? squared : radius * radius + 1;
    return (scree_point){(int32_t)(strength * x / distance), (int32_t)(strength * y / distance)};
}

scree_status scree_detonate(particle_system *particles, editor *edits, scree_blast blast, blast_kind kind,
                            uint64_t *counts) {
    grid *cells = edits->cells;
    const int32_t radius = blast.radius_cells;
    REQUIRE(NULL, radius >= 0, "radius_cells", "is negative");
    REQUIRE(NULL, is_within((double)blast.speed, 1e9), "speed", "is not a number, or is over a billion");
    REQUIRE(NULL, blast.flame < cells->materials->count, "flame", "is not a material of the set");
    if (radius > SCREE_MAX_BLAST_RADIUS)
        return TOO_LARGE(NULL, "radius_cells", "is at most %d, not %d", SCREE_MAX_BLAST_RADIUS, radius);
    if (kind == EXPLOSION && !blast.energy) blast.energy = 30 * (uint32_t)radius;
    if (kind == EXPLOSION && blast.speed == 0) blast.speed = 2 + (float)radius / 10;
    if (!box_contains(box_grow(cells->bounds, radius), blast.x, blast.y)) {
        if (counts) memset(counts, 0, cells->materials->count * sizeof *counts);
        return SCREE_OK;
    }
    crater job = {cells,
                  blast,
                  kind == EXPLOSION,
                  cells->materials->chemistry[blast.flame].ignites,
                  2 * radius + 1,
                  limit_speed((int64_t)((double)blast.speed * 256)),
                  .rect = {blast.x - radius, blast.y - radius, 2 * radius + 1, 2 * radius + 1},
                  .key = hash_at(grid_key(cells, PURPOSE_BLAST, cells->step), blast.x, blast.y)};
    job.blast.energy = min_u32(blast.energy, UINT32_MAX - 1);
    if (!open_crater(&job, &particles->crater)) return out_of_memory(NULL);
    cast_rays(&job);
    TRY(scree_particles_reserve(particles, (uint64_t)job.side * (uint64_t)job.side));
    const box shaken = box_grow(box_of_cell(blast.x, blast.y), radius + min_i32(radius, CHUNK));
    storage_need need = {0};
    scree_need_for_push(cells, shaken, &need);
    need.chunks +=
        (size_t)box_area(box_in_tiles(box_of_rect(job.rect), CHUNK_SHIFT)); /* The crater comes first. */
    if (cells->usage.liquids && cells->momentum && !scree_grid_reserve(cells, need))
        return out_of_memory(NULL);
    if (!wear_down(&job, RESERVING) || !scorch(&job, RESERVING) || !blacken(&job, RESERVING))
        return out_of_memory(NULL);
    particle_system with_thrown = *particles;
    for (int32_t row = 0; row < job.side; row++) decide_row(job, row, &with_thrown);
    TRY(scree_edit_write(edits, job.rect, job.result, (layer_rows){0}, (size_t)job.side, NULL));
    const bool threw = with_thrown.count > particles->count;
    *particles = with_thrown;
    scorch(&job, WRITING);
    wear_down(&job, WRITING);
    blacken(&job, WRITING);
    tally_solids(&job, counts);
    scree_wind_add_gust(cells, (scree_point){blast.x, blast.y}, 2 * radius, job.speed);
    if (cells->usage.liquids && threw) scree_push_currents_in(cells, shaken, drive_outward, &job);
    return SCREE_OK;
}
