// A bot's reflexes: the stick and throttle that follow the racing line. They have no memory, so they can be rehearsed.
#pragma once

#include "shared/driver/tactic.hpp"

namespace driftlock {

Input pilot(const RacePlan& plan, const Racer& racer, const Tactic& tactic);

}  // namespace driftlock
