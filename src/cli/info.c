/* scree info */
#include "cli/command.h"
#include "scenes/scenes.h"

static const option_spec options[] = {{"json", NULL, "print one JSON object"}};

static void take(void *json, given option) {
    (void)option;
    *(bool *)json = true;
}

static void list_simd(const char *quote) {
    for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++)
        if (scree_simd_available(simd))
            printf("%s%s%s%s", simd == SCREE_SIMD_PORTABLE ? "" : ", ", quote, scree_simd_name(simd), quote);
}

/* Names need no escaping: the library allows only letters, digits, '_' and '-' in them. */
static void print_json(scree_topology cpus, scree_materials_def set) {
    printf("{\"version\": \"%s\", \"simd\": [", scree_version());
    list_simd("\"");
    printf("], \"threads\": %u, \"cores\": %u, \"materials\": [", cpus.default_threads, cpus.cores);
    for (uint32_t i = 0; i < set.material_count; i++)
        printf("%s{\"name\": \"%s\", \"key\": \"#%06x\"}", i ? ", " : "", set.materials[i].name,
               set.materials[i].key_color);
    printf("], \"scenes\": [");
    for (size_t i = 0; scene_at(i); i++) printf("%s\"%s\"", i ? ", " : "", scene_at(i)->name);
    printf("]}\n");
}

static void print_text(scree_topology cpus, scree_materials_def set) {
    printf("scree %s\ninstruction sets: ", scree_version());
    list_simd("");
    printf("\n");
    print_topology(stdout, cpus);
    printf("threads by default: %u\n\nmaterials and their key colours:\n", cpus.default_threads);
    for (uint32_t i = 0; i < set.material_count; i++)
        printf("  #%06x  %s\n", set.materials[i].key_color, set.materials[i].name);
    run_command.more_help();
}

static int run(const command *self, int argc, char **argv) {
    bool json = false;
    parse_options(self, argc, argv, 0, 0, take, &json);
    (json ? print_json : print_text)(scree_topology_read(), scree_materials_def_default());
    return conclude(SCREE_OK, NULL);
}

const command info_command = {
    "info", "", "Show the instruction sets, cores, materials and scenes", options, 1, NULL, run};
