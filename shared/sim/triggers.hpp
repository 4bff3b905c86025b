// What a racer's move passed through: items and water.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

void touch_items(RacerTick& tick);
void touch_water(RacerTick& tick);

}  // namespace driftlock
