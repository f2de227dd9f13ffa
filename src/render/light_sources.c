/* What each texel of a chunk gives to light, and takes from it. */
#include "grid/view.h"
#include "render/light.h"

/* So many cells of a texel give all of a material's light. */
enum { FULL_GLOW = 4 };

/* 16 bits for each channel. */
typedef uint64_t texel_sums[CHUNK_TEXELS][CHUNK_TEXELS];

/* Adds a weight for each of some cells, up to a most for each texel. */
ALWAYS_INLINE void add_cells(texel_sums sums, const plane_words cells, uint64_t weight, uint64_t most) {
    for (int x = 0; x < CHUNK_TEXELS; x++) {
        uint64_t counts[2] = {0, 0};
        const uint64_t *words = cells + (x << TEXEL_SHIFT);
        if (!(words[0] | words[1] | words[2] | words[3])) continue;
        for (int i = 0; i < 1 << TEXEL_SHIFT; i++) {
            uint64_t fours = words[i] - (words[i] >> 1 & 0x5555555555555555u);
            fours = (fours & 0x3333333333333333u) + (fours >> 2 & 0x3333333333333333u);
            counts[0] += fours & 15 * EACH_BYTE;
            counts[1] += fours >> 4 & 15 * EACH_BYTE;
        }
#pragma GCC unroll 16
        for (int row = 0; row < CHUNK_TEXELS; row++) {
            const uint64_t count = counts[row % 2] >> row / 2 * 8 & 255;
            sums[CHUNK_TEXELS - 1 - row][x] += weight * (count < most ? count : most);
        }
    }
}

typedef struct sources {
    texel_sums emitted, absorbed;
    bool glows;
} sources;

/* What is in motion casts no shadow. */
static void add_materials(const grid *cells, view own, sources *sums) {
    const scree_materials *set = cells->materials;
    const int end_plane = cells->usage.material_planes;
    plane_words unlisted, resting, kind, opaque = {0};
    uint64_t opaque_weight = 0;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        lanes_store(unlisted + x, ~view_matching(own, x, SCREE_AIR, end_plane));
        lanes_store(resting + x,
                    own.planes ? ~(moving_at(own.planes, x) | drifting_at(own.planes, x)) : ~NO_LANES);
    }
    for (int first = 0; first < CHUNK; first++)
        while (unlisted[first]) {
            const scree_material material = view_first_material(own, first, unlisted[first], end_plane);
            const appearance *looks = &set->appearances[material];

            lanes burning = NO_LANES;
            for (int x = 0; x < CHUNK; x += LANE_COUNT) {
                const lanes found = lanes_load(unlisted + x) & view_matching(own, x, material, end_plane);
                lanes_store(unlisted + x, lanes_load(unlisted + x) ^ found);
                lanes_store(kind + x, found);
                burning |= found & view_plane(own, PLANE_BURNING, x);
            }
            sums->glows |= looks->emits || lanes_any(burning);
            if (looks->emits) add_cells(sums->emitted, kind, looks->emits, FULL_GLOW);
            for (int x = 0; x < CHUNK; x += LANE_COUNT)
                lanes_or_into(opaque + x, looks->opaque && looks->absorbs
                                              ? lanes_load(kind + x) & lanes_load(resting + x)
                                              : NO_LANES);
            if (looks->opaque && looks->absorbs) opaque_weight = looks->absorbs;
            if (!looks->opaque && looks->absorbs) add_cells(sums->absorbed, kind, looks->absorbs, UINT8_MAX);
            for (int x = 0; lanes_any(burning) && x < CHUNK; x++)
                kind[x] &= own.planes->plane[PLANE_BURNING][x];
            if (lanes_any(burning))
                add_cells(sums->emitted, kind,
                          spread_channels(
                              blend_colors(0, scree_materials_color(set, material, LOOK_FIRE + 2), 3, 8)),
                          FULL_GLOW);
        }
    add_cells(sums->absorbed, opaque, opaque_weight, UINT8_MAX);
}

/* From levels in 16 bits each, to the roots that spread. */
static uint32_t root_of_levels(uint64_t levels) {
    uint32_t texel = 0;
    for (int channel = 0; channel < 3; channel++)
        texel |= (uint32_t)integer_root(255 * min_i32((uint16_t)(levels >> 16 * channel), 255))
                 << 8 * channel;
    return texel;
}

ALWAYS_INLINE uint32_t brighter(uint32_t one, uint32_t other) {
    return max_u32(one & 255, other & 255) | max_u32(one & 0xff00, other & 0xff00) |
           max_u32(one & 0xff0000, other & 0xff0000);
}

ALWAYS_INLINE uint32_t loss_of(uint64_t absorbed) {
    const uint32_t red = min_u32((uint16_t)absorbed / 16 + AIR_LOSS, 255),
                   green = min_u32((uint16_t)(absorbed >> 16) / 16 + AIR_LOSS, 255),
                   blue = min_u32((uint16_t)(absorbed >> 32) / 16 + AIR_LOSS, 255);
    return red | green << 8 | blue << 16 | (blue > 128 ? 0xff000000 : 0);
}

static void add_lamps(const light_map *map, scree_point place, sources *sums) {
    for (const scree_lamp *each = map->lamps.items; each && each < map->lamps.items + map->lamp_count;
         each++) {
        if (each->x >> CHUNK_SHIFT != place.x || each->y >> CHUNK_SHIFT != place.y) continue;
        uint64_t *sum =
            &sums->emitted[(each->y & (CHUNK - 1)) >> TEXEL_SHIFT][(each->x & (CHUNK - 1)) >> TEXEL_SHIFT];
        if (!(*sum & 0x800080008000)) *sum += FULL_GLOW * spread_channels(each->color);
        sums->glows = true;
    }
}

bool KERNEL(scree_read_light_sources)(const light_map *map, const grid *cells, scree_point place) {
    sources sums = {0};
    add_materials(cells, view_at(cells, place.x, place.y), &sums);
    add_lamps(map, place, &sums);
    /* A texel has the sky if its middle does. */
    const int32_t *ends = map->sky_ends + (place.x - map->sources.x0) * CHUNK;
    int32_t sky_ends[CHUNK_TEXELS];
    for (int x = 0; x < CHUNK_TEXELS; x++) sky_ends[x] = min_i32(ends[4 * x + 1], ends[4 * x + 2]);
    const uint32_t sky = root_of_levels(spread_channels(map->sky));
    uint64_t last_sum = 0;
    uint32_t last_root = 0;
    bool changed = false;
    for (int y = 0; y < CHUNK_TEXELS; y++) {
        uint32_t emitted[CHUNK_TEXELS], losses[CHUNK_TEXELS];
        for (int x = 0; x < CHUNK_TEXELS; x++) {
            emitted[x] = sky_ends[x] > place.y * CHUNK + 4 * y + 1 ? sky : 0;
            losses[x] = loss_of(sums.absorbed[y][x]);
        }
        /* Light leaves its own source freely. */
        for (int x = 0; sums.glows && x < CHUNK_TEXELS; x++) {
            if (!sums.emitted[y][x]) continue;
            if (sums.emitted[y][x] != last_sum)
                last_root = root_of_levels((last_sum = sums.emitted[y][x]) / FULL_GLOW & 0x3fff3fff3fff);
            emitted[x] = brighter(emitted[x], last_root);
            losses[x] = loss_of(0);
        }
        const size_t first = texel_index(map->sources, place.x * CHUNK_TEXELS, place.y * CHUNK_TEXELS + y);
        changed = changed || memcmp(map->emitted + first, emitted, sizeof emitted) != 0 ||
                  memcmp(map->losses + first, losses, sizeof losses) != 0;
        memcpy(map->emitted + first, emitted, sizeof emitted);
        memcpy(map->losses + first, losses, sizeof losses);
    }
    return changed;
}
