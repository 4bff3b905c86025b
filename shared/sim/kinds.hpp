// The simulation's vocabulary. These names appear in files, traces and JSON, and these numbers on the wire.
#pragma once

#include "shared/base/enum.hpp"

namespace driftlock {

enum class Phase : std::uint8_t { countdown, racing, finished };
constexpr auto names_of(Phase) { return names("countdown", "racing", "finished"); }

enum class Status : std::uint8_t { racing, finished, dnf };
constexpr auto names_of(Status) { return names("racing", "finished", "dnf"); }

enum class Character : std::uint8_t { nue, suwako, udonge, orin };
constexpr auto names_of(Character) { return names("nue", "suwako", "udonge", "orin"); }

enum class Spell : std::uint8_t { cradle, fan, reverie, orin, ufo, rain, red_eyes };
constexpr auto names_of(Spell) { return names("cradle", "fan", "reverie", "orin", "ufo", "rain", "red_eyes"); }

enum class Card : std::uint8_t { none, cradle, fan, reverie };
constexpr auto names_of(Card) { return names("none", "cradle", "fan", "reverie"); }

// What a Last Word leaves on a racer.
enum class Effect : std::uint8_t { ufo, rain, red_eyes };
constexpr auto names_of(Effect) { return names("ufo", "rain", "red_eyes"); }
using Effects = EnumSet<Effect, std::uint8_t>;

enum class Motion : std::uint8_t {
  ground,
  skydrift_air,
  heading_air,
  flying,
  freefall,
  cannon,
  hop,
  flying_triple_jump,
  jump_land,
  dive,
  dive_slide,
  water_plunge,
  squished,
  vertical_wind,
  ground_pound,
  backward_air_knockback,
  lava_boost,
};
constexpr auto names_of(Motion) {
  return names("ground", "skydrift_air", "heading_air", "flying", "freefall", "cannon", "hop", "flying_triple_jump",
               "jump_land", "dive", "dive_slide", "water_plunge", "squished", "vertical_wind", "ground_pound",
               "backward_air_knockback", "lava_boost");
}

// Skydrift's Y velocity and gravity ray serve these. The rest fly by equations of their own.
constexpr bool feels_gravity_ray(Motion motion) {
  return motion <= Motion::heading_air || motion == Motion::jump_land || motion == Motion::dive_slide;
}

constexpr bool is_doomed(Motion motion) { return motion == Motion::water_plunge || motion == Motion::squished; }

// How `flying` began.
enum class FlightEntry : std::uint8_t { cannon, jump, spawn };
constexpr auto names_of(FlightEntry) { return names("cannon", "jump", "spawn"); }

enum class Animation : std::uint8_t { none, fly_from_cannon, forward_spin, wing_fly, dive };
constexpr auto names_of(Animation) { return names("none", "fly_from_cannon", "forward_spin", "wing_fly", "dive"); }

enum class Camera : std::uint8_t { standard, behind };
constexpr auto names_of(Camera) { return names("default", "behind"); }

enum class Eyes : std::uint8_t { open, half, closed, left, right };
constexpr auto names_of(Eyes) { return names("open", "half", "closed", "left", "right"); }

}  // namespace driftlock
