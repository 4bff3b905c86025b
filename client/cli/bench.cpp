#include <fmt/core.h>

#include "client/cli/commands.hpp"
#include "client/cli/common_flags.hpp"
#include "client/offline/benchmark.hpp"
#include "shared/files/json.hpp"
#include "shared/files/text.hpp"

namespace driftlock {
namespace {

struct BenchOptions {
  RaceFlags race;
  int threads = 1;
  double seconds = 3;
  bool json = false;
};

int run_bench(const BenchOptions& options) {
  const Course course = load_race_course(options.race.track, options.race.rules_file);
  const BotRaceSetup setup = options.race.setup(course);
  const Throughput measured = measure_throughput(course.track, course.rules, setup, options.threads, options.seconds);
  const std::string& track = course.track->data().name;
  if (options.json) {
    const Json report = Json::object({{"track", track},
                                      {"racers", setup.racers},
                                      {"threads", options.threads},
                                      {"seconds", options.seconds},
                                      {"ns_per_racer_tick", measured.ns_per_racer_tick},
                                      {"ns_per_racer_tick_with_bots", measured.ns_per_racer_tick_with_bots},
                                      {"racer_ticks_per_s", measured.racer_ticks_per_s}});
    fmt::print("{}\n", report.text());
    return kExitDone;
  }
  fmt::print(
      "{}: {} racers, {} thread{}\n\n{}", printable(track), setup.racers, options.threads,
      options.threads == 1 ? "" : "s",
      text_table({{"Measure", "Value", "Unit"},
                  {"Step and hash", fmt::format("{:.1f}", measured.ns_per_racer_tick), "ns of CPU a racer-tick"},
                  {"With bots", fmt::format("{:.1f}", measured.ns_per_racer_tick_with_bots), "ns of CPU a racer-tick"},
                  {"All threads", fmt::format("{:.0f}", measured.racer_ticks_per_s), "racer-ticks a second"}}));
  return kExitDone;
}

}  // namespace

void add_bench_command(Command& program) {
  Command& command = program.subcommand("bench", "Measure tick throughput with no network");
  BenchOptions& options = command.runs(run_bench);
  options.race.seed = 1;
  options.race.declare_with_track(command);
  command.number("--threads", options.threads, 1, 1024, "Threads, each with a race of its own");
  command.number("--seconds", options.seconds, 0.01, 3600, "How long to measure: half without bots, half with")
      .shown_as("S");
  declare_json(command, options.json);
}

}  // namespace driftlock
