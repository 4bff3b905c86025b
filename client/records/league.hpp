// A league table: points, wins and best laps by name, over any number of results.
#pragma once

#include <map>

#include "shared/files/result.hpp"

namespace driftlock {

struct LeagueEntry {
  std::string name;
  std::int64_t points = 0;
  int races = 0;
  int dnfs = 0;
  std::array<int, kMaxRacers> finishes{};       // how often in each position, from first
  std::map<std::string, double> best_laps_s{};  // by track, since laps of different tracks do not compare

  [[nodiscard]] int wins() const { return finishes[0]; }
  [[nodiscard]] int podiums() const { return finishes[0] + finishes[1] + finishes[2]; }
};

class League {
 public:
  // For first place, second and so on. A racer who does not finish scores nothing.
  explicit League(std::vector<int> points) : points_(std::move(points)) {}

  // A name that is on several seats of a race scores once, for the best.
  void add(const RaceResult& result);

  [[nodiscard]] int races() const { return races_; }

  // By points, then wins, then second places and so on, then name.
  [[nodiscard]] std::vector<LeagueEntry> standings() const;

 private:
  void score(LeagueEntry& entry, const Standing& standing) const;

  std::vector<int> points_;
  int races_ = 0;
  std::map<std::string, LeagueEntry> entries_;
};

Json to_json(const League& league);

// For people; it ends with a newline.
std::string to_table(const League& league);

}  // namespace driftlock
