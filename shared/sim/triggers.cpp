#include "shared/sim/triggers.hpp"

#include <algorithm>

namespace driftlock {
namespace {

constexpr float kPlungeDepthUnits = 100;

// Only coming in from outside counts, so one pass fires once however slow it is.
bool entered(const Item& item, Vec3 from, Vec3 to) {
  const float reach = square(item.radius + kHullRadius);
  if (length_squared(from - item.at) <= reach) return false;
  return length_squared(to - item.at) <= reach ||
         length_squared(lerp(from, to, nearest_on_segment(item.at, from, to)) - item.at) <= reach;
}

bool in_column(const Item& wind, Vec3 point) {
  const Vec3 offset = point - wind.at;
  return offset.y >= 0 && offset.y <= wind.height && length_squared(horizontal(offset)) <= square(wind.radius);
}

void touch_ring(RacerTick& tick, std::uint16_t number) {
  Powers& powers = tick.racer.powers;
  if (powers.last_ring == number && powers.last_ring_lockout > 0) return;
  powers.last_ring = number;
  powers.last_ring_lockout = static_cast<std::uint8_t>(tick.rules.meters.ring_lockout_ticks);
  powers.ring_due = true;
}

void touch_red_ring(Powers& powers, std::uint16_t number) {
  if (powers.red_ring_lockout > 0) return;
  powers.last_ring = number;
  powers.red_ring_due = true;
}

void touch_jump_pad(RacerTick& tick, const Item& pad) {
  Racer& racer = tick.racer;
  if (!feels_gravity_ray(racer.flight.action)) return;
  Axes& axes = racer.body.axes;
  racer.body.carried += pad.push;
  if (pad.turn_body) axes.forward = normalised_or(flatten(pad.push, axes.up), axes.forward);
  // Or the ray would pull a racer that has barely risen back onto the ground.
  racer.footing.jump_frames =
      std::max(racer.footing.jump_frames, static_cast<std::uint8_t>(tick.rules.pad_jump_frames));
  tick.events.add(Event::jump_pad);
}

void touch(RacerTick& tick, const Item& item, std::uint16_t number) {
  Racer& racer = tick.racer;
  switch (item.kind) {
    case ItemKind::ring: touch_ring(tick, number); break;
    case ItemKind::red_ring: touch_red_ring(racer.powers, number); break;
    case ItemKind::jump_pad: touch_jump_pad(tick, item); break;
    case ItemKind::cannon: racer.flight.launch(Motion::cannon, normalised_or(item.aim, kWorldUp)); break;
    case ItemKind::wings:
      racer.flight.wing_frames =
          std::max(racer.flight.wing_frames, static_cast<std::uint16_t>(tick.rules.flight.wing_frames));
      tick.events.add(Event::wings);
      break;
    default: break;
  }
}

}  // namespace

void touch_items(RacerTick& tick) {
  Racer& racer = tick.racer;
  const Vec3 from = tick.hull_start;
  const Vec3 to = hull_centre(racer.body);
  racer.footing.in_updraft = false;
  if (is_doomed(racer.flight.action)) return;
  for (const std::uint16_t number : tick.track.triggers().near(to, distance(from, to) + kHullRadius)) {
    const Item& item = tick.track.data().items[number];
    if (item.kind == ItemKind::wind) {
      racer.footing.in_updraft |= in_column(item, to);
    } else if (entered(item, from, to)) {
      touch(tick, item, number);
    }
  }
}

void touch_water(RacerTick& tick) {
  Footing& footing = tick.racer.footing;
  const Vec3 from = tick.hull_start;
  const Vec3 to = hull_centre(tick.racer.body);
  if (to.y > footing.water_level) footing.under_water = false;
  const Box& water = tick.track.water().bounds();
  if (to.y > water.high.y) return;  // first, since a CPU cannot guess whether a racer has risen or sunk
  if (footing.under_water || to.y >= from.y || !water.overlaps(Box::around(from, to))) return;

  const Ray ray{from, normalised_or(to - from, -kWorldUp), distance(from, to)};
  if (const auto surface = tick.track.water().cast(ray)) {
    footing.under_water = true;
    footing.water_level = from.y + ray.direction.y * surface->distance;
  }
}

bool has_reached_ring(const RacerTick& tick) {
  const Racer& racer = tick.racer;
  const Vec3 to_ring = tick.track.data().items[racer.powers.last_ring].at - hull_centre(racer.body);
  return racer.footing.near_ground || dot(to_ring, racer.body.velocity) <= 0;
}

bool is_sinking(const RacerTick& tick) {
  const Footing& footing = tick.racer.footing;
  return footing.under_water &&
         tick.racer.body.position.y < footing.water_level - kPlungeDepthUnits * tick.rules.flight_unit_m;
}

}  // namespace driftlock
