/* Drawing the world, the hero and the two bars. */
#include "sandbox.h"

#include <SDL2_gfxPrimitives.h>

enum { PIXEL_BYTES = 4, PITCH = WORLD_WIDTH * PIXEL_BYTES };

void screen_open(screen *made) {
    *made = (screen){.size = {1280, 720},
                     .canvas = {{0, 0, WORLD_WIDTH, WORLD_HEIGHT},
                                SDL_malloc((size_t)PITCH * WORLD_HEIGHT),
                                PITCH,
                                .format = SCREE_BGRA,
                                .lit = true}};
    must_sdl(made->canvas.pixels && SDL_Init(SDL_INIT_VIDEO) == 0);
    must_sdl(SDL_CreateWindowAndRenderer(made->size.x, made->size.y, SDL_WINDOW_RESIZABLE, &made->window,
                                         &made->renderer) == 0);
    SDL_SetWindowTitle(made->window, "scree sandbox");
    made->texture = SDL_CreateTexture(made->renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING,
                                      WORLD_WIDTH, WORLD_HEIGHT);
    must_sdl(made->texture);
}

void screen_close(screen *closed) {
    gfxPrimitivesSetFont(NULL, 0, 0); /* Frees the letters, which are the renderer's textures. */
    SDL_DestroyRenderer(closed->renderer);
    SDL_DestroyWindow(closed->window);
    SDL_free(closed->canvas.pixels);
    SDL_Quit();
}

/* The pixel at a point of the world. */
static SDL_Point to_pixel(const sandbox *game, double x, double y) {
    const camera *view = &game->camera;
    return (SDL_Point){(int)SDL_floor(x * view->zoom) - (int)SDL_floor(view->centre.x * view->zoom) +
                           game->screen.size.x / 2,
                       (int)SDL_floor(y * view->zoom) - (int)SDL_floor(view->centre.y * view->zoom) +
                           game->screen.size.y / 2};
}

scree_point screen_to_cell(const sandbox *game, SDL_Point pixel) {
    const SDL_Point origin = to_pixel(game, 0, 0);
    const double zoom = game->camera.zoom;
    return (scree_point){(int32_t)SDL_floor((pixel.x - origin.x) / zoom),
                         (int32_t)SDL_floor((pixel.y - origin.y) / zoom)};
}

static SDL_Rect to_pixels(const sandbox *game, scree_vector corner, int width, int height) {
    const SDL_Point at = to_pixel(game, corner.x, corner.y);
    return (SDL_Rect){at.x, at.y, width * game->camera.zoom, height * game->camera.zoom};
}

static void upload(const screen *to, scree_rect rect) {
    rect.x -= to->canvas.rect.x;
    rect.y -= to->canvas.rect.y;
    const char *corner = (const char *)to->canvas.pixels + rect.y * PITCH + rect.x * PIXEL_BYTES;
    must_sdl(SDL_UpdateTexture(to->texture, &(SDL_Rect){rect.x, rect.y, rect.width, rect.height}, corner,
                               PITCH) == 0);
}

void screen_draw_whole_world(sandbox *game) {
    must(scree_world_render(game->world, &game->screen.canvas));
    upload(&game->screen, game->screen.canvas.rect);
}

static void fill(SDL_Renderer *renderer, SDL_Rect rect, uint32_t color) {
    SDL_SetRenderDrawColor(renderer, color >> 16 & 255, color >> 8 & 255, color & 255, 255);
    SDL_RenderFillRect(renderer, &rect);
}

static void draw_world(sandbox *game) {
    screen *on = &game->screen;
    scree_rect_list changes;
    const scree_lamp torch = {(int32_t)game->hero.body.position.x + HERO_WIDTH / 2,
                              (int32_t)game->hero.body.position.y, .color = 0xc09860};
    const scree_light_def light = {on->canvas.rect, 0x585868, .lamps = &torch, .lamp_count = 1};
    must(scree_world_update_light(game->world, on->canvas.lit ? &light : NULL));
    must(scree_world_render_changes(game->world, &on->canvas, &changes));
    for (uint32_t i = 0; i < changes.count; i++) upload(on, changes.items[i]);
    const scree_point first = screen_to_cell(game, (SDL_Point){0, 0}), last = screen_to_cell(game, on->size);
    SDL_Rect shown = {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
    const scree_rect drawn = on->canvas.rect;
    if (!SDL_IntersectRect(&shown, &(SDL_Rect){drawn.x, drawn.y, drawn.width, drawn.height}, &shown)) return;
    const SDL_Rect pixels = to_pixels(game, (scree_vector){shown.x, shown.y}, shown.w, shown.h);
    SDL_RenderCopy(on->renderer, on->texture,
                   &(SDL_Rect){shown.x - drawn.x, shown.y - drawn.y, shown.w, shown.h}, &pixels);
}

static void draw_hero(const sandbox *game) {
    const scree_vector at = {game->hero.body.position.x, SDL_floor(game->hero.body.position.y)};
    SDL_Renderer *renderer = game->screen.renderer;
    fill(renderer, to_pixels(game, at, HERO_WIDTH, HERO_HEIGHT), 0xb050e0);
    fill(renderer, to_pixels(game, (scree_vector){at.x + 1 + game->hero.facing, at.y + 1}, 3, 2), 0xffe8c0);
}

static void draw_bars(const sandbox *game) {
    SDL_Renderer *renderer = game->screen.renderer;
    const scree_materials *set = scree_world_materials(game->world);
    const scree_stats stats = scree_world_stats(game->world);
    const SDL_Point size = game->screen.size;
    char line[256];
    SDL_snprintf(
        line, sizeof line,
        "step %.2f ms   threads %u   awake chunks %u   particles %u   dug %u   brush %s, radius %d%s",
        game->step_ms, scree_pool_executor(game->pool).thread_count, (unsigned)stats.awake_chunks,
        (unsigned)stats.flying_particles, (unsigned)game->hero.cells_dug,
        scree_materials_get(set, game->brush)->name, game->brush_radius, game->paused ? "   PAUSED" : "");
    fill(renderer, (SDL_Rect){0, 0, size.x, STATUS_HEIGHT}, 0x202028);
    stringRGBA(renderer, 6, 4, line, 255, 255, 255, 255);
    stringRGBA(renderer, 6, 16,
               "WASD move  space dig  left/right/middle button: paint/erase/pan  wheel zoom  tab material  [ "
               "] size  X explode",
               160, 160, 176, 255);
    stringRGBA(renderer, 6, 28,
               "P pause  N step  O overlay  L light  - = threads  R rewind  F5 save  F9 load", 160, 160, 176,
               255);
    stringRGBA(renderer, 680, 28, game->notice.message, 255, 224, 96, 255);
    fill(renderer, (SDL_Rect){0, size.y - SWATCH_SIDE, size.x, SWATCH_SIDE}, 0x202028);
    for (scree_material each = 0; each < scree_materials_count(set); each++) {
        const SDL_Rect swatch = {each * SWATCH_SIDE, size.y - SWATCH_SIDE, SWATCH_SIDE, SWATCH_SIDE};
        if (each == game->brush) fill(renderer, swatch, 0xffffff);
        fill(renderer, (SDL_Rect){swatch.x + 2, swatch.y + 2, swatch.w - 4, swatch.h - 4},
             scree_materials_color(set, each, 3));
    }
}

void screen_draw(sandbox *game) {
    screen *on = &game->screen;
    SDL_GetWindowSize(on->window, &on->size.x, &on->size.y);
    fill(on->renderer, (SDL_Rect){0, 0, on->size.x, on->size.y}, 0);
    draw_world(game);
    draw_hero(game);
    circleRGBA(on->renderer, (Sint16)game->held.pointer.x, (Sint16)game->held.pointer.y,
               (Sint16)((game->brush_radius + 1) * game->camera.zoom), 255, 255, 255, 120);
    draw_bars(game);
}
