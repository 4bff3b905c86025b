// Thrown back off a wall, with no control until the landing.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kKnockbackSpeed = -16;

}  // namespace

bool can_run_backward_air_knockback(const RacerTick& tick) { return doing(tick, Motion::backward_air_knockback); }

void run_backward_air_knockback(RacerTick& tick) {
  if (begin(tick, Motion::backward_air_knockback)) {
    tick.racer.flight.speed = kKnockbackSpeed;
    tick.racer.flight.velocity.y = min(tick.racer.flight.velocity.y, 0);
  }
  fly_through_air(tick, run_clock(tick, [](Flight& flight) { fall(flight); }));
}

}  // namespace driftlock::motion
