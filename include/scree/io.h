/// @file
/// Files. These calls are in libscree-io, so that the core needs no file-format library.
#ifndef SCREE_IO_H
#define SCREE_IO_H

#include "edit.h"
#include "shape.h"
#include "state.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The limits of a scene or a picture.
enum { SCREE_MAX_IMAGE_CELLS = 16384 * 16384, SCREE_MAX_IMAGE_SIDE = SCREE_MAX_EDIT_SIDE };

/// Makes a bounded world from a PNG in key colours, one pixel a cell. Any colour type and depth loads,
/// and a pixel that is under half opaque is air. The image's size replaces the one in `def`.
SCREE_API scree_status scree_scene_load(const char *path, const scree_world_def *def, scree_world **world,
                                        scree_error *error);

/// Loads the same kind of PNG as a prefab, in which such a pixel is see-through.
SCREE_API scree_status scree_prefab_load(const char *path, const scree_materials *materials,
                                         scree_prefab *prefab, scree_error *error);

/// Gives the matter of a bounded world the colours of a PNG of the same size. A pixel that is under half
/// opaque gives none.
SCREE_API scree_status scree_scene_load_colors(const char *path, scree_world *world, scree_error *error);

/// The same for a prefab that a call made, which may be a body's sprite.
SCREE_API scree_status scree_prefab_load_colors(const char *path, scree_prefab *prefab, scree_error *error);

/// Writes a rectangle of the world as a PNG in key colours, which scree_scene_load reads back.
SCREE_API scree_status scree_scene_save(const char *path, const scree_world *world, scree_rect rect,
                                        scree_error *error);

/// Writes a whole world with its material set, compressed and checksummed, as docs/saving.md describes.
SCREE_API scree_status scree_world_save(const char *path, const scree_world *world, scree_error *error);

/// The same through the host's callback.
SCREE_API scree_status scree_world_save_to(scree_sink sink, const scree_world *world, scree_error *error);

/// Makes the world that a save holds. A null `def` is all defaults. Without `def->materials` it keeps the
/// saved set. With a different one, materials are matched by name, as in scree_world_migrate_materials.
SCREE_API scree_status scree_world_load(const char *path, const scree_load_def *def, scree_world **world,
                                        scree_error *error);

/// The same through the host's callback. It reads nothing past the end of the save.
SCREE_API scree_status scree_world_load_from(scree_source source, const scree_load_def *def,
                                             scree_world **world, scree_error *error);

enum { SCREE_MAX_MATERIAL_FILE_BYTES = 16 << 20 };

/// Makes a material set from YAML, as docs/materials.md describes. An error gives the line and the cause.
SCREE_API scree_status scree_materials_parse(const char *text, size_t text_bytes, scree_materials **materials,
                                             scree_error *error);

/// The same from a file, which an error also names. Only this reads textures from files, and only from within
/// its folder.
SCREE_API scree_status scree_materials_load(const char *path, scree_materials **materials,
                                            scree_error *error);

/// Writes a whole set as YAML that loads as the same set.
SCREE_API scree_status scree_materials_write(const scree_materials *materials, FILE *stream,
                                             scree_error *error);

/// scree_map_parse on a file.
SCREE_API scree_status scree_map_load(const char *path, const scree_map_def *def, scree_map **map,
                                      scree_error *error);

/// Supplies `row_count` rows from `first_row` on, packed, as R, G, B, A bytes.
typedef scree_status scree_rows_fn(void *context, int32_t first_row, int32_t row_count, uint8_t *pixels);

/// Writes an opaque PNG, asking for a band of rows at a time, from the top.
SCREE_API scree_status scree_picture_save(const char *path, int32_t width, int32_t height,
                                          scree_rows_fn *rows, void *context, scree_error *error);

/// Writes a file's content. It need not check each write: the stream's error flag is read afterwards.
typedef scree_status scree_write_fn(void *context, FILE *stream, scree_error *error);

/// Replaces a file only once its new content is whole and on disk. Every save goes through this, so a
/// failure or a crash leaves the old file as it was, or else the whole new one if only the last sync of its
/// folder failed. Symbolic links are followed, and the mode and owner are kept as far as the user may set
/// them. A device, a pipe or a name such as /dev/stdout is written in place.
SCREE_API scree_status scree_file_replace(const char *path, scree_write_fn *write, void *context,
                                          scree_error *error);

#ifdef __cplusplus
}
#endif
#endif
