/* The default materials and reactions. This is the only place in the library that names one.
 * Reactions go by tag where they can, so that a material which inherits from one behaves like it. */
#include "base/bits.h"

#include <scree/materials.h>

#define LOOK(key, ...)                                                                                       \
    .key_color = (key), .palette = {__VA_ARGS__}, .palette_count = COUNT_OF(((uint32_t[]){__VA_ARGS__}))
#define PATTERN(name) .pattern = SCREE_PATTERN_##name
#define CLEAR(...) .transparency = {__VA_ARGS__}
#define SOLID(kg, hard) .phase = SCREE_PHASE_SOLID, .density = (kg), .hardness = (hard)
#define POWDER(kg, degrees, hard)                                                                            \
    .phase = SCREE_PHASE_POWDER, .density = (kg), .repose_degrees = (degrees), .hardness = (hard)
#define LIQUID(kg, thick, reach)                                                                             \
    .phase = SCREE_PHASE_LIQUID, .density = (kg), .viscosity = (thick), .reach_cells = (reach)
#define GAS(kg) .phase = SCREE_PHASE_GAS, .density = (kg), .reach_cells = 8, .windage = 1
#define BURNS(catching, steps, flames, smokes)                                                               \
    .flammability = (catching), .fuel_steps = (steps), .flame = "fire", .flame_chance = (flames),            \
    .smoke = "smoke", .smoke_chance = (smokes)
#define CONDUCTS(share, holding) .conductivity = (share), .capacity = (holding)
#define HOLDS(degrees, share) .temperature = (degrees), .conductivity = (share), .holds_temperature = true
#define THAWS(latent) .melts_to = "water", .latent_heat = (latent)
#define ASH(share) .ash = "ash", .ash_chance = (share)

/* All that conducts starts at 0 degrees, where ice and water agree, and rock insulates. So a level stays as
 * it was built. */
/* clang-format off */
static const scree_material_def materials[] = {
    {"air", .phase = SCREE_PHASE_AIR, .density = 1.2f, LOOK(0x000000, 0x12141c), .conductivity = 0.02f},
    {"stone", SOLID(2600, 60), .tags = "soluble", .rubble = "gravel", LOOK(0x808080, 0x2f3040, 0x4d4f62, 0x747488),
     PATTERN(STRATA)},
    {"sand", POWDER(1600, 38, 4), .tags = "soluble", LOOK(0xe0c060, 0xc9a24f, 0xe2c070, 0xf0d894)},
    {"water", LIQUID(1000, 0, 16), .tags = "wet", LOOK(0x2060e0, 0x2f9cf0), CLEAR(85), .washes = true, .douses = true, .boils_to = "steam",
     CONDUCTS(0.5f, 4), .boils_at = 100, .latent_heat = 200, .freezes_to = "ice", .charge_speed = 4},
    {"oil", LIQUID(850, 0.25f, 16), LOOK(0x604020, 0x6a4630), BURNS(0.4f, 70, 0.6f, 0.3f), .needs_air = true,
     .ignites_at = 250},
    {"gas", GAS(0.7f), LOOK(0x80c080, 0x6fb070), BURNS(0.7f, 8, 0.2f, 0), .ignites_at = 500},

    {"fire", GAS(0.3f), .tags = "hot flame", LOOK(0xff4000, 0xfff3b0, 0xffc23c, 0xff7b1c, 0xd8391a, 0x7a2418),
     .glow = 1, .lifetime_steps = 22, .ignites = true, HOLDS(800, 0.1f)},
    {"smoke", GAS(0.9f), LOOK(0x505050, 0x8c868a, 0x56555e, 0x23252e), .lifetime_steps = 220, .billows = true},
    {"steam", GAS(0.6f), LOOK(0xd0d0e0, 0xe4ecf4, 0x9fb0c4, 0x4d5c72), .lifetime_steps = 500, .becomes = "water",
     .temperature = 100, .billows = true},
    {"wood", SOLID(700, 25), .tags = "soluble", .rubble = "splinters", LOOK(0x905020, 0x4a2c16, 0x7d5028, 0xb07a42), PATTERN(GRAIN),
     BURNS(0.14f, 110, 0.6f, 0.2f), ASH(0.06f), .needs_air = true, .ignites_at = 300},
    {"ash", POWDER(600, 42, 1), .tags = "soluble", LOOK(0xb0a8a0, 0x77736f, 0xa39e98), .windage = 0.7f},
    {"lava", LIQUID(2500, 0.85f, 6), .tags = "hot molten", LOOK(0xff8000, 0x8c1806, 0xd63a0c, 0xf87a14, 0xffd040), PATTERN(VEINS),
     .glow = 0.8f, .ignites = true, HOLDS(1200, 0.5f)},
    {"basalt", SOLID(2900, 70), .tags = "soluble", .rubble = "scoria", LOOK(0x403838, 0x1c181e, 0x362f37, 0x544a54),
     PATTERN(CLUMPS)},
    {"plant", SOLID(400, 3), .tags = "soluble", .rubble = "leaves", LOOK(0x20a020, 0x17421f, 0x357f34, 0x7cc24a), PATTERN(CLUMPS),
     BURNS(0.05f, 50, 0.6f, 0.15f), ASH(0.02f), .needs_air = true, .ignites_at = 250},
    {"dirt", POWDER(1400, 56, 8), .tags = "soluble", LOOK(0x705030, 0x4f3622, 0x6d4c31), .trim_color = 0x62a83c},
    {"gravel", POWDER(1900, 46, 12), .tags = "soluble", LOOK(0x9090a0, 0x5f6169, 0xa2a3a9)},

    {"snow", POWDER(300, 52, 1), .tags = "frozen", LOOK(0xffffff, 0xd5e2f0, 0xffffff), CONDUCTS(0.2f, 1), THAWS(160),
     .windage = 0.6f},
    {"ice", SOLID(920, 15), .tags = "frozen", .rubble = "snow", LOOK(0xa0e0ff, 0x74b8e4, 0xd8f2ff), CLEAR(70, 30),
     PATTERN(FACETS), CONDUCTS(0.6f, 2),
     THAWS(80)},
    {"salt", POWDER(1250, 32, 3), .tags = "soluble", LOOK(0xf0e0e0, 0xd9cfcf, 0xf7f0ee)},
    {"acid", LIQUID(1200, 0.1f, 16), LOOK(0x80ff00, 0x8cf02a), CLEAR(50), .glow = 0.3f},
    {"honey", LIQUID(1420, 0.93f, 4), LOOK(0xe0a000, 0xf0a81e), CLEAR(35), .stain_color = 0xc08000},
    {"coal", POWDER(1350, 45, 10), .tags = "soluble", LOOK(0x202020, 0x24242a, 0x3d3d46),
     BURNS(0.012f, 700, 0.08f, 0.015f), ASH(0.15f), .needs_air = true, .ignites_at = 450},
    {"gunpowder", POWDER(1700, 34, 2), .tags = "soluble", LOOK(0x404050, 0x3a3f4f, 0x646b80), BURNS(1, 6, 0.8f, 0.15f),
     .ignites_at = 300},
    {"scoria", POWDER(2600, 44, 14), .tags = "soluble", LOOK(0x603838, 0x33282b, 0x564044)},
    {"glass", SOLID(2500, 20), .rubble = "sand", LOOK(0xc0f0f0, 0x9fd0d8, 0xd0f0f4), CLEAR(190, 140),
     PATTERN(FACETS), CONDUCTS(0.1f, 2)},
    {"metal", SOLID(7800, 250), .rubble = "scrap", LOOK(0xa0b0c0, 0x4c5664, 0x8793a3, 0xc0cad6), PATTERN(PLATES), CONDUCTS(1, 1), .charge_speed = 8,
     .sparks = true, .wear = 0.25f},
    {"tnt", SOLID(1650, 2), LOOK(0xc02020, 0x6c1410, 0xb82c20, 0xe8543c), PATTERN(BRICKS)},
    {"spring", SOLID(2600, 1000), LOOK(0x00c0ff, 0x1d4f8a)},
    {"drain", SOLID(2600, 1000), LOOK(0x400060, 0x35204a)},
    {"splinters", POWDER(700, 50, 5), .tags = "soluble", LOOK(0xb07040, 0xa87845, 0x7a5028),
     BURNS(0.2f, 80, 0.6f, 0.2f), ASH(0.06f), .needs_air = true, .ignites_at = 300},
    {"leaves", POWDER(400, 54, 1), .tags = "soluble", LOOK(0x60b030, 0x3f7a30, 0x7bb04a), BURNS(0.1f, 40, 0.6f, 0.15f), ASH(0.02f),
     .needs_air = true, .ignites_at = 250, .windage = 0.9f},
    {"scrap", POWDER(7800, 48, 40), LOOK(0x8090b0, 0x6b7482, 0xa5b0bf), CONDUCTS(0.5f, 1), .charge_speed = 4, .sparks = true},
    {"brick", SOLID(1900, 45), .tags = "soluble", .rubble = "gravel", LOOK(0xb5523b, 0x3a2a28, 0x8e4232, 0xc8785a), PATTERN(BRICKS)},
};

static const scree_reaction_def reactions[] = {
    /* Under water, lava crusts over. Running into it, it breaks up and sinks, or it would pave the sea. */
    {{"any molten", "any wet"},    {"basalt", "steam"}, 0.4f,   .direction = SCREE_ABOVE},
    {{"any molten", "any wet"},    {"scoria", "steam"}, 0.4f,   .direction = SCREE_BESIDE},
    {{"any molten", "any wet"},    {"scoria", "steam"}, 0.4f,   .direction = SCREE_BELOW},
    {{"any flame", "any wet"},     {"air", ""},         0.9f,   .direction = SCREE_ANYWHERE},
    {{"any flame", "any wet"},     {"air", "steam"},    0.5f,   .direction = SCREE_ANYWHERE},
    {{"any frozen", "any hot"},    {"water", ""},       0.1f,   .direction = SCREE_ANYWHERE},
    {{"snow", "any wet"},          {"water", ""},       0.004f, .direction = SCREE_ANYWHERE},
    {{"steam", "any frozen"},      {"water", ""},       0.05f,  .direction = SCREE_ANYWHERE},
    {{"salt", "ice"},              {"water", "water"},  0.02f,  .direction = SCREE_ANYWHERE},
    {{"any molten", "sand"},       {"", "glass"},       0.01f,  .direction = SCREE_ANYWHERE},
    {{"acid", "any soluble"},      {"", "air"},         0.04f,  .direction = SCREE_ANYWHERE},
    {{"acid", "any soluble"},      {"smoke", "air"},    0.02f,  .direction = SCREE_ANYWHERE},
    {{"acid", "metal"},            {"gas", "air"},      0.002f, .direction = SCREE_ANYWHERE},
    {{"tnt", "any hot"},           {"fire", ""},        0.5f,   .explosion_cells = 20},
    {{"spring", "air"},            {"", "water"},       0.5f,   .direction = SCREE_ANYWHERE},
    {{"drain", "any liquid"},      {"", "air"},         1,      .direction = SCREE_ANYWHERE},
    {{"drain", "any powder"},      {"", "air"},         1,      .direction = SCREE_ANYWHERE},
    {{"drain", "any gas"},         {"", "air"},         1,      .direction = SCREE_ANYWHERE},
};
/* clang-format on */

scree_material_def scree_material_def_default(scree_phase phase) {
    const scree_material_def *usual = materials;
    while (usual->phase != phase && usual < materials + COUNT_OF(materials) - 1) usual++;
    return (scree_material_def){.phase = phase,
                                .density = usual->density,
                                .reach_cells = usual->reach_cells,
                                .repose_degrees = usual->repose_degrees,
                                .hardness = usual->hardness,
                                .needs_air = true,
                                .flame_chance = 0.2f,
                                .smoke_chance = 0.02f,
                                .ash_chance = 0.1f,
                                .conductivity = phase == SCREE_PHASE_AIR ? usual->conductivity : 0,
                                .windage = usual->windage};
}

scree_materials_def scree_materials_def_default(void) {
    return (scree_materials_def){materials, COUNT_OF(materials), reactions,
                                 .reaction_count = COUNT_OF(reactions)};
}
