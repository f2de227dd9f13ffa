/* A current carries its own speed along, and on into the air just beyond its surface. */
#include "liquid/flowing.h"

/* Each face that has no speed takes the mean of those beside it that have. */
ALWAYS_INLINE void extend(const patch *restrict from, patch *restrict to) {
    *to = *from;
    for (int i = PATCH_SIDE; i < PATCH_COUNT - PATCH_SIDE; i++) {
        const int32_t left = from->at[i - PATCH_SIDE], right = from->at[i + PATCH_SIDE],
                      below = from->at[i - 1], over = from->at[i + 1];
        const int32_t count = (left & 1) + (right & 1) + (below & 1) + (over & 1),
                      mean = divide_small(left + right + below + over - count, 2 * max_i32(count, 1));
        to->at[i] = (int16_t)(from->at[i] | ((2 * mean + 1) & -((count > 0) & (from->at[i] == 0))));
    }
}

ALWAYS_INLINE void spread_into_air(patch *speeds) {
    patch once;
    extend(speeds, &once);
    /* The ends of a column took from the next one. */
    for (int i = 0; i < PATCH_COUNT; i += PATCH_SIDE) {
        once.at[i] = speeds->at[i];
        once.at[i + PATCH_SIDE - 1] = speeds->at[i + PATCH_SIDE - 1];
    }
    extend(&once, speeds);
    for (int i = 0; i < PATCH_COUNT; i++) speeds->at[i] = (int16_t)(speeds->at[i] >> 1);
}

/* One component of the speeds, and which of its faces had a speed before they were spread. */
typedef struct component {
    const patch *speed, *solved;
    int step; /* From a face to the next along its own direction. */
} component;

/* First-order upwind. A solved face takes nothing from beyond a wall. */
ALWAYS_INLINE void carry(component along, component other, block_values into) {
    /* Without some blur, the steps of a surface keep up ripples two blocks long. */
    enum { WHOLE = BLOCK * CURRENT_UNIT, BLUR = WHOLE / 32, MOST_CARRIED = WHOLE - 4 * BLUR };
    const int16_t *speed = along.speed->at, *solved = along.solved->at, *crossing = other.solved->at;
    patch moved;
    for (int i = FIRST_OWN; i < END_OWN; i++) {
        const int back = i - along.step, beside = other.step;
        const int32_t own = speed[i], cross = (other.speed->at[i] + other.speed->at[back] +
                                               other.speed->at[i + beside] + other.speed->at[back + beside]) /
                                              4;
        const int32_t in_air = ~solved[i], behind = (speed[back] - own) * ((in_air | solved[back]) & 1),
                      ahead = (speed[i + along.step] - own) * ((in_air | solved[i + along.step]) & 1),
                      near = (speed[i - beside] - own) * ((in_air | crossing[i] | crossing[back]) & 1),
                      far = (speed[i + beside] - own) *
                            ((in_air | crossing[i + beside] | crossing[back + beside]) & 1);
        const int32_t forward = min_i32(max_i32(own, -own), MOST_CARRIED),
                      sideways = min_i32(max_i32(cross, -cross), MOST_CARRIED - forward);
        moved.at[i] = limit_current(own + (forward * (ahead + ((behind - ahead) & -(own > 0))) +
                                           sideways * (far + ((near - far) & -(cross > 0))) +
                                           BLUR * (behind + ahead + near + far)) /
                                              WHOLE);
    }
    scatter(&moved, into);
}

void KERNEL(scree_advect)(const grid *cells, flowing *own) {
    current *kept = &site_cells(own->site)->current;
    /* The passes looked less far while it churned. */
    if (!own->life || (kept->churn && !own->churn))
        own->site->early_marks = box_union(own->site->early_marks, WHOLE_CHUNK);
    own->part_count = own->spot_counts[EMPTIES] = own->spot_counts[FILLS] = 0;
    if (!own->life) {
        *kept = (current){0};
        return;
    }
    if (!own->waits) {
        speed_patches now;
        GATHER(own, new_rightward, &now.rightward);
        GATHER(own, new_upward, &now.upward);
        GATHER(own, fill, &now.fill);
        const patch solved[2] = {now.rightward, now.upward};
        const component across = {&now.rightward, &solved[0], PATCH_SIDE}, up = {&now.upward, &solved[1], 1};
        spread_into_air(&now.rightward);
        spread_into_air(&now.upward);
        carry(across, up, kept->rightward);
        carry(up, across, kept->upward);
        /* A chunk that has only just joined may lack the layers that its lake would bring. */
        if (kept->age && own->age < AGE_LIMIT) KERNEL(scree_plan_surface)(cells, own, &now);
    }
    memcpy(kept->pressure, own->pressure, sizeof kept->pressure);
    kept->life = own->life;
    kept->churn = own->churn;
    kept->age = own->age;
    kept->shores = own->shores;
}
