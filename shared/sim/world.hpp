// The whole state of a race: one flat value with no pointers and no padding, so a save or a rollback is `=`.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shared/math/random.hpp"
#include "shared/sim/blink_state.hpp"
#include "shared/sim/frame.hpp"
#include "shared/sim/kinds.hpp"
#include "shared/sim/racer.hpp"
#include "shared/track/track_data.hpp"

namespace driftlock {

struct RaceState {
  Random cards;
  Random blinks;
  std::uint32_t tick = 0;         // sealed frames so far: the global counter
  std::uint32_t race_tick = 0;    // the state frame, which stands still in a pause
  std::uint32_t go_tick = 0;      // the last race tick of the countdown
  std::uint32_t winner_tick = 0;  // the race tick of the first finish, or 0
  std::uint16_t laps = 0;
  std::uint8_t racer_count = 0;
  std::uint8_t prop_count = 0;
  Phase phase = Phase::countdown;
  bool paused = false;
  std::uint16_t unused = 0;
};

struct World {
  RaceState race;
  std::array<std::uint8_t, kMaxRacers> order{};  // seats, from first place to last
  std::array<Racer, kMaxRacers> seats{};
  std::array<BlinkState, kMaxProps> prop_blinks{};

  [[nodiscard]] std::span<Racer> racers() { return {seats.data(), race.racer_count}; }
  [[nodiscard]] std::span<const Racer> racers() const { return {seats.data(), race.racer_count}; }
};

}  // namespace driftlock
