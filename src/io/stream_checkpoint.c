/* The one block that says which pages make up the world. docs/streaming.md describes it. */
#include "base/box.h"
#include "base/error.h"
#include "io/stream.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define CHECKPOINT_NAME "checkpoint"

enum { IN_CHECKPOINT = 2 }; /* In place of a slot. */

typedef struct saved_page {
    scree_point at;
    uint64_t hash, slot;
} saved_page;

typedef struct saved_index {
    uint32_t crc, version; /* The checksum covers the rest of the index. */
    uint32_t page_count, area_count;
    uint64_t areas_step;
    scree_rect areas[SCREE_MAX_ACTIVE_AREAS];
    saved_page pages[];
} saved_index;

_Static_assert(sizeof(saved_page) == 24 && sizeof(saved_index) == 1048, "the sizes in the format");

static size_t index_bytes(size_t page_count) {
    return sizeof(saved_index) + page_count * sizeof(saved_page);
}

static uint32_t checksum(const saved_index *index) {
    return (uint32_t)crc32_z(0, (const Bytef *)index + sizeof index->crc,
                             index_bytes(index->page_count) - sizeof index->crc);
}

scree_status scree_stream_checkpoint(scree_stream *stream, scree_error *error) {
    scree_status status = stream_check(stream, error);
    if (status != SCREE_OK) return status;
    scree_stream_wait(stream, NULL, 0);
    for (sheet *page = stream->live; page; page = page->next_live)
        if (page->unsaved) scree_stream_queue(stream, page);
    scree_stream_wait(stream, NULL, 0);
    status = scree_stream_health(stream, error);
    if (status != SCREE_OK) return status;

    size_t most = 0;
    for (const sheet *page = stream->sheets; page; page = page->next) most++;
    saved_index *index = malloc(index_bytes(most));
    if (!index) return fail_plainly(error, SCREE_OUT_OF_MEMORY);
    *index = (saved_index){
        .version = SCREE_SAVE_VERSION, .area_count = stream->area_count, .areas_step = stream->areas_step};
    memcpy(index->areas, stream->areas, stream->area_count * sizeof *index->areas);
    for (const sheet *page = stream->sheets; page; page = page->next)
        if (page->resident || page->slot != NO_SLOT)
            index->pages[index->page_count++] =
                (saved_page){page->at, page->hash, page->resident ? IN_CHECKPOINT : page->slot};
    index->crc = checksum(index);
    status = scree_stream_put(stream, CHECKPOINT_NAME, index, index_bytes(index->page_count), stream->world,
                              error);
    free(index);
    for (sheet *page = stream->sheets; page && status == SCREE_OK; page = page->next)
        page->checkpoint_slot = page->resident ? NO_SLOT : page->slot;
    return status;
}

static scree_status damaged(scree_error *error) {
    return FAIL(error, SCREE_BAD_DATA, "the checkpoint is damaged");
}

static scree_status read_checkpoint(scree_stream *stream, block *got, scree_error *error) {
    const saved_index *index = (const void *)got->bytes;
    if (got->count < sizeof *index) return damaged(error);
    if (index->version > SCREE_SAVE_VERSION)
        return FAIL(error, SCREE_UNSUPPORTED,
                    "the checkpoint is from a newer scree, or damaged: it has version %u", index->version);
    if (index->page_count > (got->count - sizeof *index) / sizeof(saved_page) ||
        index->crc != checksum(index) || index->area_count > SCREE_MAX_ACTIVE_AREAS)
        return damaged(error);
    for (const saved_page *each = index->pages; each < index->pages + index->page_count; each++) {
        if (each->slot > IN_CHECKPOINT ||
            !box_contains(box_grow(NO_BOX, SCREE_COORDINATE_LIMIT / SCREE_PAGE_CELLS), each->at.x,
                          each->at.y))
            return damaged(error);
        sheet *page = scree_stream_sheet(stream, each->at);
        if (!page) return fail_plainly(error, SCREE_OUT_OF_MEMORY);
        page->resident = each->slot == IN_CHECKPOINT;
        page->slot = page->checkpoint_slot = page->resident ? NO_SLOT : (uint32_t)each->slot;
        stream->away_hash += page->hash = each->hash;
        if (page->resident) scree_stream_make_live(stream, page);
    }
    for (uint32_t i = 0; i < index->area_count; i++) {
        if (!rect_is_valid(index->areas[i])) return damaged(error);
        stream->areas[stream->area_count++] = index->areas[i];
    }
    stream->areas_step = index->areas_step;
    got->position = index_bytes(index->page_count);
    scree_status status = scree_world_load_from((scree_source){scree_block_read, got}, &stream->def.world,
                                                &stream->world, error);
    if (status != SCREE_OK) return status;
    status = scree_stream_confine(stream);
    return status == SCREE_OK              ? status
           : status == SCREE_OUT_OF_MEMORY ? fail_plainly(error, status)
                                           : damaged(error);
}

scree_status scree_stream_resume(scree_stream *stream, scree_error *error) {
    block got;
    scree_status status = scree_stream_get(stream, CHECKPOINT_NAME, &got, error);
    if (status == SCREE_OK) status = read_checkpoint(stream, &got, error);
    free(got.bytes);
    return status;
}
