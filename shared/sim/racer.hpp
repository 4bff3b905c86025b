// One racer's state, in parts that each belong to one system. Fields run from wide to narrow, so nothing is padded.
#pragma once

#include <array>
#include <cstdint>

#include "shared/math/rotation.hpp"
#include "shared/sim/blink_state.hpp"
#include "shared/sim/frame.hpp"
#include "shared/sim/kinds.hpp"
#include "shared/track/surface.hpp"

namespace driftlock {

// A timer at this value never runs down.
inline constexpr std::uint16_t kForever = 0xffff;

struct Body {
  Vec3 position{};  // where it meets the ground
  Axes axes{};      // `up` is the road normal
  float speed = 0;  // these three are along the racer's own axes
  float side_speed = 0;
  float y_velocity = 0;
  Vec3 shove{};           // recoil and bumps, which fade
  Vec3 carried{};         // velocity from a jump pad or a platform, which does not
  Vec3 velocity{};        // what came of it all in the last tick
  float ride_height = 0;  // how far the hull is lifted clear of the road
};

struct Footing {
  float tilt = 0;         // the elevator, in degrees, + nose up
  float water_level = 0;  // of the surface that it went under
  Surface ground_type = Surface::road;
  bool grounded = false;
  bool near_ground = false;
  bool autohorizon = true;
  bool held_up = false;  // the hull rests on something that the ray did not register
  bool under_water = false;
  bool in_updraft = false;
  bool wall_lock = false;
  std::uint8_t platform = 0;  // 1 + the mover that it stands on
  std::uint8_t jump_frames = 0;
  std::uint8_t wall_frames = 0;
  std::uint8_t elevation_frames = 0;
  std::uint8_t landing_window = 0;  // ticks for which a landing, or a ground ring, can still be part of a ring bounce
  std::uint8_t ring_window = 0;
  std::uint16_t unused = 0;
};

struct Controls {
  Buttons held{};
  bool drifting = false;
  std::int8_t turn_side = 0;    // of the hard turn being held
  std::uint8_t turn_ticks = 0;  // how long it has been held
  std::uint8_t unused = 0;
  std::uint8_t start_throttle_ticks = 0;
  std::uint8_t hops = 0;        // quick hops in a row
  std::uint8_t hop_window = 0;  // ticks left in which the next one counts as quick
};

struct Powers {
  float dash_power = 1;
  std::uint16_t dash_ticks = 0;
  std::array<std::uint16_t, kCount<Effect>> effect_ticks{};
  std::array<std::uint16_t, 2> spell_meters{};  // the one who rides now, then the other
  std::uint16_t last_word_meter = 0;
  std::uint16_t red_ring_lockout = 0;
  std::uint16_t last_ring = 0;  // its item number
  std::uint8_t last_ring_lockout = 0;
  std::uint8_t swap_dash_lockout = 0;
  Card card = Card::none;
  bool swapped = false;
  bool ring_due = false;  // touched, and its dash has yet to start
  bool red_ring_due = false;
  EnumSet<Spell, std::uint8_t> granted{};
  std::array<std::uint8_t, 3> unused{};

  [[nodiscard]] bool under(Effect effect) const { return effect_ticks[index_of(effect)] > 0; }
};

// Wing-cap flight and its ways in and out, in their own units and 30 Hz frames.
struct Flight {
  Vec3 velocity{};        // of the frame under way
  Vec3 launched_along{};  // a cannon's aim or lava's normal, until `action` begins
  float speed = 0;
  std::uint32_t frame = 0;  // frames that the motion has run
  std::int16_t pitch = 0;
  std::int16_t yaw = 0;
  std::int16_t roll = 0;
  std::int16_t pitch_rate = 0;
  std::int16_t yaw_rate = 0;
  std::uint16_t wing_frames = 0;
  Motion action = Motion::ground;  // what runs next; `ground` leaves the racer to its wheels and the air module
  FlightEntry entry = FlightEntry::cannon;
  std::uint8_t fifths_left = 0;  // of the frame under way; a tick covers three
  Buttons pressed{};             // since the last frame

  void launch(Motion next, Vec3 direction) {
    action = next;
    launched_along = direction;
  }
};

struct Progress {
  float along = 0;              // metres past the line on this circuit
  float along_shortcut = 0;     // metres along the shortcut, while on one
  float safe_along = 0;         // where it last stood on the road
  float stuck_along = 0;        // where it last made headway
  float line_fraction = 0;      // how far into `line_tick` it crossed
  std::uint32_t line_tick = 0;  // the race tick in which it last completed a lap
  std::int16_t safe_circuit = 0;
  std::int16_t circuit = 0;  // crossings of the line, forwards less backwards; -1 on the grid
  std::uint16_t laps_done = 0;
  std::uint16_t stuck_ticks = 0;
  std::uint16_t astray_ticks = 0;
  std::uint16_t unused = 0;
  std::uint8_t route = 0;  // 0 for the path, else 1 + a shortcut's number
  std::uint8_t place = 1;
  std::uint8_t respawns = 0;  // wraps
  Status status = Status::racing;
};

struct Racer {
  Body body;
  Footing footing;
  Controls controls;
  Powers powers;
  Flight flight;
  Progress progress;
  BlinkState blink;
  Character character = Character::nue;
  Motion motion = Motion::ground;  // the module that ran last
  std::uint16_t unused = 0;
};

}  // namespace driftlock
