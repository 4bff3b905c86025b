// Skydrift's air: the racer still drives, along wherever its nose points, while Y velocity pulls it down.
#include "shared/sim/handling.hpp"
#include "shared/sim/motion/modules.hpp"
#include "shared/sim/motion/wheels.hpp"

namespace driftlock::motion {

bool can_run_skydrift_air(const RacerTick& tick) { return tick.rules.air == AirModule::skydrift; }

void run_skydrift_air(RacerTick& tick) {
  const HandlingRules& rules = tick.rules.handling;
  return_to_wheels(tick.racer);
  work_throttle(tick, {top_speed(tick), rules.acceleration * rules.air_control, 0, rules.air_overspeed_drag});
  steer(tick, rules.turn_rate * rules.air_control, rules.grip);
  meet_contacts(tick, fall_through_air(tick), Glance::allowed);
}

}  // namespace driftlock::motion
