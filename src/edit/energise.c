/* Heating, cooling and charging an area. */
#include "edit/area.h"
#include "edit/edit.h"
#include "grid/states.h"
#include "grid/wake.h"

typedef struct energising energising;

/* Changes some cells of a column, which are of one material. */
typedef void column_change(const energising *job, uint64_t *words, uint64_t rows, scree_material material);

struct energising {
    grid *cells;
    layer changed;
    column_change *change;
    cell_filter filter;
    float degrees;
    uint32_t steps;
    storage_need need;
    bool writing;
};

static bool takes(const energising *job, scree_material material) {
    const scree_materials *set = job->cells->materials;
    return job->changed == LAYER_HEAT ? set->thermals[material].rise : set->chemistry[material].charge_speed;
}

static void heat_by(const energising *job, uint64_t *words, uint64_t rows, scree_material material) {
    const thermal *own = &job->cells->materials->thermals[material];
    add_heat(words, rows, own, heat_of_degrees(own, job->degrees));
}

/* Past a threshold, it gets the heat that its product needs to be at that temperature, as far as it can hold
 * that. */
static void heat_to(const energising *job, uint64_t *words, uint64_t rows, scree_material material) {
    const thermal *all = job->cells->materials->thermals, *own = &all[material];
    const int32_t wanted = quantise_degrees(job->degrees);
    int32_t heat = middle_heat_at(own, wanted);
    if (wanted > own->ceiling || wanted < own->floor) {
        const threshold past = own->changes[wanted > own->ceiling ? WARMING : COOLING];
        heat = all[past.product].rise ? middle_heat_at(&all[past.product], wanted) - past.shift : past.heat;
        heat = wanted > own->ceiling ? max_i32(heat, past.heat + 1) : min_i32(heat, past.heat - 1);
    }
    numbers_put(words, HEAT_BITS, rows, limit_heat(heat, wanted));
}

static void start_pulse(const energising *job, uint64_t *words, uint64_t rows, scree_material material) {
    (void)material;
    numbers_put(words, CHARGE_BITS, rows & ~numbers_nonzero(words, STAGE_BITS, WHOLE_COLUMN),
                front_of_pulse(job->steps));
}

/* Leaves only the cells that it can change, and gives the box around them. */
static box narrow(const energising *job, const chunk *target, selection *chosen) {
    if (!target->cells && !takes(job, target->material)) return NO_BOX;
    tally kept = {0, 0};
    for (int x = chosen->around.x0; x < chosen->around.x1; x++) {
        chosen->columns[x] = filter_column(&job->filter, target, x, chosen->columns[x]);
        for (uint64_t left = target->cells ? chosen->columns[x] : 0, alike; left; left &= ~alike)
            if (!takes(job,
                       column_material(target->cells, x, left, job->cells->usage.material_planes, &alike)))
                chosen->columns[x] &= ~alike;
        tally_add(&kept, x, chosen->columns[x]);
    }
    return tally_box(&kept);
}

static void energise_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    (void)covered;
    energising *job = context;
    const box inside = narrow(job, target, chosen);
    const layer_set layers = (layer_set)(1 << job->changed);
    if (box_is_empty(inside)) return;
    if (!job->writing) {
        need_storage(&job->need, target, layers);
        return;
    }
    const cell_planes *planes = scree_grid_make_layered(job->cells, target, layers);
    for (int x = inside.x0; x < inside.x1; x++)
        for (uint64_t left = chosen->columns[x], alike; left; left &= ~alike) {
            const scree_material material =
                column_material(planes, x, left, job->cells->usage.material_planes, &alike);
            job->change(job, layer_at(planes, job->changed, x), alike, material);
        }
    grid_add_causes(job->cells, causes_of_layers(layers));
    scree_grid_touch(job->cells, target, inside);
    if (job->changed == LAYER_CHARGE)
        scree_grid_wake(job->cells, box_grow(box_shift(inside, target->x * CHUNK, target->y * CHUNK),
                                             SCREE_MAX_CHARGE_SPEED));
}

static scree_status energise(energising job, scree_area area, const scree_filter *filter) {
    zone shape;
    TRY(scree_filter_init(&job.filter, job.cells, filter, SCREE_ANYTHING));
    TRY(scree_zone_init(&shape, job.cells, area));
    scree_zone_visit(&shape, job.cells, energise_selection, &job);
    if (!scree_grid_reserve(job.cells, job.need)) return out_of_memory(NULL);
    job.writing = true;
    scree_zone_visit(&shape, job.cells, energise_selection, &job);
    return SCREE_OK;
}

scree_status scree_edit_heat(grid *cells, scree_area area, heating how, float degrees,
                             const scree_filter *filter) {
    const int least = how == BY_DEGREES ? -SCREE_MAX_TEMPERATURE : SCREE_MIN_TEMPERATURE;
    REQUIRE(NULL, degrees >= (float)least && degrees <= SCREE_MAX_TEMPERATURE, "degrees",
            "is %d to %d, not %g", least, SCREE_MAX_TEMPERATURE, (double)degrees);
    return energise(
        (energising){cells, LAYER_HEAT, how == BY_DEGREES ? heat_by : heat_to, .degrees = degrees}, area,
        filter);
}

scree_status scree_edit_pulse(grid *cells, scree_area area, uint32_t steps) {
    if (steps > SCREE_MAX_PULSE_STEPS)
        return TOO_LARGE(NULL, "steps", "is at most %d, not %u", SCREE_MAX_PULSE_STEPS, steps);
    return energise(
        (energising){cells, LAYER_CHARGE, start_pulse, .steps = steps ? steps : USUAL_PULSE_STEPS}, area,
        NULL);
}
