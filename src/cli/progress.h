/* A progress bar on standard error. It shows only in a terminal, and only once a run has proved long. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    uint64_t total;
    double started_ms, next_draw_ms;
    bool in_terminal, shown;
} progress;

progress progress_start(uint64_t total);
void progress_update(progress *bar, uint64_t done);
void progress_end(const progress *bar);
