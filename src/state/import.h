/* Reading a stream of bytes, none of which is trusted. */
#pragma once

#include "base/error.h"
#include "simd/transpose.h"
#include "state/format.h"

/* What a cell of a material always has, and what it may have. */
typedef struct cell_form {
    cell_bits plain;
    uint16_t freedom;
    bool admitted;
} cell_form;

typedef struct importing {
    scree_world *world;
    scree_source source;
    scree_error *error;
    scree_status status; /* Once it fails, nothing more is read. */
    uint64_t record_count;
    saved_cells record;
    tile values, motions;
    cell_form forms[SCREE_MAX_MATERIALS]; /* A table, since a branch on each change of material is slow in a
                                             mixture. */
} importing;

/* Returns whether all is still well. */
static inline bool require(importing *job, bool holds, const char *otherwise) {
    if (job->status == SCREE_OK && !holds)
        job->status = FAIL(job->error, SCREE_BAD_DATA, "the save is damaged: %s", otherwise);
    return job->status == SCREE_OK;
}

static inline bool succeeds(importing *job, scree_status status) {
    if (job->status == SCREE_OK && status != SCREE_OK) job->status = fail_plainly(job->error, status);
    return job->status == SCREE_OK;
}

static inline bool take(importing *job, void *bytes, size_t count) {
    return job->status == SCREE_OK &&
           require(job, !count || job->source.read(job->source.context, bytes, count), "it ends too soon");
}

static inline bool check_guard(importing *job, uint64_t guard) {
    return require(job, guard == guard_of(job->record_count++), "a record is out of place");
}

static inline bool admit(importing *job, uint32_t material) {
    if (!require(job, material < job->world->materials->count, "it has a material that is not in its set"))
        return false;
    const scree_material known = (scree_material)material;
    grid_admit(&job->world->cells, known);
    job->forms[known] = (cell_form){cell_of(job->world->materials, known),
                                    (uint16_t)cell_freedom(job->world->materials, known), true};
    return true;
}

static inline void admit_fire(importing *job, bool burning) {
    if (burning) scree_usage_add_heat(&job->world->cells.usage, job->world->materials);
}

/* Adds a slot, with its body if it has one. */
void scree_import_slot(importing *job);
