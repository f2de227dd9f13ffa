/* One page on its way to the store or from it. */
#include "base/bits.h"
#include "io/save.h"
#include "io/stream.h"
#include "io/text_file.h"

#include <stdlib.h>

scree_status scree_stream_make_parcel(const scree_stream *stream, const scree_point *page,
                                      scree_world **parcel) {
    const scree_status status = scree_world_create(&stream->parcel_def, parcel, NULL);
    return status == SCREE_OK ? scree_world_confine(*parcel, page, page != NULL) : status;
}

static void name_page(char name[BLOCK_NAME_BYTES], scree_point at, uint32_t slot) {
    (void)snprintf(name, BLOCK_NAME_BYTES, PAGE_PREFIX "%d_%d_%u", at.x, at.y, slot);
}

scree_status scree_stream_write_page(scree_stream *stream, page_record *page, scree_error *error) {
    const uint64_t free_slots = ~(page->pinned_slots | 1u << NO_SLOT);
    if (!free_slots) return FAIL(error, SCREE_SYSTEM_ERROR, "too many checkpoints in a row have failed");
    const uint32_t slot = (uint32_t)lowest_bit(free_slots);
    char name[BLOCK_NAME_BYTES];
    name_page(name, page->at, slot);
    block made;
    scree_status status = scree_block_make(NULL, 0, page->parcel, &made, error);
    if (status == SCREE_OK) status = scree_stream_claim_store(stream, error);
    if (status == SCREE_OK) status = stream_put(stream, name, made.bytes, made.count, error);
    if (status == SCREE_OK) {
        page->slot = slot;
        page->checksum = scree_block_checksum(&made);
        page->unsaved = false;
    }
    free(made.bytes);
    return status;
}

static scree_status not_as_indexed(scree_error *error) {
    return FAIL(error, SCREE_BAD_DATA,
                "it is not the page that the checkpoint names: it is damaged, or from another moment");
}

/* An index without checksums still has the page's hash, as its own material set numbered it. */
static scree_status read_page(const scree_stream *stream, page_record *page, block *got, scree_error *error) {
    if (page->checksum && scree_block_checksum(got) != page->checksum) return not_as_indexed(error);
    const scree_load_def *wanted = &stream->def.world;
    const scree_status status = scree_world_load_from(
        (scree_source){scree_block_read, got}, &(scree_load_def){.simd = wanted->simd}, &page->parcel, error);
    if (status != SCREE_OK) return status == SCREE_UNSUPPORTED ? not_as_indexed(error) : status;
    if (!page->checksum && scree_world_hash(page->parcel) != page->hash) return not_as_indexed(error);
    return scree_apply_materials(page->parcel,
                                 &(scree_load_def){stream->materials, wanted->replacements,
                                                   .replacement_count = wanted->replacement_count},
                                 error);
}

static scree_status load_page(const scree_stream *stream, page_record *page, scree_error *error) {
    char name[BLOCK_NAME_BYTES];
    name_page(name, page->at, page->slot);
    block got;
    scree_status status = scree_stream_get(stream, name, &got, error);
    if (status == SCREE_NOT_FOUND) status = FAIL(error, status, "%s is missing from the store", name);
    if (status == SCREE_OK) status = scree_blame_file(name, read_page(stream, page, &got, error), error);
    free(got.bytes);
    return status;
}

static scree_status generate_page(const scree_stream *stream, page_record *page, scree_error *error) {
    const scree_rect cells = {page->at.x * SCREE_PAGE_CELLS, page->at.y * SCREE_PAGE_CELLS, SCREE_PAGE_CELLS,
                              SCREE_PAGE_CELLS};
    scree_status status = scree_stream_make_parcel(stream, &page->at, &page->parcel);
    if (status == SCREE_OK && stream->def.generate)
        status = stream->def.generate(stream->def.context, page->parcel, cells);
    if (status == SCREE_OK && scree_world_stats(page->parcel).bodies)
        return FAIL(
            error, SCREE_UNSUPPORTED,
            "the generator left a body on the page at %d, %d; bake it, or make it in the stream's world",
            cells.x, cells.y);
    return status == SCREE_OK ? status
                              : FAIL(error, status, "cannot make the page at %d, %d: %s", cells.x, cells.y,
                                     scree_status_text(status));
}

scree_status scree_stream_fetch_page(const scree_stream *stream, page_record *page, scree_error *error) {
    return (page->slot == NO_SLOT ? generate_page : load_page)(stream, page, error);
}

bool scree_stream_damaged_page(const scree_stream *stream, scree_point *page) {
    if (stream && stream->damaged && page) *page = stream->damaged->at;
    return stream && stream->damaged;
}

/* Its name has its checksum, so that no other damaged block can replace it. */
static scree_status keep_damaged_block(const scree_stream *stream, const page_record *page,
                                       scree_error *error) {
    char name[BLOCK_NAME_BYTES];
    name_page(name, page->at, page->slot);
    block got;
    scree_status status = scree_stream_get(stream, name, &got, error);
    if (status == SCREE_OK) {
        (void)snprintf(name, sizeof name, DAMAGED_PREFIX "%d_%d_%08x", page->at.x, page->at.y,
                       scree_block_checksum(&got));
        status = stream_put(stream, name, got.bytes, got.count, error);
    } else if (status == SCREE_NOT_FOUND) {
        status = SCREE_OK;
    }
    free(got.bytes);
    return status;
}

scree_status scree_stream_remake_damaged_page(scree_stream *stream, scree_error *error) {
    scree_status status = stream_check(stream, error);
    if (status != SCREE_OK) return status;
    page_record *page = stream->damaged;
    if (!page) return FAIL(error, SCREE_NOT_FOUND, "the last change of areas met no damaged page");
    scree_stream_wait(stream, NULL, 0); /* The store takes one call at a time. */
    status = keep_damaged_block(stream, page, error);
    if (status != SCREE_OK) return status;
    stream->away_hash -= page->hash;
    page->hash = 0;
    page->slot = NO_SLOT;
    page->status = SCREE_OK;
    stream->damaged = NULL;
    return SCREE_OK;
}
