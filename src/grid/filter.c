#include "grid/filter.h"

#include "grid/masks.h"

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
    TRY(add_tags(made, filter->tags));
    if (made->listed && !made->phases) made->phases = SCREE_ANYTHING;
    made->by_material = made->listed || made->max_hardness < UINT16_MAX;
    return SCREE_OK;
}

bool scree_filter_passes(const cell_filter *through, scree_material material) {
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

uint64_t scree_filter_stored(const cell_filter *through, const cell_planes *planes, int x, uint64_t rows) {
    const phases here = phases_at(planes, x);
    const uint32_t wanted = through->phases;
    rows &= (here.solid & broadcast_bit(wanted, SCREE_PHASE_SOLID)) |
            (here.air & broadcast_bit(wanted, SCREE_PHASE_AIR)) |
            (here.powder & broadcast_bit(wanted, SCREE_PHASE_POWDER)) |
            (here.liquid & broadcast_bit(wanted, SCREE_PHASE_LIQUID)) |
            (here.gas & broadcast_bit(wanted, SCREE_PHASE_GAS));
    if (through->without_bodies) rows &= ~planes->plane[PLANE_BODY][x];
    if (through->resting_only && rows & (here.powder | here.liquid)) rows &= ~moving_at(planes, x);
    for (uint64_t left = through->by_material ? rows : 0, alike; left; left &= ~alike)
        if (!scree_filter_passes(
                through, column_material(planes, x, left, through->cells->usage.material_planes, &alike)))
            rows &= ~alike;
    return rows;
}
