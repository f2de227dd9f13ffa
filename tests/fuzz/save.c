/* Fuzzes saves, and their bodies, which are what lies behind the checksum. A world that opens must run, and
 * must come back the same from a save of its own. */
#include "io/file_bytes.h"

#include <scree/bodies.h>
#include <scree/io.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static scree_world *open_bytes(const void *data, size_t size, bool is_body) {
    FILE *stream = fmemopen((void *)data, size, "rb");
    if (!stream) return NULL;
    scree_world *world = NULL;
    scree_error error = {0};
    if ((is_body ? scree_world_import : scree_world_load_from)((scree_source){file_read, stream}, NULL,
                                                               &world, &error) != SCREE_OK &&
        !error.message[0])
        abort();
    (void)fclose(stream);
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    scree_world *world = open_bytes(data, size, size && data[0] != 0x89);
    if (!world) return 0;
    const scree_body first = scree_world_next_body(world, (scree_body){0});
    scree_body_info info;
    if (scree_body_describe(world, first, &info) == SCREE_OK) {
        scree_world_body_forces(world, &first, 1, 1, &(scree_forces){0});
        scree_body_pieces(world, first, 1, &(scree_piece_list){0});
        scree_body_set_pose(world, first,
                            (scree_pose){{info.pose.position.x + 3, info.pose.position.y + 2}, 1});
    }
    for (int i = 0; i < 9; i++)
        if (scree_world_step(world) != SCREE_OK) abort();
    char *saved;
    FILE *stream = open_memstream(&saved, &size);
    if (!stream || scree_world_save_to((scree_sink){file_write, stream}, world, NULL) != SCREE_OK ||
        fclose(stream) != 0)
        abort();
    scree_world *again = open_bytes(saved, size, false);
    if (!again || scree_world_hash(again) != scree_world_hash(world)) abort();
    free(saved);
    scree_world_destroy(again);
    scree_world_destroy(world);
    return 0;
}
