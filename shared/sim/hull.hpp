// Moves the racer's ball through the scenery. Every part of the move is swept, so no speed passes through anything.
#pragma once

#include <optional>

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

struct Contacts {
  bool floor = false;
  bool ceiling = false;
  std::optional<Vec3> wall{};  // its normal, across the racer's up
  std::optional<Vec3> lava{};  // its normal
};

// Goes as far as it can, sliding along what it meets, and ends `ride_height` clear of the racer's position.
Contacts move_hull(RacerTick& tick, Vec3 motion, float ride_height);

}  // namespace driftlock
