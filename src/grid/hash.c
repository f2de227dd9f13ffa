#include "grid/hash.h"

#include "grid/journal.h"

static uint64_t hash_current(uint64_t hash, const current *hashed) {
    if (current_is_still(hashed)) return 0;
    uint64_t words[CURRENT_WORDS];
    memcpy(words, hashed, sizeof words);
    for (int i = 0; i < CURRENT_WORDS; i++) hash = hash_with(hash, words[i]);
    return hash;
}

/* A sum of one term for each plane that is not empty. So air adds nothing however it is stored, and the order
 * of chunks does not matter. */
static uint64_t hash_chunk(const grid *cells, const chunk *hashed, const uint64_t keys[CHUNK],
                           uint64_t empty) {
    if (!hashed->cells && hashed->material == SCREE_AIR) return 0;
    digest_fn *const digest = KERNEL_FOR(cells->simd, scree_digest);
    uint64_t scratch[CHUNK];
    uint64_t place = hash_at(0, hashed->x, hashed->y), sum = 0;
    FOR_EACH_BIT (plane, HASHED_PLANES & grid_planes_in_use(cells)) {
        const uint64_t found = digest(grid_plane(cells, hashed, plane, scratch), keys);
        if (found != empty) sum += mix64(hash_with(place, plane_id(plane)) ^ found);
    }
    FOR_EACH_LAYER (each, hashed->cells ? hashed->cells->attached : 0u)
        for (uint32_t bit = 0; bit < hashed->cells->layer_bits[each]; bit++) {
            const uint64_t found = digest(hashed->cells->layers[each][bit], keys);
            if (found != empty) sum += mix64(hash_with(place, layer_id((layer)each) + bit) ^ found);
        }
    return hashed->cells ? sum + hash_current(place, &hashed->cells->current) : sum;
}

uint64_t scree_grid_hash(grid *cells) {
    uint64_t keys[CHUNK];
    for (uint64_t x = 0; x < CHUNK; x++) keys[x] = hash_with(0, x);
    const uint64_t empty = KERNEL_FOR(cells->simd, scree_digest)((const uint64_t[CHUNK]){0}, keys);
    for (chunk *changed; (changed = journal_first(cells, FOR_HASH)); journal_drop_first(cells, FOR_HASH)) {
        uint64_t *term = &chunk_history(changed)->hash;
        cells->hash_sum -= *term;
        cells->hash_sum += *term = hash_chunk(cells, changed, keys, empty);
    }
    return cells->hash_sum;
}
