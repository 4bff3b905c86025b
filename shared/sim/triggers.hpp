// What a racer's move passed through: items and water.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

void touch_items(RacerTick& tick);
void touch_water(RacerTick& tick);

// Whether the racer is deep enough under water to be lost.
bool is_sinking(const RacerTick& tick);

}  // namespace driftlock
