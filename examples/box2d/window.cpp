#include "stage.hpp"

#include <SDL.h>

#include <stdexcept>
#include <vector>

namespace {

constexpr int pitch = Stage::width * 4;

struct Show {
    std::unique_ptr<Stage> stage;
    Director director;
    int step = 0;
    scree_point pointer{};

    void start(const Act &act) {
        stage = std::make_unique<Stage>();
        director = act.set_up(*stage, -1);
        step = 0;
    }

    // Once the player joins in, the act's checks no longer hold.
    void press(SDL_Keycode key) {
        const scree_pose here{{double(pointer.x), double(pointer.y)}, 0};
        scree_world *world = stage->coupled.world;
        scree_blast blast{};
        blast.x = pointer.x;
        blast.y = pointer.y;
        blast.radius_cells = 30;
        director = nullptr;
        if (key >= SDLK_1 && key <= SDLK_4) start(acts[size_t(key - SDLK_1)]);
        if (key == SDLK_c || key == SDLK_m) stage->add_crate(key == SDLK_c ? "wood" : "metal", 28, 20, here);
        if (key == SDLK_b) stage->add_ball(10, here);
        if (key == SDLK_f) scree::check(scree_world_ignite(world, scree_area_disc(pointer.x, pointer.y, 8)));
        if (key == SDLK_x) scree::check(scree_world_explode(world, &blast, nullptr));
    }

    void advance(uint32_t buttons) {
        const scree_filter air = scree_filter_of(SCREE_ANY_AIR);
        const scree_area brush = scree_area_disc(pointer.x, pointer.y, 6);
        if (buttons) director = nullptr;
        if (buttons & SDL_BUTTON_LMASK)
            scree::check(scree_world_dig(stage->coupled.world, brush, nullptr, nullptr));
        if (buttons & SDL_BUTTON_RMASK)
            scree::check(
                scree_world_paint(stage->coupled.world, brush, stage->material("water"), &air, nullptr));
        stage->coupled.step();
        if (director) director(step++);
    }

    // False once the window is closed.
    bool take_input() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return false;
            if (event.type == SDL_KEYDOWN) press(event.key.keysym.sym);
            if (event.type == SDL_MOUSEMOTION)
                pointer = {SDL_clamp(event.motion.x, 0, Stage::width),
                           SDL_clamp(event.motion.y, 0, Stage::height)};
        }
        return true;
    }
};

} // namespace

void play() {
    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(2 * Stage::width, 2 * Stage::height, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) != 0)
        throw std::runtime_error(SDL_GetError());
    SDL_SetWindowTitle(
        window, "1-4 scenes | left dig | right water | C crate | M metal | B ball | F fire | X explode");
    SDL_RenderSetLogicalSize(renderer, Stage::width, Stage::height);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                             Stage::width, Stage::height);
    std::vector<uint8_t> pixels(size_t(pitch) * Stage::height);
    scree_canvas canvas{};
    canvas.rect = {0, 0, Stage::width, Stage::height};
    canvas.pixels = pixels.data();
    canvas.stride_bytes = pitch;
    Show show;
    show.start(acts[0]);
    for (uint64_t done = 0; show.take_input(); SDL_Delay(1)) {
        const uint64_t due = SDL_GetTicks64() * 60 / 1000;
        if (due == done) continue;
        done = due;
        show.advance(SDL_GetMouseState(nullptr, nullptr));
        scree::check(scree_world_render(show.stage->coupled.world, &canvas));
        SDL_UpdateTexture(texture, nullptr, pixels.data(), pitch);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, nullptr, nullptr);
        SDL_RenderPresent(renderer);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
