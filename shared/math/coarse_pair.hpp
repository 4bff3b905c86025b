// Two coarse boxes, one in each half of AVX2's vectors, so that both are tested for the price of one.
#pragma once

#include "shared/math/avx2.hpp"
#include "shared/math/coarse_lanes.hpp"

namespace driftlock {

#ifdef DRIFTLOCK_AVX2

class CoarsePair {
 public:
  [[gnu::target("avx2")]] CoarsePair(const CoarseLanes& one, const CoarseLanes& other)
      : sides_(side_by_side(one.sides(), other.sides())) {}

  // `CoarseLanes::overlaps` for two nodes' boxes. The four bytes of the answer are one's two, then the other's.
  [[gnu::target("avx2")]] [[nodiscard]] unsigned overlaps(const CoarseBoxes& first, const CoarseBoxes& second) const {
    return ~static_cast<unsigned>(__builtin_ia32_pmovmskb256(__builtin_ia32_packsswb256(apart(first), apart(second))));
  }

 private:
  using Halves = std::int16_t __attribute__((vector_size(32)));
  using Twos = std::int32_t __attribute__((vector_size(32)));

  [[gnu::target("avx2")]] static Halves side_by_side(Steps a, Steps b) {
    return __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  }

  [[gnu::target("avx2")]] static Halves twice(const std::array<std::int16_t, CoarseBoxes::kCount>& steps) {
    return side_by_side(std::bit_cast<Steps>(steps), std::bit_cast<Steps>(steps));
  }

  template <int kSide>
  [[gnu::target("avx2")]] [[nodiscard]] Halves spread() const {
    const Halves doubled =
        kSide < 4 ? __builtin_shufflevector(sides_, sides_, 0, 0, 1, 1, 2, 2, 3, 3, 8, 8, 9, 9, 10, 10, 11, 11)
                  : __builtin_shufflevector(sides_, sides_, 4, 4, 5, 5, 6, 6, 7, 7, 12, 12, 13, 13, 14, 14, 15, 15);
    constexpr int kLow = kSide % 4;
    constexpr int kHigh = kLow + 4;
    const auto twos = __builtin_bit_cast(Twos, doubled);
    return __builtin_bit_cast(Halves,
                              __builtin_shufflevector(twos, twos, kLow, kLow, kLow, kLow, kHigh, kHigh, kHigh, kHigh));
  }

  [[gnu::target("avx2")]] [[nodiscard]] Halves apart(const CoarseBoxes& boxes) const {
    return (twice(boxes.x.low) > spread<1>()) | (spread<0>() > twice(boxes.x.high)) |
           (twice(boxes.y.low) > spread<3>()) | (spread<2>() > twice(boxes.y.high)) |
           (twice(boxes.z.low) > spread<5>()) | (spread<4>() > twice(boxes.z.high));
  }

  Halves sides_;
};

#endif

}  // namespace driftlock
