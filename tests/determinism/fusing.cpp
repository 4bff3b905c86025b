// (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, which rounds to the float 1 + 2^-11. So taking 1 + 2^-11 away leaves 0 if the
// product was rounded first, and 2^-24 if it was fused. Races show fusing only by luck; this shows it every time.
#include "tests/determinism/fusing.hpp"

#include <algorithm>
#include <array>

#include "shared/math/lanes.hpp"

namespace driftlock {
namespace {

// Read afresh each time, so that the compiler can neither fold a product nor share it between two uses.
const volatile float factor = 1 + 0x1p-12F;
const volatile float product = 1 + 0x1p-11F;

using Pairs = std::array<float, 16>;

// Subtracting and adding by turns is what g++ 12's vectoriser fuses even when told not to.
[[gnu::noinline]] void multiply_alternately(const Pairs& a, const Pairs& b, const Pairs& c, Pairs& __restrict out) {
  for (std::size_t i = 0; i < out.size(); i += 2) {
    out[i] = a[i] * b[i] - c[i];
    out[i + 1] = a[i + 1] * b[i + 1] + c[i + 1];
  }
}

float alternating_residue() {
  Pairs a{};
  Pairs c{};
  Pairs out{};
  a.fill(float{factor});
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = i % 2 == 0 ? product : -product;
  multiply_alternately(a, a, c, out);
  return std::ranges::max(out);
}

Lanes lanes_of(float value) { return Lanes{value, value, value, value}; }

}  // namespace

std::vector<std::string_view> fused_forms() {
  std::vector<std::string_view> fused;
  const auto check = [&](std::string_view form, float residue) {
    if (residue != 0) fused.push_back(form);
  };
  check("a * b - c", factor * factor - product);
  check("dot", dot(Vec3{factor, -factor, 0}, {factor, factor, 0}));
  check("cross", cross(Vec3{0, factor, factor}, {0, factor, factor}).x);
  check("lanes", (lanes_of(factor) * lanes_of(factor) - lanes_of(product))[0]);
  check("a loop", alternating_residue());
  return fused;
}

}  // namespace driftlock
