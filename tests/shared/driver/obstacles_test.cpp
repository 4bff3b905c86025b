// Bots on a plain oval, with one thing at a time put in their way.
#include <doctest/doctest.h>

#include "tests/shared/driver/bot_run.hpp"

namespace driftlock {
namespace {

// Its first straight runs up the z axis, from -100 to 300, over a floor that reaches far beyond the path.
PlannedCourse oval(auto furnish, float radius = 60) {
  TrackData data;
  add_box(data, {0, -1, 0}, {1000, 2, 1000}, Surface::road);
  data.path.push_back({{0, 0, 0}, 14});
  for (const auto& [z, first_degrees] : {std::pair{300.0F, 0}, std::pair{-100.0F, 180}}) {
    for (int angle = first_degrees; angle <= first_degrees + 180; angle += 15) {
      const auto [sin, cos] = sin_cos(radians(static_cast<float>(angle)));
      data.path.push_back({{radius - radius * cos, 0, z + radius * sin}, 14});
    }
  }
  furnish(data);
  return {std::make_shared<const Track>(data), Rules{}};
}

void leave_bare(TrackData& /*data*/) {}

bool passes(BotRun& run, float z) {
  return run.run_until([&] { return run.racer().body.position.z > z; }, 20);
}

Racer where_a_bot_passes(float z) {
  const auto course = oval(leave_bare);
  BotRun scout(course, course.grid(1, 1));
  REQUIRE(passes(scout, z));
  return scout.racer();
}

}  // namespace

TEST_CASE("a bot drives round a crate on the path, and round grass") {
  const auto course = oval([](TrackData& data) {
    add_box(data, {0, 1, 100}, {5, 2, 4}, Surface::road);
    add_box(data, {0, 0, 200}, {6, 0.02F, 30}, Surface::offroad);
  });
  BotRun run(course, course.grid(1, 1));
  bool on_grass = false;
  CHECK(run.run_until(
      [&] {
        return (on_grass |= run.racer().footing.ground_type == Surface::offroad) || run.racer().body.position.z > 250;
      },
      20));
  CHECK_FALSE(on_grass);
  CHECK(run.count(Event::wall) == 0);
}

TEST_CASE("a bot goes a little out of its way for a ring") {
  const Vec3 on_line = where_a_bot_passes(150).body.position;
  const auto course = oval([&](TrackData& data) { data.items.push_back({.at = on_line + Vec3{2.5F, 1, 0}}); });
  BotRun run(course, course.grid(1, 1));
  CHECK(passes(run, 200));
  CHECK(run.count(Event::ring) == 1);
}

TEST_CASE("a bot passes a parked racer without touching it") {
  const auto course = oval(leave_bare);
  const Racer in_the_way = where_a_bot_passes(120);
  World world = course.grid(2, 1);
  world.seats[1].body.position = in_the_way.body.position;
  world.seats[1].progress = in_the_way.progress;
  BotRun run(course, world);
  run.bots.pop_back();
  CHECK(passes(run, 150));
  CHECK(run.count(Event::bump) == 0);
}

TEST_CASE("a bot brakes and drifts for a hairpin, and stays on the road") {
  const auto course = oval(leave_bare, 8);
  BotRun run(course, course.grid(1, 1));
  REQUIRE(passes(run, 250));
  float slowest = run.racer().body.speed;
  bool drifted = false;
  const auto round_it = [&] {
    slowest = min(slowest, run.racer().body.speed);
    drifted |= run.racer().controls.drifting;
    CHECK(run.racer().body.position.z < 300 + 8 + 7);
    return run.racer().body.position.z < 240;
  };
  CHECK(run.run_until(round_it, 10));
  CHECK(slowest < 27);
  CHECK(drifted);
}

TEST_CASE("a bot with its nose against a wall frees itself, with no respawn") {
  const auto course = oval([](TrackData& data) { add_box(data, {0, 1, 100}, {6, 2, 2}, Surface::wall); });
  BotRun run(course, start_scenario(*course.track, course.rules, 1, std::array{RacerStart{.at = {0, 0, 98.2F}}}));
  CHECK(passes(run, 130));
  CHECK(run.count(Event::respawn) == 0);
}

TEST_CASE("a bot that faces the wrong way turns round") {
  const auto course = oval(leave_bare);
  BotRun run(course,
             start_scenario(*course.track, course.rules, 1, std::array{RacerStart{.at = {0, 0, 100}, .yaw = kPi}}));
  CHECK(passes(run, 130));
  CHECK(run.count(Event::respawn) == 0);
}

}  // namespace driftlock
