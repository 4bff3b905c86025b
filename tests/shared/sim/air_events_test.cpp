#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// A fall at 30 m/s that a narrow ledge with a ring on it gets in the way of.
Stage over_a_ledge(float from_z, float to_z, bool with_ring = true) {
  Scene scene = Scene().profile({{from_z, 0}, {to_z, 0}});
  if (with_ring) scene.item({.at = {0, 1, from_z + 0.9F}});
  // The ray is at z = 0.7 + 0.6 x ticks, and the racer comes down to 0.2 m in 9 ticks.
  return Stage(scene, {.at = {0, 0.4F, 0}, .speed = 30}).hold(kFullThrottle);
}

}  // namespace

TEST_CASE("elevator_reset: a landing refills the elevation frames, and Y velocity is 0 in the next tick") {
  Stage stage(flat_track(), {.at = {0, 20, 0}});
  stage.hold(kStickBack).run(61);
  CHECK(stage.footing().elevation_frames == 0);
  stage.run_until(Event::elevator_reset);
  CHECK(stage.footing().grounded);
  CHECK(stage.footing().elevation_frames == stage.rules().elevator.frames);
  CHECK(stage.run().body().y_velocity == 0);
  CHECK(stage.run(50).count(Event::elevator_reset) == 1);
}

TEST_CASE("ground_ring: a ring's dash starts while near_ground") {
  const auto is_ground_ring = [](float height) {
    Stage stage(Scene().floor().item({.at = {0, height + 0.75F, 2.2F}}), {.at = {0, height, 0}, .speed = 30});
    stage.run_until(Event::ring);
    return stage.saw(Event::ground_ring);
  };
  CHECK(is_ground_ring(0));
  CHECK(is_ground_ring(0.69F));
  CHECK_FALSE(is_ground_ring(0.8F));
}

TEST_CASE("a racer that drops through a ring onto the ground gets a ground ring") {
  Stage stage(Scene().floor().item({.at = {0, 1, 0}}), {.at = {0, 30, 0}});
  stage.run_until(Event::ring);
  CHECK(stage.saw(Event::ground_ring));
}

TEST_CASE("ring_bounce: a landing, a ground ring and the air again, with no impulse") {
  Stage stage = over_a_ledge(5.8F, 7.6F);
  stage.run_until([&] {
    REQUIRE(stage.body().y_velocity <= 0);
    return stage.saw(Event::ring_bounce);
  });
  CHECK(stage.count(Event::elevator_reset) == 1);
  CHECK(stage.count(Event::ground_ring) == 1);
  CHECK_FALSE(stage.footing().grounded);
  CHECK(stage.body().y_velocity == 0);
  CHECK(stage.run(50).count(Event::ring_bounce) == 1);
}

TEST_CASE("there is no ring bounce without a ring, or after a long stay on the ground") {
  Stage bare = over_a_ledge(5.8F, 7.6F, false).run(100);
  CHECK(bare.count(Event::elevator_reset) == 1);
  CHECK(bare.count(Event::ring_bounce) == 0);

  Stage wide = over_a_ledge(5.8F, 30).run(100);
  CHECK(wide.count(Event::ground_ring) == 1);
  CHECK(wide.count(Event::ring_bounce) == 0);
}

TEST_CASE("a touch that falls between two samples is a graze, and no landing") {
  Stage stage = over_a_ledge(7.4F, 7.8F);
  stage.run(40);
  CHECK(stage.count(Event::graze) > 0);
  CHECK(stage.count(Event::ring) == 1);
  CHECK(stage.count(Event::elevator_reset) == 0);
  CHECK(stage.count(Event::ring_bounce) == 0);
  CHECK(stage.body().y_velocity == near(-40 * 0.256));
}

}  // namespace driftlock
