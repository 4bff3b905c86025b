#include "shared/sim/bumps.hpp"

#include "shared/math/lanes.hpp"
#include "shared/track/placement.hpp"

namespace driftlock {
namespace {

constexpr float kTouching = 2 * kHullRadius;
constexpr float kHardestShove = 60;

void shove(Racer& racer, Vec3 by, EventSet& events) {
  events.add(Event::bump);
  if (racer.powers.under(Effect::ufo)) return;
  const Vec3 total = racer.body.shove + flatten(by, racer.body.axes.up);
  racer.body.shove = total * (kHardestShove / max(length(total), kHardestShove));
}

// Flight counts as an attack.
void knock_aside(Racer& struck, const Racer& flyer, const ContactRules& rules, EventSet& events) {
  const Vec3 left = flyer.body.axes.left();
  shove(struck, left * (sign(dot(struck.body.position - flyer.body.position, left)) * rules.knock_speed), events);
  if (!struck.powers.under(Effect::ufo)) events.add(Event::knocked);
}

void bump(World& world, const ContactRules& rules, unsigned first, unsigned second, Events& events) {
  Racer& a = world.seats[first];
  Racer& b = world.seats[second];
  if (a.progress.status != Status::racing || b.progress.status != Status::racing) return;
  const Vec3 apart = b.body.position - a.body.position;
  const Vec3 away = normalised_or(flatten(apart, a.body.axes.up), a.body.axes.left());
  const float closing = max(dot(a.body.velocity - b.body.velocity, away), 0);
  const Vec3 push = away * (closing * rules.bump_bounce + (kTouching - length(apart)) * rules.bump_push);
  const bool a_flies = a.motion == Motion::flying;
  if (a_flies == (b.motion == Motion::flying)) {
    shove(a, -push, events[first]);
    shove(b, push, events[second]);
  } else if (a_flies) {
    knock_aside(b, a, rules, events[second]);
  } else {
    knock_aside(a, b, rules, events[first]);
  }
}

}  // namespace

// With so few racers, testing all pairs four at a time beats keeping them sorted.
void bump_racers(World& world, const Rules& rules, Events& events) {
  const unsigned count = world.race.racer_count;
  std::array<Vec3x4, kMaxRacers / 4> groups;
  for (unsigned seat = 0; seat < (count + 3) / 4 * 4; ++seat)
    groups[seat / 4].set(seat % 4, world.seats[seat].body.position);
  for (unsigned seat = 1; seat < count; ++seat) {
    const Lanes3 here = lanes(world.seats[seat].body.position);
    unsigned touching = 0;
    for (unsigned first = 0; first < seat; first += 4) {
      const Lanes3 apart = lanes(groups[first / 4]) - here;
      touching |= lane_bits(dot(apart, apart) <= lanes(square(kTouching))) << first;
    }
    for (touching &= (1U << seat) - 1; touching != 0;) bump(world, rules.contact, take_lane(touching), seat, events);
  }
}

void fade_shove(Body& body, const Rules& rules) {
  body.shove = length_squared(body.shove) < 1e-4F ? Vec3{} : body.shove * rules.contact.shove_decay;
}

}  // namespace driftlock
