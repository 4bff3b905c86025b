// The eyes of racers and props. They watch the race, and never affect it.
#pragma once

#include "shared/sim/rules.hpp"
#include "shared/sim/world.hpp"

namespace driftlock {

class Track;

BlinkState start_blinking(BlinkProfile profile, Random& random);

// Call once a tick, paused or not.
void blink_all(World& world, const Track& track, const Rules& rules);

}  // namespace driftlock
