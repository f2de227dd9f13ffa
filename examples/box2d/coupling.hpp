// Both halves of the coupling between a scree world and a Box2D 2.4 one. Copy it into your game.
#pragma once

#include <box2d/box2d.h>
#include <scree/scree.hpp>

#include <map>
#include <utility>

class Coupling {
  public:
    static constexpr float metres_a_cell = 1.0f / 16; // A power of two, so that chains meet exactly.
    static constexpr float steps_a_second = 60;
    static constexpr double gravity = 0.1; // In cells a step, each step.

    // It does not own the world.
    explicit Coupling(scree_world *coupled);

    b2Body *add(const scree_prefab &sprite, scree_pose pose);
    void step();

    // Null where there is no body.
    b2Body *body_at(scree_point cell) const;

    scree_world *const world;
    b2World physics;

  private:
    struct Twin {
        scree_body id;
        b2Body *body;
        b2Vec2 force_when_awake;
    };

    b2Body *adopt(scree_body id);
    void reshape(const Twin &twin);
    void follow(const scree_body_event &event);
    void follow_terrain();
    void apply_forces();

    std::map<uint32_t, Twin> twins;                          // By index.
    std::map<std::pair<int32_t, int32_t>, b2Body *> terrain; // By the chunk's corner.
};
