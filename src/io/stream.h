/* What the parts of a stream share. A page travels in a parcel: a world of its own, which is saved as any
 * other. */
#pragma once

#include "base/error.h"
#include "threads/start.h"

#include <scree/stream.h>

/* A page has two slots in the store, and is never written to the one that the last checkpoint names. */
enum { NO_SLOT = 2, PAGE_NAME_BYTES = 40 };

typedef struct sheet {
    scree_point at; /* First, since it is the key. */
    struct sheet *next, *next_live, *next_queued;
    uint64_t hash; /* While it is away. */
    uint32_t slot, checkpoint_slot;
    bool resident, live; /* Live ones are resident, or have a parcel or a job. */

    /* While it is queued, the worker owns the rest. */
    bool queued;
    bool unsaved; /* The parcel is the only copy, so its job is to write. Otherwise its job is to fetch. */
    scree_world *parcel;
    scree_status status;
} sheet;

static inline void drop_parcel(sheet *page) {
    scree_world_destroy(page->parcel);
    page->parcel = NULL;
}

struct scree_stream {
    scree_stream_def def;
    scree_store store;
    char *folder;
    int lock;
    scree_world *world;
    scree_materials *materials; /* A copy, since the world refuses calls while it steps. */
    void *tree;                 /* Every sheet, for tsearch. */
    sheet *sheets, *live;
    uint64_t away_hash, areas_step;
    scree_rect areas[SCREE_MAX_ACTIVE_AREAS];
    uint32_t area_count;

    pid_t starter;
    pthread_t worker;
    bool has_worker;
    pthread_mutex_t mutex; /* For `queued`, and all from here on. */
    pthread_cond_t changed;
    sheet *first_queued, *last_queued;
    uint32_t queued_count;
    bool closing;
    scree_error fetch_error, write_error;
};

/* The first check of every call that needs the worker. */
static inline scree_status stream_check(const scree_stream *stream, scree_error *error) {
    if (!stream) return fail_plainly(error, SCREE_BAD_ARGUMENT);
    return is_forked_from(stream->starter)
               ? FAIL(error, SCREE_UNSUPPORTED, "a stream does not work in a forked child")
               : SCREE_OK;
}

/* stream.c. Null if memory runs out. */
sheet *scree_stream_sheet(scree_stream *stream, scree_point at);
void scree_stream_make_live(scree_stream *stream, sheet *page);

/* Has the world forget every page that is not marked as resident. */
scree_status scree_stream_confine(scree_stream *stream);

/* stream_worker.c */
scree_status scree_stream_start_worker(scree_stream *stream, scree_error *error);
void scree_stream_stop_worker(scree_stream *stream);
void scree_stream_queue(scree_stream *stream, sheet *page);
bool scree_stream_is_queued(scree_stream *stream, const sheet *page);

/* Waits until a page's job is done, if one is given, and at most some number of jobs are left. */
void scree_stream_wait(scree_stream *stream, const sheet *page, uint32_t most_left);

/* An empty world for one page, or for none. */
scree_status scree_stream_make_parcel(const scree_stream *stream, const scree_point *page,
                                      scree_world **parcel);

/* stream_store.c */
scree_status scree_stream_open_store(scree_stream *stream, scree_error *error);

/* A block is some bytes and then a save. */
scree_status scree_stream_put(const scree_stream *stream, const char *name, const void *prefix,
                              size_t prefix_bytes, const scree_world *world, scree_error *error);

typedef struct block {
    char *bytes; /* The caller frees them, whatever the status. */
    size_t count, position;
} block;

scree_status scree_stream_get(const scree_stream *stream, const char *name, block *got, scree_error *error);
bool scree_block_read(void *from, void *bytes, size_t count);

/* stream_checkpoint.c. SCREE_NOT_FOUND if there is none. */
scree_status scree_stream_resume(scree_stream *stream, scree_error *error);
