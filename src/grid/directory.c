#include "grid/directory.h"

enum { FIRST_SLOT_COUNT = 16 };

static bool make_room(heap *memory, directory *pages) {
    if (2 * pages->page_count < pages->slot_count) return true;
    directory larger = {.slot_count = pages->slots ? 2 * pages->slot_count : FIRST_SLOT_COUNT,
                        .page_count = pages->page_count,
                        .confined = pages->confined};
    larger.slots = scree_heap_take_zeroed(memory, larger.slot_count * sizeof(page_slot));
    if (!larger.slots) return false;
    for (size_t i = 0; i < pages->slot_count; i++)
        if (pages->slots[i].page) *slot_for(&larger, pages->slots[i].position) = pages->slots[i];
    scree_heap_give(memory, pages->slots, pages->slot_count * sizeof(page_slot));
    *pages = larger;
    return true;
}

chunk *scree_directory_make(heap *memory, directory *pages, int32_t x, int32_t y) {
    chunk *found = scree_directory_find(pages, x, y);
    if (found) return found;
    page *fresh = make_room(memory, pages) ? scree_heap_take_zeroed(memory, sizeof *fresh) : NULL;
    if (!fresh) return NULL;
    for (int32_t i = 0; i < PAGE_CHUNKS; i++)
        fresh->chunks[i] = (chunk){.x = round_down(x, PAGE_SIDE) + i / PAGE_SIDE,
                                   .y = round_down(y, PAGE_SIDE) + i % PAGE_SIDE};
    uint64_t position = pack_position(x >> PAGE_SHIFT, y >> PAGE_SHIFT);
    *slot_for(pages, position) = (page_slot){position, fresh};
    pages->page_count++;
    return &fresh->chunks[index_in_page(x, y)];
}

static void visit_page(page *owner, box chunks, chunk_visitor *visit, void *context) {
    if (!owner) return;
    int32_t left = owner->chunks[0].x, top = owner->chunks[0].y;
    box inside = box_intersect(chunks, (box){left, top, left + PAGE_SIDE, top + PAGE_SIDE});
    for (int32_t y = inside.y0; y < inside.y1; y++)
        for (int32_t x = inside.x0; x < inside.x1; x++) visit(context, &owner->chunks[index_in_page(x, y)]);
}

void scree_directory_visit(const directory *pages, box chunks, chunk_visitor *visit, void *context) {
    box wanted = box_in_tiles(chunks, PAGE_SHIFT);
    if (box_area(wanted) >= pages->slot_count) {
        for (size_t i = 0; i < pages->slot_count; i++)
            visit_page(pages->slots[i].page, chunks, visit, context);
        return;
    }
    for (int32_t y = wanted.y0; y < wanted.y1; y++)
        for (int32_t x = wanted.x0; x < wanted.x1; x++)
            visit_page(slot_for(pages, pack_position(x, y))->page, chunks, visit, context);
}

void scree_directory_sweep(heap *memory, directory *pages) {
    size_t start = 0;
    while (start < pages->slot_count && pages->slots[start].page) start++;
    /* From a free slot on, so that each page is put back after all those that it had probed past. */
    for (size_t i = 0; i < pages->slot_count; i++) {
        page_slot *slot = &pages->slots[(start + i) & (pages->slot_count - 1)];
        const page_slot taken = *slot;
        if (!taken.page) continue;
        slot->page = NULL;
        if (taken.page->kept) {
            *slot_for(pages, taken.position) = taken;
        } else {
            scree_heap_give(memory, taken.page, sizeof(page));
            pages->page_count--;
        }
    }
}

void scree_directory_free(heap *memory, directory *pages) {
    for (size_t i = 0; i < pages->slot_count; i++)
        scree_heap_give(memory, pages->slots[i].page, sizeof(page));
    scree_heap_give(memory, pages->slots, pages->slot_count * sizeof(page_slot));
    *pages = (directory){0};
}
