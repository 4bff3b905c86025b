#include "tests/shared/sim/motion/wings.hpp"

namespace driftlock {
namespace {

Stage toward_a_wall(float off_head_on, const Rules& rules = free_play()) {
  const auto yaw = static_cast<std::int16_t>(off_head_on * 65536 / 360);
  Stage stage(Scene().floor().wall(3), flyer_at(195, {.speed = 40, .yaw = yaw}), rules);
  stage.run_until(Event::wall);
  return stage.run();
}

}  // namespace

TEST_CASE("flight frame k runs in the flight's tick floor(20(k-1)/12) + 1, and reads that tick's stick") {
  Stage stage(void_track(), flyer_at(0));
  for (int tick = 1, frames = 0; tick <= 100; ++tick) {
    const bool runs = 20 * frames / 12 + 1 == tick;
    frames += runs ? 1 : 0;
    REQUIRE(stage.hold(runs ? Input{} : Input{.x = 64}).run().flight().frame == frames);
  }
  CHECK(stage.flight().yaw == 0);
}

TEST_CASE("position advances on every tick, by each frame's velocity for the part of the tick that it covers") {
  for (const float unit : {0.01125F, 0.03F}) {
    Stage stage(void_track(), flyer_at(0, {.speed = 60, .pitch = 5000}),
                free_play([&](Rules& r) { r.flight_unit_m = unit; }));
    const Vec3 first = stage.run().flight().velocity * unit;
    CHECK(stage.at() == near(first * 0.6F, 1e-6));
    const Vec3 second = stage.run().flight().velocity * unit;
    CHECK(stage.at() == near(first + second * 0.2F, 1e-6));
    CHECK(stage.run().at() == near(first + second * 0.8F, 1e-6));
    const Vec3 third = stage.run(2).flight().velocity * unit;
    CHECK(stage.at() == near(first + second + third, 1e-6));
  }
}

TEST_CASE("UFO, Rain and dashes change nothing in flight") {
  RacerStart bewitched = flyer_at(0);
  bewitched.effects = Effects::of(Effect::ufo, Effect::rain, Effect::red_eyes);
  const Stage plain = Stage(void_track(), flyer_at(0)).run(100);
  CHECK(Stage(void_track(), bewitched).cast(Spell::reverie).run(100).at() == plain.at());
}

TEST_CASE("wings last 1800 frames") {
  Stage stage(Scene().floor().item(kWings), {.speed = 2});
  stage.run_until(Event::wings);
  CHECK(stage.run_until([&] { return stage.flight().wing_frames == 0; }) == near(1800 * 5.0 / 3, 2));
  CHECK(stage.press(Button::drift).run().motion() == Motion::ground);
}

TEST_CASE("losing the wings in flight gives freefall: gravity 4, at most 75, and a floor hands back to ground") {
  const Rules rules = free_play([](Rules& r) { r.flight.wing_frames = 100; });
  Stage stage = shot_from(Scene().floor_until(6).sheet(-300).item(kWings), kCannon, rules);
  CHECK(flight_before(stage, Motion::freefall).action == Motion::flying);
  CHECK(stage.flight().wing_frames == 0);
  check_falls(stage, 4, 75);
  stage.run_until([&] { return stage.motion() != Motion::freefall; });
  CHECK(stage.motion() == Motion::ground);
}

TEST_CASE("a track may start the field flying, at speed 0 and entry 2, which becomes 1 after the intro") {
  Scene sky;
  sky.data.start_flying = true;
  Stage stage = Stage::race(sky, {.entrants = {{}}}).run(150);
  CHECK(stage.motion() == Motion::flying);
  CHECK(stage.flight().speed == 0);
  CHECK(index_of(stage.run_frames(stage.rules().flight.intro_frames).flight().entry) == 2);
  CHECK(index_of(stage.run_frames().flight().entry) == 1);
}

TEST_CASE("pound winds up for 20 frames, and then goes down from -50") {
  Stage stage(flat_track(), flyer_at(300));
  const Vec3 hung_at = stage.run(5).at();
  CHECK(stage.press(Button::pound).run().motion() == Motion::ground_pound);
  CHECK(stage.run_frames(19).at() == hung_at);
  CHECK(stage.run_frames().flight().velocity == Vec3{0, -50, 0});
  check_falls(stage, 4, 75);
  stage.run_until(Motion::ground);
  CHECK(stage.at() == near(horizontal(hung_at)));
}

TEST_CASE("a press between two frames waits for the next one") {
  Stage stage(void_track(), flyer_at(0));
  CHECK(stage.run(2).press(Button::pound).run().motion() == Motion::flying);
  CHECK(stage.run().motion() == Motion::ground_pound);
}

TEST_CASE("pound is tested before the wings") {
  const Rules rules = free_play([](Rules& r) { r.flight.wing_frames = 100; });
  Stage stage = shot_from(Scene().floor().item(kWings), kCannon, rules);
  const int ticks_to_freefall = Stage(stage).run_until(Motion::freefall);
  CHECK(stage.run(ticks_to_freefall - 1).press(Button::pound).run().motion() == Motion::ground_pound);
}

TEST_CASE("a floor gives dive_slide, with pitch 0 and speed x 0.92 a frame until under 8") {
  Stage stage(flat_track(), flyer_at(2, {.speed = 50, .pitch = -4000}));
  float speed = flight_before(stage, Motion::dive_slide).speed;
  CHECK(stage.flight().pitch == 0);
  while ((speed *= 0.92F) >= 8) {
    REQUIRE(stage.motion() == Motion::dive_slide);
    REQUIRE(stage.flight().speed == speed);
    stage.run_frames();
  }
  CHECK(stage.run().motion() == Motion::ground);
  CHECK(stage.at().y == near(0));
}

TEST_CASE("the throttle takes over from a dive slide, at the speed that is left") {
  Stage stage(flat_track(), flyer_at(2, {.speed = 50, .pitch = -4000}));
  const float speed = flight_before(stage.hold(kFullThrottle), Motion::ground).speed;
  CHECK(speed > 30);
  CHECK(stage.body().speed == near(speed * kUnitsAFrame, 0.4));
}

TEST_CASE("a wall within 45 degrees of head-on knocks a flyer back at -16, with no control until landing") {
  Stage stage = toward_a_wall(44.5F);
  CHECK(stage.motion() == Motion::backward_air_knockback);
  const Flight knocked = stage.flight();
  CHECK(knocked.speed == -16);
  check_falls(stage.hold({64, 64, 64, Buttons::of(Button::pound, Button::drift)}), 4, 75);
  const Flight landing = flight_before(stage, Motion::ground);
  CHECK(horizontal(landing.velocity) == horizontal(knocked.velocity));
  CHECK(stage.at().z < 0);
}

TEST_CASE("a shallower touch only pushes out, and flight_wall_degrees says how shallow") {
  Stage stage = toward_a_wall(45.5F).run(50);
  CHECK(stage.motion() == Motion::flying);
  CHECK(stage.at().z == near(3 - kHullRadius, 0.005));
  const Rules strict = free_play([](Rules& r) { r.flight_wall_degrees = 80; });
  CHECK(toward_a_wall(75, strict).motion() == Motion::backward_air_knockback);
}

TEST_CASE("past the course boundary a racer keeps flying, and its pitch falls 512 a frame") {
  const auto after_a_frame_at = [](float height) {
    return Stage(Scene().floor(), flyer_at(height), Rules{}).run().flight();
  };
  const float margin = Rules{}.flight.boundary_margin;
  CHECK(after_a_frame_at(margin + 1).pitch == after_a_frame_at(margin - 1).pitch - 512);
  CHECK(after_a_frame_at(margin + 1).action == Motion::flying);
}

TEST_CASE("there is no ledge grab and no ceiling hang") {
  Stage under_a_lip(Scene().floor().box({0, 5, 14}, {20, 10, 20}), flyer_at(9.3F, {.speed = 33}));
  under_a_lip.run_until(Motion::ground);
  CHECK(under_a_lip.at().y == near(0));

  Stage under_a_roof(Scene().sheet(3), flyer_at(0, {.speed = 70, .pitch = 5000}));
  CHECK(under_a_roof.run(30).at().y == near(3 - 2 * kHullRadius, 0.005));
  CHECK(under_a_roof.run(1000).at().y < 0);
  CHECK(under_a_roof.motion() == Motion::flying);
}

}  // namespace driftlock
