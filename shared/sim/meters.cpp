#include "shared/sim/meters.hpp"

#include <algorithm>

namespace driftlock {
namespace {

void charge(std::uint16_t& meter, int amount) {
  meter = static_cast<std::uint16_t>(std::min(meter + amount, kFullMeter));
}

int for_place(const RacerTick& tick, int gain) {
  const float behind =
      static_cast<float>(tick.racer.progress.place - 1) / max(static_cast<float>(tick.race.racer_count - 1), 1);
  return round_to_int(static_cast<float>(gain) * lerp(1, tick.rules.meters.last_place_gain, behind));
}

}  // namespace

bool charges_passively(const RaceState& race, const MeterRules& rules) {
  return race.race_tick % static_cast<std::uint32_t>(rules.passive_ticks) == 0;
}

void charge_passively(RacerTick& tick) {
  const MeterRules& rules = tick.rules.meters;
  for (std::uint16_t& meter : tick.racer.powers.spell_meters) charge(meter, rules.passive_gain);
  charge(tick.racer.powers.last_word_meter, rules.passive_last_word_gain);
}

void charge_from_ring(RacerTick& tick) {
  charge(tick.racer.powers.spell_meters[0], for_place(tick, tick.rules.meters.ring_gain));
  charge(tick.racer.powers.last_word_meter, for_place(tick, tick.rules.meters.ring_last_word_gain));
}

void charge_from_red_ring(RacerTick& tick) {
  const int gain = for_place(tick, tick.rules.meters.red_ring_gain);
  for (std::uint16_t& meter : tick.racer.powers.spell_meters) charge(meter, gain);
  charge(tick.racer.powers.last_word_meter, for_place(tick, tick.rules.meters.ring_last_word_gain));
}

}  // namespace driftlock
