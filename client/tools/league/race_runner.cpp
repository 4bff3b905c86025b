#include "client/tools/league/race_runner.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <thread>

#include "client/tools/league/entrant_process.hpp"
#include "shared/replay/result_file.hpp"
#include "shared/text/text.hpp"

namespace driftlock::league {
namespace {

constexpr Duration kPollInterval = 10ms;
constexpr Duration kReviewInterval = 250ms;

// After the result, for a program to save what it has learnt.
constexpr Duration kExitTime = 2s;

// A loop that took this long means that we or the server stood still, which may have cost an entrant its race.
constexpr Duration kLongestTurn = 2s;

// From the race's end until its files are written.
constexpr Duration kWritingTime = 60s;

Instant now() { return std::chrono::steady_clock::now(); }

// One try at one race.
class Match {
 public:
  Match(const RaceRunner::Setup& setup, LeagueServer& server, const ScheduledRace& scheduled)
      : setup_(&setup),
        server_(&server),
        scheduled_(&scheduled),
        folder_(setup.scratch / folder_of_race(scheduled.number)),
        programs_(scheduled.entrants.size()),
        state_{.seats = std::vector<SeatState>(programs_.size())} {
    const std::vector<std::string> tickets = server.open_match(scheduled, setup.time_limit_s);
    for (std::size_t seat = 0; seat < programs_.size(); ++seat) {
      const Words& command = setup.file.commands[scheduled.entrants[seat]];
      if (!command.empty())
        programs_[seat].emplace(command, setup.file.folder,
                                EntrantProcess::Invitation{server.address(), name_at(seat), tickets.at(seat)});
    }
    std::filesystem::remove_all(folder_);
    std::filesystem::create_directories(folder_);
  }

  std::optional<RaceRun> run() {
    std::optional<MatchFiles> files;
    for (Instant review_at = now() + kReviewInterval; !files; files = server_->take_files()) {
      if (setup_->should_stop()) return std::nullopt;
      const Instant began_at = now();
      wait_and_read(true);
      if (began_at >= review_at) {
        review();
        review_at = began_at + kReviewInterval;
      }
      has_stood_still_ = has_stood_still_ || now() > began_at + kLongestTurn;
    }
    if (std::ranges::any_of(programs_, [](const auto& program) { return program.has_value(); })) {
      review();
      server_->close_match();
      end_programs();
    }
    return collect(*files);
  }

 private:
  [[nodiscard]] const std::string& name_at(std::size_t seat) const {
    return setup_->file.league.entrants[scheduled_->entrants[seat]].name;
  }

  [[nodiscard]] bool is_any_running() const {
    return std::ranges::any_of(programs_, [](const auto& program) { return program && !program->has_ended(); });
  }

  void wait_and_read(bool is_racing) {
    std::vector<pollfd> outputs{{is_racing ? server_->descriptor() : -1, POLLIN, 0}};
    for (const auto& program : programs_) outputs.push_back({program ? program->descriptor() : -1, POLLIN, 0});
    poll(outputs.data(), outputs.size(), kPollInterval / 1ms);
    for (std::size_t seat = 0; seat < programs_.size(); ++seat) {
      if (!programs_[seat] || programs_[seat]->has_ended()) continue;
      programs_[seat]->read();
      if (is_racing && programs_[seat]->own_ending()) server_->forfeit(name_at(seat));
    }
  }

  // Whoever the server has put out of the race is not left to use the machine.
  void review() {
    state_ = server_->match_state();
    over_at_ = state_.is_over ? std::min(over_at_, now()) : kNever;
    if (now() - kWritingTime > over_at_) throw MachineFailure("driftlock-server did not write the race");
    for (std::size_t seat = 0; seat < programs_.size(); ++seat) {
      const SeatState& state = state_.seats.at(seat);
      const bool never_came = state_.has_started && !state.is_connected && state.thought_ticks == 0;
      if (programs_[seat] && (state.has_overspent || never_came)) programs_[seat]->kill();
    }
  }

  void end_programs() {
    for (const Instant latest = now() + kExitTime; is_any_running(); wait_and_read(false)) {
      for (auto& program : programs_) {
        if (program && now() > latest) program->kill();
      }
    }
  }

  [[nodiscard]] std::string cause_of_forfeit(const Standing& standing) const {
    const std::optional<std::string> ending =
        programs_[standing.seat] ? programs_[standing.seat]->own_ending() : std::nullopt;
    if (state_.seats[standing.seat].has_overspent) return "ran out of thinking time";
    if (standing.dnf_cause == DnfCause::left) return ending ? "left the race, and " + *ending : "left the race";
    if (ending) return *ending + (standing.dnf_cause == DnfCause::absent ? " before the start" : " before it finished");
    return fmt::format("was not in its seat within {} s", setup_->file.league.start_s);
  }

  RaceRun collect(const MatchFiles& files) {
    RaceRecord record{
        files.result.filename(), files.replay.filename(), {}, {}, std::vector<SeatRecord>(programs_.size())};
    std::vector<Conduct> conduct(programs_.size());
    for (const Standing& standing : replay::load_result(files.result).result.standings) {
      SeatRecord& seat = record.seats.at(standing.seat);
      if (has_forfeited(standing) && has_stood_still_)
        throw MachineFailure("the machine stood still, and then an entrant forfeited");
      if (has_forfeited(standing)) seat.forfeit = cause_of_forfeit(standing);
      const std::optional<EntrantProcess>& program = programs_[standing.seat];
      if (!program) continue;
      const SeatState& state = state_.seats[standing.seat];
      const std::string output = program->output();
      seat = {seat.forfeit, state.thought_s, state.thought_ticks, !output.empty()};
      if (seat.has_output) write_file(folder_ / output_file_of(standing.seat), output);
      conduct[standing.seat] = {standing.dnf_cause != DnfCause::absent, state.has_overspent, program->own_ending()};
    }
    std::filesystem::rename(files.result, folder_ / record.result_file);
    std::filesystem::rename(files.replay, folder_ / record.replay_file);
    return {folder_, record, conduct};
  }

  const RaceRunner::Setup* setup_;
  LeagueServer* server_;
  const ScheduledRace* scheduled_;
  std::filesystem::path folder_;
  std::vector<std::optional<EntrantProcess>> programs_;  // by seat
  MatchState state_;
  Instant over_at_ = kNever;
  bool has_stood_still_ = false;
};

}  // namespace

std::optional<RaceRun> RaceRunner::run(const ScheduledRace& scheduled) {
  for (int tries = 1;; ++tries) {
    try {
      if (!server_) {
        std::filesystem::remove_all(setup_.scratch / "server");
        server_.emplace(setup_.file, setup_.scratch / "server");
      }
      return Match{setup_, *server_, scheduled}.run();
    } catch (const std::runtime_error& failure) {
      server_.reset();
      if (setup_.should_stop()) return std::nullopt;
      if (tries == kMaxTries)
        throw std::runtime_error(fmt::format("race {} failed {} times: {}", scheduled.number, tries, failure.what()));
      setup_.warn(fmt::format("race {} is run again: {}", scheduled.number, failure.what()));
      std::this_thread::sleep_for(200ms * tries);
    }
  }
}

}  // namespace driftlock::league
