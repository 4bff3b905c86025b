// What moving platforms do to a racer, besides being solid.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

// In m/s. `platform` is 1 + a mover's number, or 0 for ground that stands still.
Vec3 platform_velocity(const RacerTick& tick, int platform);

// How far movers that run into the hull push it in this tick.
Vec3 push_of_movers(const RacerTick& tick);

// Whether the racer is between a mover and something else, with too little room.
bool is_squeezed(const RacerTick& tick);

}  // namespace driftlock
