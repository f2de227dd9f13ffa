#include "cli/progress.h"

#include "cli/command.h"

#include <unistd.h>

enum { QUIET_MS = 500, REDRAW_MS = 100 };

progress progress_start(uint64_t total) {
    double now = now_ms();
    return (progress){total, now, now + QUIET_MS, isatty(STDERR_FILENO), false};
}

void progress_update(progress *bar, uint64_t done) {
    static const char full[] = "##############################";
    const int width = sizeof full - 1;
    double now = bar->in_terminal ? now_ms() : 0;
    if (!done || now < bar->next_draw_ms) return;
    double share = (double)done / (double)bar->total,
           left_s = (now - bar->started_ms) * (1 - share) / share / 1e3;
    (void)fprintf(stderr, "\r[%-*.*s] %3.0f%%  %.0f s left\033[K", width, (int)(share * width), full,
                  share * 100, left_s);
    bar->next_draw_ms = now + REDRAW_MS;
    bar->shown = true;
}

void progress_end(const progress *bar) {
    if (bar->shown) (void)fputs("\r\033[K", stderr);
}
