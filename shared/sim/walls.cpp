#include "shared/sim/walls.hpp"

#include "shared/math/angle.hpp"

namespace driftlock {
namespace {

constexpr int kWallFramesPerContact = 2;
constexpr int kMostWallFrames = 150;
constexpr float kRecoilAway = 60;
constexpr float kRecoilDown = 10;
constexpr float kSteepestGlance = radians(55);

void recoil(RacerTick& tick, Vec3 normal) {
  Body& body = tick.racer.body;
  body.speed = body.side_speed = body.y_velocity = 0;
  body.carried = {};
  body.shove = normal * kRecoilAway - body.axes.up * kRecoilDown;
  tick.racer.footing.wall_frames = 0;
  tick.racer.footing.wall_lock = true;
  tick.events.add(Event::wall_recoil);
}

}  // namespace

void glance_off_wall(RacerTick& tick, Vec3 normal) {
  Body& body = tick.racer.body;
  const Vec3 own = body.axes.to_own(normal);
  const float angle = arctan2(-own.z, abs(own.x));
  if (body.speed <= 0 || angle <= 0 || angle > kSteepestGlance) return;
  body.axes = body.axes.turned(sign(own.x) * angle * tick.rules.contact.wall_steer);
}

void press_on_wall(RacerTick& tick, Vec3 normal) {
  Body& body = tick.racer.body;
  const Vec3 own = body.axes.to_own(normal);
  const float into = min(body.side_speed * own.x + body.speed * own.z, 0);
  body.side_speed -= own.x * into;
  body.speed -= own.z * into;
  body.carried -= normal * min(dot(body.carried, normal), 0);

  tick.events.add(Event::wall);
  tick.racer.footing.wall_frames += kWallFramesPerContact;
  if (tick.racer.footing.wall_frames > kMostWallFrames) recoil(tick, normal);
}

}  // namespace driftlock
