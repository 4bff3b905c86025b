#include <fmt/format.h>

#include <optional>

#include "client/tools/cli/commands.hpp"
#include "client/tools/cli/common_flags.hpp"
#include "client/tools/cli/join_flags.hpp"
#include "client/tools/load/generator.hpp"
#include "client/tools/load/load_plot.hpp"
#include "client/tools/load/shards.hpp"
#include "shared/base/bad_input.hpp"
#include "shared/text/text.hpp"

namespace driftlock {
namespace {

struct LoadOptions {
  load::Settings settings;
  JoinFlags join;
  std::vector<std::string> arguments;  // ADDR, or with --merge its second and later files
  std::vector<std::string> merge_files;
  load::BaselineFlags baseline;
  std::string plot_file;
  std::string report_file;
  bool json = false;
};

// A ramp is about the server's limit, and with a socket for each client the generator's comes first.
load::Settings checked_settings(const LoadOptions& options) {
  constexpr int kRampClientsPerSocket = 8;
  constexpr auto kLongestWait = 24h;
  if (options.arguments.size() > 1)
    throw BadInput(fmt::format("unexpected argument \"{}\"; see --help", printable(options.arguments[1])));
  load::Settings settings = options.settings;
  if (!options.arguments.empty()) settings.address = options.arguments.front();
  settings.clients_per_socket = settings.clients_per_socket.value_or(settings.ramp ? kRampClientsPerSocket : 1);
  settings.check();
  if (settings.start_at > in_seconds(std::chrono::system_clock::now().time_since_epoch() + kLongestWait))
    throw BadInput("--start-at is more than a day away; it is in seconds since 1970, as `date +%s` prints");
  if (!settings.track.empty()) load_race_course(settings.track);
  settings = settings.with_server_defaults();
  return settings;
}

load::Summary run_generator(const LoadOptions& options) {
  const load::Settings settings = checked_settings(options);
  JoinFlags join = options.join;
  join.transport = std::ranges::max(settings.transports);  // udp only if all are, as --server-key needs
  const client::ClientOptions secrets = join.options("load");
  const load::Operator user{[](std::string_view line) { fmt::print(stderr, "{}\n", line); }, is_interrupted};
  catch_interrupts();
  if (!settings.ramp) return load::Summary::of_run(settings, load::Machine::here(), run_load(settings, secrets, user));

  const auto run = [&, step = settings](int rooms) mutable {
    step.rooms = rooms;
    return summarise(run_load(step, secrets, user));
  };
  return load::Summary::of_ramp(
      settings, load::Machine::here(),
      ramp_up(settings.rooms, load::kMaxClients / settings.room_size(), settings.thresholds, run));
}

load::Summary merge_load_files(const LoadOptions& options) {
  std::vector<std::string> files = options.merge_files;
  files.insert(files.end(), options.arguments.begin(), options.arguments.end());
  return merge_shards(files, options.settings.thresholds);
}

// Before the test, so that a slip of the hand does not cost its minutes.
void check_output_folder(const std::filesystem::path& file) {
  std::error_code absent;
  if (std::filesystem::is_directory(file, absent)) throw BadInput(file.string() + ": cannot write it: it is a folder");
  if (file.has_parent_path() && !std::filesystem::is_directory(file.parent_path(), absent))
    throw BadInput(file.string() + ": cannot write it: its folder does not exist");
}

int run_load_test(const LoadOptions& options) {
  check_output_folder(options.plot_file);
  check_output_folder(options.report_file);
  const std::optional<load::Baseline> baseline = options.baseline.read(load::kLoadMeasures);
  load::Summary summary = options.merge_files.empty() ? run_generator(options) : merge_load_files(options);
  if (baseline) baseline->compare(to_json(summary), summary.verdict);
  fmt::print("{}", options.json ? to_json(summary).text() + '\n' : to_text(summary));
  const int status = summary.verdict.announce();
  if (!options.plot_file.empty()) write_file(options.plot_file, plot_latency(summary));
  if (!options.report_file.empty()) write_file(options.report_file, to_html(summary));
  return status;
}

// For a flag whose text has a form of its own.
Flag& parsed_flag(Command& command, std::string name, std::string help, decltype(Flag::set) set) {
  static std::string unused;
  Flag& flag = command.text(std::move(name), unused, std::move(help));
  flag.set = std::move(set);
  return flag;
}

void declare_load_clients(Command& command, load::Settings& settings) {
  parsed_flag(command, "--transport",
              "Or a list that the clients take in turn, as udp,udp,ws. With ws alone, ADDR is the HTTP port",
              [&settings](const std::string& typed) { settings.transports = load::parse_transports(typed); })
      .shown_as("udp|tcp|ws");
  command.text("--http", settings.http, "Where a mix's ws clients go; by default --metrics").shown_as("HTTP_ADDR");
  command.number("--rooms", settings.rooms, 1, load::kMaxClients * load::kMaxShards,
                 "Rooms to fill, by all shards; with --ramp, to begin with");
  command.number("--racers", settings.racers, 1, kMaxRacers, "Racing clients in each room");
  command.number("--spectators", settings.spectators, 0, load::kMaxClients, "Watching clients in each room");
  command.number("--seconds", settings.seconds, 0.001, 86400, "How long to measure, once all are racing").shown_as("S");
  command.choice("--feed", settings.feed, "What the clients ask for; by default inputs on udp, else snapshots");
  command.flag("--observations", settings.observations, "Ask for them too: the path, 9 rays, 3 rivals and 4 items");
  command.number("--input-delay", settings.input_delay_s, 0.001, 0.15, "Seconds that an input is meant to have in hand")
      .shown_as("S");
  command.number("--latency", settings.latency_s, 0, 1, "Seconds added to each client's round trip").shown_as("S");
  command.number("--jitter", settings.jitter_s, 0, 1, "A round trip takes up to this many seconds more").shown_as("S");
  command.number("--loss-pct", settings.loss_pct, 0, 100, "Datagrams that are lost, each way");
  command.number("--churn", settings.churn_per_s, 0, load::kMaxClients, "Racers that drop and rejoin each second")
      .shown_as("N");
}

void declare_load_generator(Command& command, load::Settings& settings) {
  command.number("--workers", settings.workers, 1, 256, "The generator's threads");
  command.number("--clients-per-socket", settings.clients_per_socket, 1, load::kMaxClientsPerSocket,
                 "UDP clients of a room that share one, which spares the generator; by default 1, and 8 with --ramp");
  command.flag("--ramp", settings.ramp, "Find the most clients that keep 50 Hz");
  parsed_flag(command, "--shard", "Be generator I of N, from 0, with its share of --rooms and --churn",
              [&settings](const std::string& typed) { settings.shard = load::Shard::parse(typed); })
      .shown_as("I/N");
  command.number("--start-at", settings.start_at, 0, 1e15, "When to begin measuring; the clients join before")
      .shown_as("UNIX_TIME");
  command.text("--metrics", settings.metrics, "Where to read the CPU, memory and tick lateness of the server at ADDR")
      .shown_as("HTTP_ADDR");
  command.text("--track", settings.track, "For the server that is started").shown_as("TRACK");
  command.choice("--pace", settings.pace, "Likewise; turbo finds the most ticks a second");
  command.number("--threads", settings.threads, 1, 64, "Likewise; by default 1");
  command.number("--laps", settings.laps, 1, kMaxLaps, "Likewise; by default so many that no race ends");
}

}  // namespace

void add_load_command(Command& program) {
  Command& command = program.subcommand("load", "Measure a server under many real clients");
  LoadOptions& options = command.runs(run_load_test);
  load::Thresholds& limits = options.settings.thresholds;
  command.texts("ADDR", options.arguments, "The server, as host:port or [v6]:port; by default one is started")
      .optional();
  options.join.declare_secrets(command);
  declare_load_clients(command, options.settings);
  declare_load_generator(command, options.settings);
  command.texts("--merge", options.merge_files, "Run nothing, and report these shards' JSON as one run")
      .shown_as("FILE...");
  command.number("--max-p99-ms", limits.max_p99_ms, 0, 1e9,
                 "Fail above this, from an input's planned time to its state");
  command.number("--max-lateness-p99-ms", limits.max_lateness_p99_ms, 0, 1e9, "Fail above this tick lateness");
  command.number("--max-missed-pct", limits.max_missed_pct, 0, 100, "Fail if more inputs are filled in");
  command.number("--min-ticks-per-s", limits.min_ticks_per_s, 0, 1e9, "Fail if clients get fewer");
  options.baseline.declare(command);
  command.text("--plot", options.plot_file, "Draw latency against load, as SVG").shown_as("FILE");
  command.text("--report", options.report_file, "Write the verdict, figures, plots and settings as one HTML file")
      .shown_as("FILE");
  declare_json(command, options.json);
}

}  // namespace driftlock
