// Ways to take off, for the tests of wing-cap flight.
#pragma once

#include "tests/shared/sim/stage.hpp"

namespace driftlock {

inline constexpr float kUnit = 0.01125F;           // metres
inline constexpr float kUnitsAFrame = kUnit * 30;  // m/s

// Each is touched by a racer that starts at the origin and drives ahead.
inline constexpr Item kWings{.kind = ItemKind::wings, .at = {0, 1, 2}};
inline constexpr Item kCannon{.kind = ItemKind::cannon, .at = {0, 1, 5}, .aim = {0, 0.6F, 0.8F}};

inline RacerStart flyer_at(float height, FlightStart flight = {}) { return {.at = {0, height, 0}, .flight = flight}; }

// Drives over the scene's wings, and rolls to a stop.
inline Stage with_wings(Scene scene, const Rules& rules = free_play()) {
  Stage stage(scene.item(kWings), {.speed = 2}, rules);
  stage.run_until(Event::wings);
  return stage.run(20);
}

// Ends with the first frame of the third hop.
inline Stage& triple_jump(Stage& stage) {
  for (int hop = 0; hop < 2; ++hop) {
    stage.press(Button::drift).run_until(Motion::hop);
    stage.run_until(Motion::jump_land);
  }
  stage.press(Button::drift).run_until(Motion::flying_triple_jump);
  return stage;
}

// Ends with the first frame of the shot.
inline Stage shot_from(Scene scene, const Item& cannon = kCannon, const Rules& rules = free_play()) {
  Stage stage(scene.item(cannon), {.speed = 10}, rules);
  stage.run_until(Motion::cannon);
  return stage;
}

// Runs into `next`, and returns flight's state from the tick before.
inline Flight flight_before(Stage& stage, Motion next) {
  Flight before = stage.flight();
  stage.run_until([&] {
    if (stage.motion() != next) before = stage.flight();
    return stage.motion() == next;
  });
  return before;
}

inline void check_falls(Stage& stage, double gravity, float fastest) {
  const float before = stage.flight().velocity.y;
  CHECK(stage.run_frames().flight().velocity.y == near(before - gravity));
  CHECK(stage.run_frames(200).flight().velocity.y == -fastest);
}

}  // namespace driftlock
