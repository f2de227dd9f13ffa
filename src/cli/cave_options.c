/* The command line of scree cave. */
#include "cli/cave.h"

#include <stdlib.h>

/* The filters come first, in the order of filter_kind. */
enum {
    SIZE = JOIN + 1,
    SEED,
    FILL,
    FROM,
    RULE,
    ERODE,
    REGROW,
    WALL_CHANCE,
    NEIGHBORS,
    ROUNDS,
    OPEN_EDGE,
    PRESET,
    MIN_SIZE,
    ATTEMPTS,
    TUNNEL_WIDTH,
    PLAYER,
    LAKES,
    THREADS,
    OUT,
    COLORS,
    SCALE,
    JSON,
    OPTION_COUNT
};

static const option_spec options[OPTION_COUNT] = {
    [KEEP_ALL] = {"keep-all", NULL, "no filter"},
    [KEEP_LARGEST] = {"keep-largest", "N", "filter: keep the N largest regions"},
    [REMOVE_SMALL] = {"remove-small", "N", "filter: keep open regions of N cells or more"},
    [REMOVE_SMALL_WALLS] = {"remove-small-walls", "N", "filter: keep islands of wall of N cells or more"},
    [BRIDGE_DIAGONALS] = {"bridge-diagonals", NULL, "filter: open a cell where two touch only at a corner"},
    [JOIN] = {"join", NULL, "filter: join all regions by the shortest tunnels"},
    [SIZE] = {"size", "WxH", "the size of the noise (default 79x29)"},
    [SEED] = {"seed", "N", "the seed of all randomness (default 0)"},
    [FILL] = {"fill", "P", "the open share of the noise (default 0.55)"},
    [FROM] = {"from", "FILE", "start from a text grid of '.' and '#' instead of noise"},
    [RULE] = {"rule", "RULE", "open cells are live: cave (the default), lake, life, B3/S23, 23/3, B34/S234V"},
    [ERODE] = {"erode", "N", "walls are live: one with fewer than N wall neighbours opens (default 4)"},
    [REGROW] = {"regrow", "N", "walls are live: a floor with at least N closes (default 5)"},
    [WALL_CHANCE] = {"wall-chance", "P", "walls are live: their share of the noise (default 0.55)"},
    [NEIGHBORS] = {"neighbors", "4|8",
                   "default 8; with 4 the defaults are B34/S234, or erode 2 and regrow 3"},
    [ROUNDS] = {"rounds", "N", "default 5"},
    [OPEN_EDGE] = {"open-edge", NULL, "count cells beyond the edge as open"},
    [PRESET] = {"preset", "NAME", "a blob of Brogue's: compact, tall, wide or cavern"},
    [MIN_SIZE] = {"min-size", "WxH", "the least box of a blob (default half the size)"},
    [ATTEMPTS] = {"attempts", "N", "how often to roll for a blob (default 100)"},
    [TUNNEL_WIDTH] = {"tunnel-width", "N", "for --join (default 1)"},
    [PLAYER] = {"player", "WxH", "for --join: a box that must be able to pass everywhere"},
    [LAKES] = {"lakes", "N", "try to place N lakes, shown as '~'; Brogue uses 6"},
    [THREADS] = {"threads", "N", "how many threads; by default one for each physical core"},
    [OUT] = {"out", "FILE", ".txt, .png, or .gif for the rounds"},
    [COLORS] = {"colors", "NAME", "plain, regions (one colour each) or keys (a scene for 'scree run')"},
    [SCALE] = {"scale", "N", "pixels for each cell; with key colours, edges are rounded"},
    [JSON] = {"json", NULL, "print one JSON object instead of the grid"},
};

/* Most options depend on others, so they are only collected here. */
typedef struct typed {
    cave_settings *settings;
    given options[OPTION_COUNT];
} typed;

static void take(void *context, given option) {
    typed *line = context;
    line->options[option.option] = option;
    if (option.option > JOIN) return;
    cave_settings *settings = line->settings;
    if (settings->filter_count == MAX_FILTERS) wrong_call("there can be at most %d filters", MAX_FILTERS);
    settings->filters[settings->filter_count].kind = (filter_kind)option.option;
    settings->filters[settings->filter_count++].number =
        option.text ? (uint32_t)parse_integer(option, 0, UINT32_MAX) : 0;
}

static bool has(const typed *line, int option) {
    return line->options[option].name != NULL;
}

static uint32_t number_or(const typed *line, int option, uint32_t least, uint32_t most, uint32_t otherwise) {
    return has(line, option) ? (uint32_t)parse_integer(line->options[option], least, most) : otherwise;
}

static double parse_chance(given option) {
    char *end;
    double chance = strtod(option.text, &end);
    if (end == option.text || *end || !(chance >= 0 && chance <= 1))
        wrong_call("--%s takes a number from 0 to 1, such as 0.55, not '%s'", option.name, option.text);
    return chance;
}

static void refuse_clashes(const typed *line) {
    static const int clashes[][2] = {
        {FROM, SIZE},     {FROM, FILL},   {FROM, WALL_CHANCE}, {FROM, PRESET}, {FROM, MIN_SIZE},
        {FROM, ATTEMPTS}, {PRESET, SIZE}, {RULE, ERODE},       {RULE, REGROW}, {FILL, WALL_CHANCE}};
    for (size_t i = 0; i < sizeof clashes / sizeof *clashes; i++)
        if (has(line, clashes[i][0]) && has(line, clashes[i][1]))
            wrong_call("--%s cannot go with --%s", options[clashes[i][0]].name, options[clashes[i][1]].name);
    for (int option = MIN_SIZE; option <= ATTEMPTS; option++)
        if (has(line, option) && line->settings->filter_count)
            wrong_call("--%s is for a blob, so it cannot go with a filter", options[option].name);
    for (int option = TUNNEL_WIDTH; option <= PLAYER; option++)
        if (has(line, option) && !has(line, JOIN)) wrong_call("--%s needs --join", options[option].name);
}

static scree_automaton settle_automaton(const typed *line) {
    uint32_t neighbors = number_or(line, NEIGHBORS, 4, 8, 8);
    if (neighbors != 4 && neighbors != 8) wrong_call("--neighbors takes 4 or 8, not %u", neighbors);
    scree_automaton automaton = scree_automaton_default();
    scree_error error;
    scree_status status;
    if (has(line, RULE) || !(has(line, ERODE) || has(line, REGROW) || has(line, WALL_CHANCE))) {
        status = scree_automaton_parse(has(line, RULE)  ? line->options[RULE].text
                                       : neighbors == 4 ? "B34/S234V"
                                                        : "cave",
                                       &automaton, &error);
        if (has(line, NEIGHBORS) && automaton.neighbors < neighbors)
            wrong_call("a rule that ends in V has 4 neighbours, not 8");
        if (has(line, NEIGHBORS)) automaton.neighbors = neighbors;
    } else {
        scree_thresholds walls = scree_thresholds_default();
        walls.neighbors = neighbors;
        walls.erode = number_or(line, ERODE, 0, 9, neighbors / 2);
        walls.regrow = number_or(line, REGROW, 0, 9, neighbors / 2 + 1);
        status = scree_automaton_from_thresholds(&walls, &automaton, &error);
    }
    if (status != SCREE_OK) wrong_call("%s", error.message);
    if (has(line, FILL)) automaton.open_chance = parse_chance(line->options[FILL]);
    if (has(line, WALL_CHANCE)) automaton.open_chance = 1 - parse_chance(line->options[WALL_CHANCE]);
    automaton.rounds = number_or(line, ROUNDS, 0, SCREE_MAX_ROUNDS, automaton.rounds);
    automaton.open_edge = has(line, OPEN_EDGE);
    return automaton;
}

static scree_blob_def settle_blob(const typed *line) {
    scree_blob_def blob = scree_blob_def_default();
    blob.width = scree_map_def_default().width;
    blob.height = scree_map_def_default().height;
    if (has(line, PRESET))
        blob = scree_blob_def_preset((scree_blob_preset)parse_choice(
            line->options[PRESET], (const char *[]){"compact", "tall", "wide", "cavern", NULL}));
    if (has(line, SIZE)) parse_size(line->options[SIZE], &blob.width, &blob.height);
    if (has(line, MIN_SIZE)) parse_size(line->options[MIN_SIZE], &blob.min_width, &blob.min_height);
    if (has(line, SEED)) blob.seed = parse_integer(line->options[SEED], 0, UINT64_MAX);
    blob.max_attempts = number_or(line, ATTEMPTS, 1, 1000000, blob.max_attempts);
    blob.automaton = settle_automaton(line);
    return blob;
}

static int run(const command *self, int argc, char **argv) {
    cave_settings settings = {.join = scree_join_def_default()};
    typed line = {.settings = &settings};
    parse_options(self, argc, argv, 0, 0, take, &line);
    refuse_clashes(&line);
    settings.blob = settle_blob(&line);
    settings.from = line.options[FROM].text;
    settings.join.tunnel_width = (int32_t)number_or(&line, TUNNEL_WIDTH, 1, SCREE_MAX_MAP_SIDE, 1);
    if (has(&line, PLAYER))
        parse_size(line.options[PLAYER], &settings.join.player_width, &settings.join.player_height);
    settings.lakes = number_or(&line, LAKES, 0, 10000, 0);
    settings.threads = number_or(&line, THREADS, 1, SCREE_MAX_THREADS, 0);
    settings.out = line.options[OUT].text;
    if (settings.out)
        settings.format =
            (cave_format)parse_ending(line.options[OUT], (const char *[]){".txt", ".png", ".gif", NULL});
    if (has(&line, COLORS))
        settings.colors = (cave_colors)parse_choice(line.options[COLORS],
                                                    (const char *[]){"plain", "regions", "keys", NULL});
    if (has(&line, COLORS) && settings.format != AS_PNG) wrong_call("--colors needs --out with a .png file");
    settings.scale = (int32_t)number_or(&line, SCALE, 1, 64, 1);
    settings.json = has(&line, JSON);
    return make_cave(&settings);
}

static void explain(void) {
    printf("\nFilters run in the order given. With none, it follows Brogue: it keeps the largest\n"
           "region, and rolls again while that is too small.\n");
}

const command cave_command = {"cave", "", "Grow a cave from noise", options, OPTION_COUNT, explain, run};
