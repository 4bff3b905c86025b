// `pound` in flight or in a triple jump: a pause, then straight down.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr std::uint32_t kWindUpFrames = 20;
constexpr float kPoundSpeed = 50;

}  // namespace

bool can_run_ground_pound(const RacerTick& tick) {
  return doing(tick, Motion::ground_pound) ||
         (tick.racer.flight.pressed.has(Button::pound) && at_new_frame(tick) &&
          (doing(tick, Motion::flying) || doing(tick, Motion::flying_triple_jump)));
}

void run_ground_pound(RacerTick& tick) {
  if (begin(tick, Motion::ground_pound)) {
    tick.racer.flight.speed = 0;
    tick.racer.flight.velocity = {};
  }
  fly_through_air(tick, run_clock(tick, [](Flight& flight) {
                    if (flight.frame == kWindUpFrames) flight.velocity.y = -kPoundSpeed;
                    if (flight.frame > kWindUpFrames) fall(flight);
                  }));
}

}  // namespace driftlock::motion
