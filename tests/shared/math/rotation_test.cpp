#include "shared/math/rotation.hpp"

#include "tests/shared/math/any.hpp"
#include "tests/shared/math/near.hpp"

namespace driftlock {

TEST_CASE("yaw 0 faces +Z with +X to the left, and a positive turn goes left") {
  CHECK(Axes::from_yaw(0).forward == Vec3{0, 0, 1});
  CHECK(Axes::from_yaw(0).left() == Vec3{1, 0, 0});
  CHECK(Axes::from_yaw(radians(90)).forward == near({1, 0, 0}));
  CHECK(Axes{}.turned(radians(90)).forward == near({1, 0, 0}));
  CHECK(degrees(yaw_of({-1, 5, -1})) == near(-135));
  CHECK(rotated(kWorldForward, kWorldUp, radians(90)) == near({1, 0, 0}));
}

TEST_CASE("axes are square to each other, and to_own undoes to_world") {
  Random random{5};
  for (int i = 0; i < 1000; ++i) {
    const Vec3 up = any_direction(random);
    const Axes axes = Axes::facing(any_direction(random), up);
    const Vec3 own = any_point(random, 1);
    REQUIRE(dot(axes.forward, axes.up) == near(0));
    REQUIRE(axes.to_own(axes.to_world(own)) == near(own));
  }
}

TEST_CASE("facing straight along up still gives a forward") {
  for (const Vec3 up : {kWorldUp, kWorldForward, Vec3{-1, 0, 0}}) {
    CHECK(length(Axes::facing(up, up).left()) == near(1));
  }
}

TEST_CASE("slerp covers its share of the angle, however small or large") {
  for (const float whole : {0.0F, 0.5F, 2.0F, 10.0F, 19.9F, 20.1F, 30.0F, 120.0F, 180.0F}) {
    CAPTURE(whole);
    const Vec3 to = rotated(kWorldUp, kWorldForward, radians(whole));
    const Vec3 turned = slerp(kWorldUp, to, 0.24F);
    CHECK(length(turned) == near(1, 1e-6));
    CHECK(degrees(angle_between(kWorldUp, turned)) == near(0.24 * whole));
    CHECK(degrees(angle_between(turned, to)) == near(0.76 * whole));
  }
}

}  // namespace driftlock
