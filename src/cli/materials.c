/* scree materials */
#include "cli/command.h"

enum { CHECK_ONLY, EXPORT, OUT, OPTION_COUNT };

static const option_spec options[OPTION_COUNT] = {
    [CHECK_ONLY] = {"check", NULL, "only say whether the file is sound"},
    [EXPORT] = {"export", NULL, "print the whole set as a file to edit"},
    [OUT] = {"out", "FILE", "export to a file"},
};

static void take(void *chosen, given option) {
    ((given *)chosen)[option.option] = option;
}

static void list(scree_materials_def set) {
    printf("%-16s %-7s %-8s %9s  %s\n", "name", "phase", "key", "density", "tags");
    for (const scree_material_def *def = set.materials; def < set.materials + set.material_count; def++)
        printf("%-16s %-7s #%06x  %9g%s%s\n", def->name, scree_phase_name(def->phase), def->key_color,
               (double)def->density, def->tags[0] ? "  " : "", def->tags);
    static const char *const between[] = {"+", "under", "over", "beside"};
    for (const scree_reaction_def *def = set.reactions; def < set.reactions + set.reaction_count; def++)
        printf("%s%s %s %s -> %s + %s, chance %g\n", def == set.reactions ? "\n" : "", def->inputs[0],
               between[def->direction], def->inputs[1], def->outputs[0][0] ? def->outputs[0] : "same",
               def->outputs[1][0] ? def->outputs[1] : "same", (double)def->chance);
}

static scree_status export_to(void *set, FILE *stream, scree_error *error) {
    return scree_materials_write(set, stream, error);
}

static int run(const command *self, int argc, char **argv) {
    given chosen[OPTION_COUNT] = {{0}};
    const char *path = *parse_options(self, argc, argv, 0, 1, take, chosen);
    if (chosen[CHECK_ONLY].name && !path) wrong_call("--check needs a FILE");
    if (chosen[CHECK_ONLY].name && (chosen[EXPORT].name || chosen[OUT].name))
        wrong_call("--check cannot go with an export");
    scree_error error = {0};
    scree_materials *set = NULL;
    const scree_materials_def defaults = scree_materials_def_default();
    scree_status status =
        path ? scree_materials_load(path, &set, &error) : scree_materials_create(&defaults, &set, &error);
    const scree_materials_def loaded = scree_materials_describe(set);
    if (status != SCREE_OK) return conclude(status, &error);

    if (chosen[OUT].name)
        status = scree_file_replace(chosen[OUT].text, export_to, set, &error);
    else if (chosen[EXPORT].name)
        status = export_to(set, stdout, &error);
    else if (chosen[CHECK_ONLY].name)
        printf("ok: %u materials, %u reactions\n", loaded.material_count, loaded.reaction_count);
    else
        list(loaded);
    scree_materials_destroy(set);
    return conclude(status, &error);
}

const command materials_command = {
    "materials", " [FILE]", "List, check or export a material file, or the defaults", options, OPTION_COUNT,
    NULL,        run};
