// What is left when the wings run out, or an updraft ends.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {

bool can_run_freefall(const RacerTick& tick) {
  return doing(tick, Motion::freefall) || doing(tick, Motion::flying) || doing(tick, Motion::vertical_wind);
}

void run_freefall(RacerTick& tick) {
  begin(tick, Motion::freefall);
  fly_through_air(tick, steered_fall(tick));
}

}  // namespace driftlock::motion
