/* Prints a chart, as SVG, of a broken dam's front beside the experiment of Martin and Moyce (1952, figure 3).
 */
#include <scree/scree.h>

#include <stdio.h>

/* The column is SIDE wide and twice as tall. The unit of time, the root of SIDE / 2g, is then 8 steps. */
enum { SIDE = 32, WIDTH = 640, HEIGHT = 128, STEPS_PER_UNIT = 8, UNITS = 7 };

static double chart_x(double time) {
    return 50 + 60 * time;
}

static double chart_y(double front) {
    return 280 - 21 * front;
}

/* Where 99% of the water is behind, so that stray drops do not count. */
static double front_of(const scree_world *world, scree_material water) {
    uint64_t counts[SCREE_MAX_MATERIALS], behind = 0;
    int32_t x = 0;
    while (behind < 2 * SIDE * SIDE * 99 / 100 &&
           scree_world_count(world, (scree_rect){x++, 0, 1, HEIGHT}, counts) == SCREE_OK)
        behind += counts[water];
    return (double)x / SIDE;
}

static void draw_axes(void) {
    puts("<svg xmlns='http://www.w3.org/2000/svg' width='500' height='330' font-family='sans-serif' "
         "font-size='12'>"
         "<rect width='500' height='330' fill='white'/><path d='M50 20V280H480' fill='none' stroke='black'/>"
         "<text x='265' y='318' text-anchor='middle'>time, in units of the root of width / 2g</text>"
         "<text transform='translate(16 150) rotate(-90)' text-anchor='middle'>front, in widths of the "
         "column</text>"
         "<text x='70' y='40' fill='#0072b2'>scree</text><text x='70' y='58' fill='#d55e00'>Martin and "
         "Moyce, 1952</text>");
    for (int time = 0; time <= UNITS; time++)
        printf("<text x='%g' y='297' text-anchor='middle'>%d</text>\n", chart_x(time), time);
    for (int front = 0; front <= 12; front += 2)
        printf("<text x='43' y='%g' text-anchor='end'>%d</text>\n", chart_y(front) + 4, front);
}

int main(void) {
    static const double measured[][2] = {{1.997, 2.292}, {3.345, 4.134}, {5.091, 6.980}, {6.822, 9.986}};
    scree_world_def def = scree_world_def_default();
    def.width_cells = WIDTH;
    def.height_cells = HEIGHT;
    scree_world *world;
    if (scree_world_create(&def, &world, NULL) != SCREE_OK) return 1;
    const scree_material water = scree_world_material(world, "water");
    scree_status status = scree_world_fill(world, (scree_rect){0, HEIGHT - 2 * SIDE, SIDE, 2 * SIDE}, water);
    draw_axes();
    printf("<polyline fill='none' stroke='#0072b2' stroke-width='2' points='");
    for (int step = 0; step <= UNITS * STEPS_PER_UNIT && status == SCREE_OK; step++) {
        printf("%g,%.1f ", chart_x((double)step / STEPS_PER_UNIT), chart_y(front_of(world, water)));
        status = scree_world_step(world);
    }
    puts("'/>");
    for (size_t i = 0; i < sizeof measured / sizeof *measured; i++)
        printf("<circle cx='%g' cy='%g' r='4' fill='#d55e00'/>\n", chart_x(measured[i][0]),
               chart_y(measured[i][1]));
    puts("</svg>");
    scree_world_destroy(world);
    return status != SCREE_OK;
}
