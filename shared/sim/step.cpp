#include "shared/sim/step.hpp"

#include <utility>

#include "shared/base/inplace_vector.hpp"
#include "shared/math/avx2.hpp"
#include "shared/sim/blinking.hpp"
#include "shared/sim/bumps.hpp"
#include "shared/sim/dashes.hpp"
#include "shared/sim/frame_clock.hpp"
#include "shared/sim/gravity.hpp"
#include "shared/sim/gravity_ray.hpp"
#include "shared/sim/meters.hpp"
#include "shared/sim/motion/modules.hpp"
#include "shared/sim/progress.hpp"
#include "shared/sim/referee.hpp"
#include "shared/sim/respawn.hpp"
#include "shared/sim/spells.hpp"
#include "shared/sim/step_phases.hpp"
#include "shared/sim/triggers.hpp"

namespace driftlock {
namespace {

// Nearly every input is, and can then be copied whole.
bool is_sane(Input input) {
  const auto in_range = [](int axis) { return axis >= -kFullStick && axis <= kFullStick; };
  return in_range(input.x) && in_range(input.y) && in_range(input.throttle) && input.buttons.bits <= Buttons::kAllBits;
}

void start_powers(RacerTick& tick, World& world, bool charges) {
  count_down(tick.racer.footing.wall_frames);
  if (charges) charge_passively(tick);
  start_earned_dashes(tick);
  use_spells(tick, world.racers(), world.race.cards);
}

void run_down_timers(Racer& racer, std::uint32_t race_tick) {
  count_down(racer.footing.jump_frames);
  count_down(racer.footing.landing_window);
  count_down(racer.footing.ring_window);
  count_down(racer.controls.hop_window);
  count_down(racer.powers.last_ring_lockout);
  count_down(racer.powers.red_ring_lockout);
  count_down(racer.powers.swap_dash_lockout);
  if (begins_a_frame(race_tick)) count_down(racer.flight.wing_frames);
  for (std::uint16_t& ticks : racer.powers.effect_ticks) count_down(ticks);
  run_down_dash(racer.powers);
}

void find_footing(RacerTick& tick) {
  Racer& racer = tick.racer;
  racer.controls.drifting = false;
  if (!feels_gravity_ray(racer.flight.action)) return;
  update_y_velocity(tick);
  cast_gravity_ray(tick);
}

void turn_to_ground(RacerTick& tick) {
  if (feels_gravity_ray(tick.racer.flight.action)) follow_gravity_ray(tick);
}

void move(RacerTick& tick) {
  if (tick.racer.motion == Motion::ground) motion::finish_ground(tick);
  if (!tick.events.has(Event::wall_recoil)) fade_shove(tick.racer.body, tick.rules);
}

void touch_triggers(RacerTick& tick) {
  touch_items(tick);
  touch_water(tick);
}

void finish_move(RacerTick& tick, const World& world, LastRespawns* respawns) {
  follow_progress(tick);
  run_down_timers(tick.racer, tick.race.race_tick);
  if (tick.pressed.has(Button::respawn)) tick.respawn_cause = RespawnCause::button;
  if (tick.respawn_cause == RespawnCause::none || tick.track.endless()) return;
  respawn(tick);
  if (respawns != nullptr) (*respawns)[&tick.racer - world.seats.data()] = {tick.race.race_tick, tick.respawn_cause};
}

using RacerTicks = InplaceVector<RacerTick, kMaxRacers>;
using Surroundings = InplaceVector<NearbyPair, Bvh::kMaxGathered>;
static_assert(Bvh::kMaxGathered >= kMaxRacers);

// The hull will most likely move much as it did in the last tick.
void look_around(RacerTick& tick, Surroundings& lists) {
  constexpr float kSlack = 0.08F;
  const Body& body = tick.racer.body;
  tick.hull_start = hull_centre(body);
  const Sweep likely{tick.hull_start, body.velocity * kTickSeconds, kHullRadius + kSlack};
  const NearbyPair& pair = lists.emplace_back(Bvh::first_stretch_of(gravity_ray(body, kRayLength)), likely.bounds());
  tick.near_ray = &pair.front();
  tick.near_hull = &pair.back();
}

// Each phase is one function, with all that it calls inlined.
template <auto kAct>
void for_all(RacerTicks& racers, auto&... more) {
  run_fastest([&] {
    for (RacerTick& tick : racers) kAct(tick, more...);
  });
}

void referee(World& world, const Track& track, const Rules& rules, Events& events) {
  blink_all(world, track, rules);
  rank_racers(world);
  advance_phase(world, rules, events);
}

// Each phase is run for all racers before the next. Their work is independent, so the CPU overlaps it. It looks only
// a few hundred instructions ahead, so a long chain of divisions and square roots is cut into two phases.
void race(World& world, const Track& track, const Rules& rules, const Frame& frame, Events& events,
          LastRespawns* respawns, const auto& done) {
  RacerTicks racers;
  for (int seat = 0; seat < world.race.racer_count; ++seat) {
    Racer& racer = world.seats[seat];
    if (racer.progress.status == Status::dnf) continue;
    RacerTick& tick = racers.emplace_back(track, rules, world.race, racer, events[seat], frame.inputs[seat], Buttons{});
    if (!is_sane(tick.input)) tick.input = sanitised(tick.input);
    tick.pressed = tick.input.buttons.without(std::exchange(racer.controls.held, tick.input.buttons));
  }
  if (world.race.phase != Phase::racing) {
    for_all<time_the_start>(racers);
    return;
  }
  const bool charges = charges_passively(world.race, rules.meters);
  for_all<start_powers>(racers, world, charges);
  done(StepPhase::powers);
  Surroundings lists;
  for_all<look_around>(racers, lists);
  track.solid().gather(lists);
  done(StepPhase::search);
  for_all<find_footing>(racers);
  for_all<turn_to_ground>(racers);
  for_all<follow_tilt>(racers);
  done(StepPhase::ground);
  for_all<motion::run_best_module>(racers);
  for_all<move>(racers);
  done(StepPhase::motion);
  for_all<touch_triggers>(racers);
  done(StepPhase::items);
  for_all<find_standpoint>(racers);
  for_all<finish_move>(racers, world, respawns);
  done(StepPhase::progress);
  run_fastest([&] { bump_racers(world, rules, events); });
  done(StepPhase::bumps);
}

void run_phases(World& world, const Track& track, const Rules& rules, const Frame& frame, Events& events,
                LastRespawns* respawns, const auto& done) {
  // As a whole, g++ would clear them with a string instruction, which is slow to start.
#pragma GCC unroll 32
  for (EventSet& seat : events) seat = {};
  ++world.race.tick;
  world.race.paused = frame.paused;
  if (world.race.phase == Phase::finished) return;

  retire_seats(world, frame.retired_seats, events);
  if (!frame.paused) {
    ++world.race.race_tick;
    race(world, track, rules, frame, events, respawns, done);
  }
  run_fastest([&] { referee(world, track, rules, events); });
  done(StepPhase::referee);
}

}  // namespace

void step(World& world, const Track& track, const Rules& rules, const Frame& frame, Events& events,
          LastRespawns* respawns) {
  run_phases(world, track, rules, frame, events, respawns, [](StepPhase) {});
}

void step_in_phases(World& world, const Track& track, const Rules& rules, const Frame& frame, Events& events,
                    const std::function<void(StepPhase)>& done) {
  run_phases(world, track, rules, frame, events, nullptr, done);
}

}  // namespace driftlock
