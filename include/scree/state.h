/// @file
/// A world's whole state: as snapshots in memory, and as a stream of bytes. libscree-io makes save files of
/// that.
#ifndef SCREE_STATE_H
#define SCREE_STATE_H

#include "rule.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A moment that its world can go back to. Snapshots share what did not change between them.
typedef struct scree_snapshot scree_snapshot;

/// Costs in proportion to the particles, and to the chunks and bodies that changed since the last snapshot or
/// restore. The first copies every chunk, and the world keeps that much memory from then on.
SCREE_API scree_status scree_world_snapshot(scree_world *world, scree_snapshot **snapshot);

/// Goes to any snapshot of this world, earlier or later, which stays usable. It costs in proportion to the
/// chunks that differ, and reports those as changed. The executor, custom rules and watched events stay as
/// they are. A snapshot of another world, or from before the material set changed or a page came or went, is
/// a bad argument.
SCREE_API scree_status scree_world_restore(scree_world *world, const scree_snapshot *snapshot);

/// Needs the world to itself, as any change does. Accepts null. Destroying a world destroys its snapshots.
SCREE_API void scree_snapshot_destroy(scree_snapshot *snapshot);

enum { SCREE_SAVE_VERSION = 3 };

typedef struct scree_sink {
    bool (*write)(void *context, const void *bytes, size_t count); ///< False unless it took them all.
    void *context;
} scree_sink;

typedef struct scree_source {
    bool (*read)(void *context, void *bytes, size_t count); ///< False unless it gave them all.
    void *context;
} scree_source;

/// What a save does not hold. All zeroes is the default.
typedef struct scree_load_def {
    const scree_materials *materials;
    const scree_replacement *replacements; ///< For libscree-io, when `materials` is not the saved set.
    uint32_t replacement_count;
    /// The custom rules that the world had. Adding them afterwards would wake all of it.
    const scree_rule_def *rules;
    uint32_t rule_count;
    scree_executor executor;
    scree_simd simd;
    scree_allocator allocator;
    uint64_t reserved[8];
} scree_load_def;

/// Writes the body of a save: all but the material set, with no compression and no checksum.
SCREE_API scree_status scree_world_export(const scree_world *world, scree_sink sink, scree_error *error);

/// Makes a world from that. `def->materials` must be the set that it had; null means the default set.
SCREE_API scree_status scree_world_import(scree_source source, const scree_load_def *def, scree_world **world,
                                          scree_error *error);

// Pages, for a streamer such as the one in scree/stream.h. The page (x, y) starts at 512 times that.

enum { SCREE_PAGE_CELLS = 512 };

/// Makes an unbounded world hold just these pages. It forgets all others with their particles, and clips
/// edits to these from then on. SCREE_BUSY if one to forget is active, or was in the last step.
SCREE_API scree_status scree_world_confine(scree_world *world, const scree_point *pages, uint32_t page_count);

/// Adds a page that a confined world lacks, as another world with the same seed, material set and
/// width of data has it.
/// Bodies stay in their own world, so their cells come as air.
SCREE_API scree_status scree_world_copy_page(scree_world *to, const scree_world *from, scree_point at);

#ifdef __cplusplus
}
#endif
#endif
