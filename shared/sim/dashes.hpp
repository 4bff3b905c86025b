// Dashes, and the pickups and ground that start them.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

inline constexpr float kLiftSpeed = 10;
inline constexpr std::uint8_t kLiftJumpFrames = 60;

void start_dash(Powers& powers, const Dash& dash);

// The lift is given even when the dash replaces nothing.
void start_dash_with_lift(RacerTick& tick, const Dash& dash);

// Starts those that the countdown or the last move earned, and that of a swap.
void start_earned_dashes(RacerTick& tick);

// Call on each tick of the countdown.
void time_the_start(RacerTick& tick);

void run_down_dash(Powers& powers);

}  // namespace driftlock
