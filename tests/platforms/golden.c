/* The golden hashes, with no test library, so that it runs wherever the core does.
 *
 *   golden check FILE     checks them on each instruction set, and writes a world's state to FILE
 *   golden open FILE...   checks that each state, from any platform, opens and goes on to the golden hash */
#include "../goldens.h"
#include "io/file_bytes.h"
#include "world/world.h"

#include <inttypes.h>

enum { GOLDEN_COUNT = COUNT_OF(goldens), STEPS_AFTER_SAVING = 60 };

static void require(bool holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

static void play_to(scree_world *world, const struct golden *played, int last_step) {
    while (scree_world_stats(world).steps < (uint64_t)last_step)
        require(scene_feed(scene_find(played->scene), world, NULL) == SCREE_OK &&
                    scree_world_step(world) == SCREE_OK,
                "a step");
}

static scree_world *start(const struct golden *played, scree_simd simd, scree_pool *pool) {
    scree_world_def def = scree_world_def_default();
    def.width_cells = played->width;
    def.height_cells = played->height;
    def.seed = GOLDEN_SEED;
    def.simd = simd;
    def.executor = scree_pool_executor(pool);
    scree_world *world = NULL;
    require(scene_create(scene_find(played->scene), &def, &world, NULL) == SCREE_OK, played->scene);
    world->chunks_per_thread = 1;
    return world;
}

/* Covers what the hash does not: drawing, and the floating point in forces. */
static uint64_t hash_outputs(scree_world *world) {
    const scree_rect all = scree_world_bounds(world);
    const size_t count = (size_t)all.width * (size_t)all.height;
    uint32_t *pixels = malloc(count * sizeof *pixels);
    require(pixels &&
                scree_world_render(
                    world, &(scree_canvas){all, pixels, .stride_bytes = (size_t)all.width * 4}) == SCREE_OK,
            "drawing");
    uint64_t hash = 0, bits;
    for (size_t i = 0; i < count; i++) hash = hash_with(hash, pixels[i]);
    free(pixels);
    for (scree_body each = {0}; (each = scree_world_next_body(world, each)).generation;) {
        scree_forces found;
        require(scree_world_body_forces(world, &each, 1, 0.25, &found) == SCREE_OK, "forces");
        memcpy(&bits, &found.torque, sizeof bits);
        hash = hash_with(hash, bits);
    }
    return hash;
}

static void check(const char *path) {
    scree_pool_def def = scree_pool_def_default();
    scree_pool *pool = NULL;
#ifdef SCREE_HAS_THREADS
    def.thread_count = 4;
#endif
    require(scree_pool_create(&def, &pool, NULL) == SCREE_OK, "starting threads");
    for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++) {
        uint64_t outputs = 0;
        for (const struct golden *each = goldens; each < goldens + GOLDEN_COUNT && scree_simd_available(simd);
             each++) {
            scree_world *world = start(each, simd, pool);
            play_to(world, each, each->steps);
            require(scree_world_hash(world) == each->hash, each->scene);
            outputs = hash_with(outputs, hash_outputs(world));
            scree_world_destroy(world);
        }
        if (outputs)
            printf("%016" PRIx64 " %s, %u threads\n", outputs, scree_simd_name(simd),
                   max_u32(def.thread_count, 1));
    }
    const struct golden *last = &goldens[GOLDEN_COUNT - 1];
    scree_world *world = start(last, SCREE_SIMD_BEST, pool);
    play_to(world, last, last->steps - STEPS_AFTER_SAVING);
    FILE *file = fopen(path, "wb");
    require(file && scree_world_export(world, (scree_sink){file_write, file}, NULL) == SCREE_OK &&
                fclose(file) == 0,
            path);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
}

static void open_state(const char *path) {
    const struct golden *last = &goldens[GOLDEN_COUNT - 1];
    scree_world *world = NULL;
    FILE *file = fopen(path, "rb");
    require(file && scree_world_import((scree_source){file_read, file}, NULL, &world, NULL) == SCREE_OK &&
                fclose(file) == 0,
            path);
    play_to(world, last, last->steps);
    require(scree_world_hash(world) == last->hash, path);
    scree_world_destroy(world);
}

int main(int argc, char **argv) {
    require(argc >= 3, "usage: golden check FILE, or golden open FILE...");
    if (strcmp(argv[1], "check") == 0)
        check(argv[2]);
    else
        for (int i = 2; i < argc; i++) open_state(argv[i]);
    return 0;
}
