/* A character who walks, jumps, swims and digs. Speeds are in cells a step. */
#include "sandbox.h"

static const double WALK_SPEED = 1.1, JUMP_SPEED = 3.2, SWIM_SPEED = 0.9, TOP_SPEED = 5, GRAVITY = 0.16;
enum { DIG_REACH = 12, DIG_RADIUS = 8, HARDEST_DUG = 100 };

hero hero_spawn(const scree_world *world, scree_vector near) {
    scree_point spot = {(int32_t)near.x, (int32_t)near.y};
    const scree_status status =
        scree_world_find_spot(world, (scree_rect){spot.x, spot.y, HERO_WIDTH, HERO_HEIGHT},
                              SCREE_MAX_SEARCH_CELLS, true, NULL, &spot);
    if (status != SCREE_NOT_FOUND) must(status); /* With no room anywhere, it can dig itself out. */
    return (hero){.body = {{spot.x, spot.y}, HERO_WIDTH, HERO_HEIGHT, .step_cells = 3}, .facing = 1};
}

scree_vector hero_centre(const hero *player) {
    return (scree_vector){player->body.position.x + HERO_WIDTH / 2.0,
                          player->body.position.y + HERO_HEIGHT / 2.0};
}

/* Clears a disc around the first ground within reach, in the direction held. */
static void dig(hero *player, scree_world *world, const controls *held) {
    const int down = held->down - held->up, across = down && held->left == held->right ? 0 : player->facing;
    const scree_vector from = hero_centre(player),
                       to = {from.x + across * DIG_REACH, from.y + down * DIG_REACH};
    scree_hit hit;
    const bool aimed = scree_world_raycast(world, from, to, NULL, &hit) == SCREE_OK;
    /* With nothing straight ahead, it trims whatever catches the head or the feet. */
    const scree_point centre =
        aimed ? hit.cell : (scree_point){(int32_t)from.x + across * 2, (int32_t)from.y - 2 + down * 3};
    scree_filter soft = scree_filter_of(SCREE_ANY_GROUND);
    soft.max_hardness = HARDEST_DUG;
    uint64_t counts[SCREE_MAX_MATERIALS];
    must(scree_world_dig(world, scree_area_disc(centre.x, centre.y, DIG_RADIUS), &soft, counts));
    for (uint32_t i = 0; i < scree_materials_count(scree_world_materials(world)); i++)
        player->cells_dug += counts[i];
}

void hero_update(hero *player, scree_world *world, const controls *held) {
    scree_mover *body = &player->body;
    scree_vector *velocity = &player->velocity;
    const int way = held->right - held->left;
    const bool swimming = body->submerged > 0.4f;
    if (way) player->facing = way;
    velocity->x = way * (swimming ? SWIM_SPEED : WALK_SPEED);
    if (swimming)
        velocity->y += ((held->down - held->up + 0.15) * SWIM_SPEED - velocity->y) / 5;
    else
        velocity->y = SDL_min(velocity->y + GRAVITY, TOP_SPEED);
    /* A swimmer at a bank can leap out. */
    if (held->up && (swimming ? body->hit_wall : body->grounded)) velocity->y = -JUMP_SPEED;

    const bool was_dry = body->submerged == 0;
    must(scree_world_move(world, body, *velocity));
    const scree_vector centre = hero_centre(player);
    if (was_dry && body->submerged > 0 && velocity->y > 2)
        must(scree_world_impulse(world, (int32_t)centre.x, (int32_t)centre.y + HERO_HEIGHT / 2, 6,
                                 (float)velocity->y / 2));
    if (velocity->y > 0 ? body->grounded : body->hit_ceiling) velocity->y = 0;
    if (held->digging) dig(player, world, held);
}
