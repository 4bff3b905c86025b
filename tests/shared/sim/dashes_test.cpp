#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// Call after the tick in which the dash started.
void check_dash(Stage& stage, float power, int ticks, bool lift = false) {
  CHECK(stage.powers().dash_power == power);
  CHECK(stage.footing().jump_frames == (lift ? 59 : 0));
  CHECK(stage.body().y_velocity == near(lift ? 9.744 : 0));
  CHECK(1 + stage.run_until([&] { return stage.powers().dash_power == 1; }) == ticks);
}

Stage driven_through(ItemKind kind, Event event) {
  Stage stage(Scene().floor().item({.kind = kind, .at = {0, 1, 10}}));
  stage.hold(kFullThrottle).run_until(event);
  return stage;
}

Stage started_after_holding(int ticks) {
  return Stage::race(Scene().floor(), {.entrants = {{}}}).run(150 - ticks).hold(kFullThrottle).run(ticks + 1);
}

}  // namespace

TEST_CASE("the dash table: rings and the swap") {
  Stage ring = driven_through(ItemKind::ring, Event::ring);
  check_dash(ring, 1.2F, 15);
  Stage red_ring = driven_through(ItemKind::red_ring, Event::red_ring);
  check_dash(red_ring, 1.2F, 60);
  check_dash(Stage(flat_track()).press(Button::swap).run(), 1.2F, 10);
}

TEST_CASE("the dash table: spells") {
  check_dash(Stage(flat_track()).cast(Spell::cradle).run(), 1.3F, 30, true);
  check_dash(Stage(flat_track()).cast(Spell::reverie).run(), 1.42F, 100, true);
  check_dash(Stage(flat_track()).cast(Spell::orin).run(), 1.4F, 30, true);
  check_dash(Stage(flat_track()).cast(Spell::fan).run(), 1.4F, 70);
}

TEST_CASE("the dash table: the start, by how long the throttle was held") {
  const std::vector<std::pair<int, float>> powers{{1, 1.1F},  {20, 1.1F},  {21, 1.2F},  {30, 1.2F}, {31, 1.3F},
                                                  {40, 1.3F}, {41, 1.35F}, {50, 1.35F}, {51, 1.1F}, {80, 1.1F}};
  for (const auto& row : powers) {
    CAPTURE(row.first);
    Stage stage = started_after_holding(row.first);
    CHECK(stage.saw(Event::start_dash));
    check_dash(stage, row.second, 15);
  }
  for (const int ticks : {0, 81, 150}) CHECK(started_after_holding(ticks).powers().dash_power == 1);
}

TEST_CASE("letting go of the throttle in the countdown starts its count again") {
  Stage stage = Stage::race(Scene().floor(), {.entrants = {{}}});
  stage.hold(kFullThrottle).run(104).hold({}).run().hold(kFullThrottle).run(46);
  CHECK(stage.powers().dash_power == 1.35F);
}

TEST_CASE("a dash multiplies top speed by its power, for its ticks") {
  Stage stage(flat_track(), {.speed = 30});
  CHECK(stage.hold(kFullThrottle).cast(Spell::fan).run(70).body().speed == near(30 * 1.4));
  CHECK(stage.run().body().speed < 30 * 1.4F);
  CHECK(stage.run(100).body().speed == near(30));
}

TEST_CASE("only a strictly higher power replaces a running dash") {
  const auto after_fan = [](Spell next) {
    return Stage(void_track()).cast(Spell::fan).run(10).cast(next).run().powers();
  };
  CHECK(after_fan(Spell::cradle).dash_power == 1.4F);
  CHECK(after_fan(Spell::cradle).dash_ticks == 70 - 11);
  CHECK(after_fan(Spell::orin).dash_ticks == 70 - 11);
  CHECK(after_fan(Spell::reverie).dash_power == 1.42F);
  CHECK(after_fan(Spell::reverie).dash_ticks == 100 - 1);
}

TEST_CASE("Cradle from rest ends its tick with Y velocity 9.744 and 59 jump frames, and peaks 3.806 m up") {
  Stage stage(flat_track());
  stage.cast(Spell::cradle).run();
  CHECK(stage.body().y_velocity == near(9.744, 1e-6));
  CHECK(stage.footing().jump_frames == 59);
  CHECK_FALSE(stage.footing().grounded);
  CHECK_FALSE(stage.footing().near_ground);
  CHECK(stage.run(38).at().y == near(3.806, 5e-4));
  CHECK(stage.run().body().y_velocity < 0);
}

TEST_CASE("lift adds 10 in mid-fall, even where its power replaces nothing") {
  Stage stage(void_track());
  stage.cast(Spell::fan).run(50).cast(Spell::cradle).run();
  CHECK(stage.powers().dash_power == 1.4F);
  CHECK(stage.body().y_velocity == near(10 - 51 * 0.256));
  CHECK(stage.footing().jump_frames == 59);
}

TEST_CASE("no_jump ground withholds the lift only under no_jump_drops_lift") {
  const Scene scene = Scene().floor(Surface::no_jump);
  CHECK(Stage(scene).cast(Spell::cradle).run().body().y_velocity == near(10 - 0.64));
  const Rules rules = free_play([](Rules& r) { r.no_jump_drops_lift = true; });
  check_dash(Stage(scene, {}, rules).cast(Spell::cradle).run(), 1.3F, 30);
  check_dash(Stage(flat_track(), {}, rules).cast(Spell::cradle).run(), 1.3F, 30, true);
}

TEST_CASE("a racer swaps at will, but the swap's dash has a lockout") {
  Stage stage(flat_track());
  CHECK(stage.press(Button::swap).run(20).powers().swapped);
  CHECK_FALSE(stage.press(Button::swap).run().powers().swapped);
  CHECK(stage.powers().dash_power == 1);
  CHECK(stage.run(200).press(Button::swap).run().powers().dash_power == 1.2F);
}

TEST_CASE("boost ground starts a dash") {
  Stage stage(Scene().floor_until(10).floor_from(10, Surface::boost), {.speed = 30});
  stage.hold(kFullThrottle).run_until(Event::boost);
  CHECK(stage.at().z == near(10, 1.5));
  CHECK(stage.run(20).body().speed == near(30 * stage.rules().boost_dash.power));
}

}  // namespace driftlock
