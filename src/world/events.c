#include "world/world.h"

scree_status scree_world_watch(scree_world *world, uint32_t types, uint32_t capacity) {
    enum { MOST_EVENTS = 1 << 24 };
    TRY(world_check(world));
    REQUIRE(NULL, types < 2 * SCREE_EVENT_RULE, "types", "has a bit that is no type of event");
    if (capacity > MOST_EVENTS)
        return TOO_LARGE(NULL, "capacity", "is at most %d, not %u", MOST_EVENTS, capacity);
    if (!ARRAY_RESERVE(&world->memory, world->log.events, capacity)) return out_of_memory(NULL);
    world->log.types = types;
    world->log.capacity = capacity;
    return SCREE_OK;
}

scree_event_list scree_world_events(const scree_world *world) {
    return world_check(world) == SCREE_OK
               ? (scree_event_list){world->log.events.items, world->log.count, world->log.dropped}
               : (scree_event_list){0};
}

static void record(event_log *log, scree_event event) {
    if (!(log->types & event.type)) return;
    if (log->count < log->capacity)
        log->events.items[log->count++] = event;
    else
        log->dropped++;
}

/* One that lacks memory is lost, since the reaction has happened, and is counted as dropped. */
static void explode(scree_world *world, scree_event cause) {
    const reaction *source = &world->sim.materials->reactions[cause.reaction];
    const scree_blast blast = {cause.x, cause.y, source->blast_radius, source->blast_energy,
                               .flame = source->blast_flame};
    if (scree_detonate(&world->sim.particles, &world->edits, blast, EXPLOSION, NULL) == SCREE_OK)
        record(&world->log, cause);
    else
        world->log.dropped++;
}

static void act_on(scree_world *world, const chunk *home, report given) {
    const scree_point at = {home->x * CHUNK + given.x, home->y * CHUNK + given.y},
                      velocity = {given.velocity[0], given.velocity[1]};
    const scree_event event = {given.type, at.x, at.y, given.material, given.reaction, .code = given.code};
    switch (given.type) {
    case SCREE_EVENT_EXPLOSION: explode(world, event); break;
    case REPORT_LIFT: scree_particles_lift(&world->sim.particles, at, given.material, velocity); break;
    case REPORT_LAUNCH:
        scree_particles_launch(&world->sim.particles, at, given.material,
                               (scree_vector){velocity.x / 256.0, velocity.y / 256.0});
        break;
    default: record(&world->log, event);
    }
}

void scree_world_merge_reports(scree_world *world) {
    for (uint32_t i = 0; i < world->sim.roster.site_count; i++) {
        site *source = roster_site(&world->sim.roster, i);
        if (!source->report_count) continue;
        world->log.dropped += source->dropped_reports;
        for (uint32_t each = 0; each < source->report_count; each++)
            act_on(world, source->chunk, source->reports[each]);
        source->report_count = source->dropped_reports = 0;
        memset(source->class_counts, 0, sizeof source->class_counts);
    }
}
