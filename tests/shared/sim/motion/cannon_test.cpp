#include "tests/shared/sim/motion/wings.hpp"

namespace driftlock {

TEST_CASE("a cannon launches at speed 100 along its aim, with gravity 1 and no steering") {
  Stage stage = shot_from(Scene().floor_until(6), {.kind = ItemKind::cannon, .at = kCannon.at, .aim = {8, 6, 0}});
  CHECK(stage.flight().velocity == near({80, 60, 0}));
  check_falls(stage.hold({64, 64, 64}), 1, 75);
  CHECK(horizontal(stage.flight().velocity) == near({80, 0, 0}));
}

TEST_CASE("without wings a shot ends on the ground") {
  Stage stage = shot_from(Scene().floor());
  CHECK(flight_before(stage, Motion::ground).velocity.y == near(-60, 1.1));
  CHECK(stage.at().z == near(3 + 121 * 80 * kUnit, 1.5));
}

TEST_CASE("with wings, flying starts once the vertical speed is below 0, keeping the horizontal speed: entry 0") {
  Stage stage = shot_from(Scene().floor().item(kWings));
  CHECK(flight_before(stage, Motion::flying).velocity.y == near(-1));
  CHECK(stage.flight().speed == near(80 - 0.1));
  CHECK(stage.flight().frame == 1);
  CHECK(index_of(stage.flight().entry) == 0);
}

TEST_CASE("a ceiling stops a shot's rise") {
  Stage stage = shot_from(Scene().floor().sheet(5));
  stage.run_until([&] { return stage.flight().velocity.y <= 0; });
  CHECK(stage.at().y == near(5 - 2 * kHullRadius, 0.005));
}

}  // namespace driftlock
