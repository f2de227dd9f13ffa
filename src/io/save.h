/* The wrapping of a save, which docs/saving.md describes. */
#pragma once

#include <scree/io.h>

typedef struct save_header {
    char magic[8];
    uint32_t version;
} save_header;

/* The first byte and the line ending show up a transfer in text mode. */
#define SAVE_MAGIC                                                                                           \
    { '\x89', 'S', 'C', 'R', 'E', 'E', '\r', '\n' }

/* The compressor looks back at most 2 to this power, which is all that a loader must keep. */
enum { SAVE_WINDOW_LOG = 20, SAVE_BUFFER_BYTES = 4096 };

/* A set as a material file. The caller frees the text. */
scree_status scree_materials_text(const scree_materials *set, char **text, size_t *bytes, scree_error *error);

/* Gives a loaded world the set of a def, unless that is the one it has. */
scree_status scree_apply_materials(scree_world *world, const scree_load_def *def, scree_error *error);
