#include "grid/wake.h"

#include <stdlib.h>

static int32_t limit_wind(int32_t speed) {
    return (int32_t)clamp_i64(speed, -FASTEST_WIND, FASTEST_WIND);
}

wind_area scree_wind_area_at(const grid *cells, uint32_t index) {
    const scree_point own = cells->materials->wind, added = cells->wind.speed;
    return index ? cells->wind.areas[index - 1]
                 : (wind_area){cells->bounds, {limit_wind(own.x + added.x), limit_wind(own.y + added.y)}};
}

void scree_wind_refresh(grid *cells) {
    scree_point *reach = &cells->usage.wind_reach;
    *reach = (scree_point){0, 0};
    for (uint32_t i = 0; i <= cells->wind.area_count; i++) {
        const scree_point speed = scree_wind_area_at(cells, i).speed;
        if (speed.x) reach->x = SHELTER;
        if (speed.y) reach->y = SHELTER;
    }
}

static scree_status quantise_wind(scree_vector velocity, scree_point *speed) {
    REQUIRE(NULL, is_within(velocity.x, SCREE_MAX_WIND_SPEED) && is_within(velocity.y, SCREE_MAX_WIND_SPEED),
            "velocity", "is not a number, or is over %d cells a step", SCREE_MAX_WIND_SPEED);
    *speed = (scree_point){(int32_t)(velocity.x * 256), (int32_t)(velocity.y * 256)};
    return SCREE_OK;
}

static bool can_move_more(int32_t before, int32_t now) {
    return now && ((int64_t)before * now <= 0 || abs(now) / BREEZE > abs(before) / BREEZE);
}

/* A wind that only wavers wakes nothing, so a host may set it in every frame. */
static void wake_for_change(grid *cells, wind_area before, wind_area now) {
    if (!cells->usage.windborne) return;
    const bool moved = !box_equals(before.cells, now.cells);
    if (moved) scree_grid_wake(cells, before.cells);
    if (moved || can_move_more(before.speed.x, now.speed.x) || can_move_more(before.speed.y, now.speed.y))
        scree_grid_wake(cells, now.cells);
}

scree_status scree_wind_set(grid *cells, scree_vector velocity) {
    const wind_area before = scree_wind_area_at(cells, 0);
    TRY(quantise_wind(velocity, &cells->wind.speed));
    scree_wind_refresh(cells);
    wake_for_change(cells, before, scree_wind_area_at(cells, 0));
    return SCREE_OK;
}

scree_status scree_wind_set_areas(grid *cells, const scree_wind_area *areas, uint32_t area_count) {
    if (area_count > SCREE_MAX_WIND_AREAS)
        return TOO_LARGE(NULL, "area_count", "is at most %d, not %u", SCREE_MAX_WIND_AREAS, area_count);
    wind_area wanted[SCREE_MAX_WIND_AREAS] = {0};
    for (uint32_t i = 0; i < area_count; i++) {
        REQUIRE_GIVEN(NULL, areas);
        REQUIRE_NO_RESERVED(NULL, &areas[i]);
        REQUIRE_RECT(NULL, areas[i].rect);
        TRY(quantise_wind(areas[i].velocity, &wanted[i].speed));
        wanted[i].cells = box_clip_rect(cells->bounds, areas[i].rect);
    }
    for (uint32_t i = 0; i < SCREE_MAX_WIND_AREAS; i++) {
        wake_for_change(cells, cells->wind.areas[i], wanted[i]);
        cells->wind.areas[i] = wanted[i];
    }
    cells->wind.area_count = area_count;
    scree_wind_refresh(cells);
    return SCREE_OK;
}

/* Along one axis. Only solids shelter from above or below. */
static double unless_sheltered(const grid *cells, box area, scree_point at, scree_point speed) {
    const scree_point back = {(speed.x < 0) - (speed.x > 0), (speed.y < 0) - (speed.y > 0)};
    for (int passed = 0; passed <= SHELTER && box_contains(area, at.x, at.y);
         passed++, at.x += back.x, at.y += back.y) {
        const cell_bits cell = scree_grid_cell(cells, at.x, at.y);
        if (cell & PLANES_OF(SOLID) || (speed.x && cell & PLANES_OF(FALLS) && !(cell & MOTION_PLANES)))
            return 0;
    }
    return (speed.x + speed.y) / 256.0;
}

scree_vector scree_wind_felt(const grid *cells, int32_t x, int32_t y) {
    if (!box_contains(cells->bounds, x, y)) return (scree_vector){0, 0};
    uint32_t index = cells->wind.area_count;
    while (!box_contains(scree_wind_area_at(cells, index).cells, x, y)) index--;
    const wind_area area = scree_wind_area_at(cells, index);
    return (scree_vector){
        unless_sheltered(cells, area.cells, (scree_point){x, y}, (scree_point){area.speed.x, 0}),
        unless_sheltered(cells, area.cells, (scree_point){x, y}, (scree_point){0, area.speed.y})};
}

void scree_wind_add_gust(grid *cells, scree_point centre, int32_t radius, int32_t speed) {
    wind_state *wind = &cells->wind;
    if (!cells->usage.windborne) return;
    if (wind->gust_count == MAX_GUSTS)
        memmove(wind->gusts, wind->gusts + 1, --wind->gust_count * sizeof(gust));
    gust *added = &wind->gusts[wind->gust_count++];
    *added = (gust){centre, radius, limit_wind(speed), cells->step};
    scree_grid_wake(cells, box_intersect(gust_box(added), cells->bounds));
}

void scree_wind_drop_spent_gusts(grid *cells) {
    wind_state *wind = &cells->wind;
    while (wind->gust_count && !gust_speed(wind->gusts, cells->step)) {
        memmove(wind->gusts, wind->gusts + 1, --wind->gust_count * sizeof(gust));
        wind->gusts[wind->gust_count] = (gust){0};
    }
}

static bool is_wind(scree_point speed) {
    return speed.x == limit_wind(speed.x) && speed.y == limit_wind(speed.y);
}

bool scree_wind_makes_sense(const grid *cells) {
    const wind_state *wind = &cells->wind;
    bool sound =
        wind->area_count <= SCREE_MAX_WIND_AREAS && wind->gust_count <= MAX_GUSTS && is_wind(wind->speed);
    for (const wind_area *each = wind->areas; each < wind->areas + SCREE_MAX_WIND_AREAS; each++)
        sound &= is_wind(each->speed) && box_equals(each->cells, box_intersect(each->cells, cells->bounds));
    for (const gust *each = wind->gusts; each < wind->gusts + MAX_GUSTS; each++)
        sound &= each->speed == limit_wind(each->speed) && (uint32_t)each->radius <= WIDEST_GUST &&
                 box_contains(box_grow(cells->bounds, WIDEST_GUST), each->centre.x, each->centre.y);
    return sound;
}
