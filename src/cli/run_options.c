/* The command line of scree run. */
#include "cli/run_options.h"

#include "scenes/scenes.h"

enum {
    STEPS,
    SEED,
    SIZE,
    MATERIALS,
    COLORS,
    THREADS,
    PIN,
    SIMD,
    OUT,
    EVERY,
    SCALE,
    LOOK,
    HEAT,
    DUMP,
    SAVE,
    JSON,
    OPTION_COUNT
};

static const option_spec options[OPTION_COUNT] = {
    [STEPS] = {"steps", "N", "how many steps; by default the scene's own number, or 600"},
    [SEED] = {"seed", "N", "the seed of all randomness (default 0)"},
    [SIZE] = {"size", "WxH", "the size of a built-in scene"},
    [MATERIALS] = {"materials", "FILE", "a material file instead of the defaults"},
    [COLORS] = {"colors", "FILE.png", "a picture of the scene's size, whose colours its cells take"},
    [THREADS] = {"threads", "N", "how many threads; by default one for each physical core"},
    [PIN] = {"pin", "core|cache", "bind each worker to a core, or to a cache group"},
    [SIMD] = {"simd", "NAME", "an instruction set from 'scree info'; by default the fastest"},
    [OUT] = {"out", "FILE", "a picture: .png for the last frame, .gif for the run"},
    [EVERY] = {"every", "N", "steps for each GIF frame; by default enough for 400 frames at most"},
    [SCALE] = {"scale", "N", "pixels for each cell in the picture (default 1)"},
    [LOOK] = {"look", "flat|plain|lit", "lit has a sky, and is the default for a built-in scene; else plain"},
    [HEAT] = {"heat", NULL, "tint the picture by temperature"},
    [DUMP] = {"dump", "FILE.png", "the last state in key colours, usable as a scene"},
    [SAVE] = {"save", "FILE", "the whole world, to resume from"},
    [JSON] = {"json", NULL, "print one JSON object"},
};

static void take(void *context, given option) {
    enum { MAX_STEPS = 100000000, MAX_SCALE = 64 };
    run_settings *settings = context;
    switch (option.option) {
    case STEPS: settings->steps = (int64_t)parse_integer(option, 0, MAX_STEPS); break;
    case SEED:
        settings->world.seed = parse_integer(option, 0, UINT64_MAX);
        settings->has_seed = true;
        break;
    case SIZE: parse_size(option, &settings->world.width_cells, &settings->world.height_cells); break;
    case MATERIALS: settings->materials = option.text; break;
    case COLORS: settings->colors = option.text; break;
    case LOOK:
        settings->look =
            (run_look)(LOOK_FLAT + parse_choice(option, (const char *[]){"flat", "plain", "lit", NULL}));
        break;
    case THREADS: settings->threads = (uint32_t)parse_integer(option, 1, SCREE_MAX_THREADS); break;
    case PIN:
        settings->pinning =
            parse_choice(option, (const char *[]){"core", "cache", NULL}) ? SCREE_PIN_CACHE : SCREE_PIN_CORE;
        break;
    case SIMD: settings->world.simd = parse_simd(option); break;
    case OUT:
        settings->animate = parse_ending(option, (const char *[]){".png", ".gif", NULL}) == 1;
        settings->out = option.text;
        break;
    case EVERY: settings->steps_per_frame = (uint32_t)parse_integer(option, 1, MAX_STEPS); break;
    case SCALE: settings->scale = (int32_t)parse_integer(option, 1, MAX_SCALE); break;
    case HEAT: settings->shows_heat = true; break;
    case DUMP:
        parse_ending(option, (const char *[]){".png", NULL});
        settings->dump = option.text;
        break;
    case SAVE: settings->save = option.text; break;
    default: settings->json = true;
    }
}

static void list_scenes(void) {
    printf("\nA scene is a PNG in key colours, a saved world, or one of these:\n");
    for (size_t i = 0; scene_at(i); i++) printf("  %-11s%s\n", scene_at(i)->name, scene_at(i)->summary);
}

static int run(const command *self, int argc, char **argv) {
    run_settings settings = {.world = scree_world_def_default(), .steps = -1, .scale = 1};
    settings.world.width_cells = settings.world.height_cells = 0;
    settings.scene = *parse_options(self, argc, argv, 1, 1, take, &settings);
    if (settings.world.width_cells && !scene_find(settings.scene))
        wrong_call("--size is for built-in scenes; a file has its own size");
    return run_scene(&settings);
}

const command run_command = {"run", " SCENE", "Simulate a scene", options, OPTION_COUNT, list_scenes, run};
