#include "world/world.h"

scree_status scree_world_watch(scree_world *world, uint32_t types, uint32_t capacity) {
    enum { MOST_EVENTS = 1 << 24 };
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    if (types > (SCREE_EVENT_REACTION | SCREE_EVENT_IGNITION | SCREE_EVENT_EXPLOSION))
        return SCREE_BAD_ARGUMENT;
    if (capacity > MOST_EVENTS) return SCREE_TOO_LARGE;
    if (!scree_array_reserve(&world->memory, &world->log.events, capacity * sizeof(scree_event)))
        return SCREE_OUT_OF_MEMORY;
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
        ((scree_event *)log->events.items)[log->count++] = event;
    else
        log->dropped++;
}

/* One that lacks memory is lost, since the reaction has happened, and is counted as dropped. */
static void explode(scree_world *world, scree_event cause) {
    const reaction *source = &world->materials->reactions[cause.reaction];
    const scree_blast blast = {cause.x, cause.y, source->blast_radius, source->blast_energy,
                               .flame = source->blast_flame};
    if (scree_world_explode(world, &blast, NULL) == SCREE_OK)
        record(&world->log, cause);
    else
        world->log.dropped++;
}

void scree_world_merge_reports(scree_world *world) {
    for (uint32_t i = 0; i < world->roster.site_count; i++) {
        site *source = roster_site(&world->roster, i);
        world->log.dropped += source->dropped_reports;
        for (const report *each = source->reports; each < source->reports + source->report_count; each++) {
            const scree_event event = {each->type, source->chunk->x * CHUNK + each->x,
                                       source->chunk->y * CHUNK + each->y, each->material, each->reaction};
            if (event.type == SCREE_EVENT_EXPLOSION)
                explode(world, event);
            else
                record(&world->log, event);
        }
        if (source->report_count) source->report_count = source->dropped_reports = source->blast_count = 0;
    }
}
