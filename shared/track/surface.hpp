#pragma once

#include "shared/base/enum.hpp"

namespace driftlock {

enum class Surface : std::uint8_t { road, offroad, boost, no_jump, disable_horizon, wall, lava, water, out, ignore };

constexpr auto names_of(Surface) {
  return names("road", "offroad", "boost", "no_jump", "disable_horizon", "wall", "lava", "water", "out", "ignore");
}

constexpr bool is_solid(Surface surface) { return surface != Surface::water && surface != Surface::ignore; }

// Ground that a racer can stand on unharmed.
constexpr bool is_drivable(Surface surface) { return surface <= Surface::disable_horizon; }

}  // namespace driftlock
