#include "stage.hpp"

#include <scree/io.h>

#include <cstdio>
#include <cstring>
#include <stdexcept>

static scree_status render_rows(void *world, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    scree_canvas canvas{};
    canvas.rect = {0, first_row, Stage::width, row_count};
    canvas.pixels = pixels;
    canvas.stride_bytes = Stage::width * 4;
    return scree_world_render(static_cast<scree_world *>(world), &canvas);
}

// With a folder, it saves every twentieth frame there.
static void check(const Act &act, const char *folder) {
    Stage stage;
    const Director director = act.set_up(stage, act.steps);
    for (int step = 0; step <= act.steps; step++) {
        stage.coupled.step();
        scree_error error;
        if (folder && step % 20 == 0 &&
            scree_picture_save(
                (std::string(folder) + "/" + act.name + "-" + std::to_string(step) + ".png").c_str(),
                Stage::width, Stage::height, render_rows, stage.coupled.world, &error) != SCREE_OK)
            throw std::runtime_error(error.message);
        director(step);
    }
}

static bool passes(const char *name, const std::function<void()> &job) {
    try {
        job();
        return true;
    } catch (const std::exception &failure) {
        (void)std::fprintf(stderr, "%s: %s\n", name, failure.what());
        return false;
    }
}

int main(int argc, char **argv) {
    if (argc == 1) return passes("scree-box2d", play) ? 0 : 1;
    if (argc > 3 || std::strcmp(argv[1], "check") != 0) {
        (void)std::fputs("usage: scree-box2d [check [FOLDER]]\n", stderr);
        return 2;
    }
    bool all = true;
    for (const Act &act : acts) all &= passes(act.name, [&] { check(act, argv[2]); });
    return all ? 0 : 1;
}
