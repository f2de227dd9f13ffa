#include "simd/dispatch.h"

#include "base/error.h"

const char *scree_simd_name(scree_simd simd) {
    static const char *const names[SCREE_SIMD_COUNT] = {"best", "portable", "avx2", "avx512", "neon", "wasm"};
    return (unsigned)simd < SCREE_SIMD_COUNT ? names[simd] : NULL;
}

bool scree_simd_available(scree_simd simd) {
#ifdef SCREE_HAS_X86_KERNELS
    /* These match the flags in meson.build. The builtin also asks whether the OS saves the registers. */
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (simd == SCREE_SIMD_AVX2) return avx2;
    if (simd == SCREE_SIMD_AVX512) return avx2 && __builtin_cpu_supports("avx512f");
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
