/* Putting a particle into a free cell. */
#pragma once

#include "particles/particles.h"

/* The chunks that are ready for particles. Waking is put off until all have landed, so that it is done once
 * for many, and does not depend on how they were shared out. */

typedef struct landing_sites {
    landing_site slots[64];
} landing_sites;

static inline bool is_gas(cell_bits cell) {
    return (cell & (plane_bit(PLANE_FALLS) | plane_bit(PLANE_FLOWS))) == plane_bit(PLANE_FLOWS);
}

static inline landing_site *site_for(landing_sites *sites, scree_point at) {
    return sites->slots + (uint32_t)(at.x >> CHUNK_SHIFT) % 16 * 4 + (uint32_t)(at.y >> CHUNK_SHIFT) % 4;
}

static inline bool is_ready(landing_sites *sites, scree_point at, const particle *coming) {
    const chunk *ready = site_for(sites, at)->chunk;
    return ready && ready->x == at.x >> CHUNK_SHIFT && ready->y == at.y >> CHUNK_SHIFT &&
           !(value_layers(coming->cell) & ~ready->cells->carried);
}

/* A gas that it displaces becomes the particle, and looks for room in turn. Otherwise that is air. */
static inline void put_down(const grid *cells, landing_sites *sites, scree_point at, particle *coming) {
    landing_site *site = site_for(sites, at);
    site->cells = box_shrink(box_union(box_widen(site->cells), cell_in_chunk(at.x, at.y)));
    cell_planes *planes = site->chunk->cells;
    if (cell_bit(planes, PLANE_FLOWS, at.x, at.y) | cell_bit(planes, PLANE_FALLS, at.x, at.y)) {
        coming->cell = value_exchange(planes, at.x, at.y, cells->usage.moving_planes, coming->cell);
    } else {
        cell_flip(planes, at.x, at.y, coming->cell.bits);
        layers_write(planes, at.x, at.y, coming->cell);
        coming->cell = value_of_bits(0);
    }
    if (coming->x != at.x) coming->x = at.x; /* Other tasks read it, and none of them changes it. */
    coming->y = at.y;
    coming->velocity_x = coming->velocity_y = 0;
}

/* These two cannot be called from a task. */
scree_status scree_prepare_landing(particle_system *particles, landing_sites *sites, scree_point at,
                                   const particle *coming);
void scree_wake_landings(particle_system *particles, landing_sites *sites);
