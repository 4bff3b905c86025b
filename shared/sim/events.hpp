// What a step reports. Each racer has a set, so the report has a fixed size and cannot overflow.
#pragma once

#include "shared/base/enum.hpp"
#include "shared/sim/frame.hpp"

namespace driftlock {

enum class Event : std::uint8_t {
  // Casts, in the order of `Spell`.
  cradle,
  fan,
  reverie,
  orin,
  ufo,
  rain,
  red_eyes,
  // The race.
  lap,
  finish,
  dnf,
  respawn,
  // Pickups, meters and dashes.
  ring,
  red_ring,
  boost,
  start_dash,
  swap,
  card,
  wings,
  jump_pad,
  // The air.
  elevator_reset,
  ground_ring,
  ring_bounce,
  // Contacts. `graze` is a touch of the ground that the gravity ray did not register.
  graze,
  wall,
  wall_recoil,
  bump,
  knocked,
};

constexpr auto names_of(Event) {
  return names("cradle", "fan", "reverie", "orin", "ufo", "rain", "red_eyes", "lap", "finish", "dnf", "respawn", "ring",
               "red_ring", "boost", "start_dash", "swap", "card", "wings", "jump_pad", "elevator_reset", "ground_ring",
               "ring_bounce", "graze", "wall", "wall_recoil", "bump", "knocked");
}

using EventSet = EnumSet<Event, std::uint32_t>;
using Events = std::array<EventSet, kMaxRacers>;  // by seat

}  // namespace driftlock
