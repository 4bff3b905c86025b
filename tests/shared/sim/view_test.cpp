#include "tests/shared/sim/motion/wings.hpp"

namespace driftlock {
namespace {

FlightView seen_of(const Stage& stage) { return stage.view().racers[0].flight; }

// Call in the first frame of flight.
void check_opening(Stage& stage, Animation opening, int frames) {
  stage.run_until([&] { return stage.flight().frame == static_cast<std::uint32_t>(frames); });
  CHECK(seen_of(stage).animation == opening);
  CHECK(seen_of(stage.run_frames()).animation == Animation::wing_fly);
  CHECK(seen_of(stage).animation_frame == 0);
}

}  // namespace

TEST_CASE("flight opens with 10 frames of fly_from_cannon or 42 of forward_spin, and then loops wing_fly") {
  Stage shot = shot_from(Scene().floor().item(kWings));
  shot.run_until(Motion::flying);
  check_opening(shot, Animation::fly_from_cannon, 10);

  Stage jumped = with_wings(Scene().floor());
  triple_jump(jumped).run_until(Motion::flying);
  check_opening(jumped, Animation::forward_spin, 42);
}

TEST_CASE("a dive slide starts the dive animation at frame 7") {
  Stage stage(flat_track(), flyer_at(1, {.pitch = -4000}));
  stage.run_until(Motion::dive_slide);
  CHECK(seen_of(stage).animation == Animation::dive);
  CHECK(seen_of(stage).animation_frame == 7);
}

TEST_CASE("the camera hint is behind while flying, and default on every way out") {
  CHECK(name_of(seen_of(Stage(void_track(), flyer_at(0)).run()).camera) == "behind");
  for (const Scene& scene :
       {Scene().floor(), Scene().wall(3), Scene().floor(Surface::lava), Scene().floor(Surface::water)}) {
    Stage stage(scene, flyer_at(1));
    stage.run_until([&] { return stage.motion() != Motion::flying; });
    CHECK(name_of(seen_of(stage).camera) == "default");
    CHECK(seen_of(stage).wind_level == 0);
  }
}

TEST_CASE("renderers get the roll, and a wind that is louder with speed") {
  const auto at_speed = [](float speed) {
    return seen_of(Stage(void_track(), flyer_at(0, {speed})).hold({.x = 64}).run());
  };
  CHECK(at_speed(30).roll == -20 * -16);
  CHECK(at_speed(60).wind_level > at_speed(30).wind_level);
}

}  // namespace driftlock
