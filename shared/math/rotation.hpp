#pragma once

#include "shared/math/vec3.hpp"

namespace driftlock {

// An orientation, as two perpendicular unit vectors. Its own axes are +Z forward, +Y up and +X to the left.
struct Axes {
  Vec3 forward = kWorldForward;
  Vec3 up = kWorldUp;

  // Level; yaw 0 faces +Z and a quarter turn faces +X.
  static Axes from_yaw(float yaw);

  // Takes `up` as it is, and the direction across it that is nearest to `ahead`.
  static Axes facing(Vec3 ahead, Vec3 up);

  [[nodiscard]] constexpr Vec3 left() const { return cross(up, forward); }
  [[nodiscard]] constexpr Vec3 to_world(Vec3 own) const { return left() * own.x + up * own.y + forward * own.z; }
  [[nodiscard]] constexpr Vec3 to_own(Vec3 v) const { return {dot(v, left()), dot(v, up), dot(v, forward)}; }

  // About `up`; a positive angle turns left.
  [[nodiscard]] Axes turned(float angle) const;

  friend constexpr bool operator==(const Axes&, const Axes&) = default;
};

// The compass direction of a vector, as `Axes::from_yaw` counts it.
float yaw_of(Vec3 direction);

float angle_between(Vec3 a, Vec3 b);

// A positive angle turns anticlockwise, seen from the tip of the unit axis.
Vec3 rotated(Vec3 v, Vec3 axis, float angle);

// Turns one unit vector toward another by the share `t` of the angle between them.
Vec3 slerp(Vec3 from, Vec3 to, float t);

}  // namespace driftlock
