/* A world from a stream of bytes, none of which is trusted. */
#pragma once

#include "state/format.h"

typedef struct importing {
    scree_source source;
    scree_status status; /* Once it fails, nothing more is read. */
    uint32_t version;
    saved_world world;
    simulation *sim;
    uint64_t record_count;
    uint64_t bytes_left; /* Of the section. */

    /* Versions 1 and 2 count their records beforehand. */
    uint64_t chunk_count;
    uint32_t area_count, particle_count, slot_count;
} importing;

/* The two halves of an import. Between them, the caller makes an empty world with those settings. */
scree_status scree_import_settings(importing *job, scree_source source, scree_world_def *settings);
scree_status scree_import_content(importing *job, simulation *sim);

/* The rest is for the files that read. These return whether all is still well. */
static inline bool require(importing *job, bool holds, const char *otherwise) {
    if (job->status == SCREE_OK && !holds)
        job->status = FAIL(NULL, SCREE_BAD_DATA, "the save is damaged: %s", otherwise);
    return job->status == SCREE_OK;
}

static inline bool succeeds(importing *job, scree_status status) {
    if (job->status == SCREE_OK) job->status = status;
    return job->status == SCREE_OK;
}

static inline bool has_memory(importing *job, bool got) {
    return succeeds(job, got ? SCREE_OK : out_of_memory(NULL));
}

static inline bool take(importing *job, void *bytes, size_t count) {
    if (!require(job, count <= job->bytes_left, "a section is too short")) return false;
    job->bytes_left -= count;
    return require(job, !count || job->source.read(job->source.context, bytes, count), "it ends too soon");
}

static inline bool take_guard(importing *job) {
    uint64_t guard = 0;
    return take(job, &guard, sizeof guard) &&
           require(job, guard == guard_of(job->record_count++), "a record is out of place");
}

/* Takes the id that starts a plane or a layer's numbers. False at the section's end. */
static inline bool take_id(importing *job, uint32_t *id) {
    return job->version >= 3 && job->bytes_left && take(job, id, sizeof *id);
}

/* Finds which layer of the world has a plane, and which bit of it that is. */
static inline bool find_layer(importing *job, uint32_t id, int *found, uint32_t *bit) {
    for (*found = 0; *found < LAYER_COUNT; ++*found)
        if ((*bit = id - layer_id((layer)*found)) < job->sim->cells.layers.bits[*found]) return true;
    require(job, false, "it has a plane that its world lacks");
    return false;
}

/* Takes the id of a layer whose numbers follow, one for each of some cells. False at the section's end. */
bool scree_import_layer(importing *job, int *each);
bool scree_import_numbers(importing *job, int each, uint32_t *numbers, size_t count);

static inline bool admit(importing *job, uint32_t material) {
    if (!require(job, material < job->sim->materials->count, "it has a material that is not in its set"))
        return false;
    grid_admit(&job->sim->cells, (scree_material)material);
    return true;
}

static inline void admit_fire(importing *job, bool burning) {
    if (burning) grid_add_causes(&job->sim->cells, CAUSES_FIRE);
}

/* import_parts.c, and import_body.c for the last. Each takes one part, as all versions have it. */
void scree_import_areas(importing *job, uint64_t count);
void scree_import_in_play(importing *job);
void scree_import_particles(importing *job, uint32_t count);
typedef void planes_reader(importing *job, chunk *target);
void scree_import_chunk(importing *job, planes_reader *take_planes);
void scree_import_slot(importing *job);

/* import_old.c: versions 1 and 2. */
void scree_import_old_header(importing *job);
void scree_import_old_content(importing *job);
