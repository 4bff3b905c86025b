// What side contact does to a racer on wheels or in an air module.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

// Turns a racer that only brushes a wall to run along it.
void glance_off_wall(RacerTick& tick, Vec3 normal);

// Stops the velocity that goes into the wall and counts wall frames, up to the recoil.
void press_on_wall(RacerTick& tick, Vec3 normal);

}  // namespace driftlock
