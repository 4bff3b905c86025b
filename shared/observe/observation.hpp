// What a bot may know without the physics or the track: a row of floats, in metres, seconds and radians. Directions are
// the racer's own, and an angle is positive to the right. schemas/protocol.fbs explains each field.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "shared/sim/events.hpp"
#include "shared/sim/kinds.hpp"

namespace driftlock {

struct Offset {
  float right = 0;
  float up = 0;
  float ahead = 0;
};

struct OwnState {
  Offset velocity;
  Offset sky;
  float flight_pitch, flight_roll;
  float grounded, drifting, motion, surface, dash_power;
  float countdown, lap_share, laps_left, place;
  float spell_meter, partner_meter, last_word_meter, card, swapped;
  float wings, ufo, rain, red_eyes;
};

struct Waypoint {
  Offset at;
  float heading, curvature, width, to_gap;
};

// All zero where there are fewer than were asked for.
struct NearRival {
  float place = 0;
  Offset at;
  Offset velocity;
};

struct NearItem {
  float kind = 0;  // 1 + its ItemKind
  Offset at;
};

template <class Part>
inline constexpr std::size_t kFloatsIn = sizeof(Part) / sizeof(std::array<float, 1>);

// A row is the racer's own state, and then this many of each part.
struct Layout {
  int path = 8;
  int rays = 0;
  int rivals = 0;
  int items = 0;

  [[nodiscard]] constexpr std::size_t floats() const {
    return kFloatsIn<OwnState> + path * kFloatsIn<Waypoint> + rays + rivals * kFloatsIn<NearRival> +
           items * kFloatsIn<NearItem>;
  }

  friend constexpr bool operator==(const Layout&, const Layout&) = default;
};

// The largest still fits one datagram.
inline constexpr Layout kLargestLayout{.path = 16, .rays = 32, .rivals = 7, .items = 8};
inline constexpr float kFarthestSight = 200;

struct Senses {
  Layout layout{};
  float path_spacing = 8;
  float ray_range = 50;
  float ray_spread = 3.14159274F;  // from the leftmost to the rightmost

  friend constexpr bool operator==(const Senses&, const Senses&) = default;
};

// Names the first value that is out of range.
std::optional<std::string> senses_fault(const Senses& senses);

struct Observation {
  std::uint32_t tick = 0;
  Status status = Status::racing;
  EventSet events{};
  Layout layout{};
  std::span<const float> row{};
};

}  // namespace driftlock
