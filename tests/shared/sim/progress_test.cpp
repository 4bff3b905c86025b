#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

using Waypoints = std::vector<Vec3>;

Waypoints block_corners() { return {{0, 0, 100}, {60, 0, 100}, {60, 0, -100}, {0, 0, -100}}; }

// A floor, and a path from the origin through these points and back.
Scene course_through(const Waypoints& points) {
  Scene scene = Scene().floor();
  scene.data.path = {{}};
  for (const Vec3 point : points) scene.data.path.push_back({point});
  return scene;
}

// 520 m round. Its shortcut leaves at 40 m and joins at 220 m.
Scene block_with_shortcut() {
  Scene scene = course_through(block_corners());
  scene.data.shortcuts = {{{{0, 0, 40}}, {{60, 0, 40}}}};
  return scene;
}

Stage on_the_grid(const Scene& scene) { return Stage::race(scene, {.entrants = {{}}}).run(150); }

// Gently, and no further than a respawn.
void drive_through(Stage& stage, const Waypoints& points) {
  for (const Vec3 point : points) {
    stage.run_until([&] {
      const float to_the_left = yaw_of(stage.body().axes.to_own(point - stage.at()));
      stage.hold({.x = static_cast<std::int8_t>(clamp(-200 * to_the_left, -64, 64)), .throttle = 16});
      return distance(stage.at(), point) < 4 || stage.saw(Event::respawn);
    });
    if (stage.saw(Event::respawn)) return;
  }
}

}  // namespace

TEST_CASE("leaving the grid is no lap, and going round is one") {
  Stage stage = on_the_grid(course_through(block_corners()));
  drive_through(stage, block_corners());
  CHECK(stage.count(Event::lap) == 0);
  drive_through(stage, {{0, 0, 20}});
  CHECK(stage.count(Event::lap) == 1);
  CHECK(stage.count(Event::respawn) == 0);
}

TEST_CASE("rocking over the start line ten times gains no lap, at the start or after a lap") {
  Stage stage = on_the_grid(course_through(block_corners()));
  for (int laps = 0; laps < 2; ++laps) {
    drive_through(stage, {{0, 0, 10}});
    for (int rock = 0; rock < 10; ++rock) {
      stage.hold(kFullReverse).run_until([&] { return stage.at().z < -6; });
      stage.hold(kFullThrottle).run_until([&] { return stage.at().z > 6; });
    }
    CHECK(stage.count(Event::lap) == laps);
    drive_through(stage, block_corners());
  }
}

TEST_CASE("a lap backwards and then one forwards gains no lap") {
  Stage stage = on_the_grid(course_through(block_corners()));
  drive_through(stage, {{0, 0, -100}, {60, 0, -100}, {60, 0, 100}, {0, 0, 100}, {0, 0, -20}, {0, 0, 20}});
  drive_through(stage, block_corners());
  drive_through(stage, {{0, 0, 20}});
  CHECK(stage.count(Event::respawn) == 0);
  CHECK(stage.count(Event::lap) == 0);
  CHECK(stage.progress().circuit == 0);
}

TEST_CASE("turning off at the crossing of a figure of eight gains nothing") {
  Stage stage =
      on_the_grid(course_through({{0, 0, 150}, {80, 0, 150}, {80, 0, 60}, {-80, 0, 60}, {-80, 0, -60}, {0, 0, -60}}));
  drive_through(stage, {{0, 0, 60}, {-80, 0, 60}});
  CHECK(stage.saw(Event::respawn));
  CHECK(stage.progress().along == near(60, 5));
}

TEST_CASE("a racer that falls onto a later stretch respawns at or behind its last valid progress") {
  Scene scene = Scene().profile({{-100, 20}, {50, 20}}).floor();
  scene.data.path = {{{0, 20, 0}}, {{0, 20, 200}}, {{0, 0, 300}}, {{0, 0, -200}}, {{0, 20, -200}}};
  Stage stage(scene, {.at = {0, 20, 10}}, Rules{});
  stage.hold({.throttle = 32}).run_until(Event::respawn);
  CHECK(stage.at().y == near(20));
  CHECK(stage.at().z <= 50);
  CHECK(stage.count(Event::lap) == 0);
}

TEST_CASE("progress counts along a shortcut, as a share of the stretch that it cuts off") {
  Stage stage = on_the_grid(block_with_shortcut());
  drive_through(stage, {{0, 0, 40}, {34, 0, 40}});
  CHECK(stage.progress().route == 1);
  CHECK(stage.progress().along == near(40 + 180 * stage.at().x / 60, 1));
  drive_through(stage, {{66, 0, 40}, {60, 0, -100}, {0, 0, -100}, {0, 0, 20}});
  CHECK(stage.progress().route == 0);
  CHECK(stage.count(Event::lap) == 1);
  CHECK(stage.count(Event::respawn) == 0);
}

TEST_CASE("a racer that passes a shortcut by stays on the path") {
  Stage stage = on_the_grid(block_with_shortcut());
  drive_through(stage, {{0, 0, 90}});
  CHECK(stage.progress().route == 0);
  CHECK(stage.progress().along == near(stage.at().z, 0.1));
}

TEST_CASE("the same cut without a shortcut ends in a respawn") {
  Stage stage = on_the_grid(course_through(block_corners()));
  drive_through(stage, {{0, 0, 40}, {60, 0, 40}});
  CHECK(stage.saw(Event::respawn));
  CHECK(stage.progress().along < 45);
}

}  // namespace driftlock
