/* What the tests share. Every helper fails the test if its call does. */
#pragma once

#include "base/bits.h"
#include "base/random.h"
#include "scenes/recipe.h"
#include "scenes/scenes.h"

#include <scree/scree.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                               \
    }
#define T(name) cmocka_unit_test(name)

#define assert_ok(status) assert_int_equal(status, SCREE_OK)
#define assert_between(value, least, most) check_between(value, least, most, #value, __FILE__, __LINE__)
#define assert_mentions(text, part) check_mentions(text, part, __FILE__, __LINE__)
void check_between(double value, double least, double most, const char *name, const char *file, int line);
void check_mentions(const char *text, const char *part, const char *file, int line);

/* The first default materials. A test checks that these are right. */
enum { AIR, STONE, SAND, WATER, OIL, GAS, BASIC_MATERIALS };

#define RECT(x, y, width, height) ((scree_rect){x, y, width, height})

/* A seeded stream of random numbers, from `least` to `most`. */
int32_t roll(uint64_t *seed, int32_t least, int32_t most);
scree_rect roll_rect(uint64_t *seed, scree_rect around, int32_t largest);

void *allocate(size_t bytes);

scree_world_def sized(int32_t width, int32_t height);
scree_world *create(scree_world_def def);
scree_world *create_scene(const char *name, scree_world_def def);
scree_pool *create_pool(uint32_t threads);
recipe open_recipe(const scree_world *world);

/* Lets even a small world use every thread. */
void use_every_thread(scree_world *world, scree_executor executor);

void fill(scree_world *world, scree_rect rect, scree_material material);
void sprinkle(scree_world *world, scree_rect rect, scree_material material, int percent, uint64_t seed);

/* Every basic material, at random. */
void shuffle(scree_world *world, scree_rect rect, uint64_t seed);

void step(scree_world *world, int count);

/* Steps until all sleeps, and fails past the limit. Returns the steps taken. */
int settle(scree_world *world, int limit);

uint64_t count_in(const scree_world *world, scree_rect rect, scree_material material);
uint64_t count_all(const scree_world *world, scree_material material);

/* For default materials. */
uint64_t count_named(const scree_world *world, const char *name);
void fill_named(scree_world *world, scree_rect rect, const char *name);

/* The caller frees it. */
scree_material *read_cells(const scree_world *world, scree_rect rect);

/* Where a material's cells are. */
typedef struct spread {
    uint64_t count;
    double x, y, x_variance, y_variance;
    int32_t left, top, right, bottom; /* Inclusive. */
} spread;
spread spread_of(const scree_world *world, scree_material material);

/* An allocator that counts, and fails the call numbered `failing`, from 1. */
typedef struct ledger {
    size_t calls, failing, bytes;
} ledger;
scree_allocator ledger_allocator(ledger *book);

/* Bytes in memory, as a sink and as a source. The caller frees them. */
typedef struct tape {
    uint8_t *bytes;
    size_t count, position;
} tape;
scree_sink tape_sink(tape *written);
scree_source tape_source(tape *read);

/* A second world, by way of export and import. */
scree_world *duplicate(const scree_world *world, scree_load_def def);

/* A path in a folder that is removed at exit. It lasts for the next seven calls. */
const char *scratch_path(const char *name);

/* Copies the files of a folder to the scratch folder, and gives the path there. */
const char *copy_folder(const char *from, const char *name);

void write_file(const char *path, const void *bytes, size_t count);

/* Ends with a zero byte, which `count` leaves out. The caller frees it. */
char *read_file(const char *path, size_t *count);
