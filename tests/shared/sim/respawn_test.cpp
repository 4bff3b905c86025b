#include "tests/shared/sim/stage.hpp"

namespace driftlock {

TEST_CASE("leaving the course respawns, with the whole velocity zeroed and a run-up to the gap") {
  Stage stage(Scene().floor_until(30), {.speed = 30}, Rules{});
  stage.hold({.x = 1, .throttle = 64}).run_until(Event::respawn);
  CHECK(stage.body().velocity == Vec3{});
  CHECK(stage.body().speed == 0);
  CHECK(stage.body().side_speed == 0);
  CHECK(stage.body().y_velocity == 0);
  CHECK(stage.footing().grounded);
  CHECK(stage.at().z < 30 - 60);
}

TEST_CASE("touching out respawns, and seeing it with the ray does not") {
  Stage stage(Scene().floor_until(-50).floor_from(-50, Surface::out), {.at = {0, 3, 0}});
  CHECK(stage.run(30).footing().ground_type == Surface::out);
  CHECK(stage.count(Event::respawn) == 0);
  CHECK(stage.run(5).count(Event::respawn) == 1);
  CHECK(Stage(Scene().floor().wall(5, Surface::out), {.speed = 30}).run(10).count(Event::respawn) == 1);
}

TEST_CASE("being stuck respawns, and parking does not") {
  const Scene dead_end = Scene().floor().wall(3);
  CHECK(Stage(dead_end, {}, Rules{}).hold(kFullThrottle).run_until(Event::respawn) == near(6 * 50, 1));
  CHECK(Stage(dead_end, {}, Rules{}).run(2000).count(Event::respawn) == 0);
}

TEST_CASE("the respawn button gains nothing, and acts once however long it is held") {
  Stage stage(Scene().floor(), {.speed = 30}, Rules{});
  const float reached = stage.run(20).at().z;
  stage.hold({.buttons = Buttons::of(Button::respawn)}).run(50);
  CHECK(stage.count(Event::respawn) == 1);
  CHECK(stage.at().z == near(reached, 2));
  CHECK(stage.at().z <= reached + 0.6F);
}

TEST_CASE("nobody is ever respawned on an endless track") {
  CHECK(Stage(void_track(), {}, Rules{}).press(Button::respawn).run(2000).count(Event::respawn) == 0);
}

}  // namespace driftlock
