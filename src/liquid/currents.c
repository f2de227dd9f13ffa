#include "liquid/flowing.h"

bool scree_currents_reserve(current_solver *solver, const roster *list) {
    heap *memory = solver->cells->memory;
    const uint32_t most = min_u32(list->awake_count, list->site_count);
    return scree_array_reserve(memory, &solver->work, most * sizeof(flowing)) &&
           ARRAY_RESERVE(memory, solver->screened, screen_bytes(list)) &&
           ARRAY_RESERVE(memory, solver->by_pass, most) &&
           ARRAY_RESERVE(memory, solver->parents, most * MAX_PARTS) &&
           ARRAY_RESERVE(memory, solver->lakes, most * MAX_PARTS) &&
           ARRAY_RESERVE(memory, solver->queue, (size_t)most * MAX_SPOTS);
}

void scree_currents_free(current_solver *solver) {
    heap *memory = solver->cells->memory;
    scree_array_free(memory, &solver->work);
    ARRAY_FREE(memory, solver->screened);
    ARRAY_FREE(memory, solver->by_pass);
    ARRAY_FREE(memory, solver->parents);
    ARRAY_FREE(memory, solver->lakes);
    ARRAY_FREE(memory, solver->queue);
}

static uint64_t full_blocks(const cell_planes *cells, int first) {
    uint64_t full = ALL_BITS;
    for (int x = first; x < first + BLOCK; x++) full &= phases_at(cells, x).liquid & ~moving_at(cells, x);
    for (int rows = 1; rows < BLOCK; rows *= 2) full &= full >> rows;
    return full & EACH_BYTE;
}

bool scree_is_deep(const site *tested) {
    for (int x = 0; x < CHUNK; x += BLOCK)
        if (full_blocks(site_cells(tested), x) ||
            full_blocks(cells_beside(tested, SIDE_BELOW), x) >> (CHUNK - BLOCK))
            return true;
    return false;
}

static uint32_t list_flowing(current_solver *solver, const roster *list, const crew *team) {
    scree_screen_sites(list, team, KERNEL_FOR(solver->cells->simd, scree_has_current), NULL,
                       solver->screened.items);
    uint32_t count = 0;
    for (uint32_t batch = 0; batch < screen_bytes(list); batch++)
        FOR_EACH_BIT (i, solver->screened.items[batch]) {
            flowing *next = (flowing *)solver->work.items + count++;
            next->site = roster_site(list, batch * 8 + (uint32_t)i);
            next->waits = !site_cells(next->site)->current.age && !current_spreads_to(next->site);
            next->site->flowing = next;
        }
    return count;
}

typedef struct staging {
    const grid *cells;
    current_stage *stage;
    flowing *const *chunks;
} staging;

static void run_stage(void *context, uint32_t index) {
    const staging *job = context;
    job->stage(job->cells, job->chunks[index]);
}

static void for_each(const grid *cells, const crew *team, current_stage *stage, flowing *const *chunks,
                     uint32_t count) {
    if (count) scree_crew_for(team, count, run_stage, &(staging){cells, stage, chunks});
}

static void solve_by_passes(current_solver *solver, const crew *team, uint32_t count) {
    const grid *cells = solver->cells;
    flowing *all = solver->work.items;
    for (uint64_t turn = 0; turn < PASS_COUNT; turn++) {
        uint32_t listed = 0;
        for (flowing *each = all; each < all + count; each++)
            if ((uint64_t)pass_of_chunk(each->site->chunk->x, each->site->chunk->y) ==
                (turn ^ cells->step) % PASS_COUNT)
                solver->by_pass.items[listed++] = each;
        for_each(cells, team, KERNEL_FOR(cells->simd, scree_solve_pressure), solver->by_pass.items, listed);
    }
}

static void list_all(current_solver *solver, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) solver->by_pass.items[i] = (flowing *)solver->work.items + i;
}

void scree_currents_step(current_solver *solver, const roster *list, const crew *team, sprayer spray) {
    enum { CHUNKS_PER_THREAD = 8 };
    const grid *cells = solver->cells;
    const uint32_t count = list_flowing(solver, list, team);
    if (!count) return;
    const crew few = crew_limit(*team, count / CHUNKS_PER_THREAD);
    list_all(solver, count);
    for_each(cells, &few, KERNEL_FOR(cells->simd, scree_take_census), solver->by_pass.items, count);
    solve_by_passes(solver, &few, count);
    list_all(solver, count);
    for_each(cells, &few, KERNEL_FOR(cells->simd, scree_project), solver->by_pass.items, count);
    for_each(cells, &few, KERNEL_FOR(cells->simd, scree_advect), solver->by_pass.items, count);
    const uint32_t moving = scree_grant_moves(solver, count);
    for_each(cells, &few, KERNEL_FOR(cells->simd, scree_empty_spots), solver->by_pass.items, moving);
    for_each(cells, &few, KERNEL_FOR(cells->simd, scree_fill_spots), solver->by_pass.items, moving);
    scree_finish_moves(solver, moving, spray);
    for (uint32_t i = 0; i < count; i++) ((flowing *)solver->work.items)[i].site->flowing = NULL;
}
