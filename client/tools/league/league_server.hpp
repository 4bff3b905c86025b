// A driftlock-server of a league's own, on free loopback ports. It holds one match at a time.
#pragma once

#include <memory>

#include "client/tools/league/child_process.hpp"
#include "client/tools/league/league_file.hpp"
#include "client/tools/league/schedule.hpp"
#include "shared/http/http_client.hpp"
#include "shared/text/json.hpp"

namespace driftlock::league {

// A failure of the server or the machine, which is nobody's forfeit.
struct MachineFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct SeatState {
  bool is_connected = false;
  bool has_overspent = false;
  double thought_s = 0;
  std::uint32_t thought_ticks = 0;
};

struct MatchState {
  bool has_started = false;
  bool is_over = false;
  std::vector<SeatState> seats{};
};

struct MatchFiles {
  std::filesystem::path result;
  std::filesystem::path replay;
};

// Each call may throw MachineFailure.
class LeagueServer {
 public:
  // It writes under `out`. The file must outlive it, and so must the calling thread.
  LeagueServer(const LeagueFile& file, const std::filesystem::path& out);

  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] int descriptor() const { return process_.descriptor(); }

  // Returns each seat's ticket, which is empty for a built-in bot. A time limit of 0 is the server's usual one.
  std::vector<std::string> open_match(const ScheduledRace& race, double time_limit_s);
  MatchState match_state();
  void forfeit(const std::string& name);

  // Sends its entrants away. A match that has none may be left open, and is closed once the next is under way.
  void close_match();

  // With no wait. Nothing until the match is over and written.
  std::optional<MatchFiles> take_files();

 private:
  std::optional<std::string> next_line();
  void close(const std::string& room);
  std::string call(std::string_view method, const std::string& verb, const Json& body);

  const LeagueFile* file_;
  std::string admin_token_;
  ChildProcess process_;
  std::string unread_;
  std::string last_line_;
  std::string address_;
  std::unique_ptr<HttpClient> admin_;
  std::string room_;
};

}  // namespace driftlock::league
