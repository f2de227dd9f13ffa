/* The public calls on a world's whole state. */
#include "state/import.h"
#include "world/world.h"

/* The caller destroys the world even after a failure. */
static scree_status import(scree_source source, const scree_load_def *def, scree_world **world) {
    REQUIRE_NO_RESERVED(NULL, def);
    REQUIRE(NULL, def->rules || !def->rule_count, "rules", "is null");
    importing job;
    scree_world_def settings;
    TRY(scree_import_settings(&job, source, &settings));
    settings.materials = def->materials;
    settings.executor = def->executor;
    settings.simd = def->simd;
    settings.allocator = def->allocator;
    TRY(scree_world_create(&settings, world, NULL));
    for (uint32_t i = 0; i < def->rule_count; i++) TRY(scree_world_add_rule(*world, def->rules + i));
    return scree_import_content(&job, &(*world)->sim);
}

scree_status scree_world_import(scree_source source, const scree_load_def *def, scree_world **world,
                                scree_error *error) {
    REQUIRE_GIVEN(error, world);
    scree_world *made = NULL;
    const scree_status status = import(source, def ? def : &(scree_load_def){0}, &made);
    if (status == SCREE_OK)
        *world = made;
    else
        scree_world_destroy(made);
    return pass_on(error, status);
}

scree_status scree_world_export(const scree_world *world, scree_sink sink, scree_error *error) {
    TRY(pass_on(error, world_check(world)));
    return pass_on(error, scree_simulation_export(&world->sim, sink));
}

scree_status scree_world_snapshot(scree_world *world, scree_snapshot **snapshot) {
    TRY(world_check(world));
    return scree_simulation_snapshot(&world->sim, snapshot);
}

scree_status scree_world_restore(scree_world *world, const scree_snapshot *snapshot) {
    TRY(world_check(world));
    TRY(scree_simulation_restore(&world->sim, snapshot));
    forget_events(&world->log);
    return SCREE_OK;
}

scree_status scree_world_confine(scree_world *world, const scree_point *pages, uint32_t page_count) {
    TRY(world_check(world));
    return scree_simulation_confine(&world->sim, pages, page_count);
}

scree_status scree_world_copy_page(scree_world *to, const scree_world *from, scree_point at) {
    TRY(world_check(to));
    TRY(world_check(from));
    return scree_simulation_copy_page(&to->sim, &from->sim, at);
}

scree_status scree_world_set_materials(scree_world *world, const scree_materials *materials,
                                       scree_error *error) {
    return scree_world_migrate_materials(world, materials, NULL, 0, error);
}

scree_status scree_world_migrate_materials(scree_world *world, const scree_materials *materials,
                                           const scree_replacement *replacements, uint32_t replacement_count,
                                           scree_error *error) {
    TRY(pass_on(error, world_check(world)));
    return pass_on(error, scree_simulation_migrate(&world->sim, materials, replacements, replacement_count));
}
