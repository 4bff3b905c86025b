// Racer against racer.
#pragma once

#include "shared/sim/events.hpp"
#include "shared/sim/rules.hpp"
#include "shared/sim/world.hpp"

namespace driftlock {

// Only shoves, never moves: the next tick's swept move carries it out, so nobody is pushed through a wall.
void bump_racers(World& world, const Rules& rules, Events& events);

void fade_shove(Body& body, const Rules& rules);

}  // namespace driftlock
