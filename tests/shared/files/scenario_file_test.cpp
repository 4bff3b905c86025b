#include "shared/files/scenario_file.hpp"

#include <doctest/doctest.h>

#include "shared/math/angle.hpp"
#include "tests/support/scratch.hpp"

namespace driftlock {
namespace {

TEST_CASE("a scenario gives each racer its start and its script") {
  const Scratch scratch;
  scratch.write(
      "tracks/t.toml",
      "name = 'Near'\npath = [[0, 0, 0], [0, 0, 80], [60, 0, 80]]\nrules = { countdown_s = 7, air = 'heading' }");
  const Scenario scenario = load_scenario(scratch.write("s.toml", R"(
    track = "tracks/t.toml"
    ticks = 40
    rules = { air = "skydrift" }
    [[racer]]
    [[racer]]
    at = [1, 2, 3]
    yaw = -90
    speed = -4
    ground_type = "no_jump"
    states = ["rain", "UFO"]
    flight = { pitch = 49152 }
    character = "orin"
    blink = "penguin"
    input = [{ tick = 9, y = -64, buttons = "pound" }, { tick = 2, x = 5, throttle = 64 }]
    cast = [{ tick = 10, spell = "fan" }])"));
  CHECK(scenario.course.track->data().name == "Near");
  CHECK(scenario.course.rules.air == AirModule::skydrift);
  CHECK(scenario.course.rules.countdown_s == 7);
  CHECK(scenario.ticks == 40);
  CHECK(scenario.seed == 1);
  REQUIRE(scenario.racers.size() == 2);
  CHECK_FALSE(scenario.racers[0].flight);

  const RacerStart& start = scenario.racers[1];
  CHECK(start.at == Vec3{1, 2, 3});
  CHECK(start.yaw == doctest::Approx(-kPi / 2));
  CHECK(start.speed == -4);
  CHECK(start.ground_type == Surface::no_jump);
  CHECK(start.effects == Effects::of(Effect::ufo, Effect::rain));
  CHECK(start.flight.value().speed == 32);
  CHECK(start.flight.value().pitch == -16384);
  CHECK(start.character == Character::orin);
  CHECK(start.blink == BlinkProfile::penguin);

  const Script& script = scenario.scripts[1];
  CHECK(script.inputs.at(0).input == Input{5, 0, 64, {}});
  CHECK(script.inputs.at(1).input == Input{0, -64, 0, Buttons::of(Button::pound)});
  CHECK(script.casts.at(0).spell == Spell::fan);
}

TEST_CASE("a fault in a scenario is named with its line") {
  const Scratch scratch;
  const auto scenario_refusal = [&](const std::string& text) {
    return refusal([&] { load_scenario(scratch.write("s.toml", text)); });
  };
  CHECK_HAS(scenario_refusal("[[racer]]\ninput = [{ tick = 1, x = 65 }]"),
            "s.toml:2: x: must be a whole number from -64 to 64");
  CHECK_HAS(scenario_refusal("[[racer]]\ninput = [{ x = 1 }]"), R"(s.toml:2: input: "tick" is missing)");
  CHECK_HAS(scenario_refusal("[[racer]]\ncast = [{ tick = 0, spell = 'fan' }]"), "the first tick is 1");
  CHECK_HAS(scenario_refusal("\ntrack = 'vod'"), R"(s.toml:2: track: unknown track "vod"; the nearest is "void")");
  CHECK_HAS(scenario_refusal("ticks = 5"), "there is no [[racer]]");
  std::string crowd;
  for (int i = 0; i < 33; ++i) crowd += "[[racer]]\n";
  CHECK_HAS(scenario_refusal(crowd), "32 entries, not 33");
}

}  // namespace
}  // namespace driftlock
