#include "shared/math/rotation.hpp"

#include "shared/math/angle.hpp"

namespace driftlock {
namespace {

Vec3 any_perpendicular(Vec3 unit) {
  return normalised_or(flatten(abs(unit.z) < 0.9F ? kWorldForward : kWorldUp, unit), kWorldForward);
}

Vec3 direction_across(Vec3 wanted, Vec3 unit) {
  const Vec3 across = flatten(wanted, unit);
  const float squared = length_squared(across);
  return squared > 1e-8F ? across / sqrt(squared) : any_perpendicular(unit);
}

}  // namespace

Axes Axes::from_yaw(float yaw) {
  const auto [s, c] = sin_cos(yaw);
  return {{s, 0, c}, kWorldUp};
}

Axes Axes::facing(Vec3 ahead, Vec3 up) { return {direction_across(ahead, up), up}; }

Axes Axes::turned(float angle) const {
  const auto [s, c] = sin_cos(angle);
  return {forward * c + left() * s, up};
}

float yaw_of(Vec3 direction) { return arctan2(direction.x, direction.z); }

float angle_between(Vec3 a, Vec3 b) { return arctan2(length(cross(a, b)), dot(a, b)); }

Vec3 rotated(Vec3 v, Vec3 axis, float angle) {
  const auto [s, c] = sin_cos(angle);
  return v * c + cross(axis, v) * s + axis * (dot(axis, v) * (1 - c));
}

Vec3 slerp(Vec3 from, Vec3 to, float t) {
  // Under 2 degrees, which is nearly every tick, the chord is within a microradian of the arc.
  constexpr float kCosTwoDegrees = 0.99939F;
  if (dot(from, to) > kCosTwoDegrees) return normalised_or(lerp(from, to, t), to);
  const auto [s, c] = sin_cos(angle_between(from, to) * t);
  return normalised_or(from * c + direction_across(to, from) * s, to);
}

}  // namespace driftlock
