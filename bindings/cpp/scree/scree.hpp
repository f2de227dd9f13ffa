// Ownership and exceptions for C++17. The C calls do the rest.
#pragma once

#include <scree/scree.h>

#include <memory>
#include <memory_resource>
#include <stdexcept>

namespace scree {

struct Error : std::runtime_error {
    Error(scree_status failure, const char *message) : std::runtime_error(message), status(failure) {}
    scree_status status;
};

inline void check(scree_status status, const scree_error *cause = nullptr) {
    if (status != SCREE_OK) throw Error(status, (cause ? cause : scree_last_error())->message);
}

struct Destroy {
    void operator()(scree_world *world) const {
        scree_world_destroy(world);
    }
    void operator()(scree_pool *pool) const {
        scree_pool_destroy(pool);
    }
    void operator()(scree_map *map) const {
        scree_map_destroy(map);
    }
    void operator()(scree_materials *materials) const {
        scree_materials_destroy(materials);
    }
};

template <class Object>
using Owned = std::unique_ptr<Object, Destroy>;

// For example, scree::create(scree_world_create, def).
template <class Def, class Object>
Owned<Object> create(scree_status (*make)(const Def *, Object **, scree_error *), const Def &def) {
    Object *made = nullptr;
    scree_error cause;
    check(make(&def, &made, &cause), &cause);
    return Owned<Object>(made);
}

// The resource must outlive what uses it.
inline scree_allocator allocator(std::pmr::memory_resource &resource) {
    // A release is not told the alignment, so every block gets the greatest.
    constexpr size_t alignment = 64;
    return {[](void *from, size_t bytes, size_t) noexcept -> void * {
                try {
                    return static_cast<std::pmr::memory_resource *>(from)->allocate(bytes, alignment);
                } catch (const std::bad_alloc &) {
                    return nullptr;
                }
            },
            [](void *to, void *block, size_t bytes) noexcept {
                static_cast<std::pmr::memory_resource *>(to)->deallocate(block, bytes, alignment);
            },
            &resource};
}

} // namespace scree
