// Lap times and tallies. They grow with the race and never affect it, so they are kept beside the world, not in it.
#pragma once

#include <array>
#include <vector>

#include "shared/sim/events.hpp"
#include "shared/sim/kinds.hpp"

namespace driftlock {

struct World;

struct Standing {
  int seat = 0;
  int position = 0;
  Status status = Status::racing;
  double time_s = 0;  // from the end of the countdown to the finish; without one, to the last tick recorded
  std::vector<double> laps_s;
  int respawns = 0;
  std::array<int, kCount<Spell>> casts{};

  friend bool operator==(const Standing&, const Standing&) = default;
};

class Scoreboard {
 public:
  // Call after every step.
  void record(const World& world, const Events& events);

  // First to last, with times rounded to the millisecond.
  [[nodiscard]] std::vector<Standing> standings(const World& world) const;

 private:
  struct Tally {
    std::vector<std::int64_t> line_times_ms;
    int respawns = 0;
    std::array<int, kCount<Spell>> casts{};
  };

  std::array<Tally, kMaxRacers> tallies_;
};

}  // namespace driftlock
