// Where racers can be set down: the start grid and the respawn points.
#pragma once

#include <vector>

#include "shared/math/rotation.hpp"

namespace driftlock {

class Bvh;
class Path;

// A racer's hull is a ball. On the ground it rides this much higher, clear of seams and kerbs.
inline constexpr float kHullRadius = 0.75F;
inline constexpr float kRideHeight = 0.3F;

struct Placement {
  Vec3 at;
  Axes axes;
  float along;  // negative on the start grid
};

Placement place_on_grid(const Path& path, const Bvh& ground, int slot);

// For each node, how many nodes back the nearest good place to restart is.
std::vector<int> find_respawn_setbacks(const Path& path, const Bvh& ground);

Placement place_for_respawn(const Path& path, const Bvh& ground, int index, int attempt);

}  // namespace driftlock
