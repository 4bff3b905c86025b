// Places, retirements, and the race's way from countdown to end.
#pragma once

#include "shared/sim/events.hpp"
#include "shared/sim/rules.hpp"
#include "shared/sim/world.hpp"

namespace driftlock {

void retire_seats(World& world, std::uint32_t seats, Events& events);
void rank_racers(World& world);
void advance_phase(World& world, const Rules& rules, Events& events);

}  // namespace driftlock
