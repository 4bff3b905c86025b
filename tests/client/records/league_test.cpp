#include "client/records/league.hpp"

#include <doctest/doctest.h>

namespace driftlock {
namespace {

struct Run {
  std::string name;
  double lap_s = 30;
  Status status = Status::finished;
};

RaceResult race_of(const std::string& track, const std::vector<Run>& first_to_last) {
  RaceResult result;
  result.track = track;
  for (const Run& run : first_to_last) {
    const int seat = static_cast<int>(result.names.size());
    result.standings.push_back({seat, seat + 1, run.status, 0, {run.lap_s + 1, run.lap_s}});
    result.names.push_back(run.name);
  }
  return result;
}

TEST_CASE("a league adds up points and wins, and keeps the best lap of each track") {
  League league{{10, 6}};
  league.add(race_of("A", {{"x", 30}, {"y", 29}, {"z", 31}}));
  league.add(race_of("A", {{"y", 29.5}, {"x", 28, Status::dnf}}));
  league.add(race_of("B", {{"y", 50}}));
  CHECK(
      to_json(league).text() ==
      R"({"races":3,"standings":[)"
      R"({"position":1,"name":"y","points":26,"races":3,"wins":2,"podiums":3,"dnfs":0,"best_laps_s":{"A":29.0,"B":50.0}},)"
      R"({"position":2,"name":"x","points":10,"races":2,"wins":1,"podiums":1,"dnfs":1,"best_laps_s":{"A":28.0}},)"
      R"({"position":3,"name":"z","points":0,"races":1,"wins":0,"podiums":1,"dnfs":0,"best_laps_s":{"A":31.0}}]})");
}

TEST_CASE("equal points go to the better finishes") {
  League league{{2, 1}};
  league.add(race_of("A", {{"z"}, {"a"}}));
  league.add(race_of("A", {{"y"}, {"a"}, {"z"}}));
  const std::vector<LeagueEntry> entries = league.standings();
  CHECK(entries[0].name == "z");
  CHECK(entries[1].name == "y");
  CHECK(entries[2].name == "a");
}

TEST_CASE("a name on two seats scores once") {
  League league{{10, 6}};
  league.add(race_of("A", {{"twin"}, {"twin"}}));
  CHECK(league.standings().at(0).points == 10);
  CHECK(league.standings().at(0).races == 1);
}

}  // namespace
}  // namespace driftlock
