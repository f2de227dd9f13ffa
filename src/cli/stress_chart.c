/* Speed-up against threads as an SVG, with both axes in doublings. Its only text is our own. */
#include "cli/stress.h"

#include <math.h>

enum { WIDTH = 720, HEIGHT = 440, LEFT = 60, RIGHT = 530, TOP = 44, BOTTOM = 390 };

typedef struct axes {
    double doublings, lowest, highest;
} axes;

static double x_of(axes scale, double threads) {
    return LEFT + (RIGHT - LEFT) * log2(threads) / scale.doublings;
}

static double y_of(axes scale, double speedup) {
    return BOTTOM - (BOTTOM - TOP) * (log2(speedup) - scale.lowest) / (scale.highest - scale.lowest);
}

static void draw_line(FILE *svg, double x0, double y0, double x1, double y1, const char *color, bool dashed) {
    (void)fprintf(svg, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-width='1.5'%s/>\n", x0, y0, x1, y1,
                  color, dashed ? " stroke-dasharray='5 4'" : "");
}

static void draw_axes(FILE *svg, axes scale, uint32_t cores) {
    for (int power = 0; power <= scale.doublings; power++) {
        const double x = x_of(scale, exp2(power));
        draw_line(svg, x, TOP, x, BOTTOM, "#e8e8e8", false);
        (void)fprintf(svg, "<text x='%.1f' y='%d' text-anchor='middle'>%g</text>\n", x, BOTTOM + 18,
                      exp2(power));
    }
    for (int power = (int)scale.lowest; power <= scale.highest; power++) {
        const double y = y_of(scale, exp2(power));
        draw_line(svg, LEFT, y, RIGHT, y, "#e8e8e8", false);
        (void)fprintf(svg, "<text x='%d' y='%.1f' text-anchor='end'>%g&#215;</text>\n", LEFT - 8, y + 4,
                      exp2(power));
    }
    const double end = exp2(fmin(scale.doublings, scale.highest));
    draw_line(svg, LEFT, y_of(scale, 1), x_of(scale, end), y_of(scale, end), "#999", true);
    (void)fprintf(svg, "<text x='%d' y='%d' text-anchor='middle'>threads</text>\n", (LEFT + RIGHT) / 2,
                  BOTTOM + 38);
    if (log2(cores) > scale.doublings) return;
    draw_line(svg, x_of(scale, cores), TOP, x_of(scale, cores), BOTTOM, "#555", false);
    (void)fprintf(svg, "<text x='%.1f' y='%d'>cores here: %u</text>\n", x_of(scale, cores) + 5, TOP + 14,
                  cores);
}

static void draw_key(FILE *svg, int row, const char *name, const char *color, bool dashed) {
    const int y = TOP + 8 + 22 * row;
    draw_line(svg, RIGHT + 16, y, RIGHT + 40, y, color, dashed);
    (void)fprintf(svg, "<text x='%d' y='%d'>%s</text>\n", RIGHT + 46, y + 4, name);
}

scree_status write_chart(void *context, FILE *svg, scree_error *error) {
    static const char *const colors[SERIES_COUNT] = {"#0072b2", "#56b4e9", "#d55e00", "#e69f00", "#009e73"};
    const results *found = context;
    (void)error;
    axes scale = {1, 0, 1};
    for (const result *each = found->items; each < found->items + found->count; each++)
        scale = (axes){fmax(scale.doublings, ceil(log2(each->threads))),
                       fmin(scale.lowest, floor(log2(each->speedup))),
                       fmax(scale.highest, ceil(log2(each->speedup)))};
    (void)fprintf(svg,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
                  "font-size='12'>\n"
                  "<rect width='100%%' height='100%%' fill='white'/>\n"
                  "<text x='%d' y='26' font-size='15'>Speed-up of a step: %s, %d&#215;%d, %s</text>\n",
                  WIDTH, HEIGHT, LEFT, found->settings->scene->name, found->settings->world.width_cells,
                  found->settings->world.height_cells, scree_simd_name(found->simd));
    draw_axes(svg, scale, found->topology.default_threads);
    draw_key(svg, 0, "ideal", "#999", true);
    int keys = 1;
    for (const result *each = found->items; each < found->items + found->count; each++) {
        const bool projected = each->series == PROJECTED;
        const char *color = colors[each->series];
        const double x = x_of(scale, each->threads), y = y_of(scale, each->speedup);
        if (each > found->items && each[-1].series == each->series)
            draw_line(svg, x_of(scale, each[-1].threads), y_of(scale, each[-1].speedup), x, y, color,
                      projected);
        else
            draw_key(svg, keys++, projected ? "projected, not measured" : series_names[each->series], color,
                     projected);
        (void)fprintf(svg, "<circle cx='%.1f' cy='%.1f' r='3' stroke='%s' fill='%s'/>\n", x, y, color,
                      projected ? "white" : color);
    }
    (void)fputs("</svg>\n", svg);
    return SCREE_OK;
}
