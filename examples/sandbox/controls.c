/* What keys and the mouse do. */
#include "sandbox.h"

enum { LARGEST_BRUSH = 64, LARGEST_ZOOM = 12, BLAST_RADIUS = 40 };

static uint32_t material_count(const sandbox *game) {
    return scree_materials_count(scree_world_materials(game->world));
}

static void explode(sandbox *game) {
    const scree_point at = screen_to_cell(game, game->held.pointer);
    const scree_blast blast = {at.x, at.y, BLAST_RADIUS, .flame = scree_world_material(game->world, "fire")};
    must(scree_world_explode(game->world, &blast, NULL));
}

static void press(sandbox *game, SDL_Scancode key) {
    const uint32_t threads = scree_pool_executor(game->pool).thread_count;
    switch (key) {
    case SDL_SCANCODE_ESCAPE: game->quitting = true; break;
    case SDL_SCANCODE_F5: past_quick_save(game); break;
    case SDL_SCANCODE_F9: past_quick_load(game); break;
    case SDL_SCANCODE_X: explode(game); break;
    case SDL_SCANCODE_P: game->paused = !game->paused; break;
    case SDL_SCANCODE_N: game->paused = game->steps_once = true; break;
    case SDL_SCANCODE_O:
        game->screen.canvas.overlay = !game->screen.canvas.overlay;
        screen_draw_whole_world(game);
        break;
    case SDL_SCANCODE_L: game->screen.canvas.lit = !game->screen.canvas.lit; break;
    case SDL_SCANCODE_TAB: game->brush = (scree_material)((game->brush + 1u) % material_count(game)); break;
    case SDL_SCANCODE_LEFTBRACKET: game->brush_radius = SDL_max(game->brush_radius - 1, 0); break;
    case SDL_SCANCODE_RIGHTBRACKET:
        game->brush_radius = SDL_min(game->brush_radius + 1, LARGEST_BRUSH);
        break;
    case SDL_SCANCODE_MINUS: sandbox_set_threads(game, SDL_max(threads, 2) - 1); break;
    case SDL_SCANCODE_EQUALS: sandbox_set_threads(game, SDL_min(threads + 1, SCREE_MAX_THREADS)); break;
    default: break;
    }
}

/* By position, so that WASD is a cross on any keyboard layout. */
static void handle_key(sandbox *game, const SDL_KeyboardEvent *event) {
    const bool down = event->state == SDL_PRESSED;
    switch (event->keysym.scancode) {
    case SDL_SCANCODE_A:
    case SDL_SCANCODE_LEFT: game->held.left = down; break;
    case SDL_SCANCODE_D:
    case SDL_SCANCODE_RIGHT: game->held.right = down; break;
    case SDL_SCANCODE_W:
    case SDL_SCANCODE_UP: game->held.up = down; break;
    case SDL_SCANCODE_S:
    case SDL_SCANCODE_DOWN: game->held.down = down; break;
    case SDL_SCANCODE_R: game->held.rewinding = down; break;
    case SDL_SCANCODE_SPACE: game->held.digging = down; break;
    default:
        if (down) press(game, event->keysym.scancode);
        return;
    }
    game->camera.follows_hero = true;
}

static void handle_button(sandbox *game, const SDL_MouseButtonEvent *event) {
    controls *held = &game->held;
    const bool down = event->state == SDL_PRESSED;
    held->pointer = (SDL_Point){event->x, event->y};
    held->stroke_end = screen_to_cell(game, held->pointer);
    if (down && event->y >= game->screen.size.y - SWATCH_SIDE) {
        const uint32_t swatch = (uint32_t)event->x / SWATCH_SIDE;
        if (swatch < material_count(game)) game->brush = (scree_material)swatch;
        return;
    }
    *(event->button == SDL_BUTTON_LEFT    ? &held->painting
      : event->button == SDL_BUTTON_RIGHT ? &held->erasing
                                          : &held->panning) = down;
}

static void handle_motion(sandbox *game, const SDL_MouseMotionEvent *event) {
    camera *view = &game->camera;
    game->held.pointer = (SDL_Point){event->x, event->y};
    if (!game->held.panning) return;
    const scree_rect world = scree_world_bounds(game->world);
    view->follows_hero = false;
    view->centre.x =
        SDL_clamp(view->centre.x - (double)event->xrel / view->zoom, world.x, world.x + world.width);
    view->centre.y =
        SDL_clamp(view->centre.y - (double)event->yrel / view->zoom, world.y, world.y + world.height);
}

void controls_handle(sandbox *game, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: game->quitting = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: handle_key(game, &event->key); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handle_button(game, &event->button); break;
    case SDL_MOUSEMOTION: handle_motion(game, &event->motion); break;
    case SDL_MOUSEWHEEL:
        game->camera.zoom = SDL_clamp(game->camera.zoom + event->wheel.y, 1, LARGEST_ZOOM);
        break;
    default: break;
    }
}

void controls_use_brush(sandbox *game) {
    controls *held = &game->held;
    if (!held->painting && !held->erasing) return;
    const scree_point at = screen_to_cell(game, held->pointer);
    const scree_area stroke = scree_area_line(held->stroke_end, at, game->brush_radius);
    const scree_material material = held->erasing ? SCREE_AIR : game->brush;
    const scree_filter open = scree_filter_of(SCREE_ANY_AIR | SCREE_ANY_GAS);
    must(scree_world_paint(game->world, stroke, material, material == SCREE_AIR ? NULL : &open, NULL));
    held->stroke_end = at;
}
