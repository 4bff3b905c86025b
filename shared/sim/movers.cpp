#include "shared/sim/movers.hpp"

#include <algorithm>

#include "shared/sim/scenery.hpp"

namespace driftlock {
namespace {

constexpr float kSquishGapUnits = 150;

}  // namespace

Vec3 platform_velocity(const RacerTick& tick, int platform) {
  if (platform == 0) return {};
  const Mover& mover = tick.track.movers()[platform - 1];
  return (mover.offset_at(tick.race.race_tick) - mover.offset_at(tick.race.race_tick - 1)) * kTicksPerSecond;
}

// Seen from a mover, it is the hull that moves, backwards.
Vec3 push_of_movers(const RacerTick& tick) {
  Vec3 push;
  for (const Mover& mover : tick.track.movers()) {
    if (!mover.reach.grown(kHullRadius).contains(tick.hull_start)) continue;
    const Vec3 before = mover.offset_at(tick.race.race_tick - 1);
    const Vec3 step = mover.offset_at(tick.race.race_tick) - before;
    if (const auto hit = mover.body.cast(Sweep{tick.hull_start - before, -step, kHullRadius})) {
      push += hit->normal * (hit->depth + (1 - hit->distance) * dot(step, hit->normal));
    }
  }
  return push;
}

bool is_squeezed(const RacerTick& tick) {
  const float gap = kSquishGapUnits * tick.rules.flight_unit_m;
  const Vec3 centre = tick.hull_start;
  return std::ranges::any_of(tick.track.movers(), [&](const Mover& mover) {
    if (!mover.reach.grown(gap).contains(centre)) return false;
    const Box box = mover.body.bounds().shifted(mover.offset_at(tick.race.race_tick));
    const Vec3 offset = centre - min(max(centre, box.low), box.high);
    const float room = length(offset);
    if (room >= gap) return false;
    if (room == 0) return true;
    const auto other = cast(tick, Ray{centre, offset / room, gap - room});
    return other && dot(other->normal, offset) < -0.7F * room;
  });
}

}  // namespace driftlock
