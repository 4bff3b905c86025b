// The motion modules. Each is one file, and one row of the table in `modules.cpp`.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock::motion {

// Of the modules that could run in this tick, runs the one with the highest priority.
void run_best_module(RacerTick& tick);

void run_ground(RacerTick& tick);
void run_skydrift_air(RacerTick& tick);

}  // namespace driftlock::motion
