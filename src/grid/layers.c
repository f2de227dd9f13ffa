#include "grid/layers.h"

layer_set scree_layers_in_use(const cell_planes *cells) {
    unsigned found = 0;
    FOR_EACH_LAYER (each, cells->attached)
        for (int bit = 0; bit < cells->layer_bits[each] && !(found >> each); bit++) {
            uint64_t any = 0;
            for (int x = 0; x < CHUNK; x++) any |= cells->layers[each][bit][x];
            found |= (unsigned)(any != 0) << each;
        }
    return (layer_set)found;
}

void scree_layers_enable(layer_store *store, layer each, uint32_t bits) {
    CHECK(bits <= MAX_LAYER_BITS && !store->attached_count);
    store->bits[each] = (uint8_t)bits;
    store->enabled = (layer_set)((store->enabled & ~(1u << each)) | (unsigned)(bits != 0) << each);
    store->spare[each].block_bytes =
        bits * sizeof(plane_words) + CACHE_LINE; /* Kernels read a word past the end. */
}

bool scree_layers_attach(layer_store *store, heap *memory, cell_planes *cells, layer_set wanted) {
    CHECK(!(wanted & ~store->enabled));
    FOR_EACH_LAYER (each, wanted & ~(unsigned)cells->attached) {
        void *block = scree_free_list_take(memory, &store->spare[each]);
        if (!block) return false;
        cells->layers[each] = memset(block, 0, store->spare[each].block_bytes);
        cells->layer_bits[each] = store->bits[each];
        cells->attached |= (layer_set)(1 << each);
        store->attached_count++;
    }
    return true;
}

void scree_layers_detach(layer_store *store, cell_planes *cells, layer_set unwanted) {
    FOR_EACH_LAYER (each, unwanted & cells->attached) {
        scree_free_list_give(&store->spare[each], cells->layers[each]);
        cells->layers[each] = NULL;
        cells->layer_bits[each] = 0;
        store->attached_count--;
    }
    cells->attached &= (layer_set)~unwanted;
    cells->carried &= (layer_set)~unwanted;
}
