// The body against the ground: hills, crests, steep faces, ledges and loops.
#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

float hill_height(float z) { return 3 - 3 * std::cos(z / 12); }

Scene hills() {
  std::vector<SidePoint> points;
  for (int z = -10; z < 400; z += 2) points.push_back({static_cast<float>(z), hill_height(static_cast<float>(z))});
  return Scene().profile(points);
}

// Five sixths of a loop, of radius 12.
Scene loop() {
  std::vector<SidePoint> points{{-50, 0}};
  for (int angle = 0; angle <= 300; angle += 6) {
    const auto [sin, cos] = sin_cos(radians(static_cast<float>(angle)));
    points.push_back({12 * sin, 12 - 12 * cos});
  }
  return Scene().profile(points);
}

}  // namespace

TEST_CASE("a racer at rest on the ground stays exactly where it is") {
  Stage stage(flat_track());
  CHECK(stage.footing().grounded);
  CHECK(stage.run(500).at() == Vec3{});
  CHECK(stage.count(Event::elevator_reset) == 0);
}

TEST_CASE("flat has no end") {
  Stage stage(flat_track(), {.yaw = radians(130), .speed = 30});
  CHECK(length(stage.hold(kFullThrottle).run(5000).at()) == near(3000, 1));
  CHECK(stage.at().y == near(0));
  CHECK(stage.count(Event::elevator_reset) == 0);
}

TEST_CASE("a grounded racer follows hills without hovering or chattering") {
  for (const Input input : {kFullThrottle, Input{.throttle = 16}}) {
    Stage stage(hills());
    stage.hold(input).run_until([&] {
      REQUIRE(stage.footing().grounded);
      REQUIRE(stage.at().y == near(hill_height(stage.at().z), 0.06));
      return stage.at().z > 300;
    });
    CHECK(stage.count(Event::wall) == 0);
  }
}

TEST_CASE("a crest is left at speed, and followed slowly") {
  const auto flights_at = [](Input input) {
    Stage stage(Scene().profile({{-10, 0}, {0, 0}, {30, 6}, {60, 0}, {200, 0}}), {.speed = 0.4F * input.throttle});
    stage.hold(input).run_until([&] { return stage.at().z > 150; });
    return stage.count(Event::elevator_reset);
  };
  CHECK(flights_at(kFullThrottle) == 1);
  CHECK(flights_at({.throttle = 10}) == 0);
}

TEST_CASE("a loop holds at any speed") {
  for (const Input input : {kFullThrottle, Input{.throttle = 8}}) {
    Stage stage(loop(), {.at = {0, 0, -40}});
    stage.hold(input).run_until([&] {
      REQUIRE(stage.footing().grounded);
      return stage.body().axes.up.y < -0.999F;
    });
    CHECK(stage.at().y == near(24, 0.1));
    CHECK(stage.count(Event::wall) == 0);
  }
}

TEST_CASE("a face too steep to be ground is slid off, whichever way the racer faces and drives") {
  for (const float steepness : {47.0F, 60.0F, 80.0F}) {
    for (int eighth = 0; eighth < 8; ++eighth) {
      CAPTURE(steepness);
      CAPTURE(eighth);
      const RacerStart start{.at = {0, 14, 0}, .yaw = radians(45) * static_cast<float>(eighth)};
      const Scene scene = Scene().floor().slope(steepness, {0, 10});
      CHECK(Stage(scene, start).run(250).at().y == near(0, 0.25));
      CHECK(Stage(scene, start).hold(kFullThrottle).run(250).at().y < 0.25F);
    }
  }
}

TEST_CASE("a ramp under 45 degrees is driven up, and a steeper one is a wall") {
  const auto height_reached = [](float steepness) {
    return Stage(Scene().floor().slope(steepness, {10, 0})).hold(kFullThrottle).run(120).at().y;
  };
  CHECK(height_reached(43) > 10);
  CHECK(height_reached(47) < 0.25F);
}

TEST_CASE("a kerb is driven over") {
  Stage stage(Scene().floor().box({0, 0, 30}, {20, 0.6F, 20}), {.speed = 30});
  CHECK(stage.hold(kFullThrottle).run(50).at() == near({0, 0.3F, 30}, 0.3));
  CHECK(stage.body().speed == 30);
}

TEST_CASE("a racer never hangs on a ledge, however slowly it came there") {
  for (const float speed : {0.0F, 0.01F, -0.01F, -0.2F}) {
    for (const float yaw : {0.0F, 0.7F, -1.2F}) {
      CAPTURE(speed);
      CAPTURE(yaw);
      Stage stage(Scene().floor_until(0), {.at = {0, 0, -0.1F}, .yaw = yaw, .speed = speed});
      REQUIRE_FALSE(stage.footing().grounded);
      CHECK((stage.run(50).footing().grounded || stage.at().y < -1));
    }
  }
}

TEST_CASE("a ceiling stops the movement, but leaves Y velocity alone") {
  Stage stage(Scene().floor().sheet(2.5F));
  stage.cast(Spell::cradle).run(20);
  CHECK(stage.at().y == near(2.5 - 2 * kHullRadius, 0.005));
  CHECK(stage.body().y_velocity == near(10 - 20 * 0.256));
}

TEST_CASE("nothing passes through a floor or a wall at 100 m/s, or at 500") {
  for (const float speed : {100.0F, 500.0F}) {
    for (int tenth = 0; tenth < 20; ++tenth) {
      const float gap = 20 + 0.1F * static_cast<float>(tenth);
      CHECK(Stage(Scene().floor().wall(gap), {.speed = speed}).run(20).at().z == near(gap - kHullRadius, 0.005));

      const FlightStart dive{.speed = speed / (0.01125F * 30), .pitch = -10922};
      Stage diving(Scene().floor(), {.at = {0, gap / 20, 0}, .flight = dive});
      diving.run_until(Motion::dive_slide);
      CHECK(diving.at().y == near(0, 0.005));
    }
  }
}

TEST_CASE("a fall at 100 m/s stops at the floor") {
  Stage stage(Scene().floor(), {.at = {0, 260, 0}}, free_play([](Rules& r) { r.air = AirModule::heading; }));
  stage.run_until(Motion::ground);
  CHECK(stage.body().y_velocity < -100);
  CHECK(stage.at().y == near(0));
}

}  // namespace driftlock
