#pragma once

#include <array>
#include <cstddef>

#include "shared/math/vec3.hpp"

namespace driftlock {

// Four vectors, stored axis by axis so that `lanes` can load them at once.
struct Vec3x4 {
  std::array<float, 4> x, y, z;

  constexpr void set(std::size_t lane, Vec3 v) {
    x[lane] = v.x;
    y[lane] = v.y;
    z[lane] = v.z;
  }
};

}  // namespace driftlock
