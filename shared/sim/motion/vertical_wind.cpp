// Carried up by an updraft. The throttle and the stick lead out of it.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kWindDriveSpeed = 32;
constexpr float kWindDriveGain = 1.5F;

bool can_be_caught(const RacerTick& tick) {
  const Racer& racer = tick.racer;
  switch (racer.flight.action) {
    case Motion::vertical_wind:
    case Motion::flying_triple_jump: return true;
    case Motion::flying: return tick.rules.wind_catches_flight;
    case Motion::freefall:
    case Motion::ground: return !racer.footing.grounded && racer.body.velocity.y < 0;
    default: return false;
  }
}

}  // namespace

bool can_run_vertical_wind(const RacerTick& tick) {
  if (!at_new_frame(tick)) return doing(tick, Motion::vertical_wind);
  return tick.racer.footing.in_updraft && can_be_caught(tick);
}

void run_vertical_wind(RacerTick& tick) {
  const FlightRules& rules = tick.rules.flight;
  begin(tick, Motion::vertical_wind);
  fly_through_air(tick, run_clock(tick, [&](Flight& flight) {
                    steer_in_air(tick);
                    flight.speed = move_toward(flight.speed, tick.throttle() * kWindDriveSpeed, kWindDriveGain);
                    flight.velocity.y = move_toward(flight.velocity.y, rules.updraft_speed, rules.updraft_lift);
                    glide_on(flight);
                  }));
}

}  // namespace driftlock::motion
