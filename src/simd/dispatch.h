/* Choosing among the builds of a kernel. */
#pragma once

#include <scree/base.h>

/* The most lanes of any instruction set. Work is cut at multiples of it, so that all do the same. */
enum { MAX_LANES = 8 };

/* DECLARE_KERNEL(type, name) declares every build of `name`, a function or a table.
 * KERNEL_FOR(simd, name) is the address of one of them. */
#ifdef SCREE_HAS_X86_KERNELS
#define DECLARE_KERNEL(type, name) extern type name##_portable, name##_avx2, name##_avx512
#define KERNEL_FOR(simd, name)                                                                               \
    ((simd) == SCREE_SIMD_AVX512 ? &name##_avx512                                                            \
     : (simd) == SCREE_SIMD_AVX2 ? &name##_avx2                                                              \
                                 : &name##_portable)
#elif defined(SCREE_HAS_NEON_KERNELS)
#define DECLARE_KERNEL(type, name) extern type name##_portable, name##_neon
#define KERNEL_FOR(simd, name) ((simd) == SCREE_SIMD_NEON ? &name##_neon : &name##_portable)
#elif defined(SCREE_HAS_WASM_KERNELS)
#define DECLARE_KERNEL(type, name) extern type name##_portable, name##_wasm
#define KERNEL_FOR(simd, name) ((simd) == SCREE_SIMD_WASM ? &name##_wasm : &name##_portable)
#else
#define DECLARE_KERNEL(type, name) extern type name##_portable
#define KERNEL_FOR(simd, name) ((void)(simd), &name##_portable)
#endif

/* Replaces SCREE_SIMD_BEST with a real instruction set, and refuses one that cannot run. */
scree_status scree_simd_resolve(scree_simd *simd, scree_error *error);
