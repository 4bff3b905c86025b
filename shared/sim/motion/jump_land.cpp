// The moment after a hop or a triple jump comes down.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr std::uint32_t kLandingFrames = 4;

}  // namespace

bool can_run_jump_land(const RacerTick& tick) { return stays_on_floor(tick, Motion::jump_land); }

void run_jump_land(RacerTick& tick) {
  begin(tick, Motion::jump_land);
  run_clock(tick, [](Flight& flight) {
    if (flight.frame + 1 >= kLandingFrames) flight.action = Motion::ground;
  });
  slide_over_floor(tick);
}

}  // namespace driftlock::motion
