/* The scene that every host here plays. Each prints the hash, and then the least time in microseconds for the
 * edits, for 100 steps and for a picture. */
#include <scree/scree.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 1024, STEPS = 100, ROUNDS = 15 };
static const scree_rect all = {0, 0, SIDE, SIDE};

static void check(scree_status status) {
    if (status == SCREE_OK) return;
    (void)fprintf(stderr, "%s\n", scree_last_error()->message);
    exit(EXIT_FAILURE);
}

static double now_us(void) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double keep_least(double *least, double started) {
    const double now = now_us();
    if (now - started < *least) *least = now - started;
    return now;
}

int main(void) {
    static scree_material cells[SIDE * SIDE], crate[32 * 32];
    uint32_t *pixels = calloc(SIDE * SIDE, sizeof *pixels);
    static const scree_material kinds[10] = {2, 2, 3, 3, 4, 5};
    for (uint32_t i = 0, dice = 1; i < SIDE * SIDE; i++)
        cells[i] = kinds[(dice = (dice * 75 + 74) % 65537) % 10];
    scree_world_def def = scree_world_def_default();
    def.seed = 7;
    double least[3] = {1e18, 1e18, 1e18};
    uint64_t hash = 0;
    for (int round = 0; round < ROUNDS; round++) {
        scree_world *world;
        scree_body body;
        check(scree_world_create(&def, &world, NULL));
        const scree_material stone = scree_world_material(world, "stone");
        for (int i = 0; i < 32 * 32; i++) crate[i] = stone;
        double started = now_us();
        check(scree_world_write(world, all, cells, SIDE));
        check(scree_world_paint(world, scree_area_disc(500, 700, 90), stone, NULL, NULL));
        check(scree_world_explode(world, &(scree_blast){500, 610, .radius_cells = 40}, NULL));
        check(scree_body_create(
            world, &(scree_body_def){.sprite = {32, 32, .cells = crate}, .pose = {{200, 300}, 0}}, &body,
            NULL));
        started = keep_least(&least[0], started);
        for (int step = 0; step < STEPS; step++) {
            check(scree_body_set_pose(world, body, (scree_pose){{200 + step * 1.5, 300}, step / 64.0}));
            check(scree_world_step(world));
        }
        started = keep_least(&least[1], started);
        for (int picture = 0; picture < 10; picture++) {
            check(scree_world_render(world, &(scree_canvas){all, pixels, .stride_bytes = SIDE * 4}));
            started = keep_least(&least[2], started);
        }
        hash = scree_world_hash(world);
        scree_world_destroy(world);
    }
    free(pixels);
    printf("%016" PRIx64 " %.0f %.0f %.0f\n", hash, least[0], least[1], least[2]);
    return 0;
}
