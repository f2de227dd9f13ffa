/* The stream's thread, which makes, loads and writes pages in the order asked. */
#include "base/error.h"
#include "io/stream.h"
#include "io/text_file.h"

#include <stdlib.h>
#include <string.h>

scree_status scree_stream_make_parcel(const scree_stream *stream, const scree_point *page,
                                      scree_world **parcel) {
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    def.seed = stream->def.seed;
    def.materials = stream->materials;
    def.simd = stream->def.world.simd;
    const scree_status status = scree_world_create(&def, parcel, NULL);
    return status == SCREE_OK ? scree_world_confine(*parcel, page, page != NULL) : status;
}

static void name_page(char name[PAGE_NAME_BYTES], scree_point at, uint32_t slot) {
    (void)snprintf(name, PAGE_NAME_BYTES, "page_%d_%d_%u", at.x, at.y, slot);
}

static scree_status write_page(const scree_stream *stream, sheet *page, scree_error *error) {
    const uint32_t slot = page->checkpoint_slot == 0;
    char name[PAGE_NAME_BYTES];
    name_page(name, page->at, slot);
    const scree_status status = scree_stream_put(stream, name, NULL, 0, page->parcel, error);
    if (status != SCREE_OK) return status;
    page->slot = slot;
    page->unsaved = false;
    return SCREE_OK;
}

static scree_status load_page(const scree_stream *stream, sheet *page, scree_error *error) {
    char name[PAGE_NAME_BYTES];
    name_page(name, page->at, page->slot);
    const scree_load_def *wanted = &stream->def.world,
                         def = {stream->materials, wanted->replacements, wanted->replacement_count,
                                .simd = wanted->simd};
    block got;
    scree_status status = scree_stream_get(stream, name, &got, error);
    if (status == SCREE_OK)
        status = scree_blame_file(
            name, scree_world_load_from((scree_source){scree_block_read, &got}, &def, &page->parcel, error),
            error);
    free(got.bytes);
    return status;
}

static scree_status generate_page(const scree_stream *stream, sheet *page, scree_error *error) {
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

static void *work(void *context) {
    scree_stream *stream = context;
    pthread_mutex_lock(&stream->mutex);
    while (!stream->closing) {
        sheet *page = stream->first_queued;
        if (!page) {
            pthread_cond_wait(&stream->changed, &stream->mutex);
            continue;
        }
        pthread_mutex_unlock(&stream->mutex);
        const bool writes = page->unsaved;
        scree_error error = {.message = "the store failed"};
        page->status = (writes                  ? write_page
                        : page->slot == NO_SLOT ? generate_page
                                                : load_page)(stream, page, &error);
        if (writes == (page->status == SCREE_OK)) { /* It is written, or half fetched. */
            drop_parcel(page);
        }
        pthread_mutex_lock(&stream->mutex);
        if (page->status != SCREE_OK) *(writes ? &stream->write_error : &stream->fetch_error) = error;
        stream->first_queued = page->next_queued;
        stream->queued_count--;
        page->queued = false;
        pthread_cond_broadcast(&stream->changed);
    }
    pthread_mutex_unlock(&stream->mutex);
    return NULL;
}

scree_status scree_stream_start_worker(scree_stream *stream, scree_error *error) {
    const int failure = start_thread(&stream->worker, work, stream);
    stream->has_worker = !failure;
    return failure ? FAIL(error, SCREE_SYSTEM_ERROR, "cannot start a thread: %s", strerror(failure))
                   : SCREE_OK;
}

void scree_stream_stop_worker(scree_stream *stream) {
    pthread_mutex_lock(&stream->mutex);
    stream->closing = true;
    pthread_cond_broadcast(&stream->changed);
    pthread_mutex_unlock(&stream->mutex);
    if (stream->has_worker) pthread_join(stream->worker, NULL);
}

void scree_stream_queue(scree_stream *stream, sheet *page) {
    pthread_mutex_lock(&stream->mutex);
    page->queued = true;
    page->next_queued = NULL;
    *(stream->first_queued ? &stream->last_queued->next_queued : &stream->first_queued) = page;
    stream->last_queued = page;
    stream->queued_count++;
    pthread_cond_broadcast(&stream->changed);
    pthread_mutex_unlock(&stream->mutex);
}

bool scree_stream_is_queued(scree_stream *stream, const sheet *page) {
    pthread_mutex_lock(&stream->mutex);
    const bool queued = page->queued;
    pthread_mutex_unlock(&stream->mutex);
    return queued;
}

void scree_stream_wait(scree_stream *stream, const sheet *page, uint32_t most_left) {
    pthread_mutex_lock(&stream->mutex);
    while ((page && page->queued) || stream->queued_count > most_left)
        pthread_cond_wait(&stream->changed, &stream->mutex);
    pthread_mutex_unlock(&stream->mutex);
}
