#pragma once

#include "shared/driver/racing_line.hpp"
#include "shared/sim/view.hpp"

namespace driftlock {

// How far left of the racing line, here at `line`, to drive so as to pass whoever is in the way.
float way_past_traffic(const RaceView& view, int seat, const LinePoint& line);

}  // namespace driftlock
