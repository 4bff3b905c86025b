#include "shared/base/bad_input.hpp"
#include "tests/shared/sim/stage.hpp"

namespace driftlock {

TEST_CASE("seats that choose no character take them in turn") {
  const Stage stage = Stage::race(Scene().floor(), {.entrants = {{}, {.character = Character::orin}, {}, {}, {}, {}}});
  std::vector<Character> characters;
  for (const Racer& racer : stage.world().racers()) characters.push_back(racer.character);
  using enum Character;
  CHECK(characters == std::vector{nue, orin, suwako, udonge, orin, nue});
}

TEST_CASE("a race takes 1 to 32 racers and 1 to 999 laps") {
  const auto start = [](std::size_t racers, int laps) {
    Stage::race(flat_track(), {1, laps, std::vector<Entrant>(racers)});
  };
  CHECK_NOTHROW(start(32, 999));
  CHECK_THROWS_AS(start(0, 3), BadInput);
  CHECK_THROWS_AS(start(33, 3), BadInput);
  CHECK_THROWS_AS(start(8, 0), BadInput);
  CHECK_THROWS_AS(start(8, 1000), BadInput);
}

TEST_CASE("a scenario's states are held throughout, and its wings are endless") {
  Stage stage(void_track(), {.effects = Effects::of(Effect::rain), .flight = FlightStart{}});
  CHECK(stage.body().speed == near(10.8));
  CHECK(stage.run(120'000).powers().under(Effect::rain));
  CHECK(stage.motion() == Motion::flying);
}

}  // namespace driftlock
