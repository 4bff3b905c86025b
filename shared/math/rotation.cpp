#include "shared/math/rotation.hpp"

namespace driftlock {

Vec3 any_perpendicular(Vec3 unit) {
  return normalised_or(flatten(abs(unit.z) < 0.9F ? kWorldForward : kWorldUp, unit), kWorldForward);
}

Axes Axes::from_yaw(float yaw) {
  const auto [s, c] = sin_cos(yaw);
  return {{s, 0, c}, kWorldUp};
}

float yaw_of(Vec3 direction) { return arctan2(direction.x, direction.z); }

float angle_between(Vec3 a, Vec3 b) { return arctan2(length(cross(a, b)), dot(a, b)); }

Vec3 rotated(Vec3 v, Vec3 axis, float angle) {
  const auto [s, c] = sin_cos(angle);
  return v * c + cross(axis, v) * s + axis * (dot(axis, v) * (1 - c));
}

Vec3 slerp_along_arc(Vec3 from, Vec3 to, float t) {
  const auto [s, c] = sin_cos(angle_between(from, to) * t);
  return normalised_or(from * c + direction_across(to, from) * s, to);
}

}  // namespace driftlock
