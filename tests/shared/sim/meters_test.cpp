#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

Rules no_passive_gain() {
  return free_play([](Rules& r) { r.meters.passive_gain = r.meters.passive_last_word_gain = 0; });
}

}  // namespace

TEST_CASE("meters gain passively, timed by the state frame, from 0 up to 2000") {
  Stage stage(flat_track());
  const MeterRules& rules = stage.rules().meters;
  CHECK(stage.run(rules.passive_ticks - 1).pause().run(50).powers().spell_meters[0] == 0);
  CHECK(stage.pause(false).run().powers().spell_meters[0] == rules.passive_gain);
  CHECK(stage.powers().last_word_meter == rules.passive_last_word_gain);
  stage.run(5000);
  CHECK(stage.powers().spell_meters[0] == 2000);
  CHECK(stage.powers().spell_meters[1] == 2000);
  CHECK(stage.powers().last_word_meter == 2000);
}

TEST_CASE("a ring charges the rider's meter alone, which goes with the rider in a swap") {
  Stage stage(Scene().floor().item({.at = {0, 1, 5}}), {.speed = 30}, no_passive_gain());
  stage.run_until(Event::ring);
  CHECK(stage.powers().spell_meters[0] == stage.rules().meters.ring_gain);
  CHECK(stage.powers().spell_meters[1] == 0);
  CHECK(stage.press(Button::swap).run().powers().spell_meters[0] == 0);
  CHECK(stage.powers().spell_meters[1] == stage.rules().meters.ring_gain);
}

TEST_CASE("a ring gives more to those far behind") {
  const std::vector<RacerStart> starts{
      {.speed = 30}, {.at = {0, 0, -5}, .speed = 30}, {.at = {0, 0, -10}, .speed = 30}};
  const Stage stage = Stage::field(Scene().floor().item({.at = {0, 1, 5}}), starts, no_passive_gain()).run(50);
  CHECK(stage.powers(1).spell_meters[0] > stage.powers(0).spell_meters[0]);
  CHECK(stage.powers(2).spell_meters[0] > stage.powers(1).spell_meters[0]);
}

TEST_CASE("a red ring charges both meters") {
  Stage stage(Scene().floor().item({.kind = ItemKind::red_ring, .at = {0, 1, 5}}), {.speed = 30}, no_passive_gain());
  stage.run_until(Event::red_ring);
  CHECK(stage.powers().spell_meters[0] == stage.rules().meters.red_ring_gain);
  CHECK(stage.powers().spell_meters[1] == stage.rules().meters.red_ring_gain);
}

TEST_CASE("a red ring locks all red rings out for 500 ticks") {
  // At full speed, each tick enters a new ring.
  Scene scene = Scene().floor();
  for (int i = 0; i < 700; ++i)
    scene.item({.kind = ItemKind::red_ring, .at = {0, 1, 5 + 0.5F * static_cast<float>(i)}});
  Stage stage(scene, {.speed = 30});
  stage.hold(kFullThrottle).run_until(Event::red_ring);
  CHECK(stage.run(500).count(Event::red_ring) == 1);
  CHECK(stage.run().count(Event::red_ring) == 2);
}

}  // namespace driftlock
