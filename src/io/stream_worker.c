/* The stream's thread, which makes, loads and writes pages in the order asked. */
#include "base/error.h"
#include "io/stream.h"

#include <string.h>

static void *work(void *context) {
    scree_stream *stream = context;
    pthread_mutex_lock(&stream->mutex);
    while (!stream->closing) {
        page_record *page = stream->first_queued;
        if (!page) {
            pthread_cond_wait(&stream->changed, &stream->mutex);
            continue;
        }
        pthread_mutex_unlock(&stream->mutex);
        const bool writes = page->unsaved;
        scree_error error = {.message = "the store failed"};
        page->status = writes ? scree_stream_write_page(stream, page, &error)
                              : scree_stream_fetch_page(stream, page, &error);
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

void scree_stream_queue(scree_stream *stream, page_record *page) {
    pthread_mutex_lock(&stream->mutex);
    page->queued = true;
    page->next_queued = NULL;
    *(stream->first_queued ? &stream->last_queued->next_queued : &stream->first_queued) = page;
    stream->last_queued = page;
    stream->queued_count++;
    pthread_cond_broadcast(&stream->changed);
    pthread_mutex_unlock(&stream->mutex);
}

bool scree_stream_is_queued(scree_stream *stream, const page_record *page) {
    pthread_mutex_lock(&stream->mutex);
    const bool queued = page->queued;
    pthread_mutex_unlock(&stream->mutex);
    return queued;
}

void scree_stream_wait(scree_stream *stream, const page_record *page, uint32_t most_left) {
    pthread_mutex_lock(&stream->mutex);
    while ((page && page->queued) || stream->queued_count > most_left)
        pthread_cond_wait(&stream->changed, &stream->mutex);
    pthread_mutex_unlock(&stream->mutex);
}
