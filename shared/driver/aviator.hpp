#pragma once

#include "shared/driver/tactic.hpp"

namespace driftlock {

// The pilot's reflexes in wing-cap flight.
Input fly_the_line(const RacePlan& plan, const Racer& racer, const Tactic& tactic);

}  // namespace driftlock
