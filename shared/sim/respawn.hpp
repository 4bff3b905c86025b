// Putting a racer down on the track.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

// At rest, with its meters and its race kept and all else as new.
void put_down(RacerTick& tick, Vec3 at, const Axes& axes);

// Takes wing from where it was put down, at speed 0.
void spawn_in_flight(RacerTick& tick);

// At or behind where it last stood on the road.
void respawn(RacerTick& tick);

}  // namespace driftlock
