#pragma once

#include <cstdint>

namespace driftlock {

// A SplitMix64 stream: one word of state, and the same numbers everywhere.
struct Random {
  std::uint64_t state = 0;

  // One seed gives many unrelated streams, so that drawing from one never shifts another.
  static constexpr Random stream(std::uint64_t seed, std::uint64_t number) {
    return {Random{Random{seed}.next() + number}.next()};
  }

  constexpr std::uint64_t next() {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  // Both ends are included.
  constexpr int between(int low, int high) {
    return low + static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(high - low + 1)) >> 32);
  }

  // From 0 up to, but never, 1.
  constexpr float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
};

}  // namespace driftlock
