/* What the parts of a stream share. A page travels in a parcel: a world of its own, which is saved as any
 * other. */
#pragma once

#include "base/error.h"
#include "base/thread_start.h"

#include <scree/stream.h>

/* A page is stored in numbered slots, and never written to one that a checkpoint may name. Two are enough
 * until a checkpoint fails in a way that leaves its fate unknown. */
enum { NO_SLOT = 2, BLOCK_NAME_BYTES = 48 };

#define CHECKPOINT_NAME "checkpoint"
#define MARKER_NAME "has_pages" /* Is there once any page may be, so that a lost checkpoint is noticed. */
#define PAGE_PREFIX "page_"
#define DAMAGED_PREFIX "damaged_"

typedef struct page_record {
    scree_point at; /* First, since it is the key. */
    struct page_record *next, *next_live, *next_queued;
    uint64_t hash;         /* While it is away. */
    uint64_t pinned_slots; /* A bit for each that a checkpoint may name. */
    uint32_t slot;
    uint32_t checksum;   /* Of the block in that slot. 0 if a checkpoint before version 3 named it. */
    bool resident, live; /* Live ones are resident, or have a parcel or a job. */

    /* While it is queued, the worker owns the rest. */
    bool queued;
    bool unsaved; /* The parcel is the only copy, so its job is to write. Otherwise its job is to fetch. */
    scree_world *parcel;
    scree_status status;
} page_record;

static inline void drop_parcel(page_record *page) {
    scree_world_destroy(page->parcel);
    page->parcel = NULL;
}

struct scree_stream {
    scree_stream_def def;
    scree_store store;
    char *folder;
    void *lock;
    bool has_checkpoint, has_marker; /* Known to be in the store. Whoever writes a block owns these. */
    page_record *damaged;            /* The one that the last change of areas failed on. */
    scree_world *world;
    scree_materials *materials; /* A copy, since the world refuses calls while it steps. */
    scree_world_def parcel_def;
    void *tree; /* Every page_record, for tsearch. */
    page_record *records, *live;
    uint64_t away_hash, areas_step;
    scree_rect areas[SCREE_MAX_ACTIVE_AREAS];
    uint32_t area_count;

    pid_t starter;
    pthread_t worker;
    bool has_worker;
    pthread_mutex_t mutex; /* For `queued`, and all from here on. */
    pthread_cond_t changed;
    page_record *first_queued, *last_queued;
    uint32_t queued_count;
    bool closing;
    scree_error fetch_error, write_error;
};

/* The first check of every call that needs the worker. */
static inline scree_status stream_check(const scree_stream *stream, scree_error *error) {
    REQUIRE_GIVEN(error, stream);
    return is_forked_from(stream->starter)
               ? FAIL(error, SCREE_UNSUPPORTED, "a stream does not work in a forked child")
               : SCREE_OK;
}

/* stream.c. Null if memory runs out. */
page_record *scree_stream_record(scree_stream *stream, scree_point at);
void scree_stream_make_live(scree_stream *stream, page_record *page);

/* Has the world forget every page that is not marked as resident. */
scree_status scree_stream_confine(scree_stream *stream);

/* stream_worker.c */
scree_status scree_stream_start_worker(scree_stream *stream, scree_error *error);
void scree_stream_stop_worker(scree_stream *stream);
void scree_stream_queue(scree_stream *stream, page_record *page);
bool scree_stream_is_queued(scree_stream *stream, const page_record *page);

/* Waits until a page's job is done, if one is given, and at most some number of jobs are left. */
void scree_stream_wait(scree_stream *stream, const page_record *page, uint32_t most_left);

/* stream_folder.c. Makes the def's folder the store, locks it and clears away what a crash left half written.
 * Says whether it has any page. */
scree_status scree_stream_open_folder(scree_stream *stream, bool *has_pages, scree_error *error);
void scree_stream_close_folder(scree_stream *stream);

/* stream_store.c */

typedef struct block {
    char *bytes; /* The caller frees them, whatever the status. */
    size_t count, position;
} block;

/* Some bytes, and then a save. */
scree_status scree_block_make(const void *prefix, size_t prefix_bytes, const scree_world *world, block *made,
                              scree_error *error);

/* Of a save, whose last four bytes are its own. Never 0. */
uint32_t scree_block_checksum(const block *of);

static inline scree_status stream_put(const scree_stream *stream, const char *name, const void *bytes,
                                      size_t count, scree_error *error) {
    return stream->store.put(stream->store.context, name, bytes, count, error);
}

scree_status scree_stream_get(const scree_stream *stream, const char *name, block *got, scree_error *error);
bool scree_block_read(void *from, void *bytes, size_t count);

/* stream_checkpoint.c. Leaves the stream without a world if none was ever stored. */
scree_status scree_stream_resume(scree_stream *stream, bool has_pages, scree_error *error);

/* Comes before a page is written. Afterwards the store has a checkpoint, if only a blank one, and the marker.
 */
scree_status scree_stream_claim_store(scree_stream *stream, scree_error *error);

/* stream_page.c. The worker's jobs. */
scree_status scree_stream_write_page(scree_stream *stream, page_record *page, scree_error *error);
scree_status scree_stream_fetch_page(const scree_stream *stream, page_record *page, scree_error *error);

/* An empty world for one page, or for none. */
scree_status scree_stream_make_parcel(const scree_stream *stream, const scree_point *page,
                                      scree_world **parcel);
