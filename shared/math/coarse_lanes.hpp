// One coarse box, held ready to test against eight others at once.
#pragma once

#include <bit>

#include "shared/math/coarse_box.hpp"
#include "shared/math/lanes.hpp"

namespace driftlock {

#if DRIFTLOCK_SIMD

using Steps = std::int16_t __attribute__((vector_size(16)));

// Rounded toward zero, in the order of a CoarseBox.
inline Steps interleaved(Lanes low, Lanes high) {
  const auto whole = [](Lanes a) { return __builtin_convertvector(a, LaneMask); };
  return std::bit_cast<Steps>((whole(low) & 0xffff) | (whole(high) << 16));
}

inline Steps around_both(Steps a, Steps b) {
  return __builtin_shufflevector(a < b ? a : b, a > b ? a : b, 0, 9, 2, 11, 4, 13, 6, 15);
}

template <int kLane>
Steps spread(Steps a) {
  const Steps doubled = kLane < 4 ? __builtin_shufflevector(a, a, 0, 0, 1, 1, 2, 2, 3, 3)
                                  : __builtin_shufflevector(a, a, 4, 4, 5, 5, 6, 6, 7, 7);
  constexpr int kPair = kLane % 4;
  const auto pairs = std::bit_cast<LaneMask>(doubled);
  return std::bit_cast<Steps>(__builtin_shufflevector(pairs, pairs, kPair, kPair, kPair, kPair));
}

inline Steps above(Steps a, Steps b) { return a > b; }

inline unsigned lane_bits(Steps mask) {
#ifdef __SSE2__
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(__builtin_ia32_packsswb128(mask, Steps{})));
#else
  // The multiplication adds the eight bytes up in the top one.
  using Bytes = std::uint8_t __attribute__((vector_size(8)));
  const Bytes bits = __builtin_convertvector(mask, Bytes) & Bytes{1, 2, 4, 8, 16, 32, 64, 128};
  return static_cast<unsigned>(std::bit_cast<std::uint64_t>(bits) * 0x0101010101010101 >> 56);
#endif
}

#else

using Steps = std::array<std::int16_t, CoarseBoxes::kCount>;

inline Steps interleaved(Lanes low, Lanes high) {
  Steps steps{};
  for (int lane = 0; lane < CoarseBoxes::kCount; ++lane) {
    steps[lane] = static_cast<std::int16_t>((lane % 2 == 0 ? low : high)[lane / 2]);
  }
  return steps;
}

inline Steps around_both(Steps a, Steps b) {
  for (int lane = 0; lane < CoarseBoxes::kCount; ++lane) {
    if ((lane % 2 == 0) == (b[lane] < a[lane])) a[lane] = b[lane];
  }
  return a;
}

template <int kLane>
Steps spread(Steps a) {
  a.fill(std::int16_t{a[kLane]});
  return a;
}

inline LaneMask above(Steps a, Steps b) {
  LaneMask mask = 0;
  for (int lane = 0; lane < CoarseBoxes::kCount; ++lane) mask |= a[lane] > b[lane] ? 1U << lane : 0U;
  return mask;
}

#endif

class CoarseLanes {
 public:
  CoarseLanes(const CoarseGrid& grid, const Box& box)
      : sides_(interleaved(in_steps(grid, box.low), in_steps(grid, box.high))) {}
  explicit CoarseLanes(const CoarseBox& box)
      : sides_{box.x.low, box.x.high, box.y.low, box.y.high, box.z.low, box.z.high, 0, 0} {}

  // The box around both.
  CoarseLanes(const CoarseLanes& one, const CoarseLanes& other) : sides_(around_both(one.sides_, other.sides_)) {}

  [[nodiscard]] Steps sides() const { return sides_; }
  [[nodiscard]] CoarseBox box() const {
    return {{sides_[0], sides_[1]}, {sides_[2], sides_[3]}, {sides_[4], sides_[5]}};
  }

  // `outer` begins with a CoarseBox.
  [[nodiscard]] bool lies_in(const auto& outer) const {
    const auto sides = std::bit_cast<Steps>(outer);
    return ((lane_bits(above(sides, sides_)) & 0b010101U) | (lane_bits(above(sides_, sides)) & 0b101010U)) == 0;
  }

  // A bit for each of the boxes that this one overlaps.
  [[nodiscard]] unsigned overlaps(const CoarseBoxes& boxes) const {
    return lane_bits(apart<0>(boxes.x) | apart<2>(boxes.y) | apart<4>(boxes.z)) ^ 0xffU;
  }

 private:
  static Lanes in_steps(const CoarseGrid& grid, Vec3 point) {
    const Lanes steps = (Lanes{point.x, point.y, point.z, 0} - lanes(grid.centre)) * lanes(grid.steps_per_metre);
    return min(max(steps, lanes(-CoarseGrid::kMostSteps)), lanes(CoarseGrid::kMostSteps));
  }

  template <int kLow>
  [[nodiscard]] decltype(above(Steps{}, Steps{})) apart(const CoarseBoxes::Ranges& ranges) const {
    return above(std::bit_cast<Steps>(ranges.low), spread<kLow + 1>(sides_)) |
           above(spread<kLow>(sides_), std::bit_cast<Steps>(ranges.high));
  }

  Steps sides_;
};

}  // namespace driftlock
