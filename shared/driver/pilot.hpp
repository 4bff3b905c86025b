// A bot's reflexes: the stick and throttle that follow the racing line. They have no memory, so they can be rehearsed.
#pragma once

#include "shared/driver/race_plan.hpp"
#include "shared/sim/racer.hpp"

namespace driftlock {

// What the bot's mind asks of its reflexes.
struct Tactic {
  int route = 0;
  float leftward = 0;  // of the racing line, as far as there is room
  float pace = 1;      // the share of each bend's speed limit to dare
  float speed_cap = 1000;
  bool may_drift = true;
  std::int8_t stick_y = -kFullStick;  // over a gap
};

Station station_of(const RacePlan& plan, const Racer& racer, const Tactic& tactic);

Input pilot(const RacePlan& plan, const Racer& racer, const Tactic& tactic);

}  // namespace driftlock
