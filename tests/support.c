#include "support.h"

#include "world/world.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

void check_between(double value, double least, double most, const char *name, const char *file, int line) {
    if (value >= least && value <= most) return;
    print_error("%s is %g, not from %g to %g\n", name, value, least, most);
    _fail(file, line);
}

void check_mentions(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" does not mention \"%s\"\n", text, part);
    _fail(file, line);
}

int32_t roll(uint64_t *seed, int32_t least, int32_t most) {
    return least + (int32_t)random_below(mix64(*seed += GOLDEN_GAMMA), (uint32_t)(most - least + 1));
}

scree_rect roll_rect(uint64_t *seed, scree_rect around, int32_t largest) {
    scree_rect rect;
    rect.width = roll(seed, 0, largest);
    rect.height = roll(seed, 0, largest);
    rect.x = roll(seed, around.x - rect.width, around.x + around.width);
    rect.y = roll(seed, around.y - rect.height, around.y + around.height);
    return rect;
}

void *allocate(size_t bytes) {
    void *block = calloc(1, bytes + 1);
    if (!block) abort();
    return block;
}

scree_world_def sized(int32_t width, int32_t height) {
    scree_world_def def = scree_world_def_default();
    def.width_cells = width;
    def.height_cells = height;
    return def;
}

scree_world *create(scree_world_def def) {
    scree_world *world = NULL;
    assert_ok(scree_world_create(&def, &world, NULL));
    return world;
}

scree_world *create_scene(const char *name, scree_world_def def) {
    scree_world *world = NULL;
    assert_ok(scene_create(scene_find(name), &def, &world, NULL));
    return world;
}

recipe open_recipe(const scree_world *world) {
    recipe made;
    assert_true(recipe_open(&made, world));
    return made;
}

scree_pool *create_pool(uint32_t threads) {
    scree_pool_def def = scree_pool_def_default();
    def.thread_count = threads;
    scree_pool *pool = NULL;
    assert_ok(scree_pool_create(&def, &pool, NULL));
    return pool;
}

void use_every_thread(scree_world *world, scree_executor executor) {
    assert_ok(scree_world_set_executor(world, executor));
    world->chunks_per_thread = 1;
}

void fill(scree_world *world, scree_rect rect, scree_material material) {
    assert_ok(scree_world_fill(world, rect, material));
}

static size_t area(scree_rect rect) {
    return (size_t)rect.width * (size_t)rect.height;
}

void sprinkle(scree_world *world, scree_rect rect, scree_material material, int percent, uint64_t seed) {
    scree_material *cells = allocate(area(rect) * sizeof *cells);
    for (size_t i = 0; i < area(rect); i++)
        cells[i] = roll(&seed, 0, 99) < percent ? material : SCREE_NO_MATERIAL;
    assert_ok(scree_world_write(world, rect, cells, (size_t)rect.width));
    free(cells);
}

void shuffle(scree_world *world, scree_rect rect, uint64_t seed) {
    static const int percents[] = {[STONE] = 2, [SAND] = 18, [WATER] = 16, [OIL] = 11, [GAS] = 5};
    for (scree_material material = GAS; material > AIR; material--)
        sprinkle(world, rect, material, percents[material], hash_with(seed, material));
}

void step(scree_world *world, int count) {
    for (int i = 0; i < count; i++) assert_ok(scree_world_step(world));
}

int settle(scree_world *world, int limit) {
    for (int steps = 1; steps <= limit; steps++) {
        step(world, 1);
        if (!scree_world_stats(world).awake_chunks && !scree_world_stats(world).flying_particles)
            return steps;
    }
    fail_msg("%d chunks are awake after %d steps", (int)scree_world_stats(world).awake_chunks, limit);
    return limit;
}

uint64_t count_in(const scree_world *world, scree_rect rect, scree_material material) {
    uint64_t counts[SCREE_MAX_MATERIALS];
    assert_ok(scree_world_count(world, rect, counts));
    return counts[material];
}

uint64_t count_all(const scree_world *world, scree_material material) {
    return count_in(world, scree_world_bounds(world), material);
}

uint64_t count_named(const scree_world *world, const char *name) {
    return count_all(world, scree_world_material(world, name));
}

void fill_named(scree_world *world, scree_rect rect, const char *name) {
    fill(world, rect, scree_world_material(world, name));
}

scree_material *read_cells(const scree_world *world, scree_rect rect) {
    scree_material *cells = allocate(area(rect) * sizeof *cells);
    assert_ok(scree_world_read(world, rect, cells, (size_t)rect.width));
    return cells;
}

spread spread_of(const scree_world *world, scree_material material) {
    scree_rect all = scree_world_bounds(world);
    scree_material *cells = read_cells(world, all);
    spread found = {.left = INT32_MAX, .top = INT32_MAX, .right = -1, .bottom = -1};
    for (int32_t y = 0; y < all.height; y++)
        for (int32_t x = 0; x < all.width; x++) {
            if (cells[y * all.width + x] != material) continue;
            found = (spread){found.count + 1,
                             found.x + x,
                             found.y + y,
                             found.x_variance + (double)x * x,
                             found.y_variance + (double)y * y,
                             min_i32(found.left, x),
                             min_i32(found.top, y),
                             max_i32(found.right, x),
                             y};
        }
    free(cells);
    double count = (double)found.count;
    found.x /= count;
    found.y /= count;
    found.x_variance = found.x_variance / count - found.x * found.x;
    found.y_variance = found.y_variance / count - found.y * found.y;
    return found;
}

static void *acquire(void *context, size_t bytes, size_t alignment) {
    ledger *book = context;
    if (++book->calls == book->failing) return NULL;
    book->bytes += bytes;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *block, size_t bytes) {
    ((ledger *)context)->bytes -= bytes;
    free(block);
}

scree_allocator ledger_allocator(ledger *book) {
    return (scree_allocator){acquire, release, book};
}

static char scratch_folder[] = "/tmp/scree-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static char paths[8][256];
    static unsigned calls;
    if (!calls) assert_true(mkdtemp(scratch_folder) && atexit(remove_scratch) == 0);
    char *path = paths[calls++ % COUNT_OF(paths)];
    (void)snprintf(path, sizeof paths[0], "%s/%s", scratch_folder, name);
    return path;
}

void write_file(const char *path, const void *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
}

char *read_file(const char *path, size_t *count) {
    FILE *file = fopen(path, "rb");
    assert_true(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    char *bytes = allocate(size);
    assert_true(fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size && fclose(file) == 0);
    if (count) *count = size;
    return bytes;
}

const char *copy_folder(const char *from, const char *name) {
    const char *to = scratch_path(name);
    DIR *entries = opendir(from);
    assert_true(entries && mkdir(to, 0700) == 0);
    for (const struct dirent *each; entries && (each = readdir(entries));) {
        if (each->d_name[0] == '.') continue;
        char path[1024];
        size_t count;
        (void)snprintf(path, sizeof path, "%s/%s", from, each->d_name);
        char *bytes = read_file(path, &count);
        (void)snprintf(path, sizeof path, "%s/%s", to, each->d_name);
        write_file(path, bytes, count);
        free(bytes);
    }
    assert_true(entries && closedir(entries) == 0);
    return to;
}

static bool write_tape(void *context, const void *bytes, size_t count) {
    tape *written = context;
    uint8_t *longer = realloc(written->bytes, (size_t)1 << bit_width(written->count + count));
    if (!longer) return false;
    written->bytes = longer;
    memcpy(longer + written->count, bytes, count);
    written->count += count;
    return true;
}

static bool read_tape(void *context, void *bytes, size_t count) {
    tape *read = context;
    if (count > read->count - read->position) return false;
    memcpy(bytes, read->bytes + read->position, count);
    read->position += count;
    return true;
}

scree_sink tape_sink(tape *written) {
    return (scree_sink){write_tape, written};
}

scree_source tape_source(tape *read) {
    read->position = 0;
    return (scree_source){read_tape, read};
}

scree_world *duplicate(const scree_world *world, scree_load_def def) {
    tape state = {0};
    scree_world *copy = NULL;
    def.materials = scree_world_materials(world);
    assert_ok(scree_world_export(world, tape_sink(&state), NULL));
    assert_ok(scree_world_import(tape_source(&state), &def, &copy, NULL));
    free(state.bytes);
    return copy;
}
