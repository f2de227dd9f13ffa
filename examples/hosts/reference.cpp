// reference.c, in a host that lends scree its allocator. With the argument "jobs", it lends its job system
// too.
#include "job_system.hpp"

#include <scree/scree.hpp>

#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdio>

namespace {

constexpr int32_t side = 1024, steps = 100, rounds = 15;
constexpr scree_rect all{0, 0, side, side};

struct CountingMemory : std::pmr::memory_resource {
    size_t bytes_out = 0;

    void *do_allocate(size_t bytes, size_t alignment) override {
        void *block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
        bytes_out += bytes;
        return block;
    }
    void do_deallocate(void *block, size_t bytes, size_t alignment) override {
        bytes_out -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource &other) const noexcept override {
        return this == &other;
    }
};

struct Host {
    CountingMemory memory;
    std::vector<scree_material> cells;
    std::vector<uint32_t> pixels = std::vector<uint32_t>(size_t(side) * side);
    std::array<double, 3> least{1e18, 1e18, 1e18};

    template <class Work>
    void time(size_t part, Work work) {
        const auto started = std::chrono::steady_clock::now();
        work();
        least[part] = std::min(
            least[part],
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - started).count());
    }

    uint64_t play(scree_executor executor) {
        scree_world_def def = scree_world_def_default();
        def.seed = 7;
        def.executor = executor;
        def.allocator = scree::allocator(memory);
        const scree::Owned<scree_world> owned = scree::create(scree_world_create, def);
        scree_world *world = owned.get();
        std::vector<scree_material> crate(32 * 32, scree_world_material(world, "stone"));
        const scree_blast blast{500, 610, 40, 0, 0, SCREE_AIR, {}};
        scree_body_def body_def{};
        body_def.sprite.width = body_def.sprite.height = 32;
        body_def.sprite.cells = crate.data();
        body_def.pose = {{200, 300}, 0};
        scree_canvas canvas{};
        canvas.rect = all;
        canvas.pixels = pixels.data();
        canvas.stride_bytes = side * 4;
        scree_body body{};
        time(0, [&] {
            scree::check(scree_world_write(world, all, cells.data(), side));
            scree::check(scree_world_paint(world, scree_area_disc(500, 700, 90), crate[0], nullptr, nullptr));
            scree::check(scree_world_explode(world, &blast, nullptr));
            scree::check(scree_body_create(world, &body_def, &body, nullptr));
        });
        time(1, [&] {
            for (int step = 0; step < steps; step++) {
                scree::check(scree_body_set_pose(world, body, {{200 + step * 1.5, 300}, step / 64.0}));
                scree::check(scree_world_step(world));
            }
        });
        for (int picture = 0; picture < 10; picture++)
            time(2, [&] { scree::check(scree_world_render(world, &canvas)); });
        if (memory.bytes_out != scree_world_stats(world).memory_bytes)
            throw std::runtime_error("memory came from elsewhere");
        return scree_world_hash(world);
    }
};

} // namespace

int main(int argc, char **) try {
    constexpr std::array<scree_material, 10> kinds{2, 2, 3, 3, 4, 5};
    const bool lends_jobs = argc > 1;
    JobSystem jobs(lends_jobs ? 1 : 0);
    Host host;
    for (uint32_t i = 0, dice = 1; i < side * side; i++)
        host.cells.push_back(kinds[(dice = (dice * 75 + 74) % 65537) % 10]);
    uint64_t hash = 0;
    for (int round = 0; round < rounds; round++) hash = host.play(jobs.executor());
    if (host.memory.bytes_out || (lends_jobs && !jobs.jobs_run))
        throw std::runtime_error("memory was kept, or no job ran");
    std::printf("%016" PRIx64 " %.0f %.0f %.0f\n", hash, host.least[0], host.least[1], host.least[2]);
} catch (const std::exception &failure) {
    (void)std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
