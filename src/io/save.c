/* Writing a save. */
#include "io/save.h"

#include "base/error.h"
#include "io/file_bytes.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

scree_status scree_materials_text(const scree_materials *set, char **text, size_t *bytes,
                                  scree_error *error) {
    *text = NULL;
    FILE *stream = open_memstream(text, bytes);
    if (!stream) return out_of_memory(error);
    const bool written = scree_materials_write(set, stream, NULL) == SCREE_OK;
    return fclose(stream) == 0 && written && *text ? SCREE_OK : out_of_memory(error);
}

typedef struct packing {
    scree_sink sink;
    ZSTD_CCtx *zstd;
    uint32_t crc;
    bool out_of_memory;
    char buffer[SAVE_BUFFER_BYTES];
} packing;

static bool emit(packing *job, const void *bytes, size_t count) {
    job->crc = (uint32_t)crc32_z(job->crc, bytes, count);
    return !count || job->sink.write(job->sink.context, bytes, count);
}

static bool run_compressor(packing *job, ZSTD_inBuffer in, ZSTD_EndDirective mode) {
    for (;;) {
        ZSTD_outBuffer out = {job->buffer, sizeof job->buffer, 0};
        const size_t unflushed = ZSTD_compressStream2(job->zstd, &out, &in, mode);
        job->out_of_memory = ZSTD_isError(unflushed);
        if (job->out_of_memory || !emit(job, job->buffer, out.pos)) return false;
        if (mode == ZSTD_e_end ? !unflushed : in.pos == in.size) return true;
    }
}

static bool pack(void *job, const void *bytes, size_t count) {
    return run_compressor(job, (ZSTD_inBuffer){bytes, count, 0}, ZSTD_e_continue);
}

static scree_status pack_all(packing *job, const scree_world *world, const char *text, uint32_t text_bytes,
                             scree_error *error) {
    enum { FASTEST_USUAL_LEVEL = 1 };
    ZSTD_CCtx_setParameter(job->zstd, ZSTD_c_compressionLevel, FASTEST_USUAL_LEVEL);
    ZSTD_CCtx_setParameter(job->zstd, ZSTD_c_windowLog, SAVE_WINDOW_LOG);
    scree_status status = SCREE_SYSTEM_ERROR;
    if (emit(job, &(save_header){SAVE_MAGIC, SCREE_SAVE_VERSION}, sizeof(save_header)) &&
        pack(job, &text_bytes, sizeof text_bytes) && pack(job, text, text_bytes))
        status = scree_world_export(world, (scree_sink){pack, job}, NULL);
    if (status == SCREE_OK && !(run_compressor(job, (ZSTD_inBuffer){0}, ZSTD_e_end) &&
                                job->sink.write(job->sink.context, &job->crc, sizeof job->crc)))
        status = SCREE_SYSTEM_ERROR;
    if (job->out_of_memory) status = out_of_memory(NULL);
    return status == SCREE_OK             ? status
           : status == SCREE_SYSTEM_ERROR ? FAIL(error, status, "a write failed")
                                          : pass_on(error, status);
}

scree_status scree_world_save_to(scree_sink sink, const scree_world *world, scree_error *error) {
    REQUIRE_GIVEN(error, sink.write);
    REQUIRE_GIVEN(error, world);
    char *text;
    size_t text_bytes;
    scree_status status = scree_materials_text(scree_world_materials(world), &text, &text_bytes, error);
    /* A set made in code may be one that a file cannot hold. It is better to learn that now than when
     * loading. */
    scree_materials *read_back = NULL;
    if (status == SCREE_OK) status = scree_materials_parse(text, text_bytes, &read_back, error);
    scree_materials_destroy(read_back);
    packing job = {.sink = sink, .zstd = ZSTD_createCCtx()};
    if (status == SCREE_OK)
        status = job.zstd ? pack_all(&job, world, text, (uint32_t)text_bytes, error) : out_of_memory(error);
    ZSTD_freeCCtx(job.zstd);
    free(text);
    return status;
}

static scree_status save_to_stream(void *world, FILE *stream, scree_error *error) {
    return scree_world_save_to((scree_sink){file_write, stream}, *(const scree_world **)world, error);
}

scree_status scree_world_save(const char *path, const scree_world *world, scree_error *error) {
    return scree_file_replace(path, save_to_stream, &world, error);
}
