#include <fmt/core.h>

#include "client/cli/commands.hpp"
#include "client/cli/common_flags.hpp"
#include "shared/files/result.hpp"
#include "shared/replay/file_writer.hpp"
#include "shared/sim/state.hpp"
#include "shared/wire/track_codec.hpp"

namespace driftlock {
namespace {

struct RaceOptions {
  RaceFlags race;
  std::string record_file;
  bool json = false;
};

std::vector<std::string> bot_names(int count) {
  std::vector<std::string> names(count);
  for (int seat = 0; seat < count; ++seat) names[seat] = fmt::format("bot-{}", seat + 1);
  return names;
}

replay::Header header_for(const Course& course, const BotRaceSetup& setup) {
  std::vector<wire::Seat> seats;
  for (std::string& name : bot_names(setup.racers)) seats.push_back({std::move(name), true});
  return replay::make_header("", *course.track, course.rules, setup.line_up(), std::move(seats));
}

int run_race(const RaceOptions& options) {
  const Course course = load_race_course(options.race.track, options.race.rules_file);
  const BotRaceSetup setup = options.race.setup(course);
  BotRace race(course.track, course.rules, plan_race(course.track, course.rules), setup);
  const World& world = race.world();
  std::optional<replay::FileWriter> writer;
  if (!options.record_file.empty()) {
    writer.emplace(options.record_file, header_for(course, setup), wire::pack_track(course.track->data()), world);
  }
  while (!race.finished()) {
    const Frame frame = race.step();
    if (writer) writer->add(frame, world, race.events());
  }

  const RaceResult result{course.track->data().name, setup.seed,        setup.laps,
                          world.race.tick,           state_hash(world), race.standings(),
                          bot_names(setup.racers)};
  if (writer) writer->close({replay::Ending::finished, result});
  fmt::print("{}", options.json ? to_json(result).text() + '\n' : to_table(result));
  return kExitDone;
}

}  // namespace

void add_race_command(Command& program) {
  Command& command = program.subcommand("race", "Run a bot race with no network, as fast as possible");
  RaceOptions& options = command.runs(run_race);
  options.race.declare_with_track(command);
  command.text("--record", options.record_file, "Also write a replay").shown_as("FILE");
  declare_json(command, options.json);
}

}  // namespace driftlock
