// Flight and blinking count 30 Hz frames, which fall on three ticks in five. Ticks count from 1.
#pragma once

#include <cstdint>

namespace driftlock {

inline constexpr int kFramesPerSecond = 30;

constexpr std::uint32_t frames_begun_by(std::uint32_t tick) {
  return static_cast<std::uint32_t>((std::uint64_t{3} * tick + 4) / 5);
}

constexpr bool begins_a_frame(std::uint32_t tick) { return tick % 5 == 1 || tick % 5 == 2 || tick % 5 == 4; }

}  // namespace driftlock
