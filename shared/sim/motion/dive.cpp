// `drift` again in a triple jump: more speed, and no flight.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kDiveGain = 15;
constexpr float kFastestDive = 48;

}  // namespace

bool can_run_dive(const RacerTick& tick) {
  return doing(tick, Motion::dive) || (doing(tick, Motion::flying_triple_jump) && at_new_frame(tick) &&
                                       tick.racer.flight.pressed.has(Button::drift));
}

void run_dive(RacerTick& tick) {
  if (begin(tick, Motion::dive)) tick.racer.flight.speed = min(tick.racer.flight.speed + kDiveGain, kFastestDive);
  bonk(tick, fly_through_air(tick, run_clock(tick, [](Flight& flight) { fall(flight); }), Motion::dive_slide));
}

}  // namespace driftlock::motion
