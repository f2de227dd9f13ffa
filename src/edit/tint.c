/* Mixing a colour into cells. */
#include "edit/area.h"
#include "edit/edit.h"
#include "edit/write_layer.h"
#include "grid/tiles.h"

typedef struct tinting {
    grid *cells;
    cell_filter filter;
    uint32_t color, strength; /* In 256ths. */
    storage_need need;
    bool writing;
} tinting;

/* Apart, so that its tile is not on the stack while the layer is read or written. */
NEVER_INLINE void mix_in(const tinting *job, const chunk *target, selection *chosen, uint32_t *colors) {
    const scree_materials *set = job->cells->materials;
    const box inside = chosen->around;
    tile codes;
    KERNEL_FOR(job->cells->simd, scree_unpack)(job->cells, target, inside, AS_STORED, &codes);
    for (int x = inside.x0; x < inside.x1; x++) {
        chosen->columns[x] = filter_column(&job->filter, target, x, chosen->columns[x]);
        FOR_EACH_BIT (bit, chosen->columns[x]) {
            const int y = CHUNK - 1 - bit, code = tile_row(&codes, y)[x * TILE_STEP];
            const appearance *own = &set->appearances[code / LOOKS];
            uint32_t *color = &colors[(y - inside.y0) * CHUNK + x - inside.x0];
            if (!*color) *color = texture_color(&own->texture, target->x * CHUNK + x, target->y * CHUNK + y);
            *color = max_u32(blend_colors(*color ? *color : own->shades[code % SHADE_COUNT], job->color,
                                          job->strength, 256) &
                                 0xffffff,
                             1);
        }
    }
}

static void tint_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    (void)covered;
    tinting *job = context;
    if (!target->cells &&
        (target->material == SCREE_AIR || !scree_filter_passes(&job->filter, target->material)))
        return;
    if (!job->writing) {
        need_storage(&job->need, target, LAYER_SET(COLOR));
        return;
    }
    const scree_rect rect = box_to_rect(box_shift(chosen->around, target->x * CHUNK, target->y * CHUNK));
    uint32_t colors[CHUNK * CHUNK];
    scree_grid_read_layer(job->cells, LAYER_COLOR, rect, colors, CHUNK);
    mix_in(job, target, chosen, colors);
    scree_write_layer(job->cells, target, chosen, LAYER_COLOR, (numbers){.rows = colors, .stride = CHUNK});
}

scree_status scree_edit_tint(grid *cells, scree_area area, uint32_t color, float strength,
                             const scree_filter *filter) {
    REQUIRE(NULL, strength >= 0 && strength <= 1, "strength", "is 0 to 1, not %g", (double)strength);
    TRY(grid_check_layer(cells, LAYER_COLOR, color));
    tinting job = {cells, .color = color, (uint32_t)(strength * 256)};
    if (!color || job.strength == 256) return scree_edit_set_layer(cells, LAYER_COLOR, area, color, filter);
    zone shape;
    TRY(scree_filter_init(&job.filter, cells, filter, SCREE_ANYTHING));
    TRY(scree_zone_init(&shape, cells, area));
    scree_zone_visit(&shape, cells, tint_selection, &job);
    if (!scree_grid_reserve(cells, job.need)) return out_of_memory(NULL);
    job.writing = true;
    scree_zone_visit(&shape, cells, tint_selection, &job);
    return SCREE_OK;
}
