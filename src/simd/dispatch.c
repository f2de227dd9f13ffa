#include "simd/dispatch.h"

#include "base/error.h"

#ifdef SCREE_HAS_X86_KERNELS
#include "simd/x86_features.h"

#include <cpuid.h>

/* Not __builtin_cpu_supports, whose table is in a runtime that MSVC's linker lacks. */
static x86_features read_features(void) {
    x86_features cpu = {0};
    unsigned unused[3];
    __get_cpuid(1, &unused[0], &unused[1], &cpu.basic, &unused[2]);
    __get_cpuid_count(7, 0, &unused[0], &cpu.extended, &unused[1], &unused[2]);
    __get_cpuid(0x80000001, &unused[0], &unused[1], &cpu.amd, &unused[2]);
    if (cpu.basic & X86_OSXSAVE) __asm__ volatile("xgetbv" : "=a"(cpu.saved), "=d"(unused[0]) : "c"(0));
    return cpu;
}
#endif

const char *scree_simd_name(scree_simd simd) {
    static const char *const names[SCREE_SIMD_COUNT] = {"best", "portable", "avx2", "avx512", "neon", "wasm"};
    return (unsigned)simd < SCREE_SIMD_COUNT ? names[simd] : NULL;
}

bool scree_simd_available(scree_simd simd) {
#ifdef SCREE_HAS_X86_KERNELS
    if (simd == SCREE_SIMD_AVX2 || simd == SCREE_SIMD_AVX512) return x86_runs(read_features(), simd);
#elif defined(SCREE_HAS_NEON_KERNELS)
    if (simd == SCREE_SIMD_NEON) return true; /* Every aarch64 CPU has it. */
#elif defined(SCREE_HAS_WASM_KERNELS)
    if (simd == SCREE_SIMD_WASM) return true; /* An engine without it cannot load the module. */
#endif
    return simd == SCREE_SIMD_BEST || simd == SCREE_SIMD_PORTABLE;
}

scree_status scree_simd_resolve(scree_simd *simd, scree_error *error) {
    const char *name = scree_simd_name(*simd);
    if (!name) return FAIL(error, SCREE_BAD_ARGUMENT, "%d is not an instruction set", (int)*simd);
    if (!scree_simd_available(*simd)) return FAIL(error, SCREE_UNSUPPORTED, "this CPU cannot run %s", name);
    if (*simd == SCREE_SIMD_BEST) {
        *simd = SCREE_SIMD_COUNT - 1;
        while (!scree_simd_available(*simd)) (*simd)--;
    }
    return SCREE_OK;
}
