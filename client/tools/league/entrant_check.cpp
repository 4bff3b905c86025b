#include "client/tools/league/entrant_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "client/tools/league/entrant_process.hpp"
#include "shared/text/text.hpp"

namespace driftlock::league {
namespace {

constexpr double kCheckSeconds = 20;
constexpr std::size_t kShownOutputBytes = 1000;

}  // namespace

std::optional<EntrantCheck> check_entrant(const RaceRunner::Setup& setup, int entrant) {
  const LeagueFile alone = with_only(setup.file, {entrant}, 1);
  const std::optional<RaceRun> run =
      RaceRunner{{alone, setup.scratch, setup.should_stop, setup.warn, kCheckSeconds}}.run(
          make_schedule(alone.league)[0]);
  if (!run) return std::nullopt;
  EntrantCheck check{alone.league.entrants[0].name};
  if (alone.league.entrants[0].skill) return check;

  const Conduct& conduct = run->conduct[0];
  const SeatRecord& record = run->record.seats[0];
  check.joins = conduct.has_joined;
  check.starts = conduct.has_joined || !conduct.own_ending;
  check.keeps_time = conduct.has_joined && !conduct.has_overspent;
  check.ends = record.forfeit.empty() && conduct.own_ending;
  if (record.thought_ticks > 0)
    check.think_ms = std::round(1e6 * record.thought_s.value_or(0) / record.thought_ticks) / 1000;
  if (check.ends) return check;

  check.problem = record.forfeit.empty() ? "did not exit after the race" : record.forfeit;
  if (record.has_output) check.output = read_file(run->folder / output_file_of(0), EntrantProcess::kMaxOutputBytes);
  check.output.erase(0, check.output.size() - std::min(check.output.size(), kShownOutputBytes));
  return check;
}

Json to_json(std::span<const EntrantCheck> checks) {
  Json entrants = Json::list();
  for (const EntrantCheck& check : checks) {
    entrants.push(Json::object({{"name", check.name},
                                {"passed", check.has_passed()},
                                {"starts", check.starts},
                                {"joins", check.joins},
                                {"keeps_time", check.keeps_time},
                                {"ends", check.ends},
                                {"think_ms", check.think_ms ? Json{*check.think_ms} : Json{}},
                                {"problem", check.problem.empty() ? Json{} : Json{check.problem}},
                                {"output", check.output}}));
  }
  return Json::object({{"passed", std::ranges::all_of(checks, &EntrantCheck::has_passed)}, {"entrants", entrants}});
}

std::string to_text(std::span<const EntrantCheck> checks) {
  const auto word = [](bool is_so) { return is_so ? "yes" : "NO"; };
  std::vector<std::vector<std::string>> rows{{"Name", "Starts", "Joins", "Keeps time", "Ends", "ms/tick"}};
  std::string problems;
  for (const EntrantCheck& check : checks) {
    rows.push_back({check.name, word(check.starts), word(check.joins), word(check.keeps_time), word(check.ends),
                    check.think_ms ? fmt::format("{:.2f}", *check.think_ms) : "-"});
    if (check.has_passed()) continue;
    problems += fmt::format("\n{} {}.\n", printable(check.name), check.problem);
    std::istringstream lines{check.output};
    for (std::string line; std::getline(lines, line);) problems += "  | " + printable(line) + '\n';
  }
  return text_table(rows) + problems;
}

}  // namespace driftlock::league
