/* Saves, scenes, pictures and material files: writing each, and reading what was written. */
#include "io/file_bytes.h"
#include "suite.h"

#include <scree/io.h>

#include <unistd.h>

typedef struct desk {
    scree_world *world, *loaded;
    FILE *stream; /* For calls that take one, so that the time is not the disk's. */
    char path[32];
} desk;

typedef scree_status file_call(desk *at);

#define CALL(name, call)                                                                                     \
    static scree_status name(desk *at) {                                                                     \
        return call;                                                                                         \
    }

CALL(save, scree_world_save_to((scree_sink){file_write, at->stream}, at->world, NULL))
CALL(load, scree_world_load_from((scree_source){file_read, at->stream}, NULL, &at->loaded, NULL))
CALL(export_state, scree_world_export(at->world, (scree_sink){file_write, at->stream}, NULL))
CALL(import_state,
     scree_world_import((scree_source){file_read, at->stream},
                        &(scree_load_def){.materials = scree_world_materials(at->world)}, &at->loaded, NULL))
CALL(save_scene, scree_scene_save(at->path, at->world, scree_world_bounds(at->world), NULL))
CALL(write_materials, scree_materials_write(scree_world_materials(at->world), at->stream, NULL))

static scree_status load_scene(desk *at) {
    const scree_world_def def = scree_world_def_default();
    return scree_scene_load(at->path, &def, &at->loaded, NULL);
}

static scree_status load_materials(desk *at) {
    scree_materials *set = NULL;
    const scree_status status = scree_materials_load(at->path, &set, NULL);
    scree_materials_destroy(set);
    return status;
}

static scree_status render_rows(void *world, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    const scree_rect band = {0, first_row, scree_world_bounds(world).width, row_count};
    return scree_world_render(world, &(scree_canvas){band, pixels, .stride_bytes = (size_t)band.width * 4});
}

static scree_status save_picture(desk *at) {
    const scree_rect all = scree_world_bounds(at->world);
    return scree_picture_save(at->path, all.width, all.height, render_rows, at->world, NULL);
}

typedef struct file_settings {
    const char *name;
    file_call *write, *timed;
    int32_t side;
} file_settings;

static void time_file(bench *state, const void *context) {
    const file_settings *settings = context;
    desk at = {open_scene("mixed", settings->side, settings->side, SCREE_SIMD_BEST, NULL),
               .path = "/tmp/scree-bench-XXXXXX"};
    at.stream = fdopen(mkstemp(at.path), "w+b");
    must(at.stream ? settings->write(&at) : SCREE_SYSTEM_ERROR);
    if (ftell(at.stream) > 0) bench_report(state, "bytes", (double)ftell(at.stream));
    while (bench_running(state)) {
        rewind(at.stream);
        must(settings->timed(&at));
        scree_world_destroy(at.loaded);
    }
    (void)fclose(at.stream);
    unlink(at.path);
    scree_world_destroy(at.world);
}

void add_file_benchmarks(void) {
    /* Each with its largest world. */
    static const file_settings calls[] = {{"save", save, save, 4096},
                                          {"load", save, load, 4096},
                                          {"export", export_state, export_state, 4096},
                                          {"import", export_state, import_state, 4096},
                                          {"save_scene", save_scene, save_scene, 4096},
                                          {"load_scene", save_scene, load_scene, 4096},
                                          {"save_picture", save_picture, save_picture, 4096},
                                          {"write_materials", write_materials, write_materials, 256},
                                          {"load_materials", write_materials, load_materials, 256}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        for (file_settings each = calls[i]; each.side >= 256; each.side /= 16)
            bench_add(time_file, &each, sizeof each, "files/%s/%dx%d", each.name, each.side, each.side);
}
