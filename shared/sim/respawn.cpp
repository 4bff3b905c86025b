#include "shared/sim/respawn.hpp"

#include "shared/sim/gravity_ray.hpp"
#include "shared/sim/progress.hpp"

namespace driftlock {

void put_down(RacerTick& tick, Vec3 at, const Axes& axes) {
  Racer& racer = tick.racer;
  racer.body = {.position = at, .axes = axes};
  racer.footing = {.elevation_frames = static_cast<std::uint8_t>(tick.rules.elevator.frames)};
  racer.controls = {.held = racer.controls.held};
  racer.powers.dash_power = 1;
  racer.powers.dash_ticks = 0;
  sample_ground(tick);
}

void respawn(RacerTick& tick) {
  Progress& progress = tick.racer.progress;
  const Placement spot = tick.track.respawn_point(progress.safe_along, progress.respawns++);
  const bool behind_the_line = spot.along > progress.safe_along + tick.track.path().spacing() / 2;
  set_progress(progress, tick.track, progress.safe_circuit - (behind_the_line ? 1 : 0), spot.along);
  put_down(tick, spot.at, spot.axes);
  tick.events.add(Event::respawn);
}

}  // namespace driftlock
