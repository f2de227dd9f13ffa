/* The sections of a save. */
#include "state/import.h"

static bool begin_section(importing *job, uint32_t *tag) {
    uint32_t bytes = 0;
    if (!require(job, !job->bytes_left, "a section is too long")) return false;
    job->bytes_left = sizeof(saved_section);
    const bool taken = take(job, tag, sizeof *tag) && take(job, &bytes, sizeof bytes) && take_guard(job);
    job->bytes_left = bytes;
    return taken;
}

static void take_planes(importing *job, chunk *target) {
    for (uint32_t id, bit; take_id(job, &id);) {
        uint64_t *words = NULL;
        int each;
        FOR_EACH_BIT (plane, SAVED_PLANES)
            if (plane_id(plane) == id) words = target->cells->plane[plane];
        if (!words && find_layer(job, id, &each, &bit) &&
            has_memory(job, scree_grid_make_layered(&job->sim->cells, target, (layer_set)(1 << each))))
            words = target->cells->layers[each][bit];
        if (words) take(job, words, sizeof(plane_words));
    }
}

static void skip_section(importing *job, uint32_t tag) {
    char unused[256];
    if (!require(job, tag & TAG_IS_OPTIONAL, "a section is unknown, or out of place")) return;
    while (job->bytes_left && take(job, unused, min_u32((uint32_t)job->bytes_left, sizeof unused))) continue;
}

static bool expect_section(importing *job, uint32_t wanted) {
    uint32_t tag = 0;
    while (begin_section(job, &tag) && tag != wanted) skip_section(job, tag);
    return job->status == SCREE_OK;
}

static void take_layer_width(importing *job) {
    saved_layer saved = {0};
    take(job, &saved, sizeof saved);
    if (require(job, saved.id == layer_id(LAYER_DATA) && saved.bits <= MAX_LAYER_BITS,
                "a layer makes no sense"))
        scree_layers_enable(&job->sim->cells.layers, LAYER_DATA, saved.bits);
}

static void take_wind(importing *job) {
    grid *cells = &job->sim->cells;
    if (take(job, &cells->wind, sizeof cells->wind) &&
        require(job, scree_wind_makes_sense(cells), "the wind makes no sense"))
        scree_wind_refresh(cells);
}

static void take_sections(importing *job) {
    for (uint32_t i = 0; i < job->world.layer_count && job->status == SCREE_OK; i++) take_layer_width(job);
    if (expect_section(job, TAG_AREAS)) scree_import_areas(job, job->bytes_left / sizeof(scree_rect));
    if (expect_section(job, TAG_IN_PLAY)) scree_import_in_play(job);
    for (uint32_t tag = 0, count = 0; begin_section(job, &tag) && tag != TAG_END;) switch (tag) {
        case TAG_WIND: take_wind(job); break;
        case TAG_CHUNK: scree_import_chunk(job, take_planes); break;
        case TAG_PARTICLES:
            if (take(job, &count, sizeof count)) scree_import_particles(job, count);
            break;
        case TAG_BODY: scree_import_slot(job); break;
        default: skip_section(job, tag);
        }
    require(job, !job->bytes_left, "a section is too long");
}

scree_status scree_import_settings(importing *job, scree_source source, scree_world_def *settings) {
    REQUIRE_GIVEN(NULL, source.read);
    *job = (importing){source, .bytes_left = sizeof job->version};
    const saved_world *saved = &job->world;
    if (!take(job, &job->version, sizeof job->version) ||
        !require(job, job->version >= 1 && job->version <= SCREE_SAVE_VERSION, "its version is unknown"))
        return job->status;
    if (job->version < 3)
        scree_import_old_header(job);
    else if (expect_section(job, TAG_WORLD))
        take(job, &job->world, sizeof job->world);
    require(job,
            saved->flags <= SAVED_FLAGS && saved->collapse <= SCREE_COLLAPSE_TO_BODIES &&
                (uint32_t)saved->island_side <= SCREE_MAX_ISLAND_SIDE,
            "it is past a limit");
    *settings = (scree_world_def){saved->width,
                                  saved->height,
                                  saved->flags & SAVED_UNBOUNDED,
                                  saved->seed,
                                  saved->gravity,
                                  saved->flags & SAVED_LEVELLING,
                                  .collapse = (scree_collapse)saved->collapse,
                                  saved->island_side,
                                  .momentum = !(saved->flags & SAVED_NO_MOMENTUM)};
    return job->status;
}

scree_status scree_import_content(importing *job, simulation *sim) {
    if (job->world.material_count != sim->materials->count)
        return FAIL(NULL, SCREE_BAD_DATA, "the world had %u materials, but the set has %u",
                    job->world.material_count, sim->materials->count);
    job->sim = sim;
    sim->cells.step = job->world.step;
    sim->particles.room_may_have_changed = job->world.flags & SAVED_ROOM_CHANGED;
    sim->particles.moved = true;
    (job->version < 3 ? scree_import_old_content : take_sections)(job);
    return job->status;
}
