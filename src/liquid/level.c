#include "liquid/level.h"

#include "liquid/puddles.h"
#include "schedule/phases.h"

typedef struct stale_chunk {
    chunk *chunk;
    basin *fresh;
    survey_result result;
} stale_chunk;

void scree_leveller_init(leveller *level, grid *cells, scree_simd simd) {
    *level = (leveller){cells, KERNEL_FOR(simd, scree_survey),
                        .lakes = {cells, .spare.block_bytes = sizeof(lake)}};
    for (uint32_t size_class = 0; size_class < BASIN_CLASSES; size_class++)
        level->spare_basins[size_class].block_bytes = basin_bytes(size_class);
}

static void give_basin(leveller *level, basin *spare) {
    if (spare) scree_free_list_give(&level->spare_basins[spare->size_class], spare);
}

static bool replace_basin(leveller *level, chunk *home, basin *fresh) {
    basin *old = home->basin;
    if ((old || fresh) && !scree_lakes_replace(&level->lakes, home, fresh)) return false;
    give_basin(level, old);
    return true;
}

static void drop_basin(void *level, chunk *home) {
    replace_basin(level, home, NULL);
}

void scree_leveller_free(leveller *level) {
    heap *memory = level->cells->memory;
    scree_directory_visit(&level->cells->pages, grid_chunks(level->cells), drop_basin, level);
    scree_lakes_mend(&level->lakes);
    for (uint32_t i = 0; i < level->stale_count; i++) give_basin(level, level->stale.items[i].fresh);
    scree_free_list_free(memory, &level->lakes.spare);
    for (uint32_t size_class = 0; size_class < BASIN_CLASSES; size_class++)
        scree_free_list_free(memory, &level->spare_basins[size_class]);
    byte_array *owned[] = {&level->screened.bytes,  &level->stale.bytes, &level->trickling.bytes,
                           &level->transfers.bytes, &level->order.bytes, &level->moves.bytes,
                           &level->candidates.bytes};
    for (size_t i = 0; i < COUNT_OF(owned); i++) scree_array_free(memory, owned[i]);
}

static bool take_basin(leveller *level, stale_chunk *entry, uint32_t size_class) {
    /* A larger spare will do, so that nothing is allocated short of a new peak. */
    for (uint32_t larger = size_class; larger < BASIN_CLASSES && !level->spare_basins[size_class].spare_count;
         larger++)
        if (level->spare_basins[larger].spare_count) size_class = larger;
    basin *taken = scree_free_list_take(level->cells->memory, &level->spare_basins[size_class]);
    if (!taken) return false;
    taken->size_class = size_class;
    give_basin(level, entry->fresh);
    entry->fresh = taken;
    return true;
}

static bool add_stale(leveller *level, chunk *changed) {
    if (changed->level_flags & LEVEL_STALE) return true;
    if (!ARRAY_RESERVE(level->cells->memory, level->stale, level->stale_count + 1)) return false;
    level->stale.items[level->stale_count++] = (stale_chunk){.chunk = changed};
    changed->level_flags |= LEVEL_STALE;
    return true;
}

/* The basins further down whose covers reach up into a chunk that changed. */
static bool add_watchers(leveller *level, chunk *changed) {
    const directory *pages = &level->cells->pages;
    const chunk *above = changed->level_flags & LEVEL_WATCHED ? changed : NULL;
    for (; above && above->level_flags & LEVEL_WATCHED;
         above = scree_directory_find(pages, above->x, above->y + 1))
        for (int32_t x = changed->x - 1; x <= changed->x + 1; x++) {
            chunk *below = scree_directory_find(pages, x, above->y + 1);
            if (below && below->basin && below->basin->highest_chunk <= changed->y &&
                !add_stale(level, below))
                return false;
        }
    changed->level_flags &= (uint8_t)~LEVEL_WATCHED;
    return true;
}

static void watch_cover(const leveller *level, const chunk *home) {
    for (int32_t y = home->basin->highest_chunk; y < home->y; y++)
        for (int32_t x = home->x - 1; x <= home->x + 1; x++) {
            chunk *above = scree_directory_find(&level->cells->pages, x, y);
            if (above) above->level_flags |= LEVEL_WATCHED;
        }
}

static void note_froth(chunk *surveyed, survey_result result) {
    /* Written only when it changes, since other threads hold the chunk's line too. */
    if (!(surveyed->level_flags & LEVEL_FROTHING) == (result == SURVEY_FROTHING))
        surveyed->level_flags ^= LEVEL_FROTHING;
}

/* Most busy chunks have no basin and need none. Those are dealt with here, so no serial code visits them. */
static bool needs_basin(const void *context, const site *tested) {
    const leveller *level = context;
    chunk *home = tested->chunk;
    if (home->level_flags & LEVEL_STALE) return false;
    const survey_result result = home->basin || home->level_flags & LEVEL_WATCHED
                                     ? SURVEY_TOO_SMALL
                                     : level->survey(level->cells, home, NULL);
    if (result != SURVEY_TOO_SMALL) note_froth(home, result);
    return result == SURVEY_TOO_SMALL;
}

/* Every change leaves its chunk dirty, and the chunks that it borders on. */
static bool list_stale(leveller *level, const roster *list, crew workers) {
    for (chunk *woken = level->cells->first_woken; woken; woken = woken->next_woken)
        if (!add_stale(level, woken)) return false;
    if (!ARRAY_RESERVE(level->cells->memory, level->screened, screen_bytes(list))) return false;
    scree_screen_sites(list, &workers, needs_basin, level, level->screened.items);
    for (uint32_t batch = 0; batch < screen_bytes(list); batch++)
        FOR_EACH_BIT (i, level->screened.items[batch])
            if (!add_stale(level, roster_site(list, batch * 8 + (uint32_t)i)->chunk)) return false;
    for (uint32_t i = 0, changed = level->stale_count; i < changed; i++)
        if (!add_watchers(level, level->stale.items[i].chunk)) return false;
    return true;
}

static void survey_chunk(void *context, uint32_t index) {
    const leveller *level = context;
    stale_chunk *entry = level->stale.items + index;
    if (entry->result != SURVEY_TOO_SMALL) return;
    entry->result = level->survey(level->cells, entry->chunk, entry->fresh);
    if (entry->result == SURVEY_DONE) scree_puddles_plan(level->cells, entry->fresh);
}

static uint32_t class_for(size_t bytes) {
    return min_u32((uint32_t)bit_width((bytes - 1) / SMALLEST_BASIN_BYTES), BASIN_CLASSES - 1);
}

/* Tasks cannot allocate. So each gets a block that is likely to do, and those that run out go again. */
static bool survey_stale(leveller *level, crew workers, uint32_t chunks_per_thread) {
    enum { FIRST_GUESS_BYTES = 2048 };
    stale_chunk *entries = level->stale.items;
    for (uint32_t i = 0; i < level->stale_count; i++) {
        const chunk *home = entries[i].chunk;
        entries[i].result = SURVEY_TOO_SMALL;
        if (!home->basin && home->woken) continue; /* It was not screened, and is likely to be dry. */
        const size_t guess = home->basin ? home->basin->used_bytes * 3 / 2 : FIRST_GUESS_BYTES;
        if (!take_basin(level, &entries[i], class_for(guess))) return false;
    }
    for (uint32_t waiting = level->stale_count; waiting;) {
        crew team = crew_limit(workers, waiting / chunks_per_thread);
        scree_crew_for(&team, level->stale_count, survey_chunk, level);
        waiting = 0;
        for (stale_chunk *each = entries; each < entries + level->stale_count; each++) {
            if (each->result != SURVEY_TOO_SMALL) continue;
            uint32_t first_guess = each->chunk->cells ? class_for(FIRST_GUESS_BYTES) : 0;
            if (!take_basin(level, each,
                            each->fresh ? min_u32(each->fresh->size_class + 2, BASIN_CLASSES - 1)
                                        : first_guess))
                return false;
            waiting++;
        }
    }
    return true;
}

/* Waking it now also has it surveyed again if the step has to be tried again. */
static void list_trickles(leveller *level, chunk *home) {
    const box stirred = box_widen(home->basin->stirred);
    if (box_is_empty(stirred)) return;
    wake_within(level->cells, home, stirred);
    level->trickling.items[level->trickling_count++] = home;
}

static bool commit_surveys(leveller *level) {
    level->trickling_count = 0;
    if (!ARRAY_RESERVE(level->cells->memory, level->trickling, level->stale_count)) return false;
    for (; level->stale_count; level->stale_count--) {
        stale_chunk *last = level->stale.items + level->stale_count - 1;
        if (!replace_basin(level, last->chunk, last->result == SURVEY_DONE ? last->fresh : NULL))
            return false;
        if (last->result == SURVEY_DONE) {
            watch_cover(level, last->chunk);
            list_trickles(level, last->chunk);
        } else {
            give_basin(level, last->fresh);
        }
        last->chunk->level_flags &= (uint8_t)~LEVEL_STALE;
        note_froth(last->chunk, last->result);
    }
    return scree_lakes_mend(&level->lakes);
}

static bool list_transfers(leveller *level) {
    level->transfer_count = 0;
    for (const lake *each = level->lakes.first_touched; each; each = each->next_touched)
        for (channel through = 0; through < CHANNEL_COUNT; through++) {
            transfer sized;
            if (!scree_transfer_size(level->cells, each->outer, through, &sized)) continue;
            if (!ARRAY_RESERVE(level->cells->memory, level->transfers, level->transfer_count + 1))
                return false;
            level->transfers.items[level->transfer_count++] = sized;
        }
    return true;
}

static void choose_moves(void *context, uint32_t index) {
    const leveller *level = context;
    scree_transfer_choose(level->cells, level->transfers.items + index);
}

static bool plan_transfers(leveller *level, crew workers) {
    enum { CANDIDATES_PER_THREAD = 1500 }; /* About 10 µs. */
    heap *memory = level->cells->memory;
    transfer *transfers = level->transfers.items;
    const uint32_t count = level->transfer_count;
    if (!count) return true;
    size_t moves = 0, candidates = 0;
    for (uint32_t i = 0; i < count; i++) {
        moves += transfers[i].move_count;
        candidates += (size_t)ROLE_COUNT * transfers[i].port_count;
    }
    if (!ARRAY_RESERVE(memory, level->moves, moves + 1) ||
        !ARRAY_RESERVE(memory, level->candidates, candidates) ||
        !ARRAY_RESERVE(memory, level->order, 2 * count))
        return false;
    keyed *order = level->order.items;
    for (uint32_t i = 0; i < count; i++) {
        transfers[i].moves = i ? transfers[i - 1].moves + transfers[i - 1].move_count : level->moves.items;
        transfers[i].candidates = i ? transfers[i - 1].candidates + ROLE_COUNT * transfers[i - 1].port_count
                                    : level->candidates.items;
        order[i] = (keyed){pack_position(transfers[i].highest->y, transfers[i].highest->x) * CHANNEL_COUNT +
                               transfers[i].channel,
                           &transfers[i]};
    }
    scree_sort_keyed(order, order + count, count);
    workers = crew_limit(workers, candidates / CANDIDATES_PER_THREAD);
    scree_crew_for(&workers, count, choose_moves, level);
    return true;
}

bool scree_level_plan(leveller *level, const roster *list, crew workers, uint32_t chunks_per_thread) {
    if (!list_stale(level, list, crew_limit(workers, list->awake_count / chunks_per_thread)) ||
        !survey_stale(level, workers, chunks_per_thread) || !commit_surveys(level) ||
        !list_transfers(level) || !plan_transfers(level, workers))
        return false;
    for (uint32_t i = 0; i < level->transfer_count; i++)
        if (!scree_transfer_wake(level->cells, level->transfers.items + i)) return false;
    return true;
}

bool scree_level_share_layers(const leveller *level) {
    for (uint32_t i = 0; level->cells->layers.attached_count && i < level->transfer_count; i++)
        if (!scree_transfer_share_layers(level->cells, level->order.items[i].item)) return false;
    return true;
}

static void trickle_chunk(void *context, uint32_t index) {
    const leveller *level = context;
    scree_puddles_trickle(level->cells, level->trickling.items[index]);
}

void scree_level_apply(leveller *level, crew workers) {
    enum { CHUNKS_PER_THREAD = 40 };
    workers = crew_limit(workers, level->trickling_count / CHUNKS_PER_THREAD);
    scree_crew_for(&workers, level->trickling_count, trickle_chunk, level);
    for (uint32_t i = 0; i < level->transfer_count; i++)
        scree_transfer_make(level->cells, level->order.items[i].item);
    level->transfer_count = 0;
    scree_lakes_untouch(&level->lakes);
}

bool scree_level_is_mixture(const chunk *tested) {
    return tested->level_flags & LEVEL_FROTHING;
}
