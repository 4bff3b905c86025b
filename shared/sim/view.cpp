#include "shared/sim/view.hpp"

#include "shared/sim/world.hpp"

namespace driftlock {
namespace {

Effects effects_on(const Powers& powers) {
  Effects effects;
  for (const Effect effect : every<Effect>()) effects.set(effect, powers.under(effect));
  return effects;
}

RacerView view_of(const Racer& racer, EventSet events) {
  const auto& [body, footing, controls, powers, flight, progress, blink, character, motion, unused] = racer;
  return {
      .position = body.position,
      .axes = body.axes,
      .velocity = body.velocity,
      .y_velocity = body.y_velocity,
      .along = progress.route == 0 ? progress.along : progress.along_shortcut,
      .dash_power = powers.dash_power,
      .laps_done = progress.laps_done,
      .route = progress.route,
      .place = progress.place,
      .status = progress.status,
      .character = character,
      .motion = motion,
      .eyes = blink.eyes,
      .effects = effects_on(powers),
      .grounded = footing.grounded,
      .drifting = controls.drifting,
      .swapped = powers.swapped,
      .card = powers.card,
      .spell_meters = powers.spell_meters,
      .last_word_meter = powers.last_word_meter,
      .jump_frames = footing.jump_frames,
      .wall_frames = footing.wall_frames,
      .elevation_frames = footing.elevation_frames,
      .events = events,
  };
}

}  // namespace

void observe(const World& world, const Events& events, RaceView& view) {
  const RaceState& race = world.race;
  view.tick = race.tick;
  view.race_tick = race.race_tick;
  view.go_tick = race.go_tick;
  view.phase = race.phase;
  view.paused = race.paused;
  view.laps = race.laps;
  view.racer_count = race.racer_count;
  view.prop_count = race.prop_count;
  for (int seat = 0; seat < race.racer_count; ++seat) view.racers[seat] = view_of(world.seats[seat], events[seat]);
  for (int prop = 0; prop < race.prop_count; ++prop) view.prop_eyes[prop] = world.prop_blinks[prop].eyes;
}

}  // namespace driftlock
