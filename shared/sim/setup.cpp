#include "shared/sim/setup.hpp"

#include <numeric>
#include <string>

#include "shared/base/bad_input.hpp"
#include "shared/sim/progress.hpp"
#include "shared/sim/referee.hpp"
#include "shared/sim/respawn.hpp"

namespace driftlock {
namespace {

enum Stream : std::uint8_t { kCardStream, kBlinkStream };

// A racer placed this near behind the line has yet to start its first lap.
constexpr float kGridLength = 60;

World empty_world(const Track& track, std::uint64_t seed, std::size_t racers, int laps) {
  if (racers < 1 || racers > kMaxRacers) throw BadInput("a race takes 1 to " + std::to_string(kMaxRacers) + " racers");
  if (laps < 1 || laps > kMaxLaps) throw BadInput("a race takes 1 to " + std::to_string(kMaxLaps) + " laps");
  World world;
  world.race.cards = Random::stream(seed, kCardStream);
  world.race.blinks = Random::stream(seed, kBlinkStream);
  world.race.laps = static_cast<std::uint16_t>(laps);
  world.race.racer_count = static_cast<std::uint8_t>(racers);
  world.race.prop_count = static_cast<std::uint8_t>(track.props().size());
  std::iota(world.order.begin(), world.order.begin() + world.race.racer_count, std::uint8_t{0});
  return world;
}

Character in_turn(std::size_t turn) { return every<Character>()[turn % 2]; }

void seat_racer(World& world, const Track& track, const Rules& rules, std::size_t seat, const Placement& spot) {
  EventSet ignored;
  RacerTick tick{track, rules, world.race, world.seats[seat], ignored, {}, {}};
  put_down(tick, spot.at, spot.axes);
  set_progress(tick.racer.progress, track, 0, spot.along);
  tick.racer.motion = tick.racer.footing.grounded ? Motion::ground : Motion::skydrift_air;
}

float along_at(const Track& track, Vec3 at) {
  if (track.endless()) return at.z;
  const float length = track.path().length();
  const float along = track.path().nearest(at);
  return along > max(length - kGridLength, length / 2) ? along - length : along;
}

void apply_start(Racer& racer, const RacerStart& start) {
  racer.body.speed = start.speed;
  racer.body.velocity = racer.body.axes.forward * start.speed;
  if (!racer.footing.grounded || start.ground_type != Surface::road) racer.footing.ground_type = start.ground_type;
  racer.blink.profile = start.blink;
  for (const Effect effect : every<Effect>()) {
    if (start.effects.has(effect)) racer.powers.effect_ticks[index_of(effect)] = kForever;
  }
}

}  // namespace

World start_race(const Track& track, const Rules& rules, const RaceSetup& setup) {
  World world = empty_world(track, setup.seed, setup.entrants.size(), setup.laps);
  world.race.go_tick = ticks_in(rules.countdown_s);
  world.race.phase = world.race.go_tick > 0 ? Phase::countdown : Phase::racing;
  std::size_t undecided = 0;
  for (std::size_t seat = 0; seat < setup.entrants.size(); ++seat) {
    const Entrant& entrant = setup.entrants[seat];
    seat_racer(world, track, rules, seat, track.grid_slot(static_cast<int>(seat)));
    world.seats[seat].character = entrant.character ? *entrant.character : in_turn(undecided++);
  }
  rank_racers(world);
  return world;
}

World start_scenario(const Track& track, const Rules& rules, std::uint64_t seed, std::span<const RacerStart> racers) {
  World world = empty_world(track, seed, racers.size(), track.data().laps);
  world.race.phase = Phase::racing;
  std::size_t undecided = 0;
  for (std::size_t seat = 0; seat < racers.size(); ++seat) {
    const RacerStart& start = racers[seat];
    seat_racer(world, track, rules, seat, {start.at, Axes::from_yaw(start.yaw), along_at(track, start.at)});
    world.seats[seat].character = start.character ? *start.character : in_turn(undecided++);
    apply_start(world.seats[seat], start);
  }
  rank_racers(world);
  return world;
}

void grant_spell(World& world, int seat, Spell spell) { world.seats[seat].powers.granted.add(spell); }

}  // namespace driftlock
