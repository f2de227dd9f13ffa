// A world with its physics, and the four things to see in it.
#pragma once

#include "coupling.hpp"

#include <array>
#include <functional>
#include <memory>
#include <string>

class Stage {
  public:
    static constexpr int32_t width = 640, height = 360;

    Stage();
    scree_material material(const char *name) const;
    void fill(scree_rect rect, const char *name) const;
    uint64_t count(const char *name, scree_rect rect = {0, 0, width, height}) const;
    b2Body *add_crate(const char *name, int32_t across, int32_t down, scree_pose pose);
    b2Body *add_ball(int32_t radius, scree_pose pose);

  private:
    scree::Owned<scree_world> owned;

  public:
    Coupling coupled;
};

// Comes after each step, to move the story on and to check it. It throws if something is wrong.
using Director = std::function<void(int step)>;

struct Act {
    const char *name;
    int steps;
    Director (*set_up)(Stage &stage, int last_step);
};

extern const std::array<Act, 4> acts;

// Opens a window.
void play();
