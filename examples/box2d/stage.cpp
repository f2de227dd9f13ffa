#include "stage.hpp"

#include <vector>

static scree::Owned<scree_world> create_world() {
    scree_world_def def = scree_world_def_default();
    def.width_cells = Stage::width;
    def.height_cells = Stage::height;
    def.collapse = SCREE_COLLAPSE_TO_BODIES;
    return scree::create(scree_world_create, def);
}

Stage::Stage() : owned(create_world()), coupled(owned.get()) {}

scree_material Stage::material(const char *name) const {
    return scree_world_material(coupled.world, name);
}

void Stage::fill(scree_rect rect, const char *name) const {
    scree::check(scree_world_fill(coupled.world, rect, material(name)));
}

uint64_t Stage::count(const char *name, scree_rect rect) const {
    std::vector<uint64_t> counts(SCREE_MAX_MATERIALS);
    scree::check(scree_world_count(coupled.world, rect, counts.data()));
    return counts[material(name)];
}

b2Body *Stage::add_crate(const char *name, int32_t across, int32_t down, scree_pose pose) {
    std::vector<scree_material> cells(size_t(across * down), material(name));
    return coupled.add({across, down, cells.data(), {}, nullptr, nullptr, nullptr, nullptr, {}}, pose);
}

// The host may give a body any shape. A circle rolls better than its pieces would.
b2Body *Stage::add_ball(int32_t radius, scree_pose pose) {
    std::vector<scree_material> cells;
    for (int32_t y = 1 - 2 * radius; y < 2 * radius; y += 2)
        for (int32_t x = 1 - 2 * radius; x < 2 * radius; x += 2)
            cells.push_back(material(x * x + y * y > 4 * radius * radius ? "air"
                                     : x * y > 0                         ? "metal"
                                                                         : "basalt"));
    b2Body *ball =
        coupled.add({2 * radius, 2 * radius, cells.data(), {}, nullptr, nullptr, nullptr, nullptr, {}}, pose);
    while (b2Fixture *piece = ball->GetFixtureList()) ball->DestroyFixture(piece);
    b2CircleShape circle;
    circle.m_radius = float(radius) * Coupling::metres_a_cell;
    ball->CreateFixture(&circle, 5000)->SetFriction(0.6f);
    return ball;
}
