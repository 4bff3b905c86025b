#include <set>

#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// Meters gain 1 a tick, so the tick is the charge.
Rules steady_charge() {
  return free_play(
      [](Rules& r) { r.meters.passive_ticks = r.meters.passive_gain = r.meters.passive_last_word_gain = 1; });
}

Stage pressed_with(int charge, Button button, Character character = Character::nue) {
  return Stage(flat_track(), {.character = character}, steady_charge()).run(charge - 1).press(button).run();
}

Card card_drawn(std::uint64_t seed, int charge) {
  Rules rules = steady_charge();
  rules.countdown_s = 0;
  Stage stage = Stage::race(flat_track(), {.seed = seed, .entrants = {{}}}, rules);
  return stage.run(charge - 1).press(Button::spell).run().powers().card;
}

// Five racers at full speed, far apart, with seat 0 in the lead.
Stage strung_out_field() {
  std::vector<RacerStart> starts(5, {.speed = 30});
  for (int seat = 0; seat < 5; ++seat) starts[seat].at.z = -100 * static_cast<float>(seat);
  Stage stage = Stage::field(flat_track(), starts);
  for (int seat = 0; seat < 5; ++seat) stage.hold(kFullThrottle, seat);
  return stage;
}

}  // namespace

TEST_CASE("a level 1 card costs 1000, and a level 2 card 2000") {
  CHECK(pressed_with(999, Button::spell).powers().card == Card::none);
  CHECK(pressed_with(1000, Button::spell).powers().spell_meters[0] == 0);
  CHECK(pressed_with(1999, Button::spell).powers().spell_meters[0] == 999);

  const Powers powers = pressed_with(2000, Button::spell).powers();
  CHECK(powers.spell_meters[0] == 0);
  CHECK(powers.spell_meters[1] == 2000);
  CHECK(powers.last_word_meter == 2000);
}

TEST_CASE("the seed decides the card: Cradle or Fan at level 1, Reverie or Fan at level 2") {
  std::set<Card> level_1;
  std::set<Card> level_2;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    level_1.insert(card_drawn(seed, 1000));
    level_2.insert(card_drawn(seed, 2000));
    CHECK(card_drawn(seed, 1000) == card_drawn(seed, 1500));
  }
  CHECK(level_1 == std::set{Card::cradle, Card::fan});
  CHECK(level_2 == std::set{Card::reverie, Card::fan});
}

TEST_CASE("one press draws a card and the next casts it, however long each is held") {
  Stage stage(flat_track(), {}, steady_charge());
  const Input pressing{.buttons = Buttons::of(Button::spell)};
  const Card card = stage.run(1000).hold(pressing).run(20).powers().card;
  REQUIRE(card != Card::none);
  CHECK(stage.hold({}).run().hold(pressing).run().saw(*from_name<Event>(name_of(card))));
  CHECK(stage.run(1500).powers().card == Card::none);
  CHECK(stage.count(Event::card) == 1);
}

TEST_CASE("a character fixes the Last Word, which has a meter of its own") {
  CHECK(pressed_with(2000, Button::last_word, Character::nue).saw(Event::ufo));
  CHECK(pressed_with(2000, Button::last_word, Character::suwako).saw(Event::rain));
  CHECK(pressed_with(2000, Button::last_word, Character::udonge).saw(Event::red_eyes));
  CHECK(pressed_with(2000, Button::last_word, Character::orin).saw(Event::orin));
  CHECK_FALSE(pressed_with(1999, Button::last_word).saw(Event::ufo));
  CHECK(pressed_with(2000, Button::last_word).powers().last_word_meter == 0);
  CHECK(pressed_with(2000, Button::last_word).powers().spell_meters[0] == 2000);
}

TEST_CASE("Rain slows the top three by 30, 25 and 20%, and gives its caster a 1.15 dash") {
  Stage stage = strung_out_field().cast(Spell::rain, 4).run(90);
  CHECK(stage.body(0).speed == near(30 * 0.70));
  CHECK(stage.body(1).speed == near(30 * 0.75));
  CHECK(stage.body(2).speed == near(30 * 0.80));
  CHECK(stage.body(3).speed == near(30));
  CHECK(stage.body(4).speed == near(30 * 1.15));
  CHECK(stage.run(400).body(0).speed == near(30));
}

TEST_CASE("Red Eyes disturbs the steering of all others, and gives its caster a 1.2 dash") {
  const Stage stage = strung_out_field().cast(Spell::red_eyes, 2).run(60);
  CHECK(stage.body(2).speed == near(30 * 1.2));
  for (int seat = 0; seat < 5; ++seat) CHECK((stage.at(seat).x == 0) == (seat == 2));
}

TEST_CASE("UFO is on its caster alone, who is faster and proof against attacks") {
  Stage stage = strung_out_field().cast(Spell::ufo, 0).cast(Spell::rain, 3).cast(Spell::red_eyes, 4).run(100);
  CHECK(stage.body(0).speed == near(30 * stage.rules().ufo.speed));
  CHECK(stage.at(0).x == 0);
  CHECK_FALSE(stage.powers(1).under(Effect::ufo));
  CHECK(100 + stage.run_until([&] { return !stage.powers().under(Effect::ufo); }) == stage.rules().ufo.ticks);
}

}  // namespace driftlock
