#include "state/trie.h"

#include "grid/wake.h"

/* Each level splits a square 8 by 8, and eight of them cover all coordinates. Level 0 is the copies. */
enum { ROOT_LEVEL = 8, ORIGIN = SCREE_COORDINATE_LIMIT / CHUNK };
_Static_assert(2 * ORIGIN == 1 << ROOT_LEVEL * PAGE_SHIFT, "the root covers the world");

struct trie {
    uint32_t owners, level;
};

typedef struct branch {
    trie node;
    trie *children[PAGE_CHUNKS];
} branch;

typedef struct leaf {
    trie node;
    box dirty;
    uint32_t fill_step;
    scree_material material;
    bool cut_whole;
    cell_bits kept;   /* The planes that follow. None if it is uniform. */
    layer_set layers; /* Their planes come after those. */
    int plane_count;
    bool flows; /* Then the current comes last, in the room of one more plane. */
    alignas(CACHE_LINE) plane_words planes[];
} leaf;

static size_t leaf_bytes(int plane_count) {
    return sizeof(leaf) + (size_t)plane_count * sizeof(uint64_t[CHUNK]);
}

static int child_index(const chunk *of, uint32_t level) {
    const uint32_t shift = (level - 1) * PAGE_SHIFT;
    return index_in_page((of->x + ORIGIN) >> shift, (of->y + ORIGIN) >> shift);
}

trie *scree_trie_share(trie *root) {
    if (root) root->owners++;
    return root;
}

// NOLINTNEXTLINE(misc-no-recursion): at most nine deep.
void scree_trie_release(heap *memory, trie *root) {
    if (!root || --root->owners) return;
    for (int i = 0; root->level && i < PAGE_CHUNKS; i++)
        scree_trie_release(memory, ((branch *)root)->children[i]);
    scree_heap_give(memory, root, root->level ? sizeof(branch) : leaf_bytes(((leaf *)root)->plane_count));
}

/* The branch in a slot, copied first if another version has it too. */
static branch *own_branch(heap *memory, trie **slot, uint32_t level) {
    branch *old = (branch *)*slot;
    if (old && old->node.owners == 1) return old;
    branch *copy = scree_heap_take(memory, sizeof *copy);
    if (!copy) return NULL;
    copy->node = (trie){1, level};
    for (int i = 0; i < PAGE_CHUNKS; i++) copy->children[i] = old ? scree_trie_share(old->children[i]) : NULL;
    scree_trie_release(memory, *slot);
    *slot = &copy->node;
    return copy;
}

static leaf *copy_chunk(const grid *cells, chunk *copied) {
    const cell_planes *from = copied->cells;
    cell_bits kept = from ? grid_planes_in_use(cells) : 0;
    FOR_EACH_BIT (plane, kept & MOTION_PLANES)
        if (words_are_zero(from->plane[plane], CHUNK)) kept &= ~plane_bit(plane);
    const layer_set layers = from ? scree_layers_in_use(from) : 0;
    const bool flows = from && !current_is_still(&from->current);
    int plane_count = count_bits(kept) + flows;
    FOR_EACH_LAYER (each, layers) plane_count += cells->layers.bits[each];
    leaf *copy = scree_heap_take(cells->memory, leaf_bytes(plane_count));
    if (!copy) return NULL;
    *copy = (leaf){{1, 0},
                   copied->dirty,
                   copied->fill_step,
                   copied->material,
                   chunk_history(copied)->cut_whole,
                   kept,
                   layers,
                   plane_count,
                   flows};
    if (!from) return copy;
    plane_words *to = copy->planes;
    FOR_EACH_BIT (plane, kept) memcpy(to++, from->plane[plane], sizeof *to);
    FOR_EACH_LAYER (each, layers) {
        memcpy(to, from->layers[each], cells->layers.bits[each] * sizeof *to);
        to += cells->layers.bits[each];
    }
    if (flows) memcpy(to, &from->current, sizeof(current));
    return copy;
}

bool scree_trie_store(grid *cells, trie **root, chunk *stored) {
    trie **slot = root;
    for (uint32_t level = ROOT_LEVEL; level; level--) {
        branch *parent = own_branch(cells->memory, slot, level);
        if (!parent) return false;
        slot = &parent->children[child_index(stored, level)];
    }
    leaf *copy = copy_chunk(cells, stored);
    if (!copy) return false;
    scree_trie_release(cells->memory, *slot);
    *slot = &copy->node;
    return true;
}

static const trie *child_of(const trie *parent, int index) {
    return parent ? ((const branch *)parent)->children[index] : NULL;
}

typedef struct comparing {
    grid *cells;
    chunk_visitor *visit;
    void *context;
} comparing;

// NOLINTNEXTLINE(misc-no-recursion): at most nine deep.
static void compare(const comparing *job, const trie *one, const trie *other, int32_t x, int32_t y) {
    if (one == other) return;
    if (!(one ? one : other)->level) {
        job->visit(job->context, scree_directory_find(&job->cells->pages, x - ORIGIN, y - ORIGIN));
        return;
    }
    for (int i = 0; i < PAGE_CHUNKS; i++)
        compare(job, child_of(one, i), child_of(other, i), x * PAGE_SIDE + i / PAGE_SIDE,
                y * PAGE_SIDE + i % PAGE_SIDE);
}

void scree_trie_compare(grid *cells, const trie *one, const trie *other, chunk_visitor *visit,
                        void *context) {
    compare(&(comparing){cells, visit, context}, one, other, 0, 0);
}

static const leaf *find(const trie *node, const chunk *wanted) {
    static const leaf air = {.material = SCREE_AIR};
    for (uint32_t level = ROOT_LEVEL; level; level--) node = child_of(node, child_index(wanted, level));
    return node ? (const leaf *)node : &air;
}

void scree_trie_need_storage(const trie *root, const chunk *target, storage_need *need) {
    const leaf *copy = find(root, target);
    if (copy->kept) need_storage(need, target, copy->layers);
}

static void recall_planes(grid *cells, const leaf *copy, chunk *target) {
    cell_planes *to = scree_grid_make_layered(cells, target, copy->layers);
    scree_layers_detach(&cells->layers, to, (layer_set)~copy->layers);
    const plane_words *from = copy->planes;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (copy->kept & plane_bit(plane))
            memcpy(to->plane[plane], from++, sizeof *from);
        else
            memset(to->plane[plane], 0, sizeof *from);
    FOR_EACH_LAYER (each, copy->layers) {
        memcpy(to->layers[each], from, cells->layers.bits[each] * sizeof *from);
        from += cells->layers.bits[each];
    }
    to->current = (current){0};
    if (copy->flows) memcpy(&to->current, from, sizeof(current));
    target->fill_step = copy->fill_step;
}

void scree_trie_recall(grid *cells, const trie *root, chunk *target) {
    const leaf *copy = find(root, target);
    if (copy->kept)
        recall_planes(cells, copy, target);
    else
        scree_grid_reset(cells, target, copy->material, copy->fill_step);
    chunk_history(target)->cut_whole = copy->cut_whole;
    scree_grid_adopt(cells, target, copy->dirty);
}
