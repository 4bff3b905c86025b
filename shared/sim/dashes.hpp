// Dashes, and the pickups and ground that start them.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

inline constexpr float kLiftSpeed = 10;
inline constexpr std::uint8_t kLiftJumpFrames = 60;

void start_dash(Powers& powers, const Dash& dash);

// The lift is given even when the dash replaces nothing.
void start_dash_with_lift(RacerTick& tick, const Dash& dash);

// Starts those that the last tick earned.
void start_earned_dashes(RacerTick& tick);

void run_down_dash(Powers& powers);

}  // namespace driftlock
