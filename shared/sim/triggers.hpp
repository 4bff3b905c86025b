// What a racer's move passed through: items and water.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

void touch_items(RacerTick& tick);

// Whether the ring that was touched last may start its dash. In the air it waits until the racer passes it or nears the
// ground, since its ball is wider than a small ledge under it, and would else never make a ground ring.
bool has_reached_ring(const RacerTick& tick);

void touch_water(RacerTick& tick);

// Whether the racer is deep enough under water to be lost.
bool is_sinking(const RacerTick& tick);

}  // namespace driftlock
