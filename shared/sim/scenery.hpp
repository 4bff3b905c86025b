// Everything solid, as it stands on one tick: the track and its movers.
#pragma once

#include <optional>

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

std::optional<Hit> cast(const RacerTick& tick, const Ray& ray);
std::optional<Hit> cast(const RacerTick& tick, const Sweep& sweep);

// Hits on movers are numbered after every face of the track.
constexpr std::uint8_t platform_of(const Hit& hit) {
  return hit.face < kMaxTriangles ? 0 : static_cast<std::uint8_t>(hit.face - kMaxTriangles + 1);
}

}  // namespace driftlock
