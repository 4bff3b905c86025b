#include "shared/sim/spells.hpp"

#include <algorithm>
#include <utility>

#include "shared/sim/dashes.hpp"

namespace driftlock {
namespace {

void lay_effect(Racer& racer, Effect effect, int ticks) {
  std::uint16_t& left = racer.powers.effect_ticks[index_of(effect)];
  left = std::max(left, static_cast<std::uint16_t>(ticks));
}

void lay_on_others(const Racer& caster, std::span<Racer> field, Effect effect, int ticks) {
  for (Racer& racer : field) {
    if (&racer != &caster) lay_effect(racer, effect, ticks);
  }
}

void cast(RacerTick& tick, std::span<Racer> field, Spell spell) {
  const Rules& rules = tick.rules;
  Racer& caster = tick.racer;
  tick.events.add(event_of(spell));
  switch (spell) {
    case Spell::cradle: start_dash_with_lift(tick, rules.cradle_dash); break;
    case Spell::fan: start_dash(caster.powers, rules.fan_dash); break;
    case Spell::reverie: start_dash_with_lift(tick, rules.reverie_dash); break;
    case Spell::orin: start_dash_with_lift(tick, rules.orin_dash); break;
    case Spell::ufo: lay_effect(caster, Effect::ufo, rules.ufo.ticks); break;
    case Spell::rain:
      lay_on_others(caster, field, Effect::rain, rules.rain.ticks);
      start_dash(caster.powers, rules.rain_dash);
      break;
    case Spell::red_eyes:
      lay_on_others(caster, field, Effect::red_eyes, rules.red_eyes.ticks);
      start_dash(caster.powers, rules.red_eyes_dash);
      break;
  }
}

bool pay(std::uint16_t& meter, int cost) {
  if (meter < cost) return false;
  meter = static_cast<std::uint16_t>(meter - cost);
  return true;
}

// Draws at the highest level that the rider's meter pays for.
void draw_card(RacerTick& tick, Random& cards) {
  Powers& powers = tick.racer.powers;
  const CardRules& odds = tick.rules.cards;
  if (pay(powers.spell_meters[0], tick.rules.meters.level_2_cost)) {
    powers.card = cards.unit() < odds.reverie_share ? Card::reverie : Card::fan;
  } else if (pay(powers.spell_meters[0], tick.rules.meters.level_1_cost)) {
    powers.card = cards.unit() < odds.cradle_share ? Card::cradle : Card::fan;
  } else {
    return;
  }
  tick.events.add(Event::card);
}

}  // namespace

void use_spells(RacerTick& tick, std::span<Racer> field, Random& cards) {
  Powers& powers = tick.racer.powers;
  if (const auto granted = std::exchange(powers.granted, {}); !granted.empty()) {
    for (const Spell spell : every<Spell>()) {
      if (granted.has(spell)) cast(tick, field, spell);
    }
  }
  if (tick.racer.progress.status != Status::racing) return;

  if (tick.pressed.has(Button::spell)) {
    if (powers.card == Card::none) {
      draw_card(tick, cards);
    } else {
      cast(tick, field, spell_of(std::exchange(powers.card, Card::none)));
    }
  }
  if (tick.pressed.has(Button::last_word) && pay(powers.last_word_meter, tick.rules.meters.last_word_cost)) {
    cast(tick, field, last_word_of(tick.racer.character));
  }
}

}  // namespace driftlock
