/* The calls of a custom rule on masks. */
#include "rules/custom_window.h"

static scree_status check_call(const scree_window *window, const scree_mask *mask, int32_t dx, int32_t dy) {
    REQUIRE_GIVEN(NULL, window);
    REQUIRE_GIVEN(NULL, mask);
    REQUIRE(NULL, is_within(dx, SCREE_MAX_REACH) && is_within(dy, SCREE_MAX_REACH), "dx",
            "and dy are -%d to %d, not %d and %d", SCREE_MAX_REACH, SCREE_MAX_REACH, dx, dy);
    return SCREE_OK;
}

/* Empties the mask after a failure. */
static bool may_narrow(scree_status status, scree_mask *mask) {
    if (status != SCREE_OK && mask) *mask = (scree_mask){0};
    return status == SCREE_OK;
}

bool scree_window_select(const scree_window *window, const scree_filter *filter, scree_mask *mask) {
    return may_narrow(check_call(window, mask, 0, 0), mask) &&
           window->kernels->select(window, !filter, mask) &&
           (!filter || scree_window_keep_passing(window, mask, 0, 0, filter));
}

bool scree_window_keep(const scree_window *window, scree_mask *mask, int32_t dx, int32_t dy,
                       scree_material material) {
    return may_narrow(check_call(window, mask, dx, dy), mask) &&
           may_narrow(grid_check_material(window->cells, material), mask) &&
           window->kernels->keep(window, mask, (scree_point){dx, dy}, material);
}

bool scree_window_keep_passing(const scree_window *window, scree_mask *mask, int32_t dx, int32_t dy,
                               const scree_filter *filter) {
    cell_filter through;
    return may_narrow(check_call(window, mask, dx, dy), mask) &&
           may_narrow(scree_filter_init(&through, window->cells, filter, SCREE_ANYTHING), mask) &&
           window->kernels->keep_passing(window, mask, (scree_point){dx, dy}, &through);
}

static scree_status check_chance(float odds) {
    REQUIRE(NULL, odds >= 0 && odds <= 1, "probability", "is 0 to 1, not %g", (double)odds);
    return SCREE_OK;
}

bool scree_window_roll(scree_window *window, scree_mask *mask, float probability) {
    return may_narrow(check_call(window, mask, 0, 0), mask) && may_narrow(check_chance(probability), mask) &&
           window->kernels->roll(window, mask, chance_of(probability));
}

scree_status scree_window_set_mask(scree_window *window, const scree_mask *mask, int32_t dx, int32_t dy,
                                   scree_material material) {
    TRY(check_call(window, mask, dx, dy));
    TRY(grid_check_material(window->cells, material));
    window->kernels->set(window, mask, (scree_point){dx, dy}, material);
    return SCREE_OK;
}

scree_status scree_window_move(scree_window *window, const scree_mask *mask, int32_t dx, int32_t dy) {
    TRY(check_call(window, mask, dx, dy));
    window->kernels->move(window, mask, (scree_point){dx, dy});
    return SCREE_OK;
}
