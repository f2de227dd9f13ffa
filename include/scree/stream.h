/// @file
/// Worlds larger than memory, in libscree-io. A stream owns an unbounded world and keeps in it only the pages
/// around its active areas. A thread of its own makes, loads and stores the others. Timing never changes a
/// result.
#ifndef SCREE_STREAM_H
#define SCREE_STREAM_H

#include "io.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCREE_MAX_STREAM_PAGES = 4096 }; ///< In and around the active areas.

/// Named blocks of bytes. A name is short, and fit for a file. Only one call is made at a time, on any
/// thread.
typedef struct scree_store {
    /// Replaces a block whole or not at all, and returns once that would survive a crash.
    scree_status (*put)(void *context, const char *name, const void *bytes, size_t count, scree_error *error);
    /// Writes a block to the sink. SCREE_NOT_FOUND if there is none.
    scree_status (*get)(void *context, const char *name, scree_sink sink, scree_error *error);
    void *context;
} scree_store;

/// Fills a new page, on the stream's thread. `world` is a scratch one with the stream's seed and materials,
/// whose edits are clipped to `page`. The result must depend on nothing but those.
typedef scree_status scree_generate_fn(void *context, scree_world *world, scree_rect page);

typedef struct scree_stream_def {
    const char *folder;          ///< Made if it is missing. One stream at a time may have it open.
    scree_store store;           ///< Used if there is no folder.
    scree_generate_fn *generate; ///< Null leaves new pages as air.
    void *context;
    /// For a new world; a stored one keeps its own. A gravity of 0 is the default.
    uint64_t seed;
    uint32_t gravity;
    bool without_levelling;
    /// For a new world or a stored one. Its replacements must last as long as the stream.
    scree_load_def world;
    /// Optional, for a new world: all of a world's settings but its size, in place of the three above.
    /// Its materials, executor, instruction set and allocator serve wherever `world` gives none.
    const scree_world_def *settings;
    uint64_t reserved[16];
} scree_stream_def;

typedef struct scree_stream scree_stream;

/// Opens the store at its last checkpoint, or starts a new world if none was ever made. A store that has
/// lost its checkpoint is refused with SCREE_BAD_DATA, so that its pages are not overwritten.
SCREE_API scree_status scree_stream_open(const scree_stream_def *def, scree_stream **stream,
                                         scree_error *error);

/// Destroys the world too. What happened since the last checkpoint is dropped. Accepts null.
SCREE_API void scree_stream_close(scree_stream *stream);

/// Step, edit and draw it as any other. Pages that are not in it read as air, and edits to them are clipped.
SCREE_API scree_world *scree_stream_world(const scree_stream *stream);

/// Use it in place of scree_world_set_active_areas, before each step. It waits for any page that the areas
/// need and that is late. If it fails, the areas are as they were.
SCREE_API scree_status scree_stream_set_areas(scree_stream *stream, const scree_rect *areas,
                                              uint32_t area_count, scree_error *error);

/// Whether the last scree_stream_set_areas failed on a stored page that is damaged, missing, or from another
/// moment than the checkpoint. If so, `page` gets its position in pages, unless that is null.
SCREE_API bool scree_stream_damaged_page(const scree_stream *stream, scree_point *page);

/// Has the generator make that page again when it is next needed. Its block is first copied to one whose name
/// starts with "damaged_". SCREE_NOT_FOUND if there is no such page.
SCREE_API scree_status scree_stream_remake_damaged_page(scree_stream *stream, scree_error *error);

/// The cause, if a page could not be written. Such a page stays in memory, and a checkpoint tries it again.
SCREE_API scree_status scree_stream_health(scree_stream *stream, scree_error *error);

/// Stores the whole world as it is now, and waits for that. If it fails, the store opens at the last
/// checkpoint or, whole, at this one.
SCREE_API scree_status scree_stream_checkpoint(scree_stream *stream, scree_error *error);

/// scree_world_hash of every page that has been made, whether it is in memory or not.
SCREE_API uint64_t scree_stream_hash(scree_stream *stream);

#ifdef __cplusplus
}
#endif
#endif
