#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

float turn_in_next_tick(Stage& stage) {
  const Vec3 before = stage.body().axes.forward;
  return degrees(angle_between(before, stage.run().body().axes.forward));
}

}  // namespace

TEST_CASE("the throttle reaches 30 m/s; pulled back, it brakes and then reverses") {
  Stage stage(flat_track());
  CHECK(stage.hold(kFullThrottle).run(250).body().speed == 30);
  CHECK(stage.hold(kFullReverse).run(10).body().speed == near(30 - stage.rules().handling.braking * 0.2));
  CHECK(stage.run(200).body().speed == -stage.rules().handling.reverse_speed);
  CHECK(stage.hold({}).run(200).body().speed == 0);
}

TEST_CASE("stick x + turns right, and the least stick has no dead zone") {
  CHECK(Stage(flat_track(), {.speed = 20}).hold({.x = 64}).run(20).at().x < 0);
  CHECK(Stage(flat_track(), {.speed = 20}).hold({.x = -1}).run(20).at().x > 0);
  CHECK(Stage(flat_track()).hold({.throttle = 1}).run(20).at().z > 0);
}

TEST_CASE("a held hard turn tightens from its 20th tick to its 80th") {
  Stage stage(flat_track());
  const float first = turn_in_next_tick(stage.hold({.x = 64, .throttle = 64}));
  const float gain = stage.rules().handling.hard_turn_gain;
  CHECK(turn_in_next_tick(stage.run(18)) == near(first));
  CHECK(turn_in_next_tick(stage) > first + 1e-3F);
  CHECK(turn_in_next_tick(stage.run(57)) < first * gain - 1e-3F);
  CHECK(turn_in_next_tick(stage) == near(first * gain));
  CHECK(turn_in_next_tick(stage.run(300)) == near(first * gain));
  CHECK(turn_in_next_tick(stage.hold({.x = -64})) == near(first));
}

TEST_CASE("a drift turns tighter and slips more, and is never faster than driving straight") {
  const Input turn{.x = 64, .throttle = 64};
  const Input drift{.x = 64, .throttle = 64, .buttons = Buttons::of(Button::drift)};
  const Stage gripping = Stage(flat_track(), {.speed = 30}).hold(turn).run(50);
  const Stage drifting = Stage(flat_track(), {.speed = 30}).hold(drift).run(50);
  CHECK(drifting.yaw() < gripping.yaw());
  CHECK(drifting.body().side_speed > gripping.body().side_speed);
  CHECK(length(drifting.body().velocity) <= 30);
}

TEST_CASE("off the road a racer is slower, unless it dashes") {
  Stage stage(Scene().floor(Surface::offroad), {.speed = 30});
  CHECK(stage.hold(kFullThrottle).run(100).body().speed == near(30 * stage.rules().handling.offroad_speed));
  CHECK(stage.cast(Spell::fan).run(60).body().speed == near(42));
}

TEST_CASE("characters differ") {
  const auto speed_of = [](Character character, Surface ground, int ticks) {
    return Stage(Scene().floor(ground), {.character = character}).hold(kFullThrottle).run(ticks).body().speed;
  };
  CHECK(speed_of(Character::orin, Surface::road, 50) > speed_of(Character::nue, Surface::road, 50));
  CHECK(speed_of(Character::suwako, Surface::offroad, 300) > speed_of(Character::nue, Surface::offroad, 300));
}

}  // namespace driftlock
