#include <fmt/format.h>
#include <unistd.h>

#include "client/tools/cli/commands.hpp"
#include "client/tools/cli/common_flags.hpp"
#include "client/tools/cli/join_flags.hpp"
#include "client/tools/league/comparison.hpp"
#include "client/tools/league/entrant_check.hpp"
#include "client/tools/league/league_runner.hpp"
#include "client/tools/league/site.hpp"
#include "client/tools/league/verify.hpp"
#include "client/tools/load/settings.hpp"
#include "shared/base/bad_input.hpp"
#include "shared/text/text.hpp"

namespace driftlock {
namespace {

constexpr int kMaxLeagueJobs = 256;

struct LeagueOptions {
  std::string file;
  std::string out;
  std::vector<std::string> folders;
  int jobs = 1;
  std::string shard = "0/1";
  std::string new_name;
  std::string old_name;
  league::TestSettings test;
  bool json = false;
};

league::Shard league_shard_from(const std::string& text) try {
  const auto [index, count] = load::Shard::parse(text);
  return {index, count};
} catch (const BadInput& error) {
  throw BadInput(fmt::format("--shard: {}", error.what()));
}

void warn_of(const std::string& line) { fmt::print(stderr, "{}\n", printable(line)); }

// True now and then: first after a second, and less often as a run goes on, so that a log stays short.
class ProgressTimer {
 public:
  bool is_due() {
    if (elapsed_s() < due_s_) return false;
    due_s_ = elapsed_s() + std::clamp(elapsed_s() / 4, 2.0, isatty(STDERR_FILENO) != 0 ? 10.0 : 60.0);
    return true;
  }

  [[nodiscard]] double elapsed_s() const { return in_seconds(std::chrono::steady_clock::now() - began_at_); }

 private:
  Instant began_at_ = std::chrono::steady_clock::now();
  double due_s_ = 1;
};

void print_league_table(const LeagueOptions& options, const league::League& rules, const league::Table& table) {
  fmt::print("{}", options.json ? to_json(rules, table).text() + '\n' : to_text(rules, table));
}

int run_league(const LeagueOptions& options) {
  const league::Shard shard = league_shard_from(options.shard);
  const league::LeagueFile file = league::load_league_file(options.file);
  const std::filesystem::path folder = options.out;
  claim_folder(folder, file.league);
  const std::vector<league::ScheduledRace> schedule = make_schedule(file.league);
  league::FinishedRaces finished = load_races({&folder, 1}, file.league, schedule);
  const auto races_left = [&] {
    return std::ranges::count_if(
        schedule, [&](const auto& race) { return shard.holds(race) && !finished.contains(race.number); });
  };

  const std::size_t finished_before = finished.size();
  ProgressTimer timer;
  const auto goes_on = [&] {
    if (finished.size() > finished_before && timer.is_due()) {
      const auto left_s = std::lround(timer.elapsed_s() * static_cast<double>(races_left()) /
                                      static_cast<double>(finished.size() - finished_before));
      fmt::print(stderr, "{}Races to go: {}, in about {}:{:02}:{:02}\n\n",
                 to_text(file.league, make_table(file.league, finished)), races_left(), left_s / 3600, left_s / 60 % 60,
                 left_s % 60);
    }
    return !is_interrupted();
  };
  catch_interrupts();
  run_races(file, schedule, {folder, options.jobs, shard, goes_on, warn_of}, finished);
  print_league_table(options, file.league, write_site(folder, file.league, schedule));
  if (races_left() > 0)
    throw std::runtime_error(
        fmt::format("stopped with {} races to go; the same command goes on from here", races_left()));
  warn_of(fmt::format("The site is {}. Its replays play once the folder is served over HTTP",
                      (folder / "index.html").string()));
  return kExitDone;
}

int run_league_table(const LeagueOptions& options) {
  const std::vector<std::filesystem::path> folders(options.folders.begin(), options.folders.end());
  const league::League rules = league::load_league(folders.at(0));
  print_league_table(options, rules, make_table(rules, load_races(folders, rules, make_schedule(rules))));
  return kExitDone;
}

int run_league_verify(const LeagueOptions& options) {
  const auto [races, faults] = league::verify_league(options.out);
  Json listed = Json::list();
  for (const std::string& fault : faults) {
    listed.push(fault);
    warn_of(fault);
  }
  if (options.json) {
    fmt::print("{}\n", Json::object({{"passed", faults.empty()}, {"races", races}, {"faults", listed}}).text());
  } else if (faults.empty()) {
    fmt::print("All {} races lead to their results, and those to the table.\n", races);
  }
  return faults.empty() ? kExitDone : kExitFailed;
}

int run_league_compare(const LeagueOptions& options) {
  const league::LeagueFile whole = league::load_league_file(options.file);
  const std::vector pair{find_entrant(whole.league, options.new_name), find_entrant(whole.league, options.old_name)};
  if (pair[0] == pair[1]) throw BadInput("NEW and OLD are the same entrant");
  const league::LeagueFile file = with_only(whole, pair, league::kMaxRaces / 2);
  const league::ScratchFolder scratch;
  const std::filesystem::path folder = options.out.empty() ? scratch.path() : std::filesystem::path{options.out};
  claim_folder(folder, file.league);
  const std::vector<league::ScheduledRace> schedule = make_schedule(file.league);
  league::FinishedRaces finished = load_races({&folder, 1}, file.league, schedule);

  league::Comparison comparison{file.league, options.test};
  ProgressTimer timer;
  const auto goes_on = [&] {
    comparison.update(finished);
    if (!comparison.is_decided() && !finished.empty() && timer.is_due()) fmt::print(stderr, "{}", comparison.to_text());
    return !comparison.is_decided() && !is_interrupted();
  };
  catch_interrupts();
  run_races(file, schedule, {folder, options.jobs, {}, goes_on, warn_of}, finished);
  fmt::print("{}", options.json ? comparison.to_json().text() + '\n' : comparison.to_text());
  if (!comparison.is_decided()) throw std::runtime_error("stopped before the test could decide");
  return kExitDone;
}

int run_league_check(const LeagueOptions& options) {
  const league::LeagueFile file = league::load_league_file(options.file);
  const league::ScratchFolder scratch;
  catch_interrupts();
  std::vector<league::EntrantCheck> checks;
  for (int entrant = 0; entrant < std::ssize(file.league.entrants); ++entrant) {
    std::optional<league::EntrantCheck> check =
        league::check_entrant({file, scratch.path(), is_interrupted, warn_of}, entrant);
    if (!check) throw std::runtime_error("stopped before every entrant was checked");
    checks.push_back(std::move(*check));
  }
  fmt::print("{}", options.json ? league::to_json(checks).text() + '\n' : league::to_text(checks));
  return std::ranges::all_of(checks, &league::EntrantCheck::has_passed) ? kExitDone : kExitFailed;
}

void declare_league_run(Command& command, LeagueOptions& options) {
  command.text("FILE", options.file, "The league file");
  command.number("--jobs", options.jobs, 1, kMaxLeagueJobs, "Races at once, each with a server of its own");
}

}  // namespace

void add_league_command(Command& program) {
  Command& parent = program.subcommand("league", "Race bots against each other fairly, and rate them");

  Command& run = parent.subcommand("run", "Run the races that are not yet in a folder, and write its site");
  LeagueOptions& run_options = run.runs(run_league);
  declare_league_run(run, run_options);
  run.text("--out", run_options.out, "The league's folder").shown_as("DIR").required = true;
  run.text("--shard", run_options.shard, "Run only share I of N, from 0").shown_as("I/N");
  declare_json(run, run_options.json);

  Command& table = parent.subcommand("table", "Print the table of the races in one or more folders");
  LeagueOptions& table_options = table.runs(run_league_table);
  table.texts("DIR", table_options.folders, "The league's folder, or each of its shards'");
  declare_json(table, table_options.json);

  Command& verify =
      parent.subcommand("verify", "Simulate every replay again, and check the schedule, results and table");
  LeagueOptions& verify_options = verify.runs(run_league_verify);
  verify.text("DIR", verify_options.out, "The league's folder");
  declare_json(verify, verify_options.json);

  Command& compare = parent.subcommand("compare", "Race two entrants until a sequential test says which is better");
  LeagueOptions& options = compare.runs(run_league_compare);
  declare_league_run(compare, options);
  compare.text("NEW", options.new_name, "The entrant that the verdict is about");
  compare.text("OLD", options.old_name, "The one to compare it with");
  compare.number("--elo", options.test.margin_elo, 5, 400, "The smallest difference that matters");
  compare.number("--alpha", options.test.alpha, 1e-6, 0.25, "The chance of finding a difference where there is none");
  compare.number("--beta", options.test.beta, 1e-6, 0.25, "The chance of missing one as large as --elo");
  compare.text("--out", options.out, "Keep the races here, and go on from those that are").shown_as("DIR");
  declare_json(compare, options.json);

  Command& check = parent.subcommand("check", "Give each entrant one short race, and say what is wrong with it");
  LeagueOptions& check_options = check.runs(run_league_check);
  check.text("FILE", check_options.file, "The league file");
  declare_json(check, check_options.json);
}

}  // namespace driftlock
