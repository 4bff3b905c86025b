// Float helpers that give the same bits on every CPU: comparisons and the four operations, never libm.
#pragma once

#include <cstdint>

namespace driftlock {

constexpr float min(float a, float b) { return a < b ? a : b; }
constexpr float max(float a, float b) { return a > b ? a : b; }
constexpr float abs(float a) { return __builtin_fabsf(a); }
constexpr float square(float a) { return a * a; }
constexpr float sign(float a) { return a < 0 ? -1.0F : 1.0F; }
constexpr float lerp(float from, float to, float t) { return from + (to - from) * t; }
constexpr bool is_finite(float a) { return a - a == 0; }
inline float sqrt(float a) { return __builtin_sqrtf(a); }

// A NaN comes out as `low`.
constexpr float clamp(float a, float low, float high) { return min(max(a, low), high); }
constexpr float saturate(float a) { return clamp(a, 0, 1); }

constexpr float move_toward(float from, float to, float step) {
  return from < to ? min(from + step, to) : max(from - step, to);
}

// Toward zero. CPUs disagree on casts out of range, so this one saturates.
constexpr std::int32_t truncate(float a) { return static_cast<std::int32_t>(clamp(a, -2e9F, 2e9F)); }
constexpr std::int32_t round_to_int(float a) { return truncate(a + 0.5F * sign(a)); }

constexpr std::int32_t floor_to_int(float a) {
  const std::int32_t whole = truncate(a);
  return static_cast<float>(whole) > a ? whole - 1 : whole;
}

}  // namespace driftlock
