/* A current carries its own speed along, and on into the air just beyond its surface. */
#include "liquid/flowing.h"

/* An odd weight gives no ties, which would all round one way. */
ALWAYS_INLINE void weigh(patch *restrict values, const patch *restrict weights, int first, int end) {
    for (int i = first; i < end; i++) values->at[i] = weighted(values->at[i], weights->at[i]);
}

/* Each face that has no speed takes the mean of those beside it that have. */
ALWAYS_INLINE void extend(const patch *restrict from, patch *restrict to) {
    patch means, shares;
    for (int i = PATCH_SIDE; i < PATCH_COUNT - PATCH_SIDE; i++) {
        const int16_t left = from->at[i - PATCH_SIDE], right = from->at[i + PATCH_SIDE],
                      below = from->at[i - 1], over = from->at[i + 1];
        const int16_t count = (int16_t)((left & 1) + (right & 1) + (below & 1) + (over & 1));
        means.at[i] = (int16_t)(left + right + below + over - count);
        shares.at[i] =
            (int16_t)((4095 + (1366 & -(count < 4)) + (2730 & -(count < 3)) + (8192 & -(count < 2))) &
                      -(count > 0) & -(from->at[i] == 0));
    }
    weigh(&means, &shares, PATCH_SIDE, PATCH_COUNT - PATCH_SIDE);
    *to = *from;
    for (int i = PATCH_SIDE; i < PATCH_COUNT - PATCH_SIDE; i++)
        to->at[i] = (int16_t)(to->at[i] | 2 * means.at[i] | (shares.at[i] & 1));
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
}

/* One component of the speeds, and which of its faces had a speed before they were spread. */
typedef struct component {
    const patch *speed, *solved;
    int step; /* From a face to the next along its own direction. */
} component;

ALWAYS_INLINE int16_t change_to(int16_t other, int16_t own, int is_joined) {
    return (int16_t)((other - own) & -(is_joined & 1));
}

/* First-order upwind. A solved face takes nothing from beyond a wall. */
ALWAYS_INLINE void carry(component along, component other, block_values into) {
    /* Without some blur, the steps of a surface keep up ripples two blocks long. */
    enum {
        WHOLE = BLOCK * CURRENT_UNIT,
        BLUR = WHOLE / 32,
        MOST_CARRIED = WHOLE - 4 * BLUR - 1,
        TO_WEIGHT = 32768 / WHOLE
    };
    const int16_t *speed = along.speed->at, *solved = along.solved->at, *crossing = other.solved->at;
    patch moved, upstream[2], weights[2];
    for (int i = FIRST_OWN; i < END_OWN; i++) {
        const int back = i - along.step, beside = other.step;
        const int16_t own = speed[i], cross = (int16_t)((int16_t)(other.speed->at[i] + other.speed->at[back] +
                                                                  other.speed->at[i + beside] +
                                                                  other.speed->at[back + beside]) /
                                                        4);
        const int16_t in_air = (int16_t)~solved[i],
                      behind = change_to(speed[back], own, in_air | solved[back]),
                      ahead = change_to(speed[i + along.step], own, in_air | solved[i + along.step]),
                      near = change_to(speed[i - beside], own, in_air | crossing[i] | crossing[back]),
                      far = change_to(speed[i + beside], own,
                                      in_air | crossing[i + beside] | crossing[back + beside]);
        const int16_t forward = least_of(size_of(own), MOST_CARRIED),
                      sideways = least_of(size_of(cross), (int16_t)(MOST_CARRIED - forward));
        moved.at[i] = (int16_t)(own + (int16_t)(behind + ahead + near + far) / (WHOLE / BLUR));
        upstream[0].at[i] = (int16_t)(ahead ^ ((ahead ^ behind) & -(own > 0)));
        upstream[1].at[i] = (int16_t)(far ^ ((far ^ near) & -(cross > 0)));
        weights[0].at[i] = (int16_t)(forward * TO_WEIGHT + 1);
        weights[1].at[i] = (int16_t)(sideways * TO_WEIGHT + 1);
    }
    /* The weights add up to less than one, so no speed grows. */
    weigh(&upstream[0], &weights[0], FIRST_OWN, END_OWN);
    weigh(&upstream[1], &weights[1], FIRST_OWN, END_OWN);
    for (int i = FIRST_OWN; i < END_OWN; i++)
        moved.at[i] = (int16_t)(moved.at[i] + upstream[0].at[i] + upstream[1].at[i]);
    scatter(&moved, into);
}

/* How many faces have a speed. */
ALWAYS_INLINE int count_solved(const speed_patches *speeds) {
    int16_t count = 0;
    for (int i = 0; i < PATCH_COUNT; i++)
        count = (int16_t)(count + (speeds->rightward.at[i] & 1) + (speeds->upward.at[i] & 1));
    return count;
}

static void carry_speeds(const grid *cells, flowing *own, current *kept) {
    speed_patches now;
    GATHER(own, new_rightward, &now.rightward);
    GATHER(own, new_upward, &now.upward);
    const int solved_count = count_solved(&now);
    if (!solved_count && !own->wet) {
        memset(kept->rightward, 0, sizeof kept->rightward);
        memset(kept->upward, 0, sizeof kept->upward);
        return;
    }
    GATHER(own, fill, &now.fill);
    const patch solved[2] = {now.rightward, now.upward};
    const component across = {&now.rightward, &solved[0], PATCH_SIDE}, up = {&now.upward, &solved[1], 1};
    if (solved_count < 2 * PATCH_COUNT) {
        spread_into_air(&now.rightward);
        spread_into_air(&now.upward);
    }
    for (int i = 0; i < PATCH_COUNT; i++) {
        now.rightward.at[i] = (int16_t)(now.rightward.at[i] >> 1);
        now.upward.at[i] = (int16_t)(now.upward.at[i] >> 1);
    }
    carry(across, up, kept->rightward);
    carry(up, across, kept->upward);
    /* A chunk that has only just joined may lack the layers that its lake would bring. */
    if (kept->age && own->age < AGE_LIMIT) KERNEL(scree_plan_surface)(cells, own, &now);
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
    if (!own->waits) carry_speeds(cells, own, kept);
    memcpy(kept->pressure, own->pressure, sizeof kept->pressure);
    kept->life = own->life;
    kept->churn = own->churn;
    kept->age = own->age;
    kept->shores = own->shores;
}
