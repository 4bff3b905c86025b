// Metres, right-handed, +Y up.
#pragma once

#include "shared/math/scalar.hpp"

namespace driftlock {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
};

inline constexpr Vec3 kWorldUp{0, 1, 0};
inline constexpr Vec3 kWorldForward{0, 0, 1};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr float length_squared(Vec3 a) { return dot(a, a); }
inline float length(Vec3 a) { return sqrt(dot(a, a)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }

constexpr Vec3 lerp(Vec3 from, Vec3 to, float t) { return from + (to - from) * t; }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
constexpr Vec3 splat(float k) { return {k, k, k}; }
constexpr Vec3 horizontal(Vec3 a) { return {a.x, 0, a.z}; }
constexpr bool is_finite(Vec3 a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z); }

// The part of `a` that lies in the plane with this unit normal.
constexpr Vec3 flatten(Vec3 a, Vec3 normal) { return a - normal * dot(a, normal); }

// Unit length, or `fallback` when `a` is too short to have a direction.
inline Vec3 normalised_or(Vec3 a, Vec3 fallback) {
  const float squared = dot(a, a);
  return squared > 1e-12F ? a / sqrt(squared) : fallback;
}

// How far from `from` to `to`, 0 to 1, the point nearest to `point` lies.
constexpr float nearest_on_segment(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 span = to - from;
  return saturate(dot(point - from, span) / max(dot(span, span), 1e-12F));
}

}  // namespace driftlock
