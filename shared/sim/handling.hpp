// Throttle and steering, shared by the ground and by Skydrift's air.
#pragma once

#include "shared/sim/racer_tick.hpp"

namespace driftlock {

// With dashes and Last Words, but before the ground has its say.
float top_speed(const RacerTick& tick);

// The throttle asks for a share of `top`. Rates are in m/s².
struct Engine {
  float top;
  float acceleration;
  float coasting;
  float overspeed_drag;
};
void work_throttle(RacerTick& tick, const Engine& engine);

// Turns the body by the stick. What it was doing becomes a sideways slip, which `grip` then takes away.
void steer(RacerTick& tick, float degrees_per_second, float grip);

// All that moves the racer across its up axis, in m/s.
inline Vec3 travel_velocity(const Body& body) {
  return body.axes.forward * body.speed + body.axes.left() * body.side_speed + body.carried + body.shove;
}

}  // namespace driftlock
