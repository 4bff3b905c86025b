#include "shared/math/box.hpp"
#include "tests/shared/math/near.hpp"

namespace driftlock {

TEST_CASE("the axes are right-handed") { CHECK(cross(Vec3{1, 0, 0}, Vec3{0, 1, 0}) == Vec3{0, 0, 1}); }

TEST_CASE("a vector with no length takes the fallback direction") {
  CHECK(normalised_or({0, 3, 4}, kWorldUp) == near({0, 0.6F, 0.8F}));
  CHECK(normalised_or({}, kWorldUp) == kWorldUp);
}

TEST_CASE("the nearest point of a segment stays on it, even if it has no length") {
  CHECK(nearest_on_segment({1, 7, 0}, {}, {4, 0, 0}) == 0.25F);
  CHECK(nearest_on_segment({9, 7, 0}, {}, {4, 0, 0}) == 1);
  CHECK(nearest_on_segment({9, 7, 0}, {}, {}) == 0);
}

TEST_CASE("a box starts empty, grows to fit, and includes its faces") {
  Box box;
  CHECK_FALSE(box.grown(1000).contains({}));
  box.add(Vec3{1, 2, 3});
  box.add(Vec3{-1, 0, 0});
  CHECK(box.size() == Vec3{2, 2, 3});
  CHECK(box.overlaps(box.shifted({2, 0, 0})));
  CHECK_FALSE(box.overlaps(box.shifted({0, 2.01F, 0})));
}

}  // namespace driftlock
