/* Which pages are in the world. That follows from the host's calls alone, never from what the worker has
 * done. */
#include "io/stream.h"

#include "base/bits.h"
#include "base/box.h"
#include "base/error.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In cells around the active areas. A page is fetched within the first margin, and stays within the second.
 */
enum { FETCH_MARGIN = 384, KEEP_MARGIN = 512 };

/* If the disk cannot keep up, the host waits rather than memory growing. */
enum { MOST_JOBS_BEHIND = 128 };

static int by_position(const void *one, const void *other) {
    return memcmp(one, other, sizeof(scree_point));
}

page_record *scree_stream_record(scree_stream *stream, scree_point at) {
    page_record **found = tfind(&at, &stream->tree, by_position);
    if (found) return *found;
    page_record *made = malloc(sizeof *made);
    if (made) *made = (page_record){at, stream->records, .slot = NO_SLOT};
    if (made && tsearch(made, &stream->tree, by_position)) return stream->records = made;
    free(made);
    return NULL;
}

void scree_stream_make_live(scree_stream *stream, page_record *page) {
    if (page->live) return;
    page->live = true;
    page->next_live = stream->live;
    stream->live = page;
}

static box pages_around(scree_rect area, int32_t margin) {
    const box world = box_grow(NO_BOX, SCREE_COORDINATE_LIMIT), cells = box_clip_rect(world, area);
    return box_is_empty(cells)
               ? NO_BOX
               : box_in_tiles(box_intersect(box_grow(cells, margin), world), lowest_bit(SCREE_PAGE_CELLS));
}

static bool is_near(const page_record *page, const scree_rect *areas, uint32_t count, int32_t margin) {
    for (uint32_t i = 0; i < count; i++)
        if (box_contains(pages_around(areas[i], margin), page->at.x, page->at.y)) return true;
    return false;
}

scree_status scree_stream_confine(scree_stream *stream) {
    uint32_t count = 0;
    for (const page_record *page = stream->live; page; page = page->next_live) count += page->resident;
    scree_point *pages = calloc(count + 1, sizeof *pages), *next = pages;
    if (!pages) return out_of_memory(NULL);
    for (const page_record *page = stream->live; page; page = page->next_live)
        if (page->resident) *next++ = page->at;
    const scree_status status = scree_world_confine(stream->world, pages, count);
    free(pages);
    return status;
}

static scree_status evict(scree_stream *stream, page_record *page) {
    scree_status status = scree_stream_make_parcel(stream, NULL, &page->parcel);
    if (status == SCREE_OK) status = scree_world_copy_page(page->parcel, stream->world, page->at);

    page->resident = false;
    if (status == SCREE_OK) status = scree_stream_confine(stream);
    if (status != SCREE_OK) {
        page->resident = true;
        drop_parcel(page);
        return status == SCREE_BUSY ? SCREE_OK : status; /* A restore has put it back to use. */
    }
    page->hash = scree_world_hash(page->parcel);
    stream->away_hash += page->hash;
    page->unsaved = true;
    scree_stream_queue(stream, page);
    return SCREE_OK;
}

/* A page leaves only once a step has run without it. A few go in each call, the least first, to spread the
 * cost. */
static scree_status evict_some(scree_stream *stream, const scree_rect *areas, uint32_t count) {
    enum { SHARE_EACH_CALL = 4 };
    if (scree_world_stats(stream->world).steps == stream->areas_step) return SCREE_OK;
    for (uint32_t done = 0;; done++) {
        page_record *least = NULL;
        uint32_t left = 0;
        for (page_record *page = stream->live; page; page = page->next_live) {
            if (!page->resident || is_near(page, areas, count, KEEP_MARGIN) ||
                is_near(page, stream->areas, stream->area_count, 0))
                continue;
            left++;
            if (!least || by_position(page, least) < 0) least = page;
        }
        if (!least || done * SHARE_EACH_CALL >= left + done) return SCREE_OK;
        const scree_status status = evict(stream, least);
        if (status != SCREE_OK || least->resident) return status;
    }
}

static void forget_far_parcels(scree_stream *stream, const scree_rect *areas, uint32_t count) {
    for (page_record **link = &stream->live, *page; (page = *link);) {
        if (page->resident || is_near(page, areas, count, KEEP_MARGIN) ||
            scree_stream_is_queued(stream, page) || page->unsaved) {
            link = &page->next_live;
            continue;
        }
        drop_parcel(page);
        page->live = false;
        *link = page->next_live;
    }
}

/* A fetch that failed is tried again only once the page is needed. */
static scree_status request(scree_stream *stream, page_record *page, scree_error *error) {
    (void)error;
    scree_stream_make_live(stream, page);
    if (!scree_stream_is_queued(stream, page) && !page->parcel && page->status == SCREE_OK)
        scree_stream_queue(stream, page);
    return SCREE_OK;
}

static scree_status bring_in(scree_stream *stream, page_record *page, scree_error *error) {
    scree_stream_wait(stream, page, UINT32_MAX);
    if (!page->parcel) {
        scree_stream_wait(stream, NULL, 0); /* So that the last failure is this page's. */
        scree_stream_queue(stream, page);
        scree_stream_wait(stream, page, 0);
    }
    if (!page->parcel) {
        if (page->slot != NO_SLOT && (page->status == SCREE_BAD_DATA || page->status == SCREE_NOT_FOUND))
            stream->damaged = page;
        return FAIL(error, page->status, "%s", stream->fetch_error.message);
    }
    const scree_status status = scree_world_copy_page(stream->world, page->parcel, page->at);
    if (status != SCREE_OK) return pass_on(error, status);
    drop_parcel(page);
    page->status = SCREE_OK;
    page->unsaved = false;
    page->resident = true;
    stream->away_hash -= page->hash;
    page->hash = 0;
    return SCREE_OK;
}

typedef scree_status page_task(scree_stream *stream, page_record *page, scree_error *error);

static scree_status for_absent_pages(scree_stream *stream, const scree_rect *areas, uint32_t count,
                                     int32_t margin, page_task *task, scree_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        const box pages = pages_around(areas[i], margin);
        for (int32_t y = pages.y0; y < pages.y1; y++)
            for (int32_t x = pages.x0; x < pages.x1; x++) {
                page_record *page = scree_stream_record(stream, (scree_point){x, y});
                if (!page) return out_of_memory(error);
                const scree_status status = page->resident ? SCREE_OK : task(stream, page, error);
                if (status != SCREE_OK) return status;
            }
    }
    return SCREE_OK;
}

static scree_status check_areas(const scree_rect *areas, uint32_t count, scree_error *error) {
    if (count > SCREE_MAX_ACTIVE_AREAS)
        return FAIL(error, SCREE_TOO_LARGE, "there are at most %d active areas", SCREE_MAX_ACTIVE_AREAS);
    uint64_t pages = 0;
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE_GIVEN(error, areas);
        REQUIRE_RECT(error, areas[i]);
        pages += box_area(pages_around(areas[i], KEEP_MARGIN));
    }
    return pages <= SCREE_MAX_STREAM_PAGES
               ? SCREE_OK
               : FAIL(error, SCREE_TOO_LARGE, "the areas and their margins cover more than %d pages",
                      SCREE_MAX_STREAM_PAGES);
}

scree_status scree_stream_set_areas(scree_stream *stream, const scree_rect *areas, uint32_t count,
                                    scree_error *error) {
    scree_status status = stream_check(stream, error);
    if (status == SCREE_OK) status = check_areas(areas, count, error);
    if (status != SCREE_OK) return status;
    stream->damaged = NULL;
    status = evict_some(stream, areas, count);
    if (status != SCREE_OK) return pass_on(error, status);
    forget_far_parcels(stream, areas, count);
    scree_stream_wait(stream, NULL, MOST_JOBS_BEHIND);
    status = for_absent_pages(stream, areas, count, 0, request, error);
    if (status == SCREE_OK) status = for_absent_pages(stream, areas, count, 0, bring_in, error);
    if (status == SCREE_OK) status = for_absent_pages(stream, areas, count, FETCH_MARGIN, request, error);
    if (status != SCREE_OK) return status;
    status = scree_world_set_active_areas(stream->world, areas, count);
    if (status != SCREE_OK) return pass_on(error, status);
    for (uint32_t i = 0; i < count; i++) stream->areas[i] = areas[i];
    stream->area_count = count;
    stream->areas_step = scree_world_stats(stream->world).steps;
    return SCREE_OK;
}

static scree_world_def new_world_settings(const scree_stream_def *def) {
    scree_world_def settings = scree_world_def_default();
    settings.seed = def->seed;
    settings.levelling = !def->without_levelling;
    if (def->gravity) settings.gravity = def->gravity;
    if (def->settings) settings = *def->settings;
    settings.unbounded = true;
    settings.materials = def->world.materials;
    settings.executor = def->world.executor;
    settings.simd = def->world.simd;
    settings.allocator = def->world.allocator;
    return settings;
}

static scree_status start_new_world(scree_stream *stream) {
    const scree_load_def *lent = &stream->def.world;
    const scree_world_def settings = new_world_settings(&stream->def);
    REQUIRE(NULL, lent->rules || !lent->rule_count, "rules", "is null");
    TRY(scree_world_create(&settings, &stream->world, NULL));
    for (uint32_t i = 0; i < lent->rule_count; i++) TRY(scree_world_add_rule(stream->world, lent->rules + i));
    return scree_stream_confine(stream);
}

/* What no save holds must serve a stored world as it does a new one. */
static void lend_from_settings(scree_load_def *lent, const scree_world_def *settings) {
    if (!lent->materials) lent->materials = settings->materials;
    if (!lent->executor.start) lent->executor = settings->executor;
    if (!lent->simd) lent->simd = settings->simd;
    if (!lent->allocator.acquire) lent->allocator = settings->allocator;
}

static scree_status set_up(scree_stream *stream, scree_error *error) {
    bool has_pages = false;
    if (!stream->def.folder && !(stream->store.put && stream->store.get))
        return FAIL(error, SCREE_BAD_ARGUMENT, "a stream needs a folder or a store");
    scree_status status = stream->def.folder ? scree_stream_open_folder(stream, &has_pages, error) : SCREE_OK;
    if (status == SCREE_OK) status = scree_stream_resume(stream, has_pages, error);
    if (status == SCREE_OK && !stream->world) status = pass_on(error, start_new_world(stream));
    if (status != SCREE_OK) return status;
    status = scree_materials_copy(scree_world_materials(stream->world), (scree_allocator){0},
                                  &stream->materials, error);
    /* Parcels are the worker's, so they share nothing with the world. A generator's edits bring nothing down.
     */
    stream->parcel_def = scree_world_describe(stream->world);
    stream->parcel_def.materials = stream->materials;
    stream->parcel_def.executor = (scree_executor){0};
    stream->parcel_def.allocator = (scree_allocator){0};
    stream->parcel_def.collapse = SCREE_COLLAPSE_NONE;
    return status == SCREE_OK ? scree_stream_start_worker(stream, error) : status;
}

static void free_stream(scree_stream *stream) {
    scree_stream_stop_worker(stream);
    for (page_record *page = stream->records, *next; page; page = next) {
        next = page->next;
        tdelete(page, &stream->tree, by_position);
        scree_world_destroy(page->parcel);
        free(page);
    }
    scree_world_destroy(stream->world);
    scree_materials_destroy(stream->materials);
    scree_stream_close_folder(stream);
    pthread_cond_destroy(&stream->changed);
    pthread_mutex_destroy(&stream->mutex);

    free(stream);
}

scree_status scree_stream_open(const scree_stream_def *def, scree_stream **opened, scree_error *error) {
    REQUIRE_GIVEN(error, def);
    REQUIRE(error, opened, "stream", "is null");
    REQUIRE_NO_RESERVED(error, def);
    REQUIRE_NO_RESERVED(error, &def->world);
    scree_stream *stream = malloc(sizeof *stream);
    if (!stream) return out_of_memory(error);
    *stream = (scree_stream){*def, def->store, .starter = getpid(), .mutex = PTHREAD_MUTEX_INITIALIZER,
                             .changed = PTHREAD_COND_INITIALIZER};
    if (def->settings) lend_from_settings(&stream->def.world, def->settings);
    const scree_status status = set_up(stream, error);
    if (status == SCREE_OK)
        *opened = stream;
    else
        free_stream(stream);
    return status;
}

void scree_stream_close(scree_stream *stream) {
    /* In a forked child, what the worker had may be half made. */
    if (stream && stream_check(stream, NULL) == SCREE_OK) free_stream(stream);
}

scree_world *scree_stream_world(const scree_stream *stream) {
    return stream ? stream->world : NULL;
}

uint64_t scree_stream_hash(scree_stream *stream) {
    return stream ? scree_world_hash(stream->world) + stream->away_hash : 0;
}

scree_status scree_stream_health(scree_stream *stream, scree_error *error) {
    scree_status status = stream_check(stream, error);
    if (status != SCREE_OK) return status;
    pthread_mutex_lock(&stream->mutex);
    for (const page_record *page = stream->live; page; page = page->next_live)
        if (!page->queued && page->unsaved)
            status = FAIL(error, page->status, "%s", stream->write_error.message);
    pthread_mutex_unlock(&stream->mutex);
    return status;
}
