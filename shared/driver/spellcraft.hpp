// When a bot draws, casts and swaps.
#pragma once

#include "shared/driver/foresight.hpp"

namespace driftlock {

// The buttons to press now, if any. It may rehearse, so ask only now and then.
Buttons choose_spell(const RacePlan& plan, Foresight& foresight, const Moment& now, const Tactic& tactic);

}  // namespace driftlock
