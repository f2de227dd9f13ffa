#include "render/draw.h"

#include "simd/lanes.h"

static void draw_each(tile *codes, box inside, const uint32_t *palette, char *corner, size_t stride_bytes) {
    for (int y = inside.y0; y < inside.y1; y++, corner += stride_bytes) {
        const uint16_t *from = tile_row(codes, y);

#pragma GCC unroll 8
        for (int x = inside.x0; x < inside.x1; x++)
            memcpy(corner + (size_t)(x - inside.x0) * sizeof *palette, &palette[from[x * TILE_STEP]],
                   sizeof *palette);
    }
}

/* A material's sixteen looks fit in registers, so with few materials a pass for each beats a load for each
 * pixel. */
enum { FEW_MATERIALS = LANE_COUNT };

/* Returns how many there are, or 0 if they are not few. */
static int list_materials(const code_planes *planes, scree_material materials[MAX_LANES]) {
    uint64_t unlisted[CHUNK];
    memset(unlisted, 0xff, sizeof unlisted);
    int count = 0;
    for (int x = 0; x < CHUNK; x++)
        while (unlisted[x]) {
            if (count == FEW_MATERIALS) return 0;
            unsigned found = 0;
            for (int bit = 0; bit < planes->material_bits; bit++)
                found |= (unsigned)(planes->of[LOOK_BITS + bit][x] >> lowest_bit(unlisted[x]) & 1) << bit;
            materials[count++] = (scree_material)found;
            for (int rest = round_down(x, LANE_COUNT); rest < CHUNK; rest += LANE_COUNT) {
                lanes differs = NO_LANES;
                for (int bit = 0; bit < planes->material_bits; bit++)
                    differs |= lanes_load(planes->of[LOOK_BITS + bit] + rest) ^ broadcast_bit(found, bit);
                lanes_store(&unlisted[rest], lanes_load(&unlisted[rest]) & differs);
            }
        }
    return count;
}

void KERNEL(scree_read_looks)(const grid *cells, const chunk *read, box inside, bool flat,
                              chunk_looks *found) {
    code_planes planes = {.material_bits = cells->usage.material_planes - PLANE_MATERIAL};
    const bool is_air = !read || (!read->cells && read->material == SCREE_AIR);
    if (is_air && (flat || !read || !KERNEL(scree_is_near_gas)(cells, read))) {
        memset(&found->codes, 0, sizeof found->codes);
        found->materials[0] = SCREE_AIR;
        found->material_count = 1;
        return;
    }
    KERNEL(scree_list_code_planes)(cells, read, FOR_THE_EYE, &found->codes, planes.of);
    if (!flat) KERNEL(scree_dress)(cells, read, &planes, &found->codes);
    found->material_count = box_equals(inside, WHOLE_CHUNK) ? list_materials(&planes, found->materials) : 0;
    KERNEL(scree_transpose)(planes.of, found->codes.words, inside.x0, inside.x1);
}

/* Each word of a tile has four rows of one column, which are looked up two at a time. */
ALWAYS_INLINE void draw_few(const tile *codes, const scree_material *materials, int count,
                            const uint32_t *palette, char *corner, size_t stride_bytes) {
    const uint64_t both = 0x100000001u;
    /* Copies, which the stores below cannot alias. */
    uint32_t colors[FEW_MATERIALS][LOOKS];
    lanes wanted[FEW_MATERIALS];
    for (int i = 0; i < count; i++) {
        memcpy(colors[i], palette + materials[i] * LOOKS, sizeof colors[i]);
        wanted[i] = lanes_all((uint64_t)materials[i] * LOOKS * both);
    }
    for (int y = 0; y < CHUNK / 2; y++) {
        char *upper = corner + (size_t)y * stride_bytes, *lower = upper + CHUNK / 2 * stride_bytes;
        const int bit = bit_of_row(y + CHUNK / 2);
#pragma GCC unroll 2
        for (int x = 0; x < CHUNK; x += LANE_COUNT) {
            const lanes pair = lanes_load(&codes->words[bit % TILE_PLANES][x]) >> (bit / TILE_PLANES * 16);
            const lanes kinds = pair & (0x10000 - LOOKS) * both;
            lanes pixels = lanes_look_up(pair, colors[0]);

#pragma GCC unroll 8
            for (int i = 1; i < count; i++)
                pixels = lanes_pick_equal(kinds, wanted[i], lanes_look_up(pair, colors[i]), pixels);
            lanes_store_halves(lower + x * (int)sizeof *palette, upper + x * (int)sizeof *palette, pixels);
        }
    }
}

void KERNEL(scree_draw)(chunk_looks *found, const uint32_t *palette, pixel_box to) {
    const int count = box_equals(to.inside, WHOLE_CHUNK) ? found->material_count : 0;
    if (!count) draw_each(&found->codes, to.inside, palette, (char *)to.corner, to.stride_bytes);
/* Unrolled, so that each count has a loop of its own. */
#pragma GCC unroll 8
    for (int each = 1; each <= FEW_MATERIALS; each++)
        if (count == each)
            draw_few(&found->codes, found->materials, each, palette, (char *)to.corner, to.stride_bytes);
}
