// Water, updrafts and lava.
#include "tests/shared/sim/motion/wings.hpp"

namespace driftlock {
namespace {

constexpr Item kUpdraft{.kind = ItemKind::wind, .at = {0, 3, 0}, .radius = 50, .height = 30};

}  // namespace

TEST_CASE("water_plunge: 100 units under the surface, speed / 4 and vertical speed / 2") {
  Stage stage(Scene().sheet(0, Surface::water), flyer_at(2, {.speed = 30, .pitch = -6000}));
  stage.run_until([&] {
    REQUIRE(stage.motion() == Motion::flying);
    return stage.at().y < -100 * kUnit;
  });
  const Flight before = stage.flight();
  CHECK(stage.run_until(Motion::water_plunge) <= 2);
  CHECK(stage.flight().speed == before.speed / 4);
  CHECK(stage.flight().velocity.y == before.velocity.y / 2);
}

TEST_CASE("shallow water is driven through; deeper, a racer sinks and respawns, even if the path leads there") {
  const auto dropped_into = [](float depth) {
    return Stage(Scene().floor().sheet(depth * kUnit, Surface::water), {.at = {0, 4, 0}});
  };
  CHECK(dropped_into(99).run(200).count(Event::respawn) == 0);
  Stage deep = dropped_into(101);
  deep.run_until(Motion::water_plunge);
  CHECK(deep.run_until(Event::respawn) < 50);
}

TEST_CASE("a flyer that skims the water and climbs out is not sunk later, lower down") {
  const Scene pond = Scene().profile({{-5, 0}, {10, 0}}, Surface::water);
  Stage stage(pond, flyer_at(-0.6F, {.speed = 60, .pitch = -1500}));
  stage.run_until([&] { return stage.footing().under_water; });
  CHECK(stage.run(2000).at().y < -10);
  CHECK(stage.motion() == Motion::flying);
}

TEST_CASE("an updraft catches a fall, and lets go at its top") {
  Stage stage(Scene().item(kUpdraft), {.at = {0, 10, 0}});
  CHECK(stage.run_until(Motion::vertical_wind) <= 2);
  stage.run_until(Motion::freefall);
  CHECK(stage.at().y == near(33 - kHullRadius, 0.6));
  stage.run_until(Motion::vertical_wind);
}

TEST_CASE("an updraft catches a triple jump") {
  Stage stage = with_wings(Scene().floor().item(kUpdraft));
  CHECK(flight_before(triple_jump(stage), Motion::vertical_wind).action == Motion::flying_triple_jump);
}

TEST_CASE("an updraft catches flying only under wind_catches_flight") {
  CHECK(Stage(Scene().item(kUpdraft), flyer_at(20)).run(100).motion() == Motion::flying);
  const Rules rules = free_play([](Rules& r) { r.wind_catches_flight = true; });
  CHECK(Stage(Scene().item(kUpdraft), flyer_at(20), rules).run(2).motion() == Motion::vertical_wind);
}

TEST_CASE("the cancels come before pound, in the order water, squish, wind") {
  const Rules rules = free_play([](Rules& r) { r.wind_catches_flight = true; });
  const auto second_frame_in = [&](const Scene& scene) {
    Stage stage(scene, flyer_at(10, {.speed = 400, .pitch = -10922}), rules);
    return stage.run().press(Button::pound).run().motion();
  };
  // In its first tick the flyer drops 2.1 m, through the water and between the jaws.
  const Item jaw{.kind = ItemKind::mover, .at = {1.3F, 7, 0}, .size = {1, 4, 20}, .travel = {0, 0, 1}};
  Scene scene;
  CHECK(second_frame_in(scene) == Motion::ground_pound);
  CHECK(second_frame_in(scene.item(kUpdraft)) == Motion::vertical_wind);
  CHECK(second_frame_in(scene.item(jaw).box({-1.3F, 7, 0}, jaw.size)) == Motion::squished);
  CHECK(second_frame_in(scene.sheet(10, Surface::water)) == Motion::water_plunge);
}

TEST_CASE("lava_boost has vertical speed 84, gravity 3.2 and a fastest fall of 65") {
  Stage stage(Scene().floor_until(3).profile({{3, 0}, {6, 0}}, Surface::lava), {.speed = 10});
  stage.run_until(Motion::lava_boost);
  CHECK(stage.flight().velocity.y == 84);
  check_falls(stage, 3.2, 65);
}

TEST_CASE("a lava wall throws a flyer straight off it, at 24 or more") {
  for (const float speed : {15.0F, 60.0F}) {
    Stage stage(Scene().floor().wall(1.5F, Surface::lava), flyer_at(10, {.speed = speed, .yaw = 3000}));
    stage.run_until(Motion::lava_boost);
    CHECK(stage.flight().velocity == near({0, 84, -max(speed, 24)}, speed > 24 ? 1 : 1e-4));
    stage.run_until(Motion::ground);
  }
}

TEST_CASE("a flyer that comes down on lava is thrown up, not into a slide") {
  Stage stage(Scene().floor(Surface::lava), flyer_at(1, {.pitch = -4000}));
  stage.run_until([&] { return stage.motion() != Motion::flying; });
  CHECK(stage.motion() == Motion::lava_boost);
}

}  // namespace driftlock
