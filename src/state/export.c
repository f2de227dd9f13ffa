/* A world as a stream of bytes. */
#include "state/format.h"

typedef struct exporting {
    const simulation *sim;
    scree_sink sink; /* With no function, it only measures. */
    uint64_t record_count;
    size_t bytes;
    bool failed;
} exporting;

typedef void section_writer(exporting *job, const void *item);

static void put(exporting *job, const void *bytes, size_t count) {
    job->bytes += count;
    if (count && job->sink.write && !job->failed)
        job->failed = !job->sink.write(job->sink.context, bytes, count);
}

static void put_number(exporting *job, uint32_t number) {
    put(job, &number, sizeof number);
}

static void put_section(exporting *job, uint32_t tag, section_writer *write, const void *item) {
    if (job->failed) return;
    exporting trial = {.sim = job->sim};
    write(&trial, item);
    put(job, &(saved_section){tag, (uint32_t)trial.bytes, guard_of(job->record_count++)},
        sizeof(saved_section));
    write(job, item);
}

static void put_world(exporting *job, const void *item) {
    const grid *cells = item;
    const bool bounded = grid_is_bounded(cells);
    const saved_world record = {
        (bounded ? 0u : SAVED_UNBOUNDED) | (cells->levelling ? SAVED_LEVELLING : 0u) |
            (cells->momentum ? 0u : SAVED_NO_MOMENTUM) | (cells->usage.fire ? SAVED_FIRE : 0u) |
            (cells->usage.heat ? SAVED_HEAT : 0u) | (cells->usage.charge ? SAVED_CHARGE : 0u) |
            (cells->usage.stains ? SAVED_STAINS : 0u) |
            (job->sim->particles.room_may_have_changed ? SAVED_ROOM_CHANGED : 0u),
        cells->gravity,
        bounded ? cells->bounds.x1 : 0,
        bounded ? cells->bounds.y1 : 0,
        cells->seed,
        cells->step,
        cells->materials->count,
        cells->collapse,
        cells->island_side,
        (uint32_t)count_bits(cells->layers.enabled & LAYER_SET(DATA))};
    put(job, &record, sizeof record);
    FOR_EACH_LAYER (each, cells->layers.enabled & LAYER_SET(DATA))
        put(job, &(saved_layer){layer_id((layer)each), cells->layers.bits[each]}, sizeof(saved_layer));
}

static void put_areas(exporting *job, const void *item) {
    const active_areas *areas = item;
    for (const box *area = areas->chunks; area < areas->chunks + areas->count; area++)
        put(job,
            &(scree_rect){area->x0 * CHUNK, area->y0 * CHUNK, (area->x1 - area->x0) * CHUNK,
                          (area->y1 - area->y0) * CHUNK},
            sizeof(scree_rect));
}

static void put_in_play(exporting *job, const void *item) {
    const grid *cells = item;
    uint8_t in_play[SCREE_MAX_MATERIALS];
    for (uint32_t material = 0; material < cells->materials->count; material++)
        in_play[material] = bitset_has(cells->usage.present, material);
    put(job, in_play, cells->materials->count);
}

static void put_wind(exporting *job, const void *item) {
    put(job, item, sizeof(wind_state));
}

static void put_plane(exporting *job, uint32_t id, const plane_words words) {
    if (words_are_zero(words, CHUNK)) return;
    put_number(job, id);
    put(job, words, sizeof(plane_words));
}

static void put_chunk(exporting *job, const void *item) {
    chunk *saved = *(chunk *const *)item;
    const cell_planes *planes = saved->cells;
    const bool flows = planes && !current_is_still(&planes->current);
    const small_box dirty = box_shrink(box_intersect(saved->dirty, WHOLE_CHUNK));
    const saved_chunk record = {saved->x,
                                saved->y,
                                {dirty.x0, dirty.y0, dirty.x1, dirty.y1},
                                saved->fill_step,
                                planes ? SCREE_AIR : saved->material,
                                (planes ? SAVED_HAS_CELLS : 0u) | (flows ? SAVED_HAS_CURRENT : 0u) |
                                    (chunk_history(saved)->cut_whole ? SAVED_CUT_WHOLE : 0u)};
    put(job, &record, sizeof record);
    if (!planes) return;
    if (flows) put(job, &planes->current, sizeof(current));
    FOR_EACH_BIT (plane, SAVED_PLANES & grid_planes_in_use(&job->sim->cells))
        put_plane(job, plane_id(plane), planes->plane[plane]);
    FOR_EACH_LAYER (each, planes->carried)
        for (uint32_t bit = 0; bit < planes->layer_bits[each]; bit++)
            put_plane(job, layer_id((layer)each) + bit, planes->layers[each][bit]);
}

static void put_unless_air(void *job, chunk *saved) {
    if (saved->cells || chunk_history(saved)->cut_whole || saved->material != SCREE_AIR ||
        !box_is_empty(saved->dirty))
        put_section(job, TAG_CHUNK, put_chunk, &saved);
}

static void put_particles(exporting *job, const void *item) {
    const particle *first = item, *end = particle_at(&job->sim->particles, job->sim->particles.count);
    if (end - first > PARTICLES_PER_GUARD) end = first + PARTICLES_PER_GUARD;
    unsigned layers = 0;
    put_number(job, (uint32_t)(end - first));
    for (const particle *each = first; each < end; each++) {
        const saved_particle record = {each->x,
                                       each->y,
                                       each->velocity_x,
                                       each->velocity_y,
                                       material_of(each->cell.bits),
                                       each->state,
                                       each->fraction_x,
                                       each->fraction_y,
                                       code_of(each->cell.bits) % LOOKS};
        put(job, &record, sizeof record);
        layers |= value_layers(each->cell);
    }
    FOR_EACH_LAYER (used, layers) {
        put_number(job, layer_id((layer)used));
        for (const particle *each = first; each < end; each++) put_number(job, value_layer(each->cell, used));
    }
}

static void put_slot(exporting *job, const void *item) {
    const body_slot *saved = item;
    rigid *body = saved->body;
    const uint32_t flags = body ? SAVED_BODY | (body->in_sync ? SAVED_IN_SYNC : 0u) |
                                      (body->torn ? SAVED_TORN : 0u) | (body->reshaped ? SAVED_RESHAPED : 0u)
                                : 0;
    put(job, &(saved_slot){saved->generation, flags}, sizeof(saved_slot));
    if (!body) return;
    const saved_body record = {
        body->user_data,
        {body->at.x, body->at.y, body->at.angle},
        {body->next.x, body->next.y, body->next.angle},
        {body->speed.x, body->speed.y, body->speed.angle},
        {body->placed.x, body->placed.y, body->placed.angle},
        body->grain_bits,
        {body->extent.x0, body->extent.y0, body->extent.x1, body->extent.y1},
        {body->around.x0, body->around.y0, body->around.x1, body->around.y1},
        {body->frame.x0, body->frame.x1, body->frame.first_band, body->frame.end_band}};
    put(job, &record, sizeof record);
    for (uint32_t first = 0, count = (uint32_t)box_area(body->extent); first < count;
         first += SPRITE_CELLS_PER_GUARD) {
        put(job, &(uint64_t){guard_of(job->record_count++)}, sizeof(uint64_t));
        put(job, rigid_codes(body) + first,
            min_u32(count - first, SPRITE_CELLS_PER_GUARD) * sizeof(uint16_t));
    }
    put(job, rigid_covered(body), frame_words(body->frame) * sizeof(uint64_t));
    put(job, rigid_shown(body), frame_words(body->frame) * sizeof(uint64_t));
    FOR_EACH_LAYER (each, body->carried) {
        put_number(job, layer_id((layer)each));
        put(job, rigid_layer(body, each), (size_t)box_area(body->extent) * sizeof(uint32_t));
    }
}

scree_status scree_simulation_export(const simulation *sim, scree_sink sink) {
    REQUIRE_GIVEN(NULL, sink.write);
    const grid *cells = &sim->cells;
    exporting job = {sim, .sink = sink};
    put_number(&job, SCREE_SAVE_VERSION);
    put_section(&job, TAG_WORLD, put_world, cells);
    put_section(&job, TAG_AREAS, put_areas, &cells->active);
    put_section(&job, TAG_IN_PLAY, put_in_play, cells);
    if (memcmp(&cells->wind, &(wind_state){0}, sizeof cells->wind) != 0)
        put_section(&job, TAG_WIND, put_wind, &cells->wind);
    scree_directory_visit(&cells->pages, grid_chunks(cells), put_unless_air, &job);
    for (uint32_t first = 0; first < sim->particles.count; first += PARTICLES_PER_GUARD)
        put_section(&job, TAG_PARTICLES, put_particles, particle_at(&sim->particles, first));
    for (uint32_t i = 0; i < sim->bodies.slot_count; i++)
        put_section(&job, TAG_BODY, put_slot, store_slot(&sim->bodies, i));
    put(&job, &(saved_section){TAG_END, 0, guard_of(job.record_count)}, sizeof(saved_section));
    return job.failed ? FAIL(NULL, SCREE_SYSTEM_ERROR, "a write failed") : SCREE_OK;
}
