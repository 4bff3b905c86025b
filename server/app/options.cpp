#include "server/app/options.hpp"

#include <fmt/format.h>

#include <limits>
#include <thread>

#include "shared/base/bad_input.hpp"
#include "shared/files/course.hpp"
#include "shared/files/json.hpp"
#include "shared/files/secret_file.hpp"
#include "shared/files/text.hpp"

namespace driftlock::server {
namespace {

constexpr std::size_t kMaxThreads = 64;
constexpr int kMaxCount = 1'000'000;
constexpr double kMaxSeconds = 86'400;

// A flag whose text is checked where it is given, so that an error names its file and line.
Flag& checked(Command& command, std::string name, std::string help, decltype(Flag::set) set,
              decltype(Flag::show) show) {
  static std::string unused;
  Flag& flag = command.text(std::move(name), unused, std::move(help));
  flag.set = std::move(set);
  flag.show = std::move(show);
  return flag;
}

void declare_ip(Command& command, std::string name, link::Ip& ip, std::string help) {
  const auto set = [&ip](const std::string& typed) {
    const std::optional<link::Ip> parsed = link::Ip::parse(typed);
    if (!parsed) throw BadInput(fmt::format("must be an IPv4 or IPv6 address, not \"{}\"", typed));
    ip = *parsed;
  };
  checked(command, std::move(name), std::move(help), set, [&ip] { return std::vector{ip.text()}; }).shown_as("IP");
}

void declare_trusted(Command& command, std::vector<link::Subnet>& trusted) {
  const auto set = [&trusted, holds_default = true](const std::string& typed) mutable {
    if (std::exchange(holds_default, false)) trusted.clear();
    if (typed == "none") return;
    const std::optional<link::Subnet> parsed = link::Subnet::parse(typed);
    if (!parsed)
      throw BadInput(fmt::format("must be an address, a network such as 10.0.0.0/8, or none, not \"{}\"", typed));
    trusted.push_back(*parsed);
  };
  const auto show = [&trusted] {
    std::vector<std::string> shown(trusted.size());
    std::ranges::transform(trusted, shown.begin(), &link::Subnet::text);
    return shown.empty() ? std::vector<std::string>{"none"} : shown;
  };
  checked(command, "--trust", "Free of the limits for each address, as a load generator must be; may be repeated", set,
          show)
      .shown_as("NETWORK")
      .takes = Flag::Takes::many;
}

void declare_network(Command& command, Options& options) {
  options.threads = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, kMaxThreads);
  declare_ip(command, "--bind", options.game.ip, "Where the game listens; :: is every address");
  command.number("--port", options.game.port, 0, 65535, "The game's port; 0 picks a free one");
  declare_ip(command, "--http-bind", options.http.ip, "Where HTTP listens");
  command.number("--http-port", options.http.port, 0, 65535, "The HTTP port; 0 picks a free one");
  command.number("--threads", options.threads, 1, kMaxThreads, "Event loops, each with its own rooms");
}

void declare_race(Command& command, Options& options) {
  RoomSettings& room = options.room;
  command.texts("--track", options.tracks, "A built-in's name or a track file; repeat it for a rotation")
      .shown_as("TRACK");
  command.number("--laps", options.laps, 1, kMaxLaps, "Laps; by default the track's");
  command.number("--seed", room.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "For every race; by default random");
  command.text("--rules", options.rules_file, "Rules that beat the track's own").shown_as("FILE");
  command.number("--racers", room.racers, 1, kMaxRacers, "Seats in a race");
  command.number("--bots", room.bots, 0, kMaxRacers, "How many of the seats the server drives");
  command.flag("--fill-bots", room.fill_bots, "Bots take the seats that are empty at the start");
  command.choice("--pace", room.pace,
                 "realtime fills a missing input in; lockstep waits for it; turbo also steps at once");
  command.number("--lobby-wait", options.lobby_wait_s, 0, kMaxSeconds,
                 "Seconds from the first join to the start, unless the seats fill");
  command.number("--finish-grace", options.finish_grace_s, 0, 3600,
                 "Seconds of race after the winner; by default the rules', 30");
  command.number("--seat-timeout", options.seat_timeout_s, 0, kMaxSeconds,
                 "Seconds of silence before a bot drives a seat; 0 is for ever");
  command.number("--stall-budget", options.stall_budget_s, 0, kMaxSeconds,
                 "Seconds in all that a race waits for one seat; 0 is for ever. By default 10, and 0 in turbo");
  command.number("--snapshot-hz", room.snapshot_hz, 1, kTicksPerSecond, "The most that the snapshot feed sends");
  command.number("--races", options.limits.races, 1, std::numeric_limits<std::uint64_t>::max(),
                 "Exit after this many races");
}

void declare_access(Command& command, Options& options) {
  Limits& limits = options.limits;
  command.text("--password", options.room.password, "What a client must know to join");
  command.text("--password-file", options.password_file, "The same, kept out of the process list").shown_as("FILE");
  command.text("--key-file", options.key_file, "The server's key, made on first start; by default in --out")
      .shown_as("FILE");
  command.choice("--open-rooms", limits.room_openers, "Who may open a room by joining it");
  command.number("--max-rooms", limits.rooms, 1, kMaxCount, "Rooms open at once");
  command.number("--max-rooms-per-address", limits.rooms_per_address, 1, kMaxCount,
                 "Of those, opened from one address");
  command.number("--max-clients", limits.clients, 1, kMaxCount, "Connections at once");
  command.number("--max-clients-per-address", limits.clients_per_address, 1, kMaxCount,
                 "Of those, from one IPv4 address or IPv6 /64");
  command.number("--max-handshakes", limits.handshakes_per_s, 1, kMaxCount, "New connections a second");
  command.number("--max-handshakes-per-address", limits.handshakes_per_address_s, 1, kMaxCount,
                 "Of those, from one address");
  command.number("--max-spectators", options.room.max_spectators, 0, kMaxCount, "In one room");
  declare_trusted(command, limits.trusted);
}

Duration endless_if_zero(double seconds) { return seconds == 0 ? kEndless : from_seconds(seconds); }

std::string password_from(const Options& options) {
  if (options.password_file.empty()) return options.room.password;
  if (!options.room.password.empty()) throw BadInput("give --password or --password-file, not both");
  std::string password = first_line_of(options.password_file);
  if (password.empty()) throw BadInput(options.password_file + ":1: the password is empty");
  return password;
}

std::string toml_value(const Flag& flag, const std::string& shown) {
  if (flag.takes == Flag::Takes::nothing) return parse_switch(shown) ? "true" : "false";
  constexpr std::size_t kDigitsSureToFit = 18;
  const bool is_number = (flag.value_name == "N" || flag.value_name == "X") && shown.size() <= kDigitsSureToFit;
  return is_number ? shown : Json{shown}.text();
}

}  // namespace

void Options::declare(Command& program) {
  command = &program;
  declare_network(program, *this);
  declare_race(program, *this);
  declare_access(program, *this);
  program.text("--out", out, "Where results go").shown_as("DIR");
  program.choice("--log-level", log_level, "The least that is logged");
  program.flag("--json", json, "Print events as one JSON object a line");
  program.flag("--print-config", print_config, "Print the outcome of flags, variables and file, and exit");
  program.configurable("DRIFTLOCK_");
}

RoomSettings Options::room_settings(Logbook& log) const {
  if (room.bots > room.racers)
    throw BadInput(fmt::format("--bots: {} is more than the {} seats of --racers", room.bots, room.racers));
  RoomSettings settings = room;
  settings.password = password_from(*this);
  if (settings.password.size() > wire::kMaxTextBytes)
    throw BadInput(fmt::format("the password is over {} bytes", wire::kMaxTextBytes));
  settings.lobby_wait = from_seconds(lobby_wait_s);
  settings.seat_timeout = endless_if_zero(seat_timeout_s);
  settings.stall_budget =
      endless_if_zero(stall_budget_s.value_or(room.pace == wire::Pace::turbo ? 0 : in_seconds(room.stall_budget)));
  for (const std::string& track : tracks) {
    Course course = load_race_course(track, rules_file);
    for (const std::string& warning : course.warnings) log.write(LogLevel::warn, warning);
    course.rules.finish_grace_s = finish_grace_s.value_or(course.rules.finish_grace_s);
    settings.rotation.push_back(prepare_venue(course.track, course.rules, laps.value_or(course.track->data().laps)));
  }
  return settings;
}

link::KeyPair Options::identity() const {
  const std::filesystem::path path =
      key_file.empty() ? std::filesystem::path{out} / "server.key" : std::filesystem::path{key_file};
  link::Key secret = link::Entropy::from_system().draw<link::Key>();
  if (!link::from_hex(kept_secret(path, link::to_hex(secret)), secret)) {
    throw BadInput(path.string() + ":1: a key is 64 hexadecimal digits");
  }
  return link::KeyPair::from_secret(secret);
}

std::string Options::as_toml() const {
  std::string text;
  for (const Flag& flag : command->flags()) {
    const std::string key = folded(flag.name.substr(2));
    std::vector<std::string> values = flag.show();
    for (std::string& value : values) value = toml_value(flag, value);
    if (key == "print_config") continue;
    if (values.empty() || key == "password") {
      text += fmt::format("# {} is {}\n", key, values.empty() ? "not set" : "set, and not shown");
    } else if (flag.takes == Flag::Takes::many) {
      text += fmt::format("{} = [{}]\n", key, fmt::join(values, ", "));
    } else {
      text += fmt::format("{} = {}\n", key, values.front());
    }
  }
  return text;
}

}  // namespace driftlock::server
