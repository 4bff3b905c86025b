#pragma once

#include <functional>

#include "shared/files/scenario_file.hpp"
#include "shared/sim/view.hpp"

namespace driftlock {

// Calls `visit` with tick 0, and then after each tick.
void run_scenario(const Scenario& scenario, const std::function<void(const World&, const RaceView&)>& visit);

}  // namespace driftlock
