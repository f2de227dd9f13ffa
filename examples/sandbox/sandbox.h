/* A cave to play in, built on scree's public headers and SDL2. */
#pragma once

#include <SDL.h>
#include <scree/scree.h>
#include <scree/stream.h>

/* The size of the bounded world, and of the part of an endless one that is simulated and drawn. */
enum { WORLD_WIDTH = 2048, WORLD_HEIGHT = 1024 };
enum { HERO_WIDTH = 5, HERO_HEIGHT = 11 };
enum { STATUS_HEIGHT = 40, SWATCH_SIDE = 24 }; /* In pixels: the bars at the top and the bottom. */

typedef struct hero {
    scree_mover body;
    scree_vector velocity;
    int facing; /* -1 or 1. */
    uint64_t cells_dug;
} hero;

/* What is being held down. */
typedef struct controls {
    bool left, right, up, down, digging, rewinding;
    bool painting, erasing, panning;
    SDL_Point pointer;
    scree_point stroke_end; /* The next piece of a stroke starts here, so a fast hand leaves no gaps. */
} controls;

typedef struct camera {
    scree_vector centre;
    int zoom; /* Pixels a cell. */
    bool follows_hero;
} camera;

typedef struct screen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture; /* Larger than the view, so that panning seldom redraws it. */
    scree_canvas canvas;
    SDL_Point size;
} screen;

/* The last ten seconds, as a ring of moments a sixth of a second apart. */
enum { STEPS_BETWEEN_MOMENTS = 10, MOMENT_COUNT = 60 };

typedef struct past {
    struct {
        scree_snapshot *world;
        hero hero;
    } moments[MOMENT_COUNT];
    uint32_t next;
} past;

typedef struct sandbox {
    scree_world *world;
    scree_stream *stream; /* Null unless the world is endless. Then it owns the world. */
    scree_pool *pool;
    hero hero;
    controls held;
    camera camera;
    screen screen;
    past past;
    const char *save_path;
    scree_error notice; /* What came of the last save or load. */
    scree_material brush;
    int32_t brush_radius;
    double step_ms; /* Smoothed, so that it can be read. */
    bool paused, steps_once, quitting;
} sandbox;

/* game.c. These end the program on failure, which a real game would handle. */
void must(scree_status status);
void must_sdl(bool succeeded);
void sandbox_open(sandbox *game, uint64_t seed, bool endless, const char *save_path);
/* Opens the endless world at its last checkpoint, if it has one. */
void sandbox_open_stream(sandbox *game, uint64_t seed);
void sandbox_close(sandbox *game);
void sandbox_set_threads(sandbox *game, uint32_t thread_count);
/* Takes the waiting input, and advances one step unless paused. */
void sandbox_tick(sandbox *game);

/* past.c */
void past_remember(sandbox *game);
void past_rewind(sandbox *game);
void past_quick_save(sandbox *game);
void past_quick_load(sandbox *game);

/* level.c */
void level_grow(scree_world *world);
scree_generate_fn level_grow_page;

/* hero.c */
hero hero_spawn(const scree_world *world, scree_vector near);
scree_vector hero_centre(const hero *player);
void hero_update(hero *player, scree_world *world, const controls *held);

/* controls.c */
void controls_handle(sandbox *game, const SDL_Event *event);
void controls_use_brush(sandbox *game);

/* screen.c */
void screen_open(screen *made);
void screen_close(screen *closed);
scree_point screen_to_cell(const sandbox *game, SDL_Point pixel);
void screen_draw_whole_world(sandbox *game);
void screen_draw(sandbox *game);
