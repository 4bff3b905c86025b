#include "tests/shared/sim/stage.hpp"

namespace driftlock {

TEST_CASE("a racer that runs into another shoves it on, and does not pass through it") {
  Stage stage = Stage::field(flat_track(), {{.speed = 30}, {.at = {0, 0, 10}}});
  stage.run_until(Event::bump);
  CHECK(stage.saw(Event::bump, 1));
  CHECK(stage.body(0).shove == -stage.body(1).shove);
  CHECK(stage.run(5).at(1).z > 10.5F);
  CHECK(stage.at(0).z < stage.at(1).z);
}

TEST_CASE("racers in one spot part, along the ground") {
  const Stage stage = Stage::field(flat_track(), {{}, {}}).run(50);
  CHECK(distance(stage.at(0), stage.at(1)) >= 2 * kHullRadius);
  CHECK(stage.at(0).y == 0);
  CHECK(stage.body(0).y_velocity == 0);
}

TEST_CASE("racers that pass clear of each other do not bump") {
  CHECK(Stage::field(flat_track(), {{.speed = 30}, {.at = {1.51F, 0, 10}}}).run(50).count(Event::bump) == 0);
}

TEST_CASE("a UFO is not shoved") {
  const Stage stage =
      Stage::field(flat_track(), {{.speed = 30}, {.at = {0, 0, 10}, .effects = Effects::of(Effect::ufo)}}).run(50);
  CHECK(stage.count(Event::bump) > 0);
  CHECK(stage.at(1) == Vec3{0, 0, 10});
}

TEST_CASE("a flyer knocks aside a racer that it hits, and flies on") {
  Stage stage =
      Stage::field(flat_track(), {{.at = {0, 0.5F, 0}, .flight = FlightStart{.speed = 60}}, {.at = {0.3F, 0, 5}}});
  stage.run(30);
  CHECK(stage.count(Event::knocked, 1) > 0);
  CHECK(stage.at(1).x > 2);
  CHECK(stage.at(0).x == 0);
  CHECK(stage.motion() == Motion::flying);
}

TEST_CASE("a racer that has left the race is not in the way") {
  CHECK(Stage::field(flat_track(), {{.speed = 30}, {.at = {0, 0, 10}}}).retire(1).run(50).count(Event::bump) == 0);
}

}  // namespace driftlock
