#include "grid/filter.h"

#include "grid/states.h"

scree_filter scree_filter_of(uint32_t passed) {
    return (scree_filter){.phases = passed};
}

static scree_status add_tags(cell_filter *made, const char *tags) {
    for (size_t length; tags && *(tags += strspn(tags, " ")); tags += length) {
        char name[SCREE_MAX_NAME_BYTES] = "";
        length = strcspn(tags, " ");
        memcpy(name, tags, length < sizeof name ? length : 0);
        int tag = scree_materials_find_tag(made->cells->materials, name);
        REQUIRE(NULL, tag >= 0, "filter", "has the tag '%s', which no material has", name);
        bitset_add(made->tags, (size_t)tag);
        made->listed = true;
    }
    return SCREE_OK;
}

scree_status scree_filter_init(cell_filter *made, const grid *cells, const scree_filter *filter,
                               uint32_t otherwise) {

    scree_filter usual = scree_filter_of(otherwise);
    usual.resting_only = otherwise == SCREE_ANY_GROUND;
    if (!filter) filter = &usual;
    *made = (cell_filter){cells,
                          filter->phases,
                          filter->max_hardness ? filter->max_hardness : UINT32_MAX,
                          filter->resting_only,
                          filter->material_count > 0,
                          .materials = filter->materials,
                          .material_count = filter->material_count};
    for (uint32_t i = 0; i < filter->material_count; i++)
        REQUIRE(NULL, filter->materials && filter->materials[i] < cells->materials->count, "filter",
                "lists a material that is not in the set");
    REQUIRE(NULL, filter->phases <= SCREE_ANYTHING, "filter", "has an unknown phase");
    REQUIRE_NO_RESERVED(NULL, filter);
    REQUIRE(NULL, filter->states <= (SCREE_BURNING | SCREE_HOT | SCREE_CHARGED), "filter",
            "has an unknown state");
    REQUIRE(NULL, is_within((double)filter->hot_degrees, SCREE_MAX_TEMPERATURE), "filter",
            "has hot_degrees that no cell can have");
    TRY(add_tags(made, filter->tags));
    made->states = filter->states;
    made->hot_temperature = filter->hot_degrees != 0 ? quantise_degrees(filter->hot_degrees) : 60 * DEGREE;
    if ((made->listed || made->states) && !made->phases) made->phases = SCREE_ANYTHING;
    made->by_material = made->listed || made->states || made->max_hardness < UINT16_MAX;
    return SCREE_OK;
}

bool scree_filter_takes(const cell_filter *through, scree_material material) {
    const scree_materials *set = through->cells->materials;
    if (!(through->phases >> set->traits[material].phase & 1)) return false;
    if (!through->by_material) return true;
    bool named = !through->listed;
    for (size_t word = 0; word < COUNT_OF(through->tags); word++)
        named |= (through->tags[word] & set->chemistry[material].tags[word]) != 0;
    for (uint32_t i = 0; i < through->material_count && !named; i++)
        named = through->materials[i] == material;
    return named && set->chemistry[material].hardness <= through->max_hardness;
}

bool scree_filter_passes_value(const cell_filter *through, cell_value cell) {
    if (!scree_filter_takes(through, material_of(cell.bits))) return false;
    return !through->states || (through->states & SCREE_BURNING && value_is_burning(cell)) ||
           (through->states & SCREE_CHARGED && value_is_charged(cell)) ||
           (through->states & SCREE_HOT &&
            value_temperature(through->cells->materials, cell) >= through->hot_temperature);
}

uint64_t scree_filter_stored(const cell_filter *through, const cell_planes *planes, int x, uint64_t rows) {
    const phases here = phases_at(planes, x);
    rows &= phases_among(here, through->phases);
    if (through->without_bodies) rows &= ~planes->plane[PLANE_BODY][x];
    if (through->resting_only && rows & (here.powder | here.liquid)) rows &= ~moving_at(planes, x);
    for (uint64_t left = through->by_material ? rows : 0, alike; left; left &= ~alike) {
        const scree_material material =
            column_material(planes, x, left, through->cells->usage.material_planes, &alike);
        if (!scree_filter_takes(through, material))
            rows &= ~alike;
        else if (through->states)
            rows &= ~alike | cells_in_state(planes, x, WHOLE_COLUMN,
                                            state_test_for(through->cells->materials, material,
                                                           through->states, through->hot_temperature));
    }
    return rows;
}
