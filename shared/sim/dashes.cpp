#include "shared/sim/dashes.hpp"

#include <utility>

#include "shared/sim/meters.hpp"

namespace driftlock {

void start_dash(Powers& powers, const Dash& dash) {
  if (dash.power <= powers.dash_power || dash.ticks == 0) return;
  powers.dash_power = dash.power;
  powers.dash_ticks = static_cast<std::uint16_t>(dash.ticks);
}

void start_dash_with_lift(RacerTick& tick, const Dash& dash) {
  Footing& footing = tick.racer.footing;
  start_dash(tick.racer.powers, dash);
  if (tick.rules.no_jump_drops_lift && footing.ground_type == Surface::no_jump) return;
  tick.racer.body.y_velocity += kLiftSpeed;
  footing.jump_frames = kLiftJumpFrames;
  footing.grounded = footing.near_ground = false;
}

void start_earned_dashes(RacerTick& tick) {
  Powers& powers = tick.racer.powers;
  const Footing& footing = tick.racer.footing;
  if (std::exchange(powers.ring_due, false)) {
    start_dash(powers, tick.rules.ring_dash);
    charge_from_ring(tick);
    tick.events.add(Event::ring);
  }
  if (footing.grounded && footing.ground_type == Surface::boost && tick.rules.boost_dash.power > powers.dash_power) {
    start_dash(powers, tick.rules.boost_dash);
    tick.events.add(Event::boost);
  }
}

void run_down_dash(Powers& powers) {
  count_down(powers.dash_ticks);
  if (powers.dash_ticks == 0) powers.dash_power = 1;
}

}  // namespace driftlock
