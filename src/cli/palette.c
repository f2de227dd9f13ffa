/* Heckbert's median cut (1982), but cutting at the mean, and always the group with the greatest error. */
#include "cli/palette.h"

#include "base/bits.h"

#include <stdlib.h>

enum { BIN_BITS = 6, BIN_COUNT = 1 << 3 * BIN_BITS, MOST_GROUPS = 256 };

typedef struct bin {
    uint64_t sums[3], count;
} bin;

struct histogram {
    bin bins[BIN_COUNT];
};

histogram *histogram_create(void) {
    return calloc(1, sizeof(histogram));
}

scree_status histogram_add(histogram *seen, const picture *image) {
    uint8_t *band = malloc((size_t)image->width * SCREE_CHUNK_CELLS * 4);
    scree_status status = band ? SCREE_OK : SCREE_OUT_OF_MEMORY;
    for (int32_t top = 0; top < image->height && status == SCREE_OK; top += SCREE_CHUNK_CELLS) {
        const int32_t rows = min_i32(image->height - top, SCREE_CHUNK_CELLS);
        status = image->rows(image->context, top, rows, band);
        for (const uint8_t *rgb = band;
             status == SCREE_OK && rgb < band + (size_t)image->width * (size_t)rows * 4; rgb += 4) {
            bin *own = &seen->bins[(rgb[0] >> 2) << 2 * BIN_BITS | (rgb[1] >> 2) << BIN_BITS | rgb[2] >> 2];
            for (int part = 0; part < 3; part++) own->sums[part] += rgb[part];
            own->count++;
        }
    }
    free(band);
    return status;
}

typedef struct group {
    bin *first, *end;
    double means[3], error; /* That is along the channel that varies most. */
    int widest;
} group;

static double level_of(const bin *each, int part) {
    return (double)each->sums[part] / (double)each->count;
}

/* A bin weighs the root of its count, so that a small flame keeps its colours beside a wide sky. */
static group measure(bin *first, bin *end) {
    group made = {first, .end = end};
    double weights = 0, squares[3] = {0};
    for (const bin *each = first; each < end; each++) {
        const double weight = (double)integer_root((int64_t)each->count);
        weights += weight;
        for (int part = 0; part < 3; part++) {
            made.means[part] += weight * level_of(each, part);
            squares[part] += weight * level_of(each, part) * level_of(each, part);
        }
    }
    for (int part = 0; part < 3 && first < end; part++) {
        made.means[part] /= weights;
        const double error = squares[part] - weights * made.means[part] * made.means[part];
        if (error <= made.error || end - first < 2) continue;
        made.error = error;
        made.widest = part;
    }
    return made;
}

static bin *partition(group whole) {
    bin *middle = whole.first;
    for (bin *each = whole.first; each < whole.end; each++) {
        if (level_of(each, whole.widest) >= whole.means[whole.widest]) continue;
        const bin lower = *each;
        *each = *middle;
        *middle++ = lower;
    }
    return middle;
}

size_t histogram_choose(histogram *seen, uint32_t *colors, size_t most) {
    bin *end = seen->bins;
    for (const bin *each = seen->bins; each < seen->bins + BIN_COUNT; each++)
        if (each->count) *end++ = *each;
    group groups[MOST_GROUPS] = {measure(seen->bins, end)};
    size_t count = 1;
    for (; count < most && count < MOST_GROUPS; count++) {
        group *worst = groups;
        for (group *each = groups; each < groups + count; each++)
            worst = each->error > worst->error ? each : worst;
        if (worst->error < 0.5) break;
        bin *middle = partition(*worst);
        groups[count] = measure(middle, worst->end);
        *worst = measure(worst->first, middle);
    }
    for (size_t i = 0; i < count; i++) {
        colors[i] = 0;
        for (int part = 0; part < 3; part++)
            colors[i] = colors[i] << 8 | (uint32_t)floor_to_int(groups[i].means[part] + 0.5);
    }
    return count;
}
