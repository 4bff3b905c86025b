// Everything solid, as it stands on one tick.
#pragma once

#include <optional>

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

std::optional<Hit> cast(const RacerTick& tick, const Ray& ray);
std::optional<Hit> cast(const RacerTick& tick, const Sweep& sweep);

}  // namespace driftlock
