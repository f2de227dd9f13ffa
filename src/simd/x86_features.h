/* Which x86 kernels a CPU runs, from Intel's manual, volume 1, sections 14.7 and 15.2. These match the flags
 * in meson.build. */
#pragma once

#include <scree/base.h>

typedef struct x86_features {
    uint32_t basic;    /* ECX of CPUID leaf 1. */
    uint32_t extended; /* EBX of leaf 7. */
    uint32_t saved;    /* XCR0: the registers that the OS saves. */
    uint32_t amd;      /* ECX of leaf 0x80000001, which Intel has too. */
} x86_features;

enum { X86_LZCNT = 1 << 5 };
enum { X86_POPCNT = 1 << 23, X86_OSXSAVE = 1 << 27, X86_AVX = 1 << 28 };
enum {
    X86_BMI = 1 << 3,
    X86_AVX2 = 1 << 5,
    X86_BMI2 = 1 << 8,
    X86_AVX512F = 1 << 16,
    X86_AVX512BW = 1 << 30
};
#define X86_AVX512VL (1u << 31)
enum { X86_SAVES_YMM = 0x06, X86_SAVES_ZMM = 0xe6 };

static inline bool x86_runs(x86_features cpu, scree_simd simd) {
    const bool wide = simd == SCREE_SIMD_AVX512;
    const x86_features needed = {X86_POPCNT | X86_OSXSAVE | X86_AVX,
                                 X86_BMI | X86_AVX2 | X86_BMI2 |
                                     (wide ? X86_AVX512F | X86_AVX512BW | X86_AVX512VL : 0),
                                 wide ? X86_SAVES_ZMM : X86_SAVES_YMM, X86_LZCNT};
    return !(needed.basic & ~cpu.basic) && !(needed.extended & ~cpu.extended) &&
           !(needed.saved & ~cpu.saved) && !(needed.amd & ~cpu.amd);
}
