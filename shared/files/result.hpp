// The outcome of a race, as every command and the server report it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/files/json.hpp"
#include "shared/sim/scoreboard.hpp"

namespace driftlock {

struct RaceResult {
  std::string track;
  std::uint64_t seed = 0;
  int laps = 0;
  std::uint32_t ticks = 0;
  std::uint64_t hash = 0;           // of the final state
  std::vector<Standing> standings;  // first to last
  std::vector<std::string> names;   // by seat

  friend bool operator==(const RaceResult&, const RaceResult&) = default;
};

// Such as 1:05.250.
std::string clock_text(double seconds);

// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

Json to_json(const RaceResult& result);

// For people; it ends with a newline.
std::string to_table(const RaceResult& result);

}  // namespace driftlock
