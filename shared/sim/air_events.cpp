#include "shared/sim/air_events.hpp"

namespace driftlock {

void note_ring(RacerTick& tick) {
  if (!tick.racer.footing.near_ground) return;
  tick.events.add(Event::ground_ring);
  tick.racer.footing.ring_window = static_cast<std::uint8_t>(tick.rules.ring_bounce_ticks);
}

void note_footing(RacerTick& tick, bool was_grounded) {
  Footing& footing = tick.racer.footing;
  if (footing.grounded && !was_grounded) {
    tick.events.add(Event::elevator_reset);
    footing.landing_window = static_cast<std::uint8_t>(tick.rules.ring_bounce_ticks);
  }
  if (!footing.grounded && footing.landing_window > 0 && footing.ring_window > 0) {
    tick.events.add(Event::ring_bounce);
    footing.landing_window = footing.ring_window = 0;
  }
}

}  // namespace driftlock
