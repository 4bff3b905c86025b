#include <cfenv>

#include "shared/sim/state.hpp"
#include "shared/sim/step_phases.hpp"
#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// Jumps, turns and meets a wall.
Racer after_a_busy_spell(Stage stage) {
  stage.hold(kFullThrottle).run(50).cast(Spell::reverie).hold({.x = 20, .y = -64, .throttle = 64}).run(200);
  REQUIRE(stage.count(Event::wall) > 0);
  return stage.racer();
}

}  // namespace

TEST_CASE("in a pause the global counter runs, and the race stands still") {
  const Stage start = Stage(flat_track(), {.speed = 20}).hold(kFullThrottle).cast(Spell::reverie).run(10);
  World paused = Stage(start).pause().run(123).pause(false).run(50).world();
  CHECK(paused.race.tick == 183);
  CHECK(paused.race.race_tick == 60);
  paused.race.tick = 60;
  CHECK(first_difference(paused, Stage(start).run(50).world()).value_or("") == "");
}

TEST_CASE("a pause holds the countdown") {
  Stage stage = Stage::race(flat_track(), {.entrants = {{}}});
  CHECK(stage.run(100).pause().run(500).pause(false).run(49).world().race.phase == Phase::countdown);
  CHECK(stage.run().world().race.phase == Phase::racing);
}

TEST_CASE("a press acts once, on the tick that the button goes down") {
  Stage stage(flat_track());
  CHECK(stage.hold({.buttons = Buttons::of(Button::swap)}).run().saw(Event::swap));
  CHECK(stage.run(300).count(Event::swap) == 1);
}

TEST_CASE("an axis past 64 counts as 64, and unknown buttons as nothing") {
  const Stage wild = Stage(flat_track()).hold({127, -128, 127, {0xc0}}).run(50);
  const Stage tame = Stage(flat_track()).hold({64, -64, 64}).run(50);
  CHECK(state_hash(wild.world()) == state_hash(tame.world()));
}

TEST_CASE("a step in phases is the same step, and reports each phase in order") {
  const Stage start = Stage(flat_track(), {.speed = 20}).run(10);
  World world = start.world();
  Events events;
  std::vector<StepPhase> seen;
  step_in_phases(world, start.track(), start.rules(), {}, events, [&](StepPhase phase) { seen.push_back(phase); });
  CHECK(state_hash(world) == state_hash(Stage(start).run().world()));
  CHECK(std::ranges::equal(seen, every<StepPhase>()));
}

TEST_CASE("level ground after a slope leaves no denormals to slow the step") {
  Stage stage(Scene().profile({{-10, -1}, {20, 2}, {1000, 2}}));
  stage.hold({.x = 1, .throttle = 64});
  std::feclearexcept(FE_UNDERFLOW);
  stage.run(300);
  CHECK(std::fetestexcept(FE_UNDERFLOW) == 0);
  CHECK(stage.at().z > 100);
  CHECK(stage.body().axes.up == kWorldUp);
}

TEST_CASE("nothing changes past tick 65,536") {
  const Stage start(Scene().floor().wall(60));
  const Racer early = after_a_busy_spell(Stage(start).run(4500));
  const Racer late = after_a_busy_spell(Stage(start).run(65'500));
  CHECK(late.body.position == early.body.position);
  CHECK(late.body.axes == early.body.axes);
  CHECK(late.progress.along == early.progress.along);
}

}  // namespace driftlock
