// The one ray of a tick that finds the ground, and the road normal that follows from it.
#pragma once

#include <optional>

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

inline constexpr Vec3 kRayOrigin{0, 1, 0.7F};  // in the racer's own axes
inline constexpr float kRayLength = 5;
inline constexpr float kLongRayLength = 40;
inline constexpr float kGroundedHeight = 1.2F;
inline constexpr float kNearGroundHeight = 1.7F;
inline constexpr float kCos45Degrees = 0.70710678F;

// Only looks: sets `tick.ground`, the ground type, `grounded` and `near_ground`. Returns the height on a hit.
std::optional<float> sample_ground(RacerTick& tick);

// Samples the ground, then turns the racer to follow it or, on a miss, the horizon.
void follow_gravity_ray(RacerTick& tick);

}  // namespace driftlock
