// How the ground and air modules carry out the velocity that they have chosen.
#pragma once

#include "shared/sim/hull.hpp"

namespace driftlock::motion {

// Ends whatever motion of flight came before. Its speed is already in the body.
inline void return_to_wheels(Racer& racer) { racer.flight = {.wing_frames = racer.flight.wing_frames}; }

// For a grounded racer: follows the surface that the ray found.
Contacts roll_over_ground(RacerTick& tick);

Contacts fall_through_air(RacerTick& tick);

enum class Glance : std::uint8_t { allowed, never };
void meet_contacts(RacerTick& tick, const Contacts& contacts, Glance glance);

}  // namespace driftlock::motion
