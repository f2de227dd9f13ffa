/* Fuzzes a stream's checkpoint. The index's checksum is mended first, so that what lies behind it is reached.
 */
#include <scree/stream.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct sample {
    uint8_t *bytes;
    size_t count;
} sample;

static scree_status put(void *context, const char *name, const void *bytes, size_t count,
                        scree_error *error) {
    (void)context, (void)name, (void)bytes, (void)count, (void)error;
    return SCREE_OK;
}

static scree_status get(void *context, const char *name, scree_sink sink, scree_error *error) {
    (void)error;
    const sample *given = context;
    return strcmp(name, "checkpoint") == 0 && sink.write(sink.context, given->bytes, given->count)
               ? SCREE_OK
               : SCREE_NOT_FOUND;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sample given = {malloc(size + 1), size};
    if (!given.bytes) return 0;
    memcpy(given.bytes, data, size);
    uint32_t *words = (uint32_t *)given.bytes;
    if (size >= 1048 && words[2] <= (size - 1048) / 24)
        words[0] = (uint32_t)crc32_z(0, given.bytes + 4, 1044 + words[2] * (size_t)24);
    scree_stream *stream = NULL;
    if (scree_stream_open(&(scree_stream_def){.store = {put, get, &given}}, &stream, NULL) == SCREE_OK) {
        for (int32_t x = 0; x < 6000; x += 2000) {
            scree_stream_set_areas(stream, &(scree_rect){x, 0, 64, 64}, 1, NULL);
            if (scree_world_step(scree_stream_world(stream)) != SCREE_OK) abort();
        }
        scree_stream_checkpoint(stream, NULL);
    }
    scree_stream_close(stream);
    free(given.bytes);
    return 0;
}
