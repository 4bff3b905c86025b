#include "shared/sim/dashes.hpp"

#include <algorithm>
#include <utility>

#include "shared/sim/air_events.hpp"
#include "shared/sim/meters.hpp"
#include "shared/sim/triggers.hpp"

namespace driftlock {
namespace {

float start_power(const StartDashRules& rules, int held_ticks) {
  if (held_ticks > 80) return 1;
  if (held_ticks > 50 || held_ticks <= 20) return rules.other;
  if (held_ticks > 40) return rules.best;
  return held_ticks > 30 ? rules.good : rules.fair;
}

void dash_from_start(RacerTick& tick) {
  const StartDashRules& rules = tick.rules.start_dash;
  const float power = start_power(rules, std::exchange(tick.racer.controls.start_throttle_ticks, 0));
  start_dash(tick.racer.powers, {power, rules.ticks});
  if (power > 1) tick.events.add(Event::start_dash);
}

void dash_from_ring(RacerTick& tick) {
  start_dash(tick.racer.powers, tick.rules.ring_dash);
  charge_from_ring(tick);
  note_ring(tick);
  tick.events.add(Event::ring);
}

void dash_from_red_ring(RacerTick& tick) {
  start_dash(tick.racer.powers, tick.rules.red_ring_dash);
  charge_from_red_ring(tick);
  note_ring(tick);
  tick.racer.powers.red_ring_lockout = static_cast<std::uint16_t>(tick.rules.meters.red_ring_lockout_ticks);
  tick.events.add(Event::red_ring);
}

void dash_from_boost(RacerTick& tick) {
  if (tick.rules.boost_dash.power > tick.racer.powers.dash_power) tick.events.add(Event::boost);
  start_dash(tick.racer.powers, tick.rules.boost_dash);
}

// Swapping is always allowed, but a dash for every swap would be a dash without end.
void swap_riders(RacerTick& tick) {
  Powers& powers = tick.racer.powers;
  std::swap(powers.spell_meters[0], powers.spell_meters[1]);
  powers.swapped = !powers.swapped;
  tick.events.add(Event::swap);
  if (powers.swap_dash_lockout > 0) return;
  powers.swap_dash_lockout = static_cast<std::uint8_t>(tick.rules.swap_dash_lockout_ticks);
  start_dash(powers, tick.rules.swap_dash);
}

}  // namespace

void start_dash(Powers& powers, const Dash& dash) {
  if (dash.power <= powers.dash_power || dash.ticks == 0) return;
  powers.dash_power = dash.power;
  powers.dash_ticks = static_cast<std::uint16_t>(dash.ticks);
}

void start_dash_with_lift(RacerTick& tick, const Dash& dash) {
  Footing& footing = tick.racer.footing;
  start_dash(tick.racer.powers, dash);
  if (!feels_gravity_ray(tick.racer.flight.action)) return;
  if (tick.rules.no_jump_drops_lift && footing.ground_type == Surface::no_jump) return;
  tick.racer.body.y_velocity += kLiftSpeed;
  footing.jump_frames = kLiftJumpFrames;
  footing.grounded = footing.near_ground = false;
}

void start_earned_dashes(RacerTick& tick) {
  Powers& powers = tick.racer.powers;
  if (tick.racer.controls.start_throttle_ticks > 0) dash_from_start(tick);
  if ((powers.ring_due || powers.red_ring_due) && has_reached_ring(tick)) {
    if (std::exchange(powers.red_ring_due, false)) dash_from_red_ring(tick);
    if (std::exchange(powers.ring_due, false)) dash_from_ring(tick);
  }
  if (tick.racer.footing.grounded && tick.racer.footing.ground_type == Surface::boost) dash_from_boost(tick);
  if (tick.pressed.has(Button::swap)) swap_riders(tick);
}

void time_the_start(RacerTick& tick) {
  std::uint8_t& held = tick.racer.controls.start_throttle_ticks;
  held = tick.input.throttle > 0 ? static_cast<std::uint8_t>(std::min(held + 1, 255)) : 0;
}

void run_down_dash(Powers& powers) {
  count_down(powers.dash_ticks);
  if (powers.dash_ticks == 0) powers.dash_power = 1;
}

}  // namespace driftlock
