#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// Its top is at y = 0. It is fastest, at pi x travel / 4 m/s, after 50 ticks, and at the far end after 100.
Item platform(Vec3 travel) {
  return {.kind = ItemKind::mover, .at = {0, -0.5F, 0}, .travel = travel, .period_ticks = 200};
}

// It comes down from 6 m until there is this much room under it.
Item press_leaving(float room) {
  return {.kind = ItemKind::mover, .at = {0, 6.5F, 0}, .travel = {0, room - 6, 0}, .period_ticks = 200};
}

bool is_ever_squished(Stage stage, int ticks) {
  for (int tick = 0; tick < ticks && stage.motion() != Motion::squished; ++tick) stage.run();
  return stage.motion() == Motion::squished;
}

}  // namespace

TEST_CASE("a racer rides a platform sideways, up and down, without ever leaving it") {
  for (const Vec3 travel : {Vec3{20, 0, 0}, Vec3{0, 10, 0}, Vec3{-5, -10, 15}}) {
    CAPTURE(travel);
    Stage stage(Scene().item(platform(travel)));
    CHECK(stage.run(100).at() == near(travel, 0.05));
    CHECK(stage.run(100).at() == near(Vec3{}, 0.05));
    CHECK(stage.count(Event::elevator_reset) == 0);
    CHECK(stage.body().speed == 0);
  }
}

TEST_CASE("a racer that jumps off a platform keeps its momentum, in either air") {
  for (const AirModule air : every<AirModule>()) {
    Stage stage(Scene().item(platform({20, 0, 0})), {}, free_play([&](Rules& r) { r.air = air; }));
    stage.run(50).cast(Spell::cradle);
    CHECK(stage.run(40).body().velocity.x == near(kPi * 20 / 4, 0.01));
  }
}

TEST_CASE("driving off a platform onto firm ground turns its momentum into speed") {
  Stage stage(Scene().item(platform({0, 0, 20})).profile({{10, 0.02F}, {100, 0.02F}}));
  stage.run_until([&] { return stage.footing().platform == 0; });
  CHECK(stage.body().speed == near(kPi * 20 / 4, 0.3));
}

TEST_CASE("a mover pushes a racer that stands in its way") {
  const Item ram{
      .kind = ItemKind::mover, .at = {-8, 1, 0}, .size = {8, 2, 8}, .travel = {20, 0, 0}, .period_ticks = 200};
  Stage stage(Scene().floor().item(ram));
  CHECK(stage.run(100).at() == near({16 + kHullRadius, 0, 0}, 0.05));
  CHECK(stage.motion() == Motion::ground);
}

TEST_CASE("squished: 150 units or less between a moving surface and another") {
  CHECK(is_ever_squished(Stage(Scene().floor().item(press_leaving(149 * 0.01125F))), 200));
  CHECK_FALSE(is_ever_squished(Stage(Scene().floor().item(press_leaving(151 * 0.01125F))), 200));
  CHECK_FALSE(is_ever_squished(Stage(Scene().floor().sheet(149 * 0.01125F)), 200));
}

TEST_CASE("a lift squishes against a ceiling, a ram against a wall, and either catches a flyer") {
  CHECK(is_ever_squished(Stage(Scene().item(platform({0, 10, 0})).sheet(8)), 100));
  const Item ram{
      .kind = ItemKind::mover, .at = {0, 1, -8}, .size = {8, 2, 8}, .travel = {0, 0, 12}, .period_ticks = 200};
  CHECK(is_ever_squished(Stage(Scene().floor().wall(8).item(ram)), 100));

  Item low_press = press_leaving(1.6F);
  low_press.phase_ticks = 98;
  CHECK(is_ever_squished(Stage(Scene().floor().item(low_press), {.at = {0, 0.05F, 0}, .flight = FlightStart{}}), 2));
}

TEST_CASE("a squish ends in a respawn, and never presses the racer through the floor") {
  Stage stage(Scene().floor().item(press_leaving(0)));
  stage.run_until(Motion::squished);
  stage.run_until([&] {
    REQUIRE(stage.at().y == near(0, 0.01));
    return stage.saw(Event::respawn);
  });
  CHECK(stage.respawns()[0].cause == RespawnCause::squished);
}

TEST_CASE("movers stand still in a pause") {
  Stage stage(Scene().item(platform({20, 0, 0})));
  CHECK(stage.run(50).pause().run(33).pause(false).run(50).at().x == near(20, 0.05));
}

}  // namespace driftlock
