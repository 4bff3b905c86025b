#include "shared/sim/step.hpp"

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
#include "shared/sim/triggers.hpp"

namespace driftlock {
namespace {

void start_powers(RacerTick& tick, World& world) {
  count_down(tick.racer.footing.wall_frames);
  charge_passively(tick);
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

void move(RacerTick& tick) {
  Racer& racer = tick.racer;
  tick.hull_start = hull_centre(racer.body);
  racer.controls.drifting = false;
  if (feels_gravity_ray(racer.flight.action)) {
    update_y_velocity(tick);
    follow_gravity_ray(tick);
  }
  motion::run_best_module(tick);
  if (!tick.events.has(Event::wall_recoil)) fade_shove(racer.body, tick.rules);
  touch_items(tick);
  touch_water(tick);
  follow_progress(tick);
  run_down_timers(racer, tick.race.race_tick);
  if ((tick.off_course || tick.pressed.has(Button::respawn)) && !tick.track.endless()) respawn(tick);
}

void race(World& world, const Track& track, const Rules& rules, const Frame& frame, Events& events) {
  const auto for_each_racer = [&](auto act) {
    for (int seat = 0; seat < world.race.racer_count; ++seat) {
      Racer& racer = world.seats[seat];
      if (racer.progress.status == Status::dnf) continue;
      const Input input = sanitised(frame.inputs[seat]);
      RacerTick tick{track, rules, world.race, racer, events[seat], input, input.buttons.without(racer.controls.held)};
      act(tick);
    }
  };
  if (world.race.phase == Phase::racing) {
    // Everyone casts before anyone moves, so a spell reaches all seats in the same tick.
    for_each_racer([&](RacerTick& tick) { start_powers(tick, world); });
    for_each_racer(move);
    bump_racers(world, rules, events);
  } else {
    for_each_racer(time_the_start);
  }
  for_each_racer([](RacerTick& tick) { tick.racer.controls.held = tick.input.buttons; });
}

}  // namespace

[[gnu::flatten]] void step(World& world, const Track& track, const Rules& rules, const Frame& frame, Events& events) {
  events = {};
  ++world.race.tick;
  world.race.paused = frame.paused;
  if (world.race.phase == Phase::finished) return;

  retire_seats(world, frame.retired_seats, events);
  if (!frame.paused) {
    ++world.race.race_tick;
    race(world, track, rules, frame, events);
  }
  blink_all(world, track, rules);
  rank_racers(world);
  advance_phase(world, rules, events);
}

}  // namespace driftlock
