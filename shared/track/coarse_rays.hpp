// A bundle of rays, held ready to test against eight coarse boxes at once, `kWidth` of them to an instruction.
#pragma once

#include "shared/math/wide_lanes.hpp"
#include "shared/track/bvh.hpp"

namespace driftlock {

using RaySet = std::uint32_t;  // a bit for each ray of a bundle

template <int kWidth>
class CoarseRays {
 public:
  CoarseRays(const CoarseGrid& grid, const RayBundle& rays)
      : x_((rays.origin.x - grid.centre[0]) * grid.steps_per_metre),
        y_((rays.origin.y - grid.centre[1]) * grid.steps_per_metre),
        z_((rays.origin.z - grid.centre[2]) * grid.steps_per_metre),
        length_(__builtin_bit_cast(Ints, Floats{} + rays.length * grid.steps_per_metre * kStep)) {
    constexpr float kHuge = 1e18F;  // in place of infinity, whose product with zero is not a number
    for (std::size_t ray = 0; ray < rays.directions.size(); ++ray) {
      const auto& [x, y, z] = rays.directions[ray];
      const Lanes over = lanes(1) / Lanes{x, y, z, 1};
      over_[ray] = std::bit_cast<std::array<float, 4>>(min(max(over, lanes(-kHuge)), lanes(kHuge)));
    }
  }

  // The slab test. It sets, for each box, those of `rays` that meet it, and returns a bit for each box that has any.
  unsigned meet(const CoarseBoxes& boxes, RaySet rays, RaySet* sets) const {
    unsigned missed = 0;
    for (int first = 0; first < CoarseBoxes::kCount; first += kWidth) {
      const Slabs x = x_.slabs_of(boxes.x, first);
      const Slabs y = y_.slabs_of(boxes.y, first);
      const Slabs z = z_.slabs_of(boxes.z, first);
      Ints set{};
      for (RaySet rest = rays; rest != 0;) {
        const auto ray = static_cast<unsigned>(take_lane(rest));
        Stretch stretch{.to = length_};
        stretch.clip(x, over_[ray][0]);
        stretch.clip(y, over_[ray][1]);
        stretch.clip(z, over_[ray][2]);
        set |= ~(stretch.from > stretch.to) & kBits[ray];
      }
      set &= x.low <= x.high;  // an empty box is inside out
      std::memcpy(&sets[first], &set, sizeof set);
      missed |= wide_lane_bits(set == 0) << first;
    }
    return missed ^ 0xffU;
  }

 private:
  using Floats = Vector<float, kWidth>;
  using Ints = Vector<std::int32_t, kWidth>;

  static constexpr float kStep = 65536;  // lengths here are in the units of `load_shifted`

  // A table, since a vector is filled from memory in one instruction.
  static constexpr auto kBits = [] {
    std::array<std::int32_t, RayBundle::kMaxRays> bits{};
    for (std::size_t ray = 0; ray < bits.size(); ++ray) bits[ray] = static_cast<std::int32_t>(RaySet{1} << ray);
    return bits;
  }();

  struct Slabs {
    Floats low, high;
  };

  // The part of a ray that is inside each box. Its ends are floats that are compared as integers, which is quicker.
  // That misorders only two negative ones, and those both lie behind the origin.
  struct Stretch {
    void clip(const Slabs& slabs, float reciprocal) {
      const auto a = __builtin_bit_cast(Ints, slabs.low * reciprocal);
      const auto b = __builtin_bit_cast(Ints, slabs.high * reciprocal);
      const Ints enters = a < b ? a : b;
      const Ints leaves = a > b ? a : b;
      from = enters > from ? enters : from;
      to = leaves < to ? leaves : to;
    }

    Ints from{};
    Ints to{};
  };

  // Measures boxes from the origin, along one axis. Each side moves out by the step that rounding may have taken.
  struct Ruler {
    explicit Ruler(float origin_steps)
        : for_low(Floats{} + (origin_steps + 1) * kStep), for_high(Floats{} + (origin_steps - 1) * kStep) {}

    [[nodiscard]] Slabs slabs_of(const CoarseBoxes::Ranges& ranges, int first) const {
      return {__builtin_convertvector(load_shifted<kWidth>(&ranges.low[first]), Floats) - for_low,
              __builtin_convertvector(load_shifted<kWidth>(&ranges.high[first]), Floats) - for_high};
    }

    Floats for_low, for_high;
  };

  Ruler x_, y_, z_;
  Ints length_;
  std::array<std::array<float, 4>, RayBundle::kMaxRays> over_;  // one over each direction
};

}  // namespace driftlock
