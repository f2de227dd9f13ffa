#include "grid/masks.h"
#include "grid/tiles.h"
#include "liquid/push.h"
#include "query/query.h"

static void read_column(const grid *cells, tile_place place, int x, float *top, size_t stride) {
    const cell_planes *planes = place.chunk->cells;
    const uint64_t liquid = phases_at(planes, x).liquid & row_bits(place.inside.y0, place.inside.y1),
                   flying = moving_at(planes, x) | drifting_at(planes, x);
    FOR_EACH_BIT (bit, planes->current.life ? liquid : liquid & flying) {
        const cell_bits motion =
            flying >> bit & 1 ? cell_read(planes, x, CHUNK - 1 - bit, 0, PLANE_FALLS) : 0;
        const scree_point speed = motion ? (scree_point){rightward_speed_of(motion),
                                                         (int32_t)(motion & PLANES_OF(SPEED)) * CURRENT_UNIT}
                                         : scree_current_at(cells, place.chunk, x, bit);
        float *to = top + 2 * (size_t)(CHUNK - 1 - bit - place.inside.y0) * stride;
        to[0] = (float)speed.x / CURRENT_UNIT;
        to[1] = (float)speed.y / CURRENT_UNIT;
    }
}

void scree_query_flow(const grid *cells, scree_rect rect, float *flow, size_t stride) {
    for (size_t y = 0; y < (size_t)rect.height; y++)
        memset(flow + 2 * y * stride, 0, 2 * (size_t)rect.width * sizeof *flow);
    const box wanted = box_clip_rect(cells->bounds, rect), chunks = box_in_tiles(wanted, CHUNK_SHIFT);
    FOR_EACH_CELL (at, chunks) {
        const tile_place place = tile_place_at(cells, rect, wanted, at);
        for (int x = place.inside.x0; place.chunk && place.chunk->cells && x < place.inside.x1; x++)
            read_column(cells, place, x,
                        flow + 2 * (place.row * stride + place.column + (size_t)(x - place.inside.x0)),
                        stride);
    }
}
