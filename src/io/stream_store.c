/* Blocks in memory, on their way to a store or from one. */
#include "io/file_bytes.h"
#include "io/stream.h"

#include <string.h>
#include <zlib.h>

/* A write to memory fails only for want of it, whatever the writer made of that. */
static scree_status close_memory(FILE *memory, const block *written, scree_status status,
                                 scree_error *error) {
    const bool failed = ferror(memory);
    return fclose(memory) != 0 || failed || !written->bytes ? out_of_memory(error) : status;
}

scree_status scree_block_make(const void *prefix, size_t prefix_bytes, const scree_world *world, block *made,
                              scree_error *error) {
    *made = (block){0};
    FILE *memory = open_memstream(&made->bytes, &made->count);
    if (!memory) return out_of_memory(error);
    file_write(memory, prefix, prefix_bytes);
    return close_memory(memory, made, scree_world_save_to((scree_sink){file_write, memory}, world, error),
                        error);
}

uint32_t scree_block_checksum(const block *of) {
    const size_t count = of->count < sizeof(uint32_t) ? 0 : of->count - sizeof(uint32_t);
    const uint32_t crc = (uint32_t)crc32_z(0, (const Bytef *)of->bytes, count);
    return crc ? crc : 1;
}

scree_status scree_stream_get(const scree_stream *stream, const char *name, block *got, scree_error *error) {
    *got = (block){0};
    FILE *memory = open_memstream(&got->bytes, &got->count);
    if (!memory) return out_of_memory(error);
    return close_memory(
        memory, got, stream->store.get(stream->store.context, name, (scree_sink){file_write, memory}, error),
        error);
}

bool scree_block_read(void *context, void *bytes, size_t count) {
    block *from = context;
    if (count > from->count - from->position) return false;
    memcpy(bytes, from->bytes + from->position, count);
    from->position += count;
    return true;
}
