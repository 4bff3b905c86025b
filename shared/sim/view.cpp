#include "shared/sim/view.hpp"

#include <algorithm>

#include "shared/sim/world.hpp"

namespace driftlock {
namespace {

Effects effects_on(const Powers& powers) {
  Effects effects;
  for (const Effect effect : every<Effect>()) effects.set(effect, powers.under(effect));
  return effects;
}

std::uint8_t byte(std::uint32_t count) { return static_cast<std::uint8_t>(std::min(count, 255U)); }

void animate_flight(const Flight& flight, std::uint32_t frame, FlightView& view) {
  constexpr std::uint32_t kWingBeatFrames = 40;
  const bool shot = flight.entry == FlightEntry::cannon;
  const std::uint32_t opening_frames = shot ? 10 : 42;
  const Animation opening = shot ? Animation::fly_from_cannon : Animation::forward_spin;
  view.animation = frame < opening_frames ? opening : Animation::wing_fly;
  view.animation_frame = byte(frame < opening_frames ? frame : (frame - opening_frames) % kWingBeatFrames);
  view.camera = Camera::behind;
  view.wind_level = byte(static_cast<std::uint32_t>(truncate(max(flight.speed, 0) * 2)));
}

FlightView view_of(const Flight& flight, Motion motion) {
  constexpr std::uint32_t kSlideFromFrame = 7;
  FlightView view{.pitch = flight.pitch, .roll = flight.roll, .wing_frames = flight.wing_frames};
  const std::uint32_t frame = std::max(flight.frame, 1U) - 1;
  if (motion == Motion::flying) animate_flight(flight, frame, view);
  if (motion == Motion::dive || motion == Motion::dive_slide) {
    view.animation = Animation::dive;
    view.animation_frame = byte(frame + (motion == Motion::dive_slide ? kSlideFromFrame : 0));
  }
  return view;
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
      .flight = view_of(flight, motion),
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
