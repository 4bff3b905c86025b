#include "shared/math/lanes.hpp"

#include "tests/shared/math/any.hpp"
#include "tests/shared/math/near.hpp"

namespace driftlock {

TEST_CASE("each lane gets the very bits that a lone float would") {
  Random random{2};
  for (int round = 0; round < 1000; ++round) {
    std::array<Vec3, 4> points{};
    Vec3x4 stored{};
    for (int lane = 0; lane < 4; ++lane) stored.set(lane, points[lane] = any_point(random, 100));
    const Vec3 other = any_point(random, 100);
    const Lanes3 a = lanes(stored);
    const Lanes3 b = lanes(other);
    for (int lane = 0; lane < 4; ++lane) {
      const Vec3 point = points[lane];
      REQUIRE(dot(a, b)[lane] == dot(point, other));
      REQUIRE((a.x / b.y)[lane] == point.x / other.y);
      REQUIRE(lane_of(cross(a, b), lane) == cross(point, other));
      REQUIRE(lane_of(max(a, b) - min(a, b), lane) == max(point, other) - min(point, other));
    }
  }
}

TEST_CASE("a comparison gives a bit for each lane, which are taken lowest first") {
  unsigned bits = lane_bits(lanes(std::array{1.0F, 5.0F, NAN, 2.0F}) <= lanes(2));
  CHECK(bits == 0b1001);
  CHECK(take_lane(bits) == 0);
  CHECK(take_lane(bits) == 3);
  CHECK(bits == 0);
}

}  // namespace driftlock
