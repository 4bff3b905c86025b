#pragma once

#include "shared/math/vec3.hpp"

namespace driftlock {

// Axis-aligned. The default box is empty: it overlaps nothing and grows to fit.
struct Box {
  Vec3 low = splat(1e30F);
  Vec3 high = splat(-1e30F);

  static constexpr Box around(Vec3 a, Vec3 b) { return {min(a, b), max(a, b)}; }

  constexpr void add(Vec3 point) { add(Box{point, point}); }
  constexpr void add(const Box& other) { *this = {min(low, other.low), max(high, other.high)}; }

  [[nodiscard]] constexpr Vec3 size() const { return high - low; }
  [[nodiscard]] constexpr Vec3 centre() const { return (low + high) * 0.5F; }
  [[nodiscard]] constexpr Box grown(float margin) const { return {low - splat(margin), high + splat(margin)}; }
  [[nodiscard]] constexpr Box shifted(Vec3 offset) const { return {low + offset, high + offset}; }
  [[nodiscard]] constexpr bool contains(Vec3 point) const { return overlaps({point, point}); }
  [[nodiscard]] constexpr bool encloses(const Box& other) const { return overlaps({other.high, other.low}); }
  [[nodiscard]] constexpr bool overlaps(const Box& other) const {
    return low.x <= other.high.x && low.y <= other.high.y && low.z <= other.high.z &&  //
           high.x >= other.low.x && high.y >= other.low.y && high.z >= other.low.z;
  }
};

}  // namespace driftlock
