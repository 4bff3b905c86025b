#include "shared/track/triangle.hpp"

#include "tests/shared/math/any.hpp"
#include "tests/shared/math/near.hpp"

namespace driftlock {
namespace {

Triangle level_triangle() { return *Triangle::make({0, 0, 0}, {0, 0, 10}, {10, 0, 0}, 7, Surface::boost); }

}  // namespace

TEST_CASE("three points in a line make no triangle") {
  CHECK_FALSE(Triangle::make({0, 0, 0}, {1, 1, 1}, {2, 2, 2}, 0, Surface::road));
}

TEST_CASE("a ray hits either side of a face, and gets the normal of that side") {
  for (const float side : {1.0F, -1.0F}) {
    const auto hit = level_triangle().cast(Ray{{2, 3 * side, 2}, {0, -side, 0}, 5});
    REQUIRE(hit);
    CHECK(hit->distance == 3);
    CHECK(hit->normal == Vec3{0, side, 0});
    CHECK(hit->face == 7);
    CHECK(hit->surface == Surface::boost);
  }
}

TEST_CASE("a ray misses what is beside it, behind it, beyond its end or in its own plane") {
  CHECK_FALSE(level_triangle().cast(Ray{{6, 3, 6}, -kWorldUp, 5}));
  CHECK_FALSE(level_triangle().cast(Ray{{2, 3, 2}, kWorldUp, 5}));
  CHECK_FALSE(level_triangle().cast(Ray{{2, 3, 2}, -kWorldUp, 2.99F}));
  CHECK_FALSE(level_triangle().cast(Ray{{2, 0, -2}, kWorldForward, 50}));
}

TEST_CASE("no ray slips through the edge that two faces share") {
  Random random{6};
  for (int i = 0; i < 20'000; ++i) {
    const Vec3 a = Vec3{900, 0, 900} + any_point(random, 1);
    const Vec3 b = a + Vec3{0, 0, 10} + any_point(random, 1);
    const Triangle left = *Triangle::make(a, b, a + Vec3{8, 0, 5}, 0, Surface::road);
    const Triangle right = *Triangle::make(b, a, a + Vec3{-8, 0, 5}, 1, Surface::road);
    const Vec3 down = normalised_or(any_point(random, 0.3F) - kWorldUp, {});
    const Ray ray{lerp(a, b, any_float(random, 0.1F, 0.9F)) - down * 2, down, 5};
    REQUIRE((left.cast(ray) || right.cast(ray)));
  }
}

TEST_CASE("a ball stops a radius from the face, edge or corner that it meets") {
  const auto stops_at = [](Vec3 from, Vec3 motion) {
    const auto hit = level_triangle().cast(Sweep{from, motion, 1});
    REQUIRE(hit);
    return from + motion * hit->distance + hit->normal * hit->depth;
  };
  CHECK(stops_at({2, 5, 2}, {0, -1000, 0}) == near({2, 1, 2}, 1e-3));
  CHECK(stops_at({-0.6F, 5, 2}, {0, -10, 0}) == near({-0.6F, 0.8F, 2}, 5e-3));
  CHECK(stops_at({0, 0, 15}, {0, 0, -10}) == near({0, 0, 11}, 1e-3));
}

TEST_CASE("a ball that touches a face may slide along it or leave it, but not sink deeper") {
  CHECK_FALSE(level_triangle().cast(Sweep{{-5, 1, 2}, {20, 0, 0}, 1}));
  CHECK_FALSE(level_triangle().cast(Sweep{{2, 0.5F, 2}, {0, 1, 0}, 1}));
  const auto hit = level_triangle().cast(Sweep{{2, 0.5F, 2}, {0, -1, 0}, 1});
  REQUIRE(hit);
  CHECK(hit->distance == 0);
  CHECK(hit->depth == 0.5F);
}

}  // namespace driftlock
