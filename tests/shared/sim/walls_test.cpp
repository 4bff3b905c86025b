#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// In the first tick of contact with a wall, head-on.
Stage against_a_wall(Scene scene, Surface surface = Surface::wall) {
  Stage stage(scene.wall(3, surface));
  stage.hold(kFullThrottle).run_until(Event::wall);
  return stage;
}

}  // namespace

TEST_CASE("each tick of side contact adds 2 wall frames, and each tick takes 1 away") {
  Stage stage = against_a_wall(Scene().floor());
  CHECK(stage.footing().wall_frames == 2);
  CHECK(stage.run(10).footing().wall_frames == 12);
  CHECK(stage.hold(kFullReverse).run(5).footing().wall_frames == 7);
  CHECK(stage.run(20).footing().wall_frames == 0);
}

TEST_CASE("a wall is known by its angle, whatever its surface") {
  CHECK(against_a_wall(Scene().floor(), Surface::road).run(10).footing().wall_frames == 12);
}

TEST_CASE("over 150 wall frames, the racer stops, locks and recoils by 60 along the normal and 10 down") {
  Stage stage = against_a_wall(Scene());
  CHECK(stage.run(148).footing().wall_frames == 150);
  CHECK(stage.count(Event::wall_recoil) == 0);

  CHECK(stage.run().saw(Event::wall_recoil));
  CHECK(stage.footing().wall_frames == 0);
  CHECK(stage.footing().wall_lock);
  CHECK(stage.body().speed == 0);
  CHECK(stage.body().y_velocity == 0);
  CHECK(stage.run().body().velocity == near({0, -10 - 0.256F, -60}, 0.01));
}

TEST_CASE("the wall lock withholds the throttle until the racer is grounded, and the recoil dies away") {
  Stage stage = against_a_wall(Scene().sheet(-80));
  stage.run_until(Event::wall_recoil);
  CHECK(stage.run(50).body().speed == 0);
  CHECK(stage.body().shove == Vec3{});
  stage.run_until(Motion::ground);
  CHECK_FALSE(stage.footing().wall_lock);
  CHECK(stage.body().speed > 0);
}

TEST_CASE("a wall leaves Y velocity alone") {
  Stage stage = against_a_wall(Scene());
  const float before = stage.body().y_velocity;
  CHECK(stage.run(10).body().y_velocity == near(before - 2.56));
}

TEST_CASE("a racer that brushes a wall runs on along it") {
  Stage stage(Scene().floor().wall(3), {.yaw = radians(75), .speed = 30});
  stage.hold(kFullThrottle).run(100);
  CHECK(stage.count(Event::wall) > 0);
  CHECK(stage.yaw() == near(90, 3));
  CHECK(stage.body().speed > 28);
}

}  // namespace driftlock
