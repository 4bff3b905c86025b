// The third of three quick hops, which becomes flight at its top.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kTripleJumpSpeed = 82;

}  // namespace

bool can_run_flying_triple_jump(const RacerTick& tick) {
  const Controls& controls = tick.racer.controls;
  return doing(tick, Motion::flying_triple_jump) ||
         (controls.hops == 2 && controls.hop_window > 0 && wants_to_hop(tick));
}

void run_flying_triple_jump(RacerTick& tick) {
  if (begin(tick, Motion::flying_triple_jump)) {
    tick.racer.controls.hops = 0;
    tick.racer.flight.velocity.y = kTripleJumpSpeed;
  }
  fly_through_air(tick, steered_fall(tick), Motion::jump_land);
}

}  // namespace driftlock::motion
