// The step, for those who time its parts.
#pragma once

#include <functional>

#include "shared/sim/step.hpp"

namespace driftlock {

// In the order that they run.
enum class StepPhase : std::uint8_t { powers, search, ground, motion, items, progress, bumps, referee };

constexpr auto names_of(StepPhase) {
  return names("powers", "search", "ground", "motion", "items", "progress", "bumps", "referee");
}

// The same code as `step`, with a call to `done` after each phase that runs.
void step_in_phases(World& world, const Track& track, const Rules& rules, const Frame& frame, Events& events,
                    const std::function<void(StepPhase)>& done);

}  // namespace driftlock
