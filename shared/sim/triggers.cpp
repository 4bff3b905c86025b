#include "shared/sim/triggers.hpp"

#include "shared/sim/progress.hpp"

namespace driftlock {
namespace {

// Only coming in from outside counts, so one pass fires once however slow it is.
bool entered(const Item& item, Vec3 from, Vec3 to) {
  const float reach = square(item.radius + kHullRadius);
  if (length_squared(from - item.at) <= reach) return false;
  return length_squared(to - item.at) <= reach ||
         length_squared(lerp(from, to, nearest_on_segment(item.at, from, to)) - item.at) <= reach;
}

void touch_ring(RacerTick& tick, std::uint16_t number) {
  Powers& powers = tick.racer.powers;
  if (powers.last_ring == number && powers.last_ring_lockout > 0) return;
  powers.last_ring = number;
  powers.last_ring_lockout = static_cast<std::uint8_t>(tick.rules.meters.ring_lockout_ticks);
  powers.ring_due = true;
}

}  // namespace

void touch_items(RacerTick& tick) {
  const Vec3 from = tick.hull_start;
  const Vec3 to = hull_centre(tick.racer.body);
  for (const std::uint16_t number : tick.track.triggers().near(to, distance(from, to) + kHullRadius)) {
    const Item& item = tick.track.data().items[number];
    if (item.kind == ItemKind::ring && entered(item, from, to)) touch_ring(tick, number);
  }
}

void touch_water(RacerTick& tick) {
  Footing& footing = tick.racer.footing;
  const Vec3 from = tick.hull_start;
  const Vec3 to = hull_centre(tick.racer.body);
  if (to.y > footing.water_level) footing.under_water = false;
  if (!footing.under_water && to.y < from.y && tick.track.water().bounds().overlaps(Box::around(from, to))) {
    const Ray ray{from, normalised_or(to - from, -kWorldUp), distance(from, to)};
    if (const auto surface = tick.track.water().cast(ray)) {
      footing.under_water = true;
      footing.water_level = from.y + ray.direction.y * surface->distance;
    }
  }
  if (footing.under_water && tick.racer.body.position.y < footing.water_level - 1.125F &&
      node_under(tick.track, tick.racer.progress).at.y > footing.water_level - 0.5F) {
    tick.off_course = true;
  }
}

}  // namespace driftlock
