/* Reading a save. */
#include "base/error.h"
#include "io/file_bytes.h"
#include "io/save.h"
#include "io/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct unpacking {
    scree_source source;
    ZSTD_DCtx *zstd;
    ZSTD_inBuffer in;
    size_t wanted; /* zstd's hint, which never reaches past the frame. 0 once the frame has ended. */
    uint32_t crc;
    const char *fault; /* What went wrong beneath the content, which is then the true cause. */
    bool out_of_memory;
    char buffer[SAVE_BUFFER_BYTES];
} unpacking;

static bool fetch(unpacking *job, void *bytes, size_t count) {
    if (job->source.read(job->source.context, bytes, count))
        job->crc = (uint32_t)crc32_z(job->crc, bytes, count);
    else
        job->fault = "it ends too soon";
    return !job->fault;
}

static bool unpack(void *context, void *bytes, size_t count) {
    unpacking *job = context;
    ZSTD_outBuffer out = {bytes, count, 0};
    while (out.pos < count && job->wanted && !job->fault) {
        if (job->in.pos == job->in.size) {
            job->in = (ZSTD_inBuffer){job->buffer,
                                      job->wanted < sizeof job->buffer ? job->wanted : sizeof job->buffer, 0};
            if (!fetch(job, job->buffer, job->in.size)) break;
        }
        job->wanted = ZSTD_decompressStream(job->zstd, &out, &job->in);
        if (ZSTD_isError(job->wanted)) job->fault = "it does not decompress";
        job->out_of_memory = ZSTD_getErrorCode(job->wanted) == ZSTD_error_memory_allocation;
    }
    return out.pos == count && !job->fault;
}

static scree_status damaged(scree_error *error, const char *cause) {
    return FAIL(error, SCREE_BAD_DATA, "the save is damaged: %s", cause);
}

static scree_status check_header(unpacking *job, scree_error *error) {
    save_header header;
    if (!fetch(job, &header, sizeof header)) return damaged(error, job->fault);
    if (memcmp(header.magic, (char[])SAVE_MAGIC, sizeof header.magic) != 0)
        return FAIL(error, SCREE_BAD_DATA, "this is not a scree save");
    if (header.version <= SCREE_SAVE_VERSION)
        return header.version ? SCREE_OK : damaged(error, "its version is 0");
    return FAIL(error, SCREE_UNSUPPORTED,
                "the save is from a newer scree: it has version %u, and this reads up to %d", header.version,
                SCREE_SAVE_VERSION);
}

static scree_status unpack_materials(unpacking *job, scree_materials **set, scree_error *error) {
    uint32_t bytes;
    if (!unpack(job, &bytes, sizeof bytes) || bytes > SCREE_MAX_MATERIAL_FILE_BYTES)
        return damaged(error, "it has no material set");
    char *text = malloc(bytes + 1);
    if (!text) return out_of_memory(error);
    scree_status status =
        unpack(job, text, bytes) ? scree_materials_parse(text, bytes, set, NULL) : SCREE_BAD_DATA;
    free(text);
    return status == SCREE_OK              ? status
           : status == SCREE_OUT_OF_MEMORY ? pass_on(error, status)
                                           : damaged(error, "its material set makes no sense");
}

static scree_status check_end(unpacking *job, scree_error *error) {
    char extra;
    if (unpack(job, &extra, 1)) return damaged(error, "it has more after the world");
    const uint32_t expected = job->crc;
    uint32_t found = 0;
    return !job->fault && fetch(job, &found, sizeof found) && found == expected
               ? SCREE_OK
               : damaged(error, "its checksum is wrong");
}

/* A change of set wakes the whole world, so one that changes nothing is not made. */
scree_status scree_apply_materials(scree_world *world, const scree_load_def *def, scree_error *error) {
    char *saved, *wanted = NULL;
    size_t bytes;
    scree_status status = scree_materials_text(scree_world_materials(world), &saved, &bytes, error);
    if (status == SCREE_OK) status = scree_materials_text(def->materials, &wanted, &bytes, error);
    if (status == SCREE_OK && strcmp(saved, wanted) != 0)
        status = scree_world_migrate_materials(world, def->materials, def->replacements,
                                               def->replacement_count, error);
    free(saved);
    free(wanted);
    return status;
}

scree_status scree_world_load_from(scree_source source, const scree_load_def *def, scree_world **world,
                                   scree_error *error) {
    REQUIRE_GIVEN(error, source.read);
    REQUIRE_GIVEN(error, world);
    unpacking job = {.source = source, .zstd = ZSTD_createDCtx()};
    if (!job.zstd) return out_of_memory(error);
    ZSTD_DCtx_setParameter(job.zstd, ZSTD_d_windowLogMax, SAVE_WINDOW_LOG);
    job.wanted = ZSTD_initDStream(job.zstd);

    scree_materials *saved_set = NULL;
    scree_world *loaded = NULL;
    scree_load_def as_saved = def ? *def : (scree_load_def){0};
    scree_status status = check_header(&job, error);
    if (status == SCREE_OK) status = unpack_materials(&job, &saved_set, error);
    as_saved.materials = saved_set;
    if (status == SCREE_OK)
        status = scree_world_import((scree_source){unpack, &job}, &as_saved, &loaded, error);
    if (status == SCREE_OK) status = check_end(&job, error);
    if (job.fault) status = job.out_of_memory ? out_of_memory(error) : damaged(error, job.fault);
    if (status == SCREE_OK && def && def->materials) status = scree_apply_materials(loaded, def, error);
    ZSTD_freeDCtx(job.zstd);
    scree_materials_destroy(saved_set);
    if (status == SCREE_OK)
        *world = loaded;
    else
        scree_world_destroy(loaded);
    return status;
}

scree_status scree_world_load(const char *path, const scree_load_def *def, scree_world **world,
                              scree_error *error) {
    REQUIRE_GIVEN(error, path);
    FILE *stream = fopen(path, "rb");
    scree_status status =
        stream ? scree_blame_file(
                     path, scree_world_load_from((scree_source){file_read, stream}, def, world, error), error)
               : SCREE_OK;
    if (!stream || ferror(stream))
        status = FAIL(error, SCREE_SYSTEM_ERROR, "cannot read %s: %s", path, strerror(errno));
    if (stream) (void)fclose(stream);
    return status;
}
