/* Fuzzes material files. A set that loads must export to a file that loads, and must run. */
#include <scree/io.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void reload_export(const scree_materials *set) {
    char *text;
    size_t bytes;
    scree_materials *again;
    FILE *stream = open_memstream(&text, &bytes);
    if (!stream || scree_materials_write(set, stream, NULL) != SCREE_OK || fclose(stream) != 0 ||
        scree_materials_parse(text, bytes, &again, NULL) != SCREE_OK ||
        scree_materials_count(again) != scree_materials_count(set))
        abort();
    scree_materials_destroy(again);
    free(text);
}

static void simulate(const scree_materials *set) {
    enum { WIDTH = 70, HEIGHT = 12 };
    scree_world_def def = scree_world_def_default();
    def.width_cells = WIDTH;
    def.height_cells = HEIGHT;
    def.materials = set;
    scree_world *world;
    scree_material cells[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        cells[i] = (scree_material)((i * 2654435761u >> 16) % scree_materials_count(set));
    if (scree_world_create(&def, &world, NULL) != SCREE_OK ||
        scree_world_write(world, scree_world_bounds(world), cells, WIDTH) != SCREE_OK)
        abort();
    for (int i = 0; i < 4; i++)
        if (scree_world_step(world) != SCREE_OK) abort();
    scree_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    scree_materials *set;
    scree_error error = {0};
    if (scree_materials_parse((const char *)data, size, &set, &error) != SCREE_OK) {
        if (!error.message[0]) abort();
        return 0;
    }
    reload_export(set);
    simulate(set);
    scree_materials_destroy(set);
    return 0;
}
