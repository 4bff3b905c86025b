#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// What the first tick's ray finds of ground that is this far from its origin.
Footing sample_at(float height, Surface last_ground = Surface::road) {
  return Stage(Scene().floor(Surface::offroad), {.at = {0, height - 1, 0}, .ground_type = last_ground}).run().footing();
}

// A slope that the ray meets after `height` metres.
Scene slope_under_ray(float in_degrees, float height, Surface surface = Surface::road) {
  return Scene().slope(in_degrees, {0.7F, 1 - height}, surface);
}

// Drives up a ramp of this angle and off its end.
Stage off_a_ramp(float in_degrees, Surface surface = Surface::road) {
  std::vector<SidePoint> ramp{{-50, 0}, {0, 0}};
  for (int metre = 1; metre <= 80; ++metre) {
    const auto [sin, cos] = sin_cos(radians(min(static_cast<float>(metre) * 3, in_degrees)));
    ramp.push_back({ramp.back().z + cos, ramp.back().y + sin});
  }
  Stage stage(Scene().profile(ramp, surface), {.speed = 30});
  stage.hold(kFullThrottle).run_until(Motion::skydrift_air);
  return stage.hold({});
}

}  // namespace

TEST_CASE("the ray starts 1 m up and 0.7 m ahead") {
  const Scene ledge = Scene().floor_until(10);
  CHECK(Stage(ledge, {.at = {0, 0, 9.29F}}).run().footing().grounded);
  CHECK_FALSE(Stage(ledge, {.at = {0, 0, 9.31F}}).run().footing().grounded);
  CHECK(Stage(ledge, {.at = {0, 0, 10.69F}, .yaw = kPi}).run().footing().grounded);
  CHECK(Stage(Scene().sheet(0.99F)).run().footing().grounded);
  CHECK_FALSE(Stage(Scene().sheet(1.01F)).run().footing().grounded);
}

TEST_CASE("grounded is a height under 1.2, and near_ground one under 1.7") {
  CHECK(sample_at(1.19F).grounded);
  CHECK_FALSE(sample_at(1.21F).grounded);
  CHECK(sample_at(1.69F).near_ground);
  CHECK_FALSE(sample_at(1.71F).near_ground);
}

TEST_CASE("the ray is 5 long, or 40 after no_jump ground") {
  CHECK(sample_at(4.99F).ground_type == Surface::offroad);
  CHECK(sample_at(5.01F).ground_type == Surface::road);
  CHECK(sample_at(39.9F, Surface::no_jump).ground_type == Surface::offroad);
  CHECK(sample_at(40.1F, Surface::no_jump).ground_type == Surface::no_jump);
}

TEST_CASE("the ray is 40 long in a jump") {
  const auto seen_from = [](float height) {
    Stage stage(Scene().floor(Surface::offroad), {.at = {0, height - 1, 0}});
    return stage.cast(Spell::cradle).run().footing().ground_type;
  };
  CHECK(seen_from(39.9F) == Surface::offroad);
  CHECK(seen_from(40.1F) == Surface::road);
}

TEST_CASE("the ray and the body pass through ignore and water") {
  for (const Surface surface : {Surface::ignore, Surface::water}) {
    Stage stage(Scene().sheet(0.5F, surface).floor(Surface::offroad), {.at = {0, 2, 0}});
    CHECK(stage.run().footing().ground_type == Surface::offroad);
    CHECK(stage.run(100).at().y == near(0));
  }
}

TEST_CASE("there is no ground detection while jump frames last, though the floor holds the body up") {
  Stage stage(flat_track(), {.effects = Effects::of(Effect::ufo)});
  stage.cast(Spell::cradle).run(60);
  CHECK(stage.at().y == near(0, 0.005));
  CHECK(stage.count(Event::elevator_reset) == 0);
  CHECK_FALSE(stage.footing().near_ground);
  CHECK(stage.body().y_velocity == -20);
  CHECK(stage.run().footing().grounded);
}

TEST_CASE("the road normal turns by 0.4 x time base toward a hit nearer than 2 or in a jump, else by 0.2") {
  CHECK(Stage(slope_under_ray(20, 1.99F)).run().nose() == near(20 * 0.4 * 1.2, 1e-3));
  CHECK(Stage(slope_under_ray(20, 2.01F)).run().nose() == near(20 * 0.2 * 1.2, 1e-3));
  CHECK(Stage(slope_under_ray(20, 30)).cast(Spell::cradle).run().nose() == near(20 * 0.4 * 1.2, 1e-3));
}

TEST_CASE("a hit of 45 degrees or more, or 50 on disable_horizon, leaves the normal alone and ends a jump") {
  const auto is_followed = [](float in_degrees, Surface surface) {
    Stage stage(slope_under_ray(in_degrees, 4, surface));
    stage.cast(Spell::cradle).run();
    CHECK(stage.footing().jump_frames == (stage.nose() == 0 ? 0 : 59));
    return stage.nose() != 0;
  };
  CHECK(is_followed(44.9F, Surface::road));
  CHECK_FALSE(is_followed(45.1F, Surface::road));
  CHECK(is_followed(49.9F, Surface::disable_horizon));
  CHECK_FALSE(is_followed(50.1F, Surface::disable_horizon));
}

TEST_CASE("on a miss autohorizon levels the racer by 0.02 x time base") {
  Stage stage = off_a_ramp(30);
  const float nose = stage.nose();
  CHECK(stage.run(10).nose() == near(nose * std::pow(1 - 0.02 * 1.2, 10), 1e-3));
}

TEST_CASE("the autohorizon flag is road normal . world up > 0.4, which is 66.4 degrees") {
  CHECK(off_a_ramp(66).footing().autohorizon);
  CHECK_FALSE(off_a_ramp(67).footing().autohorizon);
  CHECK(off_a_ramp(67).run(50).nose() == near(67, 0.01));
}

TEST_CASE("disable_horizon ground clears the flag, and no_jump ground sets it") {
  CHECK(off_a_ramp(30, Surface::disable_horizon).run(50).nose() == near(30, 0.01));
  CHECK(off_a_ramp(80, Surface::no_jump).run(50).nose() < 30);
}

TEST_CASE("other ground sets the flag only when the state frame is a multiple of 20") {
  Stage stage(Scene().floor_until(2, Surface::disable_horizon).floor_from(2), {.speed = 20});
  CHECK(stage.run_until([&] { return stage.footing().autohorizon; }) == 20);
}

TEST_CASE("stick back raises the nose toward 18 degrees while elevation frames last, and toward 6 after") {
  Stage stage(void_track(), {}, free_play([](Rules& r) { r.elevator.frames = 255; }));
  CHECK(stage.hold(kStickBack).run(255).nose() == near(18, 0.1));
  CHECK(stage.footing().elevation_frames == 0);
  CHECK(stage.run(400).nose() == near(6, 0.01));
}

TEST_CASE("stick forward lowers the nose toward 6 degrees, and spends no elevation frames") {
  Stage stage(void_track());
  CHECK(stage.hold(kStickForward).run(400).nose() == near(-6, 0.01));
  CHECK(stage.footing().elevation_frames == stage.rules().elevator.frames);
}

TEST_CASE("there is no elevator after no_jump or disable_horizon ground") {
  for (const Surface surface : {Surface::no_jump, Surface::disable_horizon}) {
    CHECK(Stage(void_track(), {.ground_type = surface}).hold(kStickBack).run(50).nose() == 0);
  }
}

TEST_CASE("a jump has no elevator, no count of elevation frames and no autohorizon") {
  Stage stage(void_track());
  const Racer before = stage.hold(kStickBack).run(3).racer();
  stage.cast(Spell::cradle).run(60);
  CHECK(stage.footing().tilt == before.footing.tilt);
  CHECK(stage.footing().elevation_frames == before.footing.elevation_frames);
  CHECK(stage.body().axes == before.body.axes);
  CHECK(stage.run().footing().tilt > before.footing.tilt);
}

TEST_CASE("on a hit the tilt tends to 0, whatever the stick says") {
  Stage stage(flat_track(), {.at = {0, 10, 0}});
  CHECK(stage.hold(kStickBack).run(30).footing().tilt == 18);
  stage.run_until(Motion::ground);
  CHECK(stage.footing().tilt == 0);
}

}  // namespace driftlock
