#include <fmt/core.h>

#include <set>
#include <sstream>

#include "client/cli/commands.hpp"
#include "client/cli/common_flags.hpp"
#include "client/records/league.hpp"
#include "shared/base/bad_input.hpp"
#include "shared/files/text.hpp"
#include "shared/replay/result_file.hpp"

namespace driftlock {
namespace {

struct ResultsOptions {
  std::string folder;
  std::string room;
  std::string points = "25,18,15,12,10,8,6,4,2,1";
  bool json = false;
};

std::vector<int> points_from(const std::string& list) try {
  constexpr int kMaxPoints = 1'000'000;
  std::vector<int> points;
  std::istringstream numbers{list};
  for (std::string number; std::getline(numbers, number, ',');) {
    points.push_back(static_cast<int>(parse_whole(number, 0, kMaxPoints)));
  }
  return points;
} catch (const BadInput& error) {
  throw BadInput(fmt::format("--points: each {}", error.what()));
}

std::set<std::filesystem::path> result_files_in(const std::string& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries{folder, error};
  if (error) throw BadInput(fmt::format("{}: cannot list it: {}", folder, error.message()));
  std::set<std::filesystem::path> paths;
  for (const std::filesystem::directory_entry& entry : entries) {
    const bool is_json = folded(entry.path().extension().string()) == replay::kResultExtension;
    if (is_json && entry.is_regular_file(error)) paths.insert(entry.path());
  }
  return paths;
}

// A folder may hold other JSON too, so a file that is no result is named and left out.
int run_results(const ResultsOptions& options) {
  League league{points_from(options.points)};
  Json skipped = Json::list();
  for (const std::filesystem::path& path : result_files_in(options.folder)) {
    try {
      const replay::StoredResult stored = replay::load_result(path);
      if (options.room.empty() || stored.room == options.room) league.add(stored.result);
    } catch (const BadInput& error) {
      fmt::print(stderr, "left out {}\n", printable(error.what()));
      skipped.push(path.string());
    }
  }
  fmt::print("{}", options.json ? to_json(league).add("skipped", skipped).text() + '\n' : to_table(league));
  return kExitDone;
}

}  // namespace

void add_results_command(Command& program) {
  Command& command = program.subcommand("results", "Make a league table from the results in a folder");
  ResultsOptions& options = command.runs(run_results);
  command.text("DIR", options.folder, "A server's --out, or any folder of results");
  command.text("--room", options.room, "Only this room's races").shown_as("NAME");
  command.text("--points", options.points, "For first place, second and so on").shown_as("LIST");
  declare_json(command, options.json);
}

}  // namespace driftlock
