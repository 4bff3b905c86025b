#include "tests/shared/sim/motion/wings.hpp"

namespace driftlock {

TEST_CASE("drift on the ground is a small hop, only with wings") {
  CHECK(Stage(flat_track()).press(Button::drift).run().motion() == Motion::ground);
  Stage stage = with_wings(Scene().floor());
  CHECK(stage.press(Button::drift).run().motion() == Motion::hop);
  CHECK(stage.run_until(Motion::jump_land) < 25);
  CHECK(stage.run_until(Motion::ground) < 10);
}

TEST_CASE("the third of three quick hops has vertical speed 82, and gravity 4") {
  Stage stage = with_wings(Scene().floor());
  CHECK(triple_jump(stage).flight().velocity.y == 82);
  CHECK(stage.run_frames().flight().velocity.y == 78);
}

TEST_CASE("slow hops stay small") {
  Stage stage = with_wings(Scene().floor());
  for (int hop = 0; hop < 5; ++hop) CHECK(stage.run(60).press(Button::drift).run().motion() == Motion::hop);
}

TEST_CASE("a press counts on any tick from the landing on") {
  const Stage first_hop = with_wings(Scene().floor()).press(Button::drift).run();
  const int ticks_in_air = Stage(first_hop).run_until(Motion::jump_land) - 1;
  for (int delay = 0; delay < 15; ++delay) {
    CAPTURE(delay);
    Stage stage = Stage(first_hop).run(ticks_in_air + delay).press(Button::drift).run(3);
    CHECK(stage.motion() == Motion::hop);
    CHECK(stage.racer().controls.hops == 2);
  }
}

TEST_CASE("flying starts once the vertical speed is below 4, at speed 32 or more: entry 1") {
  Stage slow = with_wings(Scene().floor());
  CHECK(flight_before(triple_jump(slow), Motion::flying).velocity.y == 2);
  CHECK(slow.flight().speed == near(32 - 0.1));
  CHECK(index_of(slow.flight().entry) == 1);

  Stage fast = with_wings(Scene().floor()).hold(kFullThrottle).run(200);
  triple_jump(fast).run_until(Motion::flying);
  CHECK(fast.flight().speed == near(30 / kUnitsAFrame - 0.1, 1e-3));
}

TEST_CASE("a floor that is met first gives jump_land") {
  // Two hops take it to the foot of a slope that rises faster than the jump does.
  Stage stage = with_wings(Scene().floor().slope(40, {120, 0})).hold(kFullThrottle);
  stage.run_until([&] { return stage.at().z > 120 - 24; });
  triple_jump(stage).run_until([&] { return stage.motion() != Motion::flying_triple_jump; });
  CHECK(stage.motion() == Motion::jump_land);
}

TEST_CASE("drift again gives dive, with 15 more speed and at most 48, which lands in dive_slide") {
  Stage slow = with_wings(Scene().floor());
  triple_jump(slow).run(5).press(Button::drift).run_until(Motion::dive);
  CHECK(slow.flight().speed == 15);
  const float rise = slow.flight().velocity.y;
  CHECK(slow.run_frames().flight().velocity.y == rise - 4);
  slow.run_until([&] { return slow.motion() != Motion::dive; });
  CHECK(slow.motion() == Motion::dive_slide);

  Stage fast = with_wings(Scene().floor()).hold(kFullThrottle).run(200);
  triple_jump(fast).run(5).press(Button::drift).run_until(Motion::dive);
  CHECK(fast.flight().speed == 48);
}

TEST_CASE("pound and lava also end a triple jump") {
  Stage pounding = with_wings(Scene().floor());
  CHECK(triple_jump(pounding).run(4).press(Button::pound).run().motion() == Motion::ground_pound);

  Stage burning = with_wings(Scene().floor().profile({{-9, 5}, {9, 5}}, Surface::lava));
  triple_jump(burning).run_until([&] { return burning.motion() != Motion::flying_triple_jump; });
  CHECK(burning.motion() == Motion::lava_boost);
}

}  // namespace driftlock
