/* Files and folders that are damaged, mixed up or refused. */
#include "support.h"

#include <scree/stream.h>

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zstd.h>
#include <zstd_errors.h>

/* The linker sends the library's calls here. */
static atomic_bool folder_sync_fails, locks_fail, zstd_lacks_memory;
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __real_flock(int file, int operation);
size_t __real_ZSTD_decompressStream(ZSTD_DStream *stream, ZSTD_outBuffer *out, ZSTD_inBuffer *in);

int __wrap_fsync(int file) {
    struct stat facts;
    errno = EIO;
    return folder_sync_fails && fstat(file, &facts) == 0 && S_ISDIR(facts.st_mode) ? -1 : 0;
}

int __wrap_flock(int file, int operation) {
    errno = ENOLCK;
    return locks_fail ? -1 : __real_flock(file, operation);
}

size_t __wrap_ZSTD_decompressStream(ZSTD_DStream *stream, ZSTD_outBuffer *out, ZSTD_inBuffer *in) {
    return zstd_lacks_memory ? (size_t)-ZSTD_error_memory_allocation
                             : __real_ZSTD_decompressStream(stream, out, in);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static scree_stream *stream;
static scree_error error;

static scree_status generate(void *context, scree_world *world, scree_rect page) {
    (void)context;
    return scree_world_fill(world, RECT(page.x, 0, 99, 99), STONE);
}

static scree_status open_folder(const char *name) {
    return scree_stream_open(&(scree_stream_def){scratch_path(name), .generate = generate}, &stream, &error);
}

static scree_status visit(int32_t x) {
    scree_status status = SCREE_OK;
    for (int i = 0; i < 3 && status == SCREE_OK; i++, step(scree_stream_world(stream), 1))
        status = scree_stream_set_areas(stream, &RECT(x, 0, 256, 256), 1, &error);
    return status;
}

static scree_status build_and_leave(const char *material) {
    assert_ok(visit(0));
    fill_named(scree_stream_world(stream), RECT(10, 10, 50, 50), material);
    assert_ok(visit(5000));
    return scree_stream_checkpoint(stream, &error);
}

static void assert_built(const char *material) {
    assert_ok(visit(0));
    assert_int_equal(scree_world_get(scree_stream_world(stream), 20, 20),
                     scree_world_material(scree_stream_world(stream), material));
}

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    glob(scratch_path(pattern), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void assert_holds(const char *name, const char *text) {
    char *content = read_file(scratch_path(name), NULL);
    assert_string_equal(content, text);
    free(content);
}

TEST(an_old_checkpoint_beside_new_pages_is_noticed_in_every_version) {
    for (int is_old = 0; is_old < 2; is_old++) {
        const char *name = is_old ? "old" : "new", *checkpoint = is_old ? "old/checkpoint" : "new/checkpoint";
        if (is_old) copy_folder(SAVES "/stream-2", name);
        assert_ok(open_folder(name));
        if (!is_old) assert_ok(build_and_leave("metal"));
        size_t count;
        char *backup = read_file(scratch_path(checkpoint), &count);
        assert_ok(build_and_leave("glass"));
        assert_ok(build_and_leave("basalt"));
        scree_stream_close(stream);
        write_file(scratch_path(checkpoint), backup, count);
        free(backup);
        assert_ok(open_folder(name));
        assert_int_equal(visit(0), SCREE_BAD_DATA);
        assert_mentions(error.message, "page_0_0_0: it is not the page that the checkpoint names");
        scree_stream_close(stream);
    }
}

TEST(pages_without_their_checkpoint_are_refused_but_a_crashed_first_run_starts) {
    assert_ok(open_folder("first"));
    for (int32_t x = 0; !count_files("first/page_0_0_0"); x = 5000) assert_ok(visit(x));
    scree_stream_close(stream);
    assert_ok(open_folder("first"));
    assert_int_equal(scree_world_stats(scree_stream_world(stream)).steps, 0);
    assert_ok(build_and_leave("metal"));
    scree_stream_close(stream);
    assert_int_equal(remove(scratch_path("first/checkpoint")), 0);
    assert_int_equal(open_folder("first"), SCREE_BAD_DATA);
    assert_int_equal(remove(scratch_path("first/has_pages")), 0);
    assert_int_equal(open_folder("first"), SCREE_BAD_DATA);
    assert_mentions(error.message, "has pages but no checkpoint");
}

TEST(a_damaged_or_missing_page_can_be_made_again) {
    assert_ok(open_folder("damaged"));
    assert_int_equal(scree_stream_remake_damaged_page(stream, NULL), SCREE_NOT_FOUND);
    for (int missing = 0; missing < 2; missing++) {
        assert_ok(build_and_leave("metal"));
        write_file(scratch_path(missing ? "damaged/page_0_0_1" : "damaged/page_0_0_0"), "junk", 4);
        if (missing) assert_int_equal(remove(scratch_path("damaged/page_0_0_1")), 0);
        assert_int_equal(visit(0), missing ? SCREE_NOT_FOUND : SCREE_BAD_DATA);
        scree_point page = {9, 9};
        assert_true(scree_stream_damaged_page(stream, &page) && page.x == 0 && page.y == 0);
        assert_ok(scree_stream_remake_damaged_page(stream, NULL));
        assert_built("stone");
        assert_false(scree_stream_damaged_page(stream, NULL));
    }
    assert_holds("damaged/damaged_0_0_00000001", "junk");
    scree_stream_close(stream);
}

static scree_status write_new(void *context, FILE *file, scree_error *cause) {
    (void)context, (void)cause;
    return fputs("new", file) < 0 ? SCREE_SYSTEM_ERROR : SCREE_OK;
}

static scree_status replace(const char *path) {
    return scree_file_replace(path, write_new, NULL, &error);
}

TEST(a_failed_sync_is_reported_and_spoils_neither_checkpoint) {
    assert_ok(open_folder("unsynced"));
    assert_ok(build_and_leave("metal"));
    assert_ok(visit(0));
    fill_named(scree_stream_world(stream), RECT(10, 10, 50, 50), "glass");
    while (!count_files("unsynced/page_0_0_1")) assert_ok(visit(5000));
    usleep(100000);
    folder_sync_fails = true;
    const scree_status status = scree_stream_checkpoint(stream, &error);
    assert_int_equal(replace(scratch_path("lone")), SCREE_SYSTEM_ERROR);
    assert_mentions(error.message, "cannot sync its folder");
    assert_int_equal(scree_stream_open(&(scree_stream_def){.folder = scratch_path("orphan")},
                                       &(scree_stream *){0}, &error),
                     SCREE_SYSTEM_ERROR);
    assert_mentions(error.message, "cannot sync the parent");
    folder_sync_fails = false;
    assert_int_equal(status, SCREE_SYSTEM_ERROR);

    assert_ok(visit(0));
    fill_named(scree_stream_world(stream), RECT(10, 10, 50, 50), "basalt");
    for (int tries = 0; tries < 5000 && !count_files("unsynced/page_0_0_3"); tries++, usleep(1000))
        assert_ok(visit(5000));
    scree_stream_close(stream);
    assert_ok(open_folder("unsynced"));
    assert_built("glass");
    scree_stream_close(stream);
}

TEST(want_of_memory_is_not_called_damage) {
    scree_world *world = NULL;
    zstd_lacks_memory = true;
    assert_int_equal(scree_world_load(SAVES "/version-2.scree", NULL, &world, &error), SCREE_OUT_OF_MEMORY);
    zstd_lacks_memory = false;
}

TEST(a_child_that_outlives_a_crash_does_not_keep_the_lock) {
    int alive[2];
    scratch_path("");
    assert_int_equal(pipe(alive), 0);
    const pid_t host = fork();
    if (host == 0) {
        close(alive[1]);
        if (open_folder("forked") != SCREE_OK) _exit(1);
        _exit(fork() == 0 ? (int)read(alive[0], &(char){0}, 1) : 0);
    }
    int status;
    assert_true(waitpid(host, &status, 0) == host && status == 0);
    assert_ok(open_folder("forked"));
    assert_int_equal(open_folder("forked"), SCREE_BUSY);
    scree_stream_close(stream);
    close(alive[0]);
    close(alive[1]);
    locks_fail = true;
    assert_int_equal(open_folder("forked"), SCREE_SYSTEM_ERROR);
    assert_mentions(error.message, strerror(ENOLCK));
    locks_fail = false;
}

TEST(opening_clears_its_own_half_written_files) {
    assert_int_equal(mkdir(scratch_path("parts"), 0700), 0);
    write_file(scratch_path("parts/page_0_0_0.77-0.part"), "", 0);
    write_file(scratch_path("parts/checkpoint.77-0.part"), "", 0);
    write_file(scratch_path("parts/player.77-0.part"), "the host's", 10);
    assert_ok(open_folder("parts"));
    assert_int_equal(count_files("parts/*.part"), 1);
    assert_holds("parts/player.77-0.part", "the host's");
    scree_stream_close(stream);
}

TEST(replacing_keeps_links_owners_long_names_and_logs) {
    struct stat facts;
    assert_true(symlink("hop", scratch_path("link")) == 0 && symlink("target", scratch_path("hop")) == 0);
    assert_ok(replace(scratch_path("link")));
    assert_true(lstat(scratch_path("link"), &facts) == 0 && S_ISLNK(facts.st_mode));
    assert_holds("target", "new");

    const uid_t owner = geteuid() ? geteuid() : 1234;
    const gid_t group = geteuid() ? getegid() : 4321;
    assert_true(chown(scratch_path("target"), owner, group) == 0 && chmod(scratch_path("target"), 0640) == 0);
    assert_ok(replace(scratch_path("link")));
    assert_true(stat(scratch_path("target"), &facts) == 0 && facts.st_uid == owner && facts.st_gid == group &&
                (facts.st_mode & 0777) == 0640);

    char path[600];
    (void)snprintf(path, sizeof path, "%s%0255d", scratch_path(""), 7);
    assert_ok(replace(path));

    write_file(scratch_path("log"), "old ", 4);
    const int log = open(scratch_path("log"), O_WRONLY | O_APPEND);
    (void)snprintf(path, sizeof path, "/dev/fd/%d", log);
    assert_int_equal(symlink(path, scratch_path("stdout")), 0);
    assert_ok(replace(scratch_path("stdout")));
    close(log);
    assert_holds("log", "old new");
}

RUN_TESTS(T(an_old_checkpoint_beside_new_pages_is_noticed_in_every_version),
          T(pages_without_their_checkpoint_are_refused_but_a_crashed_first_run_starts),
          T(a_damaged_or_missing_page_can_be_made_again),
          T(a_failed_sync_is_reported_and_spoils_neither_checkpoint), T(want_of_memory_is_not_called_damage),
          T(a_child_that_outlives_a_crash_does_not_keep_the_lock),
          T(opening_clears_its_own_half_written_files), T(replacing_keeps_links_owners_long_names_and_logs))
