// Y velocity: what gravity takes from it, and how Last Words change that.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

inline constexpr float kGravity = 12.8F;
inline constexpr float kNoJumpGravity = 32;
inline constexpr float kFastestFall = 20;
inline constexpr float kUfoWeight = 2;
inline constexpr float kRainWeight = 0.9F;

// Runs before the gravity ray, so it acts on what the previous tick found.
void update_y_velocity(RacerTick& tick);

}  // namespace driftlock
