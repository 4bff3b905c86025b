#pragma once

#include "shared/math/angle.hpp"
#include "shared/math/vec3.hpp"

namespace driftlock {

Vec3 any_perpendicular(Vec3 unit);

// The direction at right angles to `unit` that is nearest to `wanted`.
inline Vec3 direction_across(Vec3 wanted, Vec3 unit) {
  const Vec3 across = flatten(wanted, unit);
  const float squared = length_squared(across);
  return squared > 1e-8F ? across / sqrt(squared) : any_perpendicular(unit);
}

// An orientation, as two perpendicular unit vectors. Its own axes are +Z forward, +Y up and +X to the left.
struct Axes {
  Vec3 forward = kWorldForward;
  Vec3 up = kWorldUp;

  // Level; yaw 0 faces +Z and a quarter turn faces +X.
  static Axes from_yaw(float yaw);

  static Axes facing(Vec3 ahead, Vec3 up) { return {direction_across(ahead, up), up}; }

  [[nodiscard]] constexpr Vec3 left() const { return cross(up, forward); }
  [[nodiscard]] constexpr Vec3 to_world(Vec3 own) const { return left() * own.x + up * own.y + forward * own.z; }
  [[nodiscard]] constexpr Vec3 to_own(Vec3 v) const { return {dot(v, left()), dot(v, up), dot(v, forward)}; }

  // About `up`; a positive angle turns left.
  [[nodiscard]] Axes turned(float angle) const {
    const auto [s, c] = sin_cos(angle);
    return {forward * c + left() * s, up};
  }

  friend constexpr bool operator==(const Axes&, const Axes&) = default;
};

// The compass direction of a vector, as `Axes::from_yaw` counts it.
float yaw_of(Vec3 direction);

float angle_between(Vec3 a, Vec3 b);

// A positive angle turns anticlockwise, seen from the tip of the unit axis.
Vec3 rotated(Vec3 v, Vec3 axis, float angle);

Vec3 slerp_along_arc(Vec3 from, Vec3 to, float t);

// Turns one unit vector toward another by the share `t` of the angle between them. Under 20 degrees, which is nearly
// every tick, a short series for sin(t × angle) / sin(angle) is within a microradian of the arc.
inline Vec3 slerp(Vec3 from, Vec3 to, float t) {
  constexpr float kCos20Degrees = 0.93969F;
  const float cos = dot(from, to);
  if (cos <= kCos20Degrees) return slerp_along_arc(from, to, t);
  const auto weight = [x = cos - 1](float share) {
    return share * (1 + (share * share - 1) * (1.0F / 3) * x * (1 + (share * share - 4) * 0.1F * x));
  };
  return normalised_or(from * weight(1 - t) + to * weight(t), to);
}

}  // namespace driftlock
