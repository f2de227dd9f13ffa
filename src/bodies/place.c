#include "bodies/displace.h"

/* Null unless it is stored. */
static cell_planes *planes_of_part(const grid *cells, frame part) {
    const chunk *found = scree_directory_find(&cells->pages, part.x0 >> CHUNK_SHIFT, part.first_band);
    return found ? found->cells : NULL;
}

/* Returns whether the sprite changed. */
static bool read_column(const grid *cells, rigid *body, const shears *by, scree_point top, view there,
                        uint64_t rows) {
    const size_t index = frame_index(body->frame, top.x, top.y >> CHUNK_SHIFT);
    const uint64_t lost =
        rows & ~(view_word(there, PLANE_BODY, top.x) & view_word(there, PLANE_SOLID, top.x));
    rigid_shown(body)[index] &= ~lost;
    if (lost && there.planes)
        planes_of_part(cells, (frame){top.x, .first_band = top.y >> CHUNK_SHIFT})
            ->plane[PLANE_BODY][top.x & (CHUNK - 1)] &= ~lost;
    bool changed = lost != 0;
    FOR_EACH_BIT (bit, rows) {
        const int32_t y = top.y + CHUNK - 1 - bit;
        const scree_point cell = cell_in_sprite(by, (scree_point){top.x, y});
        uint16_t *code = box_contains(body->extent, cell.x, cell.y) ? rigid_code_at(body, cell) : NULL;
        if (!code || !*code) continue; /* It is a plug. */
        const unsigned now =
            lost >> bit & 1 || !there.planes
                ? 0
                : code_of(cell_read(there.planes, top.x, y, PLANE_SHADE, cells->usage.material_planes));
        changed |= now != *code;
        body->reshaped |= now / LOOKS != *code / LOOKS;
        *code = (uint16_t)(now / LOOKS ? now : 0);
        if (!*code) sprite_write(body, cell, value_of_bits(0));
        body->torn |= !*code;
    }
    body->in_sync &= !lost;
    return changed;
}

/* Runs a statement with a point at each cell that a body has in one part of its frame. */
#define FOR_SHOWN(at, body, part)                                                                            \
    for (scree_point at = {(part).x0, 0}; at.x < (part).x1; at.x++)                                          \
        for (uint64_t at##_rows = rigid_shown(body)[frame_index((body)->frame, at.x, (part).first_band)];    \
             at##_rows && (at.y = (part).first_band * CHUNK + CHUNK - 1 - lowest_bit(at##_rows), true);      \
             at##_rows &= at##_rows - 1)

/* False for a plug. */
static bool is_matter(rigid *body, scree_point cell) {
    return box_contains(body->extent, cell.x, cell.y) && *rigid_code_at(body, cell);
}

/* Returns whether the sprite changed. */
static bool read_layers_back(const grid *cells, rigid *body) {
    const shears by = scree_shears_of(body->placed);
    bool changed = false;
    FOR_FRAME (part, body->frame) {
        const cell_planes *planes = planes_of_part(cells, part);
        if (!planes || !((planes->attached & body->layers) | body->carried)) continue;
        FOR_SHOWN (at, body, part) {
            const scree_point cell = cell_in_sprite(&by, at);
            FOR_EACH_LAYER (each, is_matter(body, cell) ? body->layers : 0u) {
                uint32_t *number = rigid_layer(body, each) + (rigid_code_at(body, cell) - rigid_codes(body));
                const uint32_t now = layer_read(planes, each, at.x, at.y);
                changed |= *number != now;
                *number = now;
            }
        }
    }
    return changed;
}

static void write_layers(const grid *cells, rigid *body) {
    const shears by = scree_shears_of(body->placed);
    FOR_FRAME (part, body->frame) {
        cell_planes *planes = planes_of_part(cells, part);
        FOR_SHOWN (at, body, part) {
            const scree_point cell = cell_in_sprite(&by, at);
            if (is_matter(body, cell)) layers_write(planes, at.x, at.y, sprite_layers(body, cell, 0));
        }
    }
}

static void read_back(const grid *cells, rigid *body) {
    const frame all = body->frame;
    const uint64_t ages = body->ages ? ALL_BITS : 0;
    lanes uncovered = NO_LANES;
    bool changed = false;
    FOR_FRAME (part, all) {
        const view there = view_at(cells, part.x0 >> CHUNK_SHIFT, part.first_band);
        FOR_PART (x, part) {
            const size_t index = frame_index(all, x, part.first_band);
            const lanes shown = lanes_load(rigid_shown(body) + index),
                        solid = view_plane(there, PLANE_SOLID, x), of_body = view_plane(there, PLANE_BODY, x);
            uncovered |= lanes_load(rigid_covered(body) + index) & ~(solid | of_body);
            lanes suspect = ~(solid & of_body) | ages;
            if (cells->usage.chemistry)
                suspect |= view_plane(there, PLANE_BURNING, x) | view_plane(there, PLANE_REACTED, x);
            if (!lanes_any(suspect & shown)) continue;
            const shears by = scree_shears_of(body->placed);
            uint64_t rows[LANE_COUNT];
            lanes_store(rows, suspect & shown);
            for (int lane = 0; lane < LANE_COUNT; lane++)
                changed |= read_column(cells, body, &by, (scree_point){x + lane, part.first_band * CHUNK},
                                       there, rows[lane]);
        }
    }
    if (lanes_any(uncovered)) {
        body->in_sync = false;
        body->modified = true;
    }
    if (body->carried || (body->layers && cells->layers.attached_count))
        changed |= read_layers_back(cells, body);
    if (changed) scree_rigid_refresh(body, cells->materials);
}

typedef enum height { LOWERED, LIFTED } height;

ALWAYS_INLINE void set_height(const grid *cells, rigid *body, height wanted) {
    const frame all = body->frame;
    FOR_FRAME (part, all) {
        cell_planes *planes = planes_of_part(cells, part);
        if (!planes) continue;
        FOR_PART (x, part) {
            uint64_t *shown = rigid_shown(body) + frame_index(all, x, part.first_band),
                     *solid = &planes->plane[PLANE_SOLID][x & (CHUNK - 1)];
            lanes own = lanes_load(shown) & plane_at(planes, PLANE_BODY, x & (CHUNK - 1));
            if (wanted == LOWERED) own &= ~lanes_load(solid); /* Another body may have taken some. */
            lanes_store(shown, own);
            lanes_store(solid, wanted == LIFTED ? lanes_load(solid) & ~own : lanes_load(solid) | own);
        }
    }
}

static void lift(const grid *cells, rigid *body) {
    set_height(cells, body, LIFTED);
}

static void lower(const grid *cells, rigid *body) {
    set_height(cells, body, LOWERED);
}

/* Leaves in the shown mask the cells that it cleared. */
ALWAYS_INLINE void wipe_part(rigid *body, cell_planes *planes, frame part, int end_plane) {
    FOR_PART (x, part) {
        uint64_t *shown = rigid_shown(body) + frame_index(body->frame, x, part.first_band),
                 *words = (uint64_t *)planes + (x & (CHUNK - 1));
        const lanes own = lanes_load(shown) & lanes_load(words + PLANE_BODY * CHUNK) &
                          ~lanes_load(words + PLANE_SOLID * CHUNK);
        lanes_store(shown, own);
        if (!lanes_any(own)) continue;
        layers_clear(planes, x & (CHUNK - 1), own);
        lanes_store(words + PLANE_BODY * CHUNK, lanes_load(words + PLANE_BODY * CHUNK) & ~own);
        for (int plane = PLANE_SHADE; plane < end_plane; plane++)
            lanes_store(words + plane * CHUNK, lanes_load(words + plane * CHUNK) & ~own);
    }
}

static void wipe(const grid *cells, rigid *body) {
    FOR_FRAME (part, body->frame) {
        cell_planes *planes = planes_of_part(cells, part);
        if (planes) wipe_part(body, planes, part, cells->usage.material_planes);
    }
    body->frame = (frame){0};
    body->around = NO_BOX;
    body->in_sync = false;
    body->modified = true;
}

ALWAYS_INLINE lanes wanted_at(const raster *shape, size_t index) {
    return lanes_load(shape->masks + index) | (shape->plugs ? lanes_load(shape->plugs + index) : NO_LANES);
}

/* Lists the loose cells under a raster, after the spills. Returns where they end, or null if they do not fit.
 */
static spill *list_displaced(const place_scratch *bench, const plot *ground, const raster *shape) {
    spill *next = bench->spills + bench->spill_count, *end = bench->spills + bench->spill_capacity;
    const int end_plane = bench->cells->usage.moving_planes;
    FOR_FRAME (part, shape->frame) {
        const cell_planes *planes = plot_planes(ground, part.x0, part.first_band * CHUNK);
        uint64_t loose[CHUNK], columns = 0;
        FOR_PART (x, part) {
            const int column = x & (CHUNK - 1);
            const lanes found =
                wanted_at(shape, frame_index(shape->frame, x, part.first_band)) &
                (plane_at(planes, PLANE_FALLS, column) | plane_at(planes, PLANE_FLOWS, column));
            lanes_store(loose + column, found);
            columns |= lanes_nonzero(found) << column;
        }
        const int32_t left = round_down(part.x0, CHUNK), bottom = part.first_band * CHUNK + CHUNK - 1;
        FOR_EACH_BIT (column, columns) {
            if (end - next < count_bits(loose[column])) return NULL;
            FOR_EACH_BIT (bit, loose[column])
                *next++ = (spill){left + column, bottom - bit,
                                  .cell = loose_cell_read(planes, column, bit, end_plane)};
        }
    }
    return next;
}

static bool raster_has(const raster *shape, scree_point at) {
    return mask_has(shape->masks, shape->frame, at.x, at.y) ||
           (shape->plugs && mask_has(shape->plugs, shape->frame, at.x, at.y));
}

/* Also lists those that the new raster would not cover, but would leave on the wrong side of a wall. */
static spill *list_strays(const displacement *job, const raster *shape, spill *next) {
    const place_scratch *bench = job->bench;
    const cavity_map map = bench->cavities;
    FOR_EACH_CELL (cell, map.extent) {
        const uint32_t region = region_of_sprite(map, cell);
        for (int leaves = 0; region != OUTSIDE && leaves < 2; leaves++) {
            const scree_point at = cell_in_world(leaves ? &job->from : &job->to, cell);
            if (!(loose_in(job->ground, at.x, at.y) >> bit_of_row(at.y) & 1)) continue;
            const uint32_t other = region_at(map, leaves ? &job->to : &job->from, at.x, at.y);
            if ((leaves ? other == region : other != OUTSIDE) || raster_has(shape, at)) continue;
            if (next == bench->spills + bench->spill_capacity) return NULL;
            *next++ =
                (spill){at.x, at.y,
                        .cell = loose_cell_read(plot_planes(job->ground, at.x, at.y), at.x & (CHUNK - 1),
                                                bit_of_row(at.y), bench->cells->usage.moving_planes)};
        }
    }
    return next;
}

static void write_part(rigid *body, cell_planes *planes, const raster *shape, frame part, int end_plane) {
    const size_t mask_words = frame_words(shape->frame);
    const unsigned varying = body->varying_bits, common = body->common_bits;
    FOR_PART (x, part) {
        const size_t index = frame_index(shape->frame, x, part.first_band);
        uint64_t *words = (uint64_t *)planes + (x & (CHUNK - 1));
        const lanes taken = wanted_at(shape, index) & ~lanes_load(words + PLANE_SOLID * CHUNK);
        lanes_store(rigid_shown(body) + index, taken);
        if (!lanes_any(taken)) continue;
        layers_clear(planes, x & (CHUNK - 1), taken);
        lanes_or_into(words + PLANE_SOLID * CHUNK, taken);
        lanes_or_into(words + PLANE_BODY * CHUNK, taken);
#pragma GCC unroll 6
        for (int plane = 0; plane < PLANE_SHADE; plane++)
            lanes_store(words + plane * CHUNK, lanes_load(words + plane * CHUNK) & ~taken);
        const uint64_t *mask = shape->masks + index;
        const lanes matter = lanes_load(mask);
        for (int bit = 0; bit < end_plane - PLANE_SHADE; bit++) {
            uint64_t *to = words + (PLANE_SHADE + bit) * CHUNK;
            const lanes bits =
                varying >> bit & 1 ? lanes_load(mask += mask_words) : matter & broadcast_bit(common, bit);
            lanes_store(to, lanes_select(taken, bits, lanes_load(to)));
        }
    }
}

static bool place(place_scratch *bench, rigid *body, placement at, box reach) {
    const grid *cells = bench->cells;
    const int end_plane = cells->usage.material_planes;
    scree_rigid_check(body);
    plot ground;
    plot_init(&ground, cells, reach);
    const raster shape = KERNEL(scree_rasterise)(body, cells->materials, at, bench->scratch);
    spill *const strays = list_displaced(bench, &ground, &shape);
    displacement job = {bench, body, &ground, body->placed, .end = strays};
    if (strays && bench->cavities.regions) {
        job.from = scree_shears_of(body->placed);
        job.to = scree_shears_of(at);
        job.end = list_strays(&job, &shape, strays);
    }
    if (!job.end) return false;
    for (const spill *each = strays; each < job.end; each++) {
        cell_planes *planes = plot_planes(&ground, each->x, each->y);
        value_exchange(planes, each->x, each->y, end_plane, value_of_bits(0));
    }

    const frame old = body->frame;
    FOR_FRAME (part, old) {
        cell_planes *planes = plot_planes(&ground, part.x0, part.first_band * CHUNK);
        if (planes != &cells->wall) wipe_part(body, planes, part, end_plane);
    }
    uint64_t *vacated = bench->scratch + raster_bytes(body) / sizeof *vacated;
    memcpy(vacated, rigid_shown(body), frame_words(old) * sizeof *vacated);
    FOR_FRAME (part, shape.frame)
        write_part(body, plot_planes(&ground, part.x0, part.first_band * CHUNK), &shape, part, end_plane);
    const box before = body->around;
    KERNEL(scree_cover)(body, at, &shape);
    body->in_sync = true;
    if (job.end > bench->spills + bench->first_own_spill || bench->cavities.regions)
        KERNEL(scree_displace)(&job, vacated, old, box_union(before, body->around));
    return true;
}

const body_kernels KERNEL(scree_body_kernels) = {read_back, lift, lower, wipe, place, write_layers};
