// Heading Air: a jump is committed to the heading that it began with. The throttle lengthens or shortens it, and the
// stick only edges it sideways.
#include "shared/sim/motion/modules.hpp"
#include "shared/sim/motion/wheels.hpp"

namespace driftlock::motion {
namespace {

float next_forward_speed(const HeadingAirRules& rules, float speed, float throttle, float dash_power) {
  const float fastest = rules.max_forward_speed * dash_power;
  const float gain = rules.forward_acceleration * kTickSeconds * throttle;
  const float loss = rules.overspeed_deceleration * kTickSeconds;
  speed = move_toward(speed, 0, rules.drag * kTickSeconds);
  speed = rules.creep_above_max_speed || gain < 0 ? speed + gain : min(speed + gain, max(speed, fastest));

  if (speed > fastest) return rules.creep_above_max_speed ? speed - loss : max(speed - loss, fastest);
  if (speed < -rules.max_back_speed) return min(speed + rules.back_recovery * kTickSeconds, -rules.max_back_speed);
  return speed;
}

}  // namespace

bool can_run_heading_air(const RacerTick& tick) { return tick.rules.air == AirModule::heading; }

void run_heading_air(RacerTick& tick) {
  const HeadingAirRules& rules = tick.rules.heading_air;
  Body& body = tick.racer.body;
  return_to_wheels(tick.racer);
  body.speed = next_forward_speed(rules, body.speed, tick.throttle(), tick.racer.powers.dash_power);
  body.side_speed = -rules.side_speed * tick.stick_x();
  meet_contacts(tick, fall_through_air(tick), Glance::never);
}

}  // namespace driftlock::motion
