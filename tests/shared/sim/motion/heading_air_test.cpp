#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

Rules heading(const HeadingAirRules& settings = {}) {
  return free_play([&](Rules& r) {
    r.air = AirModule::heading;
    r.heading_air = settings;
  });
}

Stage leap(float speed, Input input, const HeadingAirRules& settings = {}) {
  return Stage(void_track(), {.speed = speed}, heading(settings)).hold(input);
}

}  // namespace

TEST_CASE("the rule air picks the module that runs when nothing else does") {
  CHECK(Stage(void_track()).run().motion() == Motion::skydrift_air);
  CHECK(Stage(void_track(), {}, heading()).run().motion() == Motion::heading_air);
  CHECK(Stage(flat_track(), {}, heading()).run().motion() == Motion::ground);
  CHECK(Stage(void_track(), {.flight = FlightStart{}}, heading()).run().motion() == Motion::flying);
}

TEST_CASE("Heading Air: speed starts as that at take-off, and moves toward 0 by a drag of 3.5") {
  Stage stage(Scene().floor_until(2), {.speed = 9}, heading());
  float at_take_off = 0;
  stage.run_until([&] {
    if (stage.motion() == Motion::ground) at_take_off = stage.body().speed;
    return stage.motion() == Motion::heading_air;
  });
  CHECK(stage.body().speed == near(at_take_off - 0.07));
  CHECK(leap(-3, {}).run().body().speed == near(-2.93));
  CHECK(leap(3, {}).run(100).body().speed == 0);
}

TEST_CASE("Heading Air: after the drag it gains 15.2 x throttle / 64") {
  CHECK(leap(0, kFullThrottle).run().body().speed == near(0.304));
  CHECK(leap(5, {.throttle = 32}).run().body().speed == near(5 - 0.07 + 0.152));
  CHECK(leap(5, kFullReverse).run().body().speed == near(5 - 0.07 - 0.304));
}

TEST_CASE("Heading Air: above 10.8 it loses 10.1 more, and a forward stick adds nothing") {
  CHECK(leap(20, {}).run().body().speed == near(20 - 0.07 - 0.202));
  CHECK(leap(20, kFullThrottle).run().body().speed == near(20 - 0.07 - 0.202));
  CHECK(leap(20, kFullReverse).run().body().speed == near(20 - 0.07 - 0.304 - 0.202));
}

TEST_CASE("Heading Air: a full stick holds exactly 10.8, from below and from above") {
  CHECK(leap(10.95F, {}).run().body().speed == 10.8F);
  for (const float speed : {0.0F, 20.0F}) {
    Stage stage = leap(speed, kFullThrottle).run(50);
    for (int tick = 0; tick < 10; ++tick) CHECK(stage.run().body().speed == 10.8F);
  }
}

TEST_CASE("Heading Air: with creep, a full stick gains 1.6 m/s each second above the maximum") {
  CHECK(leap(12, kFullThrottle, {.creep_above_max_speed = true}).run(50).body().speed == near(13.6, 1e-3));
}

TEST_CASE("Heading Air: below -5.4 it gains 20.25, up to that limit") {
  CHECK(leap(-10, {}).run().body().speed == near(-10 + 0.07 + 0.405));
  CHECK(leap(-10, kFullReverse).run(100).body().speed == -5.4F);
  CHECK(leap(0, kFullReverse).run(100).body().speed == -5.4F);
}

TEST_CASE("Heading Air: sideways speed is 3.4 x stick x / 64, at once, and the body never turns") {
  Stage stage = leap(5, {.x = 64, .y = -64});
  CHECK(stage.run().body().velocity.x == near(-3.4));
  CHECK(stage.run(50).body().velocity.x == near(-3.4));
  CHECK(stage.hold({.x = -32}).run().body().velocity.x == near(1.7));
  CHECK(stage.hold({}).run().body().velocity.x == 0);
  CHECK(stage.body().axes == Axes{});
}

TEST_CASE("Heading Air: each setting replaces its default") {
  CHECK(leap(0, {}, {.gravity = 5}).run().body().y_velocity == near(-0.1));
  CHECK(leap(0, kFullThrottle, {.max_forward_speed = 4}).run(50).body().speed == 4);
  CHECK(leap(0, kFullThrottle, {.forward_acceleration = 50}).run().body().speed == near(1));
  CHECK(leap(5, {}, {.drag = 50}).run().body().speed == near(4));
  CHECK(leap(20, {}, {.overspeed_deceleration = 50}).run().body().speed == near(20 - 0.07 - 1));
  CHECK(leap(0, {.x = 64}, {.side_speed = 9}).run().body().velocity.x == near(-9));
  CHECK(leap(0, kFullReverse, {.max_back_speed = 2}).run(50).body().speed == -2);
  CHECK(leap(-10, {}, {.back_recovery = 50}).run().body().speed == near(-10 + 0.07 + 1));
}

TEST_CASE("Heading Air: not even a wall turns the body") {
  Stage stage(Scene().wall(2), {.yaw = radians(60), .speed = 10}, heading());
  CHECK(stage.hold(kFullThrottle).run(50).yaw() == near(60));
  CHECK(stage.count(Event::wall) > 0);
}

TEST_CASE("Heading Air: a gravity of 20 replaces Skydrift's loss and its -20") {
  CHECK(leap(0, {}).run(100).body().y_velocity == near(-40, 1e-3));
  CHECK(leap(0, {}, {.terminal_speed = 25}).run(100).body().y_velocity == -25);
  CHECK(Stage(void_track(), {.ground_type = Surface::no_jump}, heading()).run().body().y_velocity == near(-0.4));
}

TEST_CASE("Heading Air: UFO and Rain scale its gravity, and a dash its forward limit") {
  const RacerStart both{.effects = Effects::of(Effect::ufo, Effect::rain)};
  const Stage stage = Stage::field(void_track(), {both, {.at = {0, 0, -9}}}, heading()).run();
  CHECK(stage.body().y_velocity == near(-0.4 * 2 * 0.9));
  CHECK(leap(10, kFullThrottle).cast(Spell::fan).run(60).body().speed == near(10.8 * 1.4));
}

TEST_CASE("Heading Air: a jump pad's push is kept untouched, by drag and by the limits") {
  Stage stage(Scene().item({.kind = ItemKind::jump_pad, .at = {0, -2, 0}, .push = {7, 0, 25}}), {}, heading());
  stage.run_until(Event::jump_pad);
  CHECK(horizontal(stage.run(100).body().velocity) == near({7, 0, 25}));
  CHECK(stage.yaw() == 0);
}

}  // namespace driftlock
