#include "world/hash.h"

typedef struct hashing {
    const grid *cells;
    uint64_t sum;
} hashing;

/* A sum of one term for each word that is not zero. So air adds nothing however it is stored, and the
 * order of chunks does not matter. */
static void add_chunk(void *context, chunk *hashed) {
    hashing *job = context;
    if (!hashed->cells && hashed->material == SCREE_AIR) return;
    cell_planes scratch;
    const cell_planes *planes = scree_grid_view(job->cells, hashed, &scratch);
    uint64_t place = hash_at(0, hashed->x, hashed->y), sum = 0;
    for (int plane = 0; plane < PLANE_SOLID; plane++) {
        if (plane == PLANE_FALLS || plane == PLANE_FLOWS) continue; /* These follow from the material. */
        for (int x = 0; x < CHUNK; x++) {
            uint64_t word = planes->plane[plane][x];
            if (word) sum += mix64(hash_with(place, (uint64_t)plane * CHUNK + (uint64_t)x) ^ word);
        }
    }
    job->sum += sum;
}

uint64_t scree_grid_hash(const grid *cells) {
    hashing job = {cells, 0};
    scree_directory_visit(&cells->pages, grid_chunks(cells), add_chunk, &job);
    return hash_with(job.sum, 0);
}
