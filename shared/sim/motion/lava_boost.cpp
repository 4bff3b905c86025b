// Thrown up by lava, and away from it if it was a wall.
#include "shared/sim/gravity_ray.hpp"
#include "shared/sim/motion/frames.hpp"
#include "shared/sim/motion/modules.hpp"

namespace driftlock::motion {
namespace {

constexpr float kBoostSpeed = 84;
constexpr float kSlowestFromWall = 24;
constexpr float kBoostGravity = 3.2F;
constexpr float kFastestBoostFall = 65;

}  // namespace

bool can_run_lava_boost(const RacerTick& tick) { return doing(tick, Motion::lava_boost); }

void run_lava_boost(RacerTick& tick) {
  Flight& boost = tick.racer.flight;
  const Vec3 normal = boost.launched_along;
  if (begin(tick, Motion::lava_boost)) {
    boost.velocity.y = normal.y < -kCos45Degrees ? 0 : kBoostSpeed;
    if (abs(normal.y) <= kCos45Degrees) {
      boost.yaw = to_flight_angle(yaw_of(normal));
      boost.speed = max(boost.speed, kSlowestFromWall);
    }
  }
  fly_through_air(tick, run_clock(tick, [&](Flight& flight) {
                    steer_in_air(tick);
                    fall(flight, kBoostGravity, kFastestBoostFall);
                  }));
}

}  // namespace driftlock::motion
