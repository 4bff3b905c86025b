// With wings, `drift` on the ground is a small hop. Two quick ones lead up to the triple jump.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {

bool can_run_hop(const RacerTick& tick) { return doing(tick, Motion::hop) || wants_to_hop(tick); }

void run_hop(RacerTick& tick) {
  Controls& controls = tick.racer.controls;
  if (begin(tick, Motion::hop)) {
    controls.hops = controls.hop_window > 0 && controls.hops == 1 ? 2 : 1;
    tick.racer.flight.velocity.y = max(tick.racer.flight.velocity.y, 0) + tick.rules.flight.hop_speed;
  }
  controls.hop_window = static_cast<std::uint8_t>(tick.rules.flight.quick_hop_ticks);
  fly_through_air(tick, steered_fall(tick), Motion::jump_land);
}

}  // namespace driftlock::motion
