#include "stage.hpp"

#include <cmath>
#include <stdexcept>
#include <vector>

namespace {

void expect(const char *what, double value, double least, double most) {
    if (!(value >= least && value <= most))
        throw std::runtime_error(std::string(what) + " is " + std::to_string(value) + ", not from " +
                                 std::to_string(least) + " to " + std::to_string(most));
}

void expect_count(const Stage &stage, const char *name, uint64_t count) {
    expect(name, double(stage.count(name)), double(count), double(count));
}

scree_vector centre_of(const b2Body *body) {
    const b2Vec2 at = (1 / Coupling::metres_a_cell) * body->GetWorldCenter();
    return {double(at.x), double(at.y)};
}

Director tank(Stage &stage, int last_step) {
    stage.fill({0, 340, 640, 20}, "stone");
    stage.fill({0, 200, 640, 140}, "water");
    const std::vector<b2Body *> crates = {stage.add_crate("wood", 44, 24, {{110, 120}, 0.3}),
                                          stage.add_crate("wood", 90, 16, {{260, 150}, -0.5}),
                                          stage.add_crate("wood", 32, 32, {{530, 60}, 0.2})};
    const b2Body *ingot = stage.add_crate("metal", 30, 18, {{400, 100}, 0.8});
    return [=, &stage](int step) {
        expect_count(stage, "water", 640 * 140);
        expect_count(stage, "wood", 44 * 24 + 90 * 16 + 32 * 32);
        expect_count(stage, "metal", 30 * 18);
        if (step != last_step) return;
        const double surface = 200 - (0.7 * double(stage.count("wood")) + 30 * 18) / 640;
        for (const b2Body *crate : crates) expect("a crate's depth", centre_of(crate).y - surface, 2, 8);
        expect("the plank's tilt", std::sin(double(crates[1]->GetAngle())), -0.05, 0.05);
        expect("the ingot's depth", centre_of(ingot).y, 324, 332);
        expect("the awake chunks", double(scree_world_stats(stage.coupled.world).awake_chunks), 0, 0);
    };
}

// Down a ramp and along a floor that lies on a row of seams, over nine columns of them.
Director ramp(Stage &stage, int last_step) {
    const scree_point corners[] = {{0, 240}, {330, 320}, {640, 320}, {640, 360}, {0, 360}};
    scree::check(scree_world_paint(stage.coupled.world, scree_area_polygon(corners, 5),
                                   stage.material("stone"), nullptr, nullptr));
    const b2Body *ball = stage.add_ball(12, {{20, 231}, 0});
    return [=, before = b2Vec2(0, 0), arrived = false](int step) mutable {
        const b2Vec2 velocity = ball->GetLinearVelocity();
        const scree_vector at = centre_of(ball);
        const bool on_ramp = at.x > 50 && at.x<315, on_floor = at.x> 350;
        arrived = arrived || at.x > 610;
        // The ramp is a staircase of cells, so it is true only to half a cell. The floor is exact.
        if (on_ramp && !arrived)
            expect("its height over the ramp",
                   (240 + at.x * 80 / 330 - at.y) / std::hypot(1, 80.0 / 330) - 12, -0.5, 0.7);
        if (on_floor && !arrived) expect("its rise and fall on the floor", double(velocity.y), -1e-3, 1e-3);
        if ((on_ramp || on_floor) && !arrived)
            expect("the share of its speed that it kept", double(velocity.Length() / before.Length()),
                   on_floor ? 0.9999 : 0.97, 1.1);
        before = velocity;
        if (step == last_step) expect("its arrival", arrived, 1, 1);
    };
}

Director bridge(Stage &stage, int last_step) {
    stage.fill({0, 170, 170, 190}, "stone");
    stage.fill({470, 170, 170, 190}, "stone");
    stage.fill({170, 290, 300, 70}, "water");
    stage.add_crate("wood", 340, 12, {{320, 164}, 0});
    stage.add_crate("metal", 20, 20, {{320, 148}, 0});
    for (int32_t x : {235, 400})
        scree::check(scree_world_ignite(stage.coupled.world, scree_area_rect({x, 156, 8, 16})));
    return [=, &stage, fragments = 0](int step) mutable {
        const scree_body_event_list events = scree_world_body_events(stage.coupled.world);
        for (uint32_t i = 0; i < events.count; i++) fragments += events.items[i].type == SCREE_BODY_SPLIT_OFF;
        expect_count(stage, "metal", 400);
        expect("water and steam", double(stage.count("water") + stage.count("steam")), 300 * 70, 300 * 70);
        if (step != last_step) return;
        expect("the fragments", fragments, 2, 100);
        expect("the wood left over the gap", double(stage.count("wood", {200, 0, 240, 200})), 0, 0);
        expect("the wood in the water", double(stage.count("wood", {170, 250, 300, 110})), 300, 340 * 12);
        expect("the sunken metal", double(stage.count("metal", {170, 320, 300, 40})), 400, 400);
    };
}

Director overhang(Stage &stage, int last_step) {
    const scree_point cliff[] = {{0, 70},    {200, 80},  {360, 100}, {390, 130}, {330, 160}, {200, 170},
                                 {150, 250}, {170, 330}, {640, 330}, {640, 360}, {0, 360}};
    scree::check(scree_world_paint(stage.coupled.world, scree_area_polygon(cliff, 11),
                                   stage.material("stone"), nullptr, nullptr));
    stage.fill({250, 60, 60, 20}, "sand");
    stage.fill({170, 305, 470, 25}, "water");
    stage.fill({480, 90, 60, 8}, "glass");
    return [=, &stage, stone = stage.count("stone")](int step) mutable {
        std::vector<uint64_t> dug(SCREE_MAX_MATERIALS);
        const scree_filter solids = scree_filter_of(SCREE_ANY_SOLID);
        if (step < 110)
            scree::check(scree_world_dig(stage.coupled.world, scree_area_disc(215 - step / 4, 180 - step, 7),
                                         &solids, dug.data()));
        stone -= dug[stage.material("stone")];
        expect("stone and gravel", double(stage.count("stone") + stage.count("gravel")), double(stone),
               double(stone));
        expect_count(stage, "sand", 60 * 20);
        expect_count(stage, "water", 470 * 25);
        const auto aloft = double(stage.count("stone", {230, 0, 410, 200}));
        if (step == 80) expect("the overhang", aloft, 8000, 12000);
        if (step != last_step) return;
        expect("what is left of the overhang", aloft, 0, 0);
        expect("the floating glass", double(stage.count("glass", {480, 90, 60, 8})), 480, 480);
    };
}

} // namespace

const std::array<Act, 4> acts = {
    {{"tank", 1500, tank}, {"ramp", 420, ramp}, {"bridge", 1500, bridge}, {"overhang", 400, overhang}}};
