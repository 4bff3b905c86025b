// Shot from a cannon.
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kLaunchSpeed = 100;
constexpr float kShotGravity = 1;

}  // namespace

bool can_run_cannon(const RacerTick& tick) { return doing(tick, Motion::cannon); }

void run_cannon(RacerTick& tick) {
  Flight& shot = tick.racer.flight;
  const Vec3 aim = shot.launched_along;
  if (begin(tick, Motion::cannon)) {
    if (horizontal(aim) != Vec3{}) shot.yaw = to_flight_angle(yaw_of(aim));
    shot.speed = kLaunchSpeed * length(horizontal(aim));
    shot.velocity.y = kLaunchSpeed * aim.y;
  }
  bonk(tick, fly_through_air(tick, run_clock(tick, [](Flight& flight) { fall(flight, kShotGravity); })));
}

}  // namespace driftlock::motion
