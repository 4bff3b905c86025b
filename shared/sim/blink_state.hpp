#pragma once

#include <cstdint>

#include "shared/sim/kinds.hpp"
#include "shared/track/item.hpp"

namespace driftlock {

struct BlinkState {
  BlinkProfile profile = BlinkProfile::mario;
  Eyes eyes = Eyes::open;
  std::uint8_t timer = 0;  // frames left of a countdown or of a blink
  std::uint8_t gaze = 0;   // frames that a racer has spent in Mr. I's sight
};

}  // namespace driftlock
