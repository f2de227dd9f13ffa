#include "grid/flood_fill.h"

#include "grid/masks.h"

/* An open-addressed index of the chunks reached, at most half full. It holds one more than each one's index.
 */
static size_t slot_count_for(uint32_t count) {
    return (size_t)4 << bit_width(count | 7);
}

static uint32_t *index_slot(const flood_fill *job, int32_t x, int32_t y) {
    for (uint64_t at = mix64(pack_position(x, y)), mask = slot_count_for(job->count) - 1;; at++) {
        uint32_t *slot = job->memory->index.items + (at & mask);
        if (!*slot || (flood_part_at(job, *slot - 1)->x == x && flood_part_at(job, *slot - 1)->y == y))
            return slot;
    }
}

static bool add_part(flood_fill *job, int32_t x, int32_t y) {
    heap *memory = job->through->cells->memory;
    const size_t slots = slot_count_for(job->count + 1);
    if (job->count == job->most_chunks)
        job->status = FAIL(NULL, SCREE_TOO_LARGE, "the region has more than %u chunks", job->most_chunks);
    else if (!ARRAY_RESERVE(memory, job->memory->parts, job->count + 1) ||
             !ARRAY_RESERVE(memory, job->memory->index, slots))
        job->status = out_of_memory(NULL);
    if (job->status != SCREE_OK) return false;
    *flood_part_at(job, job->count) =
        (flood_part){.cells.around = box_within_chunk(job->within, x, y), .x = x, .y = y};
    const bool regrown = !job->count || slots != slot_count_for(job->count);
    job->count++;
    if (regrown) memset(job->memory->index.items, 0, slots * sizeof(uint32_t));
    for (uint32_t i = regrown ? 0 : job->count - 1; i < job->count; i++)
        *index_slot(job, flood_part_at(job, i)->x, flood_part_at(job, i)->y) = i + 1;
    return true;
}

/* Adds seeds to some columns of a chunk, if any of them is new and passes. */
static void add_seeds(flood_fill *job, int32_t x, int32_t y, uint64_t columns, uint64_t rows) {
    const box inside = box_within_chunk(job->within, x, y);
    if (box_is_empty(inside) || (job->active_only && !areas_contain(&job->through->cells->active, x, y)))
        return;
    const chunk *found = scree_directory_find(&job->through->cells->pages, x, y);
    if (!found && job->through->cells->pages.confined) return;
    uint32_t place = job->count ? *index_slot(job, x, y) : 0;
    FOR_EACH_BIT (column, rows ? columns & bit_range(inside.x0, inside.x1) : 0) {
        uint64_t seeds = rows & row_bits(inside.y0, inside.y1) &
                         ~(place ? flood_part_at(job, place - 1)->cells.columns[column] : 0);
        if (seeds) seeds = filter_column(job->through, found, column, seeds);
        if (!seeds) continue;
        if (!place && !add_part(job, x, y)) return;
        if (!place) place = job->count;
        flood_part *part = flood_part_at(job, place - 1);
        part->seeds[column] |= seeds;
        if (part->waiting) continue;
        part->waiting = true;
        part->next_waiting = 0;
        *(job->first_waiting ? &flood_part_at(job, job->last_waiting - 1)->next_waiting
                             : &job->first_waiting) = place;
        job->last_waiting = place;
    }
}

void scree_flood_start(flood_fill *job, int32_t x, int32_t y) {
    job->count = job->first_waiting = 0;
    job->status = SCREE_OK;
    add_seeds(job, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT, (uint64_t)1 << (x & (CHUNK - 1)),
              (uint64_t)1 << bit_of_row(y));
}

static void fill_part(const flood_fill *job, flood_part *part) {
    const chunk *found = scree_directory_find(&job->through->cells->pages, part->x, part->y);
    const box inside = part->cells.around;
    uint64_t open[CHUNK] = {0};
    for (int x = inside.x0; x < inside.x1; x++)
        open[x] =
            filter_column(job->through, found, x, row_bits(inside.y0, inside.y1) & ~part->cells.columns[x]);
    for (int x = inside.x0; x < inside.x1; part->seeds[x++] = 0)
        if (part->seeds[x] & open[x]) flood_columns(open, part->cells.columns, x, part->seeds[x]);
}

const flood_part *scree_flood_next(flood_fill *job) {
    if (!job->first_waiting || job->status != SCREE_OK) return NULL;
    const uint32_t index = job->first_waiting - 1;
    flood_part *part = flood_part_at(job, index);
    job->first_waiting = part->next_waiting;
    part->waiting = false;
    fill_part(job, part);
    uint64_t top = 0, bottom = 0;
    for (int x = 0; x < CHUNK; x++) {
        top |= part->cells.columns[x] >> (CHUNK - 1) << x;
        bottom |= (part->cells.columns[x] & 1) << x;
    }
    /* Sowing may move the parts. */
    const uint64_t left = part->cells.columns[0], right = part->cells.columns[CHUNK - 1],
                   last = (uint64_t)1 << (CHUNK - 1);
    const int32_t x = part->x, y = part->y;
    add_seeds(job, x, y - 1, top, 1);
    add_seeds(job, x - 1, y, last, left);
    add_seeds(job, x + 1, y, 1, right);
    add_seeds(job, x, y + 1, bottom, last);
    return flood_part_at(job, index);
}
