#include <fmt/core.h>

#include "client/cli/commands.hpp"
#include "client/cli/common_flags.hpp"
#include "shared/files/result.hpp"
#include "shared/sim/state.hpp"

namespace driftlock {
namespace {

struct RaceOptions {
  RaceFlags race;
  bool json = false;
};

int run_race(const RaceOptions& options) {
  const Course course = load_race_course(options.race.track, options.race.rules_file);
  const BotRaceSetup setup = options.race.setup(course);
  BotRace race(course.track, course.rules, plan_race(course.track, course.rules), setup);
  while (!race.finished()) race.step();

  const World& world = race.world();
  RaceResult result{course.track->data().name, setup.seed,       setup.laps, world.race.tick,
                    state_hash(world),         race.standings(), {}};
  for (int seat = 0; seat < setup.racers; ++seat) result.names.push_back(fmt::format("bot-{}", seat + 1));
  fmt::print("{}", options.json ? to_json(result).text() + '\n' : to_table(result));
  return kExitDone;
}

}  // namespace

void add_race_command(Command& program) {
  Command& command = program.subcommand("race", "Run a bot race with no network, as fast as possible");
  RaceOptions& options = command.runs(run_race);
  options.race.declare_with_track(command);
  declare_json(command, options.json);
}

}  // namespace driftlock
