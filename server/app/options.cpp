#include "server/app/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <thread>

#include "server/app/default_gateway.hpp"
#include "shared/base/bad_input.hpp"
#include "shared/http/origin.hpp"
#include "shared/text/json.hpp"
#include "shared/text/text.hpp"

namespace driftlock::server {
namespace {

constexpr std::size_t kMaxThreads = 64;
constexpr int kMaxCount = 1'000'000;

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

void declare_networks(Command& command, std::string name, link::Subnets& networks, std::string help) {
  const auto set = [&networks, holds_default = true](const std::string& typed) mutable {
    if (std::exchange(holds_default, false)) networks.clear();
    if (folded(typed) == "none") return;
    if (folded(typed) == "gateway") {
      std::ranges::copy(default_gateways(), std::back_inserter(networks));
      return;
    }
    const std::optional<link::Subnet> parsed = link::Subnet::parse(typed);
    if (!parsed)
      throw BadInput(
          fmt::format("must be an address, a network such as 10.0.0.0/8, gateway or none, not \"{}\"", typed));
    networks.push_back(*parsed);
  };
  const auto show = [&networks] {
    std::vector<std::string> shown(networks.size());
    std::ranges::transform(networks, shown.begin(), &link::Subnet::text);
    return shown.empty() ? std::vector<std::string>{"none"} : shown;
  };
  checked(command, std::move(name), std::move(help), set, show).shown_as("NETWORK").takes = Flag::Takes::many;
}

void declare_url(Command& command, std::string& url) {
  Flag& flag = command.text("--public-url", url, "Where people reach the HTTP port; by default from --http-bind");
  flag.shown_as("URL").set = [&url](const std::string& typed) {
    url = typed.substr(0, typed.find_last_not_of('/') + 1);
    if (!Origin::of_url(url))
      throw BadInput(fmt::format("must be such as https://race.example.org, not \"{}\"", typed));
  };
}

void declare_network(Command& command, Options& options) {
  options.threads = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, kMaxThreads);
  declare_ip(command, "--bind", options.game.ip, "Where the game listens; :: is every address");
  command.number("--port", options.game.port, 0, 65535, "The game's port; 0 picks a free one");
  declare_ip(command, "--http-bind", options.http.ip, "Where HTTP listens");
  command.number("--http-port", options.http.port, 0, 65535, "The HTTP port; 0 picks a free one");
  declare_url(command, options.public_url);
  command.number("--threads", options.threads, 1, kMaxThreads, "Event loops, each with its own rooms");
  command.flag("--agones", options.agones, "Report to an Agones sidecar");
}

void declare_race(Command& command, Options& options) {
  options.room.declare(command);
  command.text("--rules", options.room.courses.rules_file, "Rules that beat the track's own").shown_as("FILE");
  command.number("--races", options.limits.races, 1, std::numeric_limits<std::uint64_t>::max(),
                 "Exit after this many races");
}

void declare_access(Command& command, Options& options) {
  Limits& limits = options.limits;
  command.text("--password-file", options.password_file, "The password, kept out of the process list").shown_as("FILE");
  command.text("--admin-token", options.admin_token, "What the admin routes ask for; by default generated");
  command.text("--admin-token-file", options.admin_token_file, "The same, made on first start; by default in --out")
      .shown_as("FILE");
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
  declare_networks(command, "--trust", limits.trusted,
                   "Free of the limits for each address, as a load generator must be; may be repeated");
  declare_networks(command, "--trusted-proxy", limits.trusted_proxies,
                   "Whose X-Forwarded-For is believed; gateway is a container's host; may be repeated");
  declare_networks(command, "--ban", limits.banned, "May not join; may be repeated");
}

void declare_output(Command& command, Options& options) {
  command.text("--out", options.out, "Where results, replays and the state go").shown_as("DIR").set =
      [&options](const std::string& typed) {
        if (typed.empty()) throw BadInput("must name a folder");
        options.out = typed;
      };
  command.on_off("--record", options.record, "Write replays; results are written either way");
  command.on_off("--sync", options.sync, "Report a hosted race only once its files would outlast a loss of power");
  command.number("--keep", options.keep, 0, kMaxCount, "How many finished hosted races to keep in --out; 0 keeps all");
  command.choice("--log-level", options.log_level, "The least that is logged");
  command.choice("--log-format", options.log_format, "By default text, and json with --json");
  command.flag("--json", options.json, "Print events as one JSON object a line");
}

std::string toml_value(const Flag& flag, const std::string& shown) {
  if (flag.value_name == "on|off") return parse_switch(shown) ? "true" : "false";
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
  declare_output(program, *this);
  program.flag("--print-config", print_config, "Print the outcome of flags, variables and file, and exit");
  program.configurable("DRIFTLOCK_");
}

std::string Options::as_toml() const {
  std::string text;
  for (const Flag& flag : command->flags()) {
    const std::string key = folded(flag.name.substr(2));
    std::vector<std::string> values = flag.show();
    for (std::string& value : values) value = toml_value(flag, value);
    if (key == "print_config") continue;
    if (values.empty() || key == "password" || key == "admin_token") {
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
