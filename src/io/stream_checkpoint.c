/* The one block that says which pages make up the world. docs/streaming.md describes it. */
#include "base/box.h"
#include "base/error.h"
#include "io/stream.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { INDEX_VERSION = 3, SLOT_COUNT = 64 };

typedef struct saved_page {
    scree_point at;
    uint64_t hash;
    uint32_t slot; /* NO_SLOT if it is in the save that follows. */
    uint32_t checksum;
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

static scree_status put_marker(scree_stream *stream, scree_error *error) {
    static const char text[] = "This store has pages. It does not open without its checkpoint.\n";
    const scree_status status =
        stream->has_marker ? SCREE_OK : stream_put(stream, MARKER_NAME, text, sizeof text - 1, error);
    stream->has_marker = status == SCREE_OK;
    return status;
}

/* A blank checkpoint is an index alone. It says that the pages beside it are left over from a first run. */
scree_status scree_stream_claim_store(scree_stream *stream, scree_error *error) {
    if (!stream->has_checkpoint) {
        saved_index blank = {.version = INDEX_VERSION};
        blank.crc = checksum(&blank);
        const scree_status status = stream_put(stream, CHECKPOINT_NAME, &blank, sizeof blank, error);
        if (status != SCREE_OK) return status;
        stream->has_checkpoint = true;
    }
    return put_marker(stream, error);
}

/* A put can fail after it has replaced the block, as when the sync that follows does. */
static bool may_have_landed(const scree_stream *stream, const block *sent) {
    block got;
    const scree_status status = scree_stream_get(stream, CHECKPOINT_NAME, &got, &(scree_error){0});
    const bool landed = status == SCREE_OK
                            ? got.count == sent->count && memcmp(got.bytes, sent->bytes, got.count) == 0
                            : status != SCREE_NOT_FOUND;
    free(got.bytes);
    return landed;
}

static uint64_t slot_bit(const page_record *page) {
    return page->resident || page->slot == NO_SLOT ? 0 : (uint64_t)1 << page->slot;
}

static scree_status put_checkpoint(scree_stream *stream, const saved_index *index, scree_error *error) {
    block made;
    scree_status status =
        scree_block_make(index, index_bytes(index->page_count), stream->world, &made, error);
    if (status == SCREE_OK) {
        status = stream_put(stream, CHECKPOINT_NAME, made.bytes, made.count, error);
        const bool landed = status == SCREE_OK || may_have_landed(stream, &made);
        stream->has_checkpoint |= status == SCREE_OK;
        for (page_record *page = stream->records; page && landed; page = page->next)
            page->pinned_slots = (status == SCREE_OK ? 0 : page->pinned_slots) | slot_bit(page);
    }
    free(made.bytes);
    return status;
}

scree_status scree_stream_checkpoint(scree_stream *stream, scree_error *error) {
    scree_status status = stream_check(stream, error);
    if (status != SCREE_OK) return status;
    scree_stream_wait(stream, NULL, 0);
    for (page_record *page = stream->live; page; page = page->next_live)
        if (page->unsaved) scree_stream_queue(stream, page);
    scree_stream_wait(stream, NULL, 0);
    status = scree_stream_health(stream, error);
    if (status != SCREE_OK) return status;

    size_t most = 0;
    for (const page_record *page = stream->records; page; page = page->next) most++;
    saved_index *index = malloc(index_bytes(most));
    if (!index) return out_of_memory(error);
    *index = (saved_index){
        .version = INDEX_VERSION, .area_count = stream->area_count, .areas_step = stream->areas_step};
    memcpy(index->areas, stream->areas, stream->area_count * sizeof *index->areas);
    for (const page_record *page = stream->records; page; page = page->next)
        if (page->resident || page->slot != NO_SLOT)
            index->pages[index->page_count++] =
                (saved_page){page->at, page->hash, page->resident ? NO_SLOT : page->slot, page->checksum};
    index->crc = checksum(index);
    status = put_checkpoint(stream, index, error);
    free(index);
    return status;
}

static scree_status damaged(scree_error *error) {
    return FAIL(error, SCREE_BAD_DATA, "the checkpoint is damaged");
}

static scree_status read_checkpoint(scree_stream *stream, block *got, scree_error *error) {
    const saved_index *index = (const void *)got->bytes;
    if (got->count < sizeof *index) return damaged(error);
    if (index->version > INDEX_VERSION)
        return FAIL(error, SCREE_UNSUPPORTED,
                    "the checkpoint is from a newer scree, or damaged: it has version %u", index->version);
    if (index->page_count > (got->count - sizeof *index) / sizeof(saved_page) ||
        index->crc != checksum(index) || index->area_count > SCREE_MAX_ACTIVE_AREAS)
        return damaged(error);
    if (got->count == sizeof *index && index->version >= 3 && !index->area_count && !index->areas_step)
        return SCREE_OK; /* It is blank. */
    for (const saved_page *each = index->pages; each < index->pages + index->page_count; each++) {
        if (each->slot >= SLOT_COUNT ||
            !box_contains(box_grow(NO_BOX, SCREE_COORDINATE_LIMIT / SCREE_PAGE_CELLS), each->at.x,
                          each->at.y))
            return damaged(error);
        page_record *page = scree_stream_record(stream, each->at);
        if (!page) return out_of_memory(error);
        page->resident = each->slot == NO_SLOT;
        page->slot = each->slot;
        page->checksum = each->checksum;
        page->pinned_slots = slot_bit(page);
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
           : status == SCREE_OUT_OF_MEMORY ? pass_on(error, status)
                                           : damaged(error);
}

static scree_status check_unused(const scree_stream *stream, bool has_pages, scree_error *error) {
    block marker;
    const scree_status status = scree_stream_get(stream, MARKER_NAME, &marker, error);
    free(marker.bytes);
    if (status == SCREE_OK || has_pages)
        return FAIL(
            error, SCREE_BAD_DATA,
            "%s has pages but no checkpoint; put the checkpoint back, or empty it to start a new world",
            stream->folder ? stream->def.folder : "the store");
    return status == SCREE_NOT_FOUND ? SCREE_OK : status;
}

scree_status scree_stream_resume(scree_stream *stream, bool has_pages, scree_error *error) {
    block got;
    scree_status status = scree_stream_get(stream, CHECKPOINT_NAME, &got, error);
    stream->has_checkpoint = status == SCREE_OK;
    if (status == SCREE_OK)
        status = read_checkpoint(stream, &got, error);
    else if (status == SCREE_NOT_FOUND)
        status = check_unused(stream, has_pages, error);
    free(got.bytes);
    return status;
}
