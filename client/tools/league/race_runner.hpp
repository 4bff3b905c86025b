// Runs scheduled races one after another, on a server of its own.
#pragma once

#include <functional>

#include "client/tools/league/folder.hpp"
#include "client/tools/league/league_server.hpp"

namespace driftlock::league {

// How an entrant's program behaved, for `league check`.
struct Conduct {
  bool has_joined = false;
  bool has_overspent = false;
  std::optional<std::string> own_ending{};  // none if it had to be killed
};

struct RaceRun {
  std::filesystem::path folder;  // under the scratch one, with the race's files but for its record
  RaceRecord record;             // with no digests yet
  std::vector<Conduct> conduct;  // by seat
};

class RaceRunner {
 public:
  // A race is run this many times before its server or machine is given up on.
  static constexpr int kMaxTries = 4;

  struct Setup {
    const LeagueFile& file;
    std::filesystem::path scratch;
    std::function<bool()> should_stop;
    std::function<void(const std::string&)> warn;
    double time_limit_s = 0;  // 0 for the server's usual one
  };

  // It must stay on one thread.
  explicit RaceRunner(Setup setup) : setup_(std::move(setup)) {}

  // Nothing if it was stopped. Throws std::runtime_error if every try fails.
  std::optional<RaceRun> run(const ScheduledRace& scheduled);

 private:
  Setup setup_;
  std::optional<LeagueServer> server_;
};

}  // namespace driftlock::league
