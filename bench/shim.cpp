#include "shim.h"

#include <benchmark/benchmark.h>

#include <cstdarg>
#include <cstdio>
#include <vector>

struct bench {
    benchmark::State &state;
};

static bool failed = false;

// NOLINTNEXTLINE(cert-dcl50-cpp): its callers are C.
void bench_add(bench_fn *run, const void *settings, size_t settings_bytes, const char *name, ...) {
    char text[128];
    va_list values;
    va_start(values, name);
    (void)std::vsnprintf(text, sizeof text, name, values);
    va_end(values);
    const char *bytes = static_cast<const char *>(settings);
    std::vector<char> copy(bytes, bytes + settings_bytes);
    auto call = [run, copy](benchmark::State &state) {
        bench wrapped{state};
        run(&wrapped, copy.data());
    };
    benchmark::RegisterBenchmark(text, call)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

bool bench_running(bench *state) {
    return state->state.KeepRunning();
}

void bench_pause(bench *state) {
    state->state.PauseTiming();
}

void bench_resume(bench *state) {
    state->state.ResumeTiming();
}

void bench_report(bench *state, const char *name, double value) {
    state->state.counters[name] = value;
}

void bench_report_rate(bench *state, const char *name, double each_iteration) {
    state->state.counters[name] = {each_iteration, benchmark::Counter::kIsIterationInvariantRate};
}

void bench_fail(bench *state, const char *reason) {
    state->state.SkipWithError(reason);
    failed = true;
}

int bench_main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched && !failed ? 0 : 1;
}
