// How the spell and Last Word meters fill.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

inline constexpr int kFullMeter = 2000;

// Whether this is a tick for `charge_passively`.
bool charges_passively(const RaceState& race, const MeterRules& rules);

void charge_passively(RacerTick& tick);
void charge_from_ring(RacerTick& tick);
void charge_from_red_ring(RacerTick& tick);

}  // namespace driftlock
