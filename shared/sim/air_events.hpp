// Names what happens around a landing. These only report: none of them adds any speed.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

// Call when a ring's dash starts.
void note_ring(RacerTick& tick);

// Call after the gravity ray.
void note_footing(RacerTick& tick, bool was_grounded);

}  // namespace driftlock
