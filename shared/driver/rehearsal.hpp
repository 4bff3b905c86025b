// Trying a tactic out before using it.
#pragma once

#include "shared/driver/foresight.hpp"

namespace driftlock {

struct Trial {
  Tactic tactic;
  float metres;     // of the main path to cover, ending on firm ground
  Buttons press{};  // in the first tick
};

inline constexpr int kFailed = 100'000;

// The ticks that it would take, with a penalty for touching walls, or kFailed.
int rehearse(const RacePlan& plan, Foresight& foresight, Moment moment, const Trial& trial);

}  // namespace driftlock
