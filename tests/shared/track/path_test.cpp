#include "shared/track/path.hpp"

#include "shared/track/track.hpp"
#include "tests/shared/math/near.hpp"
#include "tests/shared/track/scene.hpp"

namespace driftlock {
namespace {

// Out along +Z for 100 m, and back 10 m to the left.
Path hairpin(Path::Shape shape) {
  const std::vector<PathPoint> points{{{0, 0, 0}}, {{0, 0, 100}}, {{10, 0, 100}}, {{10, 0, 0}}};
  return {points, shape, Bvh{}};
}

PathNode node_at_origin(const Scene& scene) {
  const Track track(scene);
  return track.path().node(track.path().index_at(-Scene::kStartLine));
}

}  // namespace

TEST_CASE("a closed path wraps, and an open one stops at its ends") {
  const Path closed = hairpin(Path::Shape::closed);
  CHECK(closed.length() == 220);
  CHECK(closed.point_at(225) == near({0, 0, 5}));
  CHECK(closed.point_at(-15) == near({10, 0, 5}));

  const Path open = hairpin(Path::Shape::open);
  CHECK(open.length() == 210);
  CHECK(open.point_at(225) == near({10, 0, 0}));
  CHECK(open.point_at(-15) == near({0, 0, 0}));
}

TEST_CASE("following goes no further than its reach, and never jumps to a stretch that is nearer") {
  const Path path = hairpin(Path::Shape::closed);
  CHECK(path.follow(50, {1, 0, 53.5F}, 10) == near(53.5));
  CHECK(path.follow(50, {1, 0, 45}, 10) == near(45));
  CHECK(path.follow(50, {1, 0, 90}, 10) == 60);
  CHECK(path.follow(50, {10, 0, 51}, 10) == near(51));
  CHECK(path.nearest({10, 0, 51}) == near(159));
}

TEST_CASE("following over the line is not wrapped, so the crossing shows") {
  const Path path = hairpin(Path::Shape::closed);
  CHECK(path.follow(219, {0, 0, 5}, 10) == near(225));
  CHECK(path.follow(1, {5, 0, 0}, 10) == near(-5));
}

TEST_CASE("a node drops onto drivable ground within 3 m, and takes its normal") {
  CHECK(node_at_origin(Scene().sheet(-2.5F)).at == near({0, -2.5F, 0}));
  CHECK(node_at_origin(Scene().sheet(2.5F)).at == near({0, 2.5F, 0}));
  CHECK(node_at_origin(Scene().floor()).axes.up == near(kWorldUp));
  CHECK(node_at_origin(Scene().floor()).has_ground);
  CHECK_FALSE(node_at_origin(Scene().sheet(-3.5F)).has_ground);
  CHECK_FALSE(node_at_origin(Scene().floor(Surface::lava)).has_ground);
}

}  // namespace driftlock
