// Sliding to a stop after flight or a dive meets the floor.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kSlideFriction = 0.92F;
constexpr float kSlowestSlide = 8;

}  // namespace

bool can_run_dive_slide(const RacerTick& tick) { return stays_on_floor(tick, Motion::dive_slide); }

void run_dive_slide(RacerTick& tick) {
  begin(tick, Motion::dive_slide);
  run_clock(tick, [&](Flight& flight) {
    flight.speed *= kSlideFriction;
    const bool may_drive = flight.frame + 1 >= static_cast<std::uint32_t>(tick.rules.flight.slide_frames);
    if (flight.speed < kSlowestSlide || (may_drive && tick.input.throttle != 0)) flight.action = Motion::ground;
  });
  slide_over_floor(tick);
}

}  // namespace driftlock::motion
