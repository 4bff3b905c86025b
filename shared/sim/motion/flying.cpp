// Flight on the wing cap.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kSlowestFromJump = 32;
constexpr float kJumpTopsOutAt = 4;
constexpr int kBoundaryPitchLoss = 512;

bool beyond_boundary(const RacerTick& tick) {
  return !tick.track.endless() &&
         !tick.track.bounds().grown(tick.rules.flight.boundary_margin).contains(tick.racer.body.position);
}

}  // namespace

bool can_run_flying(const RacerTick& tick) {
  if (doing(tick, Motion::flying)) return has_wings(tick) || !at_new_frame(tick);
  if (!has_wings(tick) || !at_new_frame(tick) || tick.racer.flight.launched_along != Vec3{}) return false;
  const float rise = tick.racer.flight.velocity.y;
  return (doing(tick, Motion::cannon) && rise < 0) ||
         (doing(tick, Motion::flying_triple_jump) && rise < kJumpTopsOutAt);
}

void run_flying(RacerTick& tick) {
  const bool from_jump = doing(tick, Motion::flying_triple_jump);
  if (begin(tick, Motion::flying) && from_jump) {
    tick.racer.flight.entry = FlightEntry::jump;
    tick.racer.flight.speed = max(tick.racer.flight.speed, kSlowestFromJump);
  }
  const Vec3 motion = run_clock(tick, [&](Flight& flight) {
    const bool intro_over = flight.frame >= static_cast<std::uint32_t>(tick.rules.flight.intro_frames);
    if (flight.entry == FlightEntry::spawn && intro_over) flight.entry = FlightEntry::jump;
    fly_one_frame(flight, tick.input);
    if (beyond_boundary(tick)) flight.pitch = wrap_angle(std::max(flight.pitch - kBoundaryPitchLoss, -kSteepestPitch));
  });
  bonk(tick, fly_through_air(tick, motion, Motion::dive_slide));
}

}  // namespace driftlock::motion
