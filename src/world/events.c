#include "world/world.h"

scree_status scree_world_watch(scree_world *world, uint32_t types, uint32_t capacity) {
    enum { MOST_EVENTS = 1 << 24 };
    TRY(world_check(world));
    REQUIRE(NULL, types <= (SCREE_EVENT_REACTION | SCREE_EVENT_IGNITION | SCREE_EVENT_EXPLOSION), "types",
            "has a bit that is no type of event");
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

void scree_world_merge_reports(scree_world *world) {
    for (uint32_t i = 0; i < world->sim.roster.site_count; i++) {
        site *source = roster_site(&world->sim.roster, i);
        world->log.dropped += source->dropped_reports;
        for (const report *each = source->reports; each < source->reports + source->report_count; each++) {
            const scree_event event = {each->type, source->chunk->x * CHUNK + each->x,
                                       source->chunk->y * CHUNK + each->y, each->material,
                                       .reaction = each->reaction};
            if (event.type == SCREE_EVENT_EXPLOSION)
                explode(world, event);
            else
                record(&world->log, event);
        }
        if (source->report_count) source->report_count = source->dropped_reports = source->blast_count = 0;
    }
}
