/// @file
/// What every other header needs: statuses, errors, rectangles, memory and instruction sets.
///
/// A struct with `reserved` words can grow without changing its size. Leave them 0, as a default function or
/// an initializer does.
#ifndef SCREE_BASE_H
#define SCREE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SCREE_BUILDING)
#define SCREE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SCREE_API __attribute__((visibility("default")))
#else
#define SCREE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The outcome of a call. A call that fails changes nothing.
typedef enum scree_status {
    SCREE_OK = 0,
    SCREE_BAD_ARGUMENT,  ///< A null pointer, an unknown material or a value out of range.
    SCREE_OUT_OF_MEMORY, ///< The allocator returned null.
    SCREE_OUT_OF_REACH,  ///< A rule named a cell outside its window, or one that is not simulated.
    SCREE_BUSY,          ///< The world is in the middle of a step.
    SCREE_TOO_LARGE,     ///< The input is past a documented limit.
    SCREE_UNSUPPORTED,   ///< This CPU or this build lacks what was asked for.
    SCREE_SYSTEM_ERROR,  ///< The operating system refused: a file, a thread or a CPU binding.
    SCREE_BAD_DATA,      ///< A file or text is damaged or makes no sense.
    SCREE_NOT_FOUND,     ///< A search found nothing that fits.
} scree_status;

/// The cause of a failure, in words for a person. A call that takes one also accepts null, and then
/// writes to scree_last_error, as every other call does.
typedef struct scree_error {
    char message[512];
    uint32_t index;    ///< Set only by a call that says so: which entry of a def's lists is at fault.
    const char *field; ///< The name of the argument or field at fault, or null.
} scree_error;

typedef struct scree_point {
    int32_t x, y;
} scree_point;

/// A rectangle of cells. x grows to the right and y downward.
typedef struct scree_rect {
    int32_t x, y, width, height;
} scree_rect;

/// Where an object gets its memory. All zeroes means the C library's heap.
/// Only the thread that called into scree calls these, never a worker.
typedef struct scree_allocator {
    /// Returns null on failure. `alignment` is a power of two, at most 64.
    void *(*acquire)(void *context, size_t bytes, size_t alignment);
    void (*release)(void *context, void *block, size_t bytes);
    void *context;
} scree_allocator;

/// An instruction set. All of them give the same bits.
typedef enum scree_simd {
    SCREE_SIMD_BEST = 0, ///< The fastest that this CPU runs.
    SCREE_SIMD_PORTABLE,
    SCREE_SIMD_AVX2,
    SCREE_SIMD_AVX512,
    SCREE_SIMD_NEON,
    SCREE_SIMD_WASM,
    SCREE_SIMD_COUNT,
} scree_simd;

/// The library's version, such as "0.2.0".
SCREE_API const char *scree_version(void);

/// Why this thread's last failed call failed, unless that was given an error of its own. Read it before the
/// next call.
SCREE_API scree_error *scree_last_error(void);

/// A short description of a status. Never null.
SCREE_API const char *scree_status_text(scree_status status);

/// "best", "portable", "avx2" and so on; null for a value that is not an instruction set.
SCREE_API const char *scree_simd_name(scree_simd simd);

/// Whether this build has the instruction set and this CPU runs it.
SCREE_API bool scree_simd_available(scree_simd simd);

#ifdef __cplusplus
}
#endif
#endif
