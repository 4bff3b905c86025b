// What holds for every racer on every tick, whatever it does.
#include "shared/sim/progress.hpp"
#include "tests/shared/sim/properties/wild_race.hpp"

namespace driftlock {
namespace {

// One racer's tick, seen from outside.
struct Moment {
  const WildRace& race;
  const Racer& before;
  const Racer& after;
  EventSet own;
  EventSet of_others;
};

void for_each_moment(const std::function<void(const Moment&)>& check) {
  for (const WildRace& race : wild_races()) {
    race.replay([&](const World& before, const World& after, const Events& events) {
      if (before.race.phase != Phase::racing || after.race.paused) return;
      for (int seat = 0; seat < after.race.racer_count; ++seat) {
        CAPTURE(seat);
        Moment moment{race, before.seats[seat], after.seats[seat], events[seat], {}};
        for (int other = 0; other < after.race.racer_count; ++other) {
          if (other != seat) moment.of_others.add(events[other]);
        }
        check(moment);
      }
    });
  }
}

double expected_loss(const Moment& moment) {
  const auto& [race, before, after, own, of_others] = moment;
  const Rules& rules = race.course.rules;
  double loss = before.footing.ground_type == Surface::no_jump ? 0.64 : 0.256;
  if (rules.air == AirModule::heading) loss = rules.heading_air.gravity * 0.02;
  const bool forbids_respawning = !race.track().endless() && node_under(race.track(), before.progress).no_respawn;
  if ((before.powers.under(Effect::ufo) || own.has(Event::ufo)) && !forbids_respawning) loss *= 2;
  const bool raining = before.powers.under(Effect::rain) || of_others.has(Event::rain);
  return raining && before.progress.place <= race.setup.entrants.size() / 2 ? loss * 0.9 : loss;
}

double expected_y_velocity(const Moment& moment) {
  const auto& [race, before, after, own, of_others] = moment;
  if (own.has(Event::respawn) || own.has(Event::wall_recoil) || !feels_gravity_ray(after.motion)) return 0;
  int lifts = 0;
  for (const Event spell : {Event::cradle, Event::reverie, Event::orin}) lifts += own.has(spell) ? 1 : 0;
  if (before.footing.grounded && lifts == 0) return 0;

  const Rules& rules = race.course.rules;
  const double fastest = rules.air == AirModule::skydrift ? 20 : rules.heading_air.terminal_speed;
  const double unlimited = before.body.y_velocity + 10.0 * lifts - expected_loss(moment);
  return fastest > 0 ? std::max(unlimited, -fastest) : unlimited;
}

}  // namespace

TEST_CASE("the wild races get round each lap, and go wrong on the way") {
  for (const WildRace& race : wild_races()) {
    if (race.track().endless()) continue;
    EventSet seen;
    race.replay([&](const World&, const World&, const Events& events) {
      for (const EventSet own : events) seen.add(own);
    });
    INFO(race.name);
    CHECK(EventSet::of(Event::lap, Event::respawn, Event::wall, Event::bump).without(seen).empty());
  }
}

TEST_CASE("no racer is ever NaN, out of shape or wildly fast") {
  for_each_moment([](const Moment& moment) {
    const Body& body = moment.after.body;
    REQUIRE(is_finite(body.position));
    REQUIRE(length(body.velocity) < 250);
    REQUIRE(length(body.axes.left()) == near(1, 1e-3));
  });
}

TEST_CASE("nothing passes through a floor, or any other face") {
  for_each_moment([](const Moment& moment) {
    if (moment.own.has(Event::respawn)) return;
    const Vec3 from = hull_centre(moment.before.body);
    const Vec3 to = hull_centre(moment.after.body);
    const Bvh& solid = moment.race.track().solid();
    REQUIRE_FALSE(solid.cast(Ray{from, normalised_or(to - from, kWorldUp), distance(from, to)}));
    REQUIRE_FALSE(solid.cast(Ray{to, -moment.after.body.axes.up, kHullRadius - 0.02F}));
  });
}

TEST_CASE("Y velocity obeys its rules") {
  for_each_moment(
      [](const Moment& moment) { REQUIRE(moment.after.body.y_velocity == near(expected_y_velocity(moment))); });
}

}  // namespace driftlock
