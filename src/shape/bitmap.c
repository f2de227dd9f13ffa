#include "shape/bitmap.h"

#include <string.h>

/* Room for a vector that starts at the last word of a guard row, and for its neighbours. */
enum { SLACK_WORDS = 16 };

bool scree_bitmap_shape(heap *memory, bitmap *bits, int32_t width, int32_t height) {
    if (bits->width == width && bits->height == height) return true;
    int32_t stride = width / 64 + 1, guard = round_up(stride + SLACK_WORDS, 8);
    size_t words = (size_t)stride * (size_t)height;
    if (!scree_array_reserve(memory, &bits->storage, (words + 2 * (size_t)guard) * sizeof(uint64_t)))
        return false;
    *bits = (bitmap){bits->storage, (uint64_t *)bits->storage.items + guard, width, height, stride};
    memset(bits->storage.items, 0, (size_t)guard * sizeof(uint64_t));
    memset(bits->words + words, 0, (size_t)guard * sizeof(uint64_t));
    return true;
}

void scree_bitmap_trim(bitmap *bits, int32_t y0, int32_t y1) {
    uint64_t cells = bitmap_cells_of_word(bits, bits->stride - 1);
    for (int32_t y = y0; y < y1; y++) bitmap_row(bits, y)[bits->stride - 1] &= cells;
    if (y1 == bits->height) memset(bitmap_row(bits, y1), 0, SLACK_WORDS * sizeof(uint64_t));
}

void scree_bitmap_copy(bitmap *to, const bitmap *from) {
    memmove(to->words, from->words, bitmap_words(from) * sizeof(uint64_t));
}

void scree_bitmap_invert(bitmap *to, const bitmap *from) {
    for (size_t i = 0, count = bitmap_words(from); i < count; i++) to->words[i] = ~from->words[i];
    scree_bitmap_trim(to, 0, to->height);
}

/* ANDs each cell with the one `distance` cells further along the words. */
static void keep_where_set_ahead(bitmap *bits, size_t distance) {
    size_t count = bitmap_words(bits), skip = distance / 64, i = 0;
    for (; i + skip < count; i++)
        bits->words[i] &= row_window(bits->words + i + skip, (int32_t)(distance % 64));
    for (; i < count; i++) bits->words[i] = 0;
}

/* Each pass doubles the length that is known to be set. The zero that ends a row stops a box there. */
void scree_bitmap_erode(bitmap *to, const bitmap *from, int32_t width, int32_t height) {
    scree_bitmap_copy(to, from);
    for (int32_t known = 1; known < width; known += min_i32(known, width - known))
        keep_where_set_ahead(to, (size_t)min_i32(known, width - known));
    for (int32_t known = 1; known < height; known += min_i32(known, height - known))
        keep_where_set_ahead(to, (size_t)min_i32(known, height - known) * (size_t)to->stride * 64);
}

void scree_bitmap_fill(bitmap *bits, box cells, bool set) {
    if (box_equals(cells, bitmap_box(bits))) {
        memset(bits->words, set ? 0xff : 0, bitmap_words(bits) * sizeof(uint64_t));
        if (set) scree_bitmap_trim(bits, 0, bits->height);
        return;
    }
    cells = box_intersect(cells, bitmap_box(bits));
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        uint64_t *row = bitmap_row(bits, y);
        for (int32_t word = cells.x0 >> 6; word <= (cells.x1 - 1) >> 6; word++) {
            uint64_t part = word_part(word, cells.x0, cells.x1);
            row[word] = set ? row[word] | part : row[word] & ~part;
        }
    }
}

void scree_bitmap_stamp(bitmap *to, const bitmap *from, int32_t x, int32_t y, scree_stamp_mode mode) {
    box under = box_clip_rect(bitmap_box(to), (scree_rect){x, y, from->width, from->height});
    for (int32_t row = under.y0; row < under.y1; row++) {
        uint64_t *target = bitmap_row(to, row);
        for (int32_t word = under.x0 >> 6; word <= (under.x1 - 1) >> 6; word++) {
            uint64_t open = row_window(bitmap_row(from, row - y), word * 64 - x),
                     part = word_part(word, under.x0, under.x1);
            uint64_t opening = mode == SCREE_STAMP_COPY || mode == SCREE_STAMP_CARVE ? open : 0;
            uint64_t closing = mode == SCREE_STAMP_PLUG ? open : mode == SCREE_STAMP_CARVE ? 0 : ~open;
            target[word] = (target[word] & ~(closing & part)) | (opening & part);
        }
    }
}

uint64_t scree_pack_flags(const uint8_t flags[64]) {
    uint64_t bits = 0;
    for (int first = 0; first < 64; first += 8) {
        uint64_t eight;
        memcpy(&eight, flags + first, sizeof eight);
        bits |= eight * 0x0102040810204080u >> 56 << first; /* The product gathers them in its top byte. */
    }
    return bits;
}
