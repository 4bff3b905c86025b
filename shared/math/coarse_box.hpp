// Boxes in 16-bit steps, so that one test covers eight of them. Rounding keeps every order, so it may add an overlap
// but never hides one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "shared/math/box.hpp"

namespace driftlock {

// Divides a region into steps. Anything outside it counts as at its edge.
struct CoarseGrid {
  static constexpr float kMostSteps = 32000;  // each way from the centre

  std::array<float, 4> centre{};
  float steps_per_metre = 256;  // a power of two

  static constexpr CoarseGrid over(const Box& region) {
    const Vec3 middle = region.centre();
    const Vec3 size = region.size();
    CoarseGrid grid{{middle.x, middle.y, middle.z}};
    while (max(max(size.x, size.y), size.z) * grid.steps_per_metre > 2 * kMostSteps) grid.steps_per_metre /= 2;
    return grid;
  }
};

// The default one holds nothing.
struct CoarseBox {
  struct Range {
    std::int16_t low = INT16_MAX;
    std::int16_t high = INT16_MIN;
  };
  Range x, y, z;
};

// Eight boxes, side by side.
struct alignas(16) CoarseBoxes {
  static constexpr int kCount = 8;
  struct Ranges {
    std::array<std::int16_t, kCount> low, high;
  };
  Ranges x{}, y{}, z{};

  constexpr CoarseBoxes() {
    for (int lane = 0; lane < kCount; ++lane) set(lane, {});
  }

  [[nodiscard]] constexpr CoarseBox operator[](int lane) const {
    return {{x.low[lane], x.high[lane]}, {y.low[lane], y.high[lane]}, {z.low[lane], z.high[lane]}};
  }

  constexpr void set(int lane, const CoarseBox& box) {
    const auto put = [lane](Ranges& ranges, CoarseBox::Range range) {
      ranges.low[lane] = range.low;
      ranges.high[lane] = range.high;
    };
    put(x, box.x);
    put(y, box.y);
    put(z, box.z);
  }
};

}  // namespace driftlock
