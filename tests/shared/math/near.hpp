// `CHECK(value == near(1.5, 0.01))`, and failure messages that print vectors.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <ostream>

#include "shared/math/vec3.hpp"

namespace driftlock {

template <class Value>
struct Near {
  Value value;
  double margin;

  friend std::ostream& operator<<(std::ostream& out, const Near& wanted) {
    return out << wanted.value << " +- " << wanted.margin;
  }
};

inline Near<double> near(double value, double margin = 1e-4) { return {value, margin}; }
inline Near<Vec3> near(Vec3 value, double margin = 1e-4) { return {value, margin}; }

inline bool operator==(double actual, const Near<double>& wanted) {
  return std::abs(actual - wanted.value) <= wanted.margin;
}
inline bool operator==(Vec3 actual, const Near<Vec3>& wanted) {
  return distance(actual, wanted.value) <= wanted.margin;
}

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace driftlock
