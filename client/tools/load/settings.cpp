#include "client/tools/load/settings.hpp"

#include <fmt/format.h>

#include <ranges>

#include "shared/base/bad_input.hpp"
#include "shared/files/course.hpp"
#include "shared/flags/command.hpp"
#include "shared/text/text.hpp"

namespace driftlock::load {
namespace {

// A setting as a string, a number or a bool; nothing if it is not set.
template <class Value>
auto plain_setting(const Value& value) {
  if constexpr (requires { value.has_value(); }) {
    return value ? plain_setting(*value) : std::nullopt;
  } else if constexpr (std::same_as<Value, std::string>) {
    return value.empty() ? std::nullopt : std::optional{value};
  } else if constexpr (std::same_as<Value, Transports>) {
    return std::optional{transports_text(value)};
  } else if constexpr (std::same_as<Value, Shard>) {
    return std::optional{value.text()};
  } else if constexpr (std::is_enum_v<Value>) {
    return std::optional{std::string{name_of(value)}};
  } else {
    return std::optional{value};
  }
}

std::string shell_word(const std::string& word) {
  const auto is_safe = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view{"_-+.,:/"}.find(static_cast<char>(letter)) != std::string::npos;
  };
  if (std::ranges::all_of(word, is_safe)) return word;
  std::string quoted;
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return '\'' + quoted + '\'';
}

void check_server_settings(const Settings& settings) {
  if (settings.address.empty()) {
    if (settings.metrics.empty() && settings.http.empty()) return;
    throw BadInput("--metrics and --http are for a server that load did not start: give its ADDR too");
  }
  if (!settings.track.empty() || settings.pace || settings.threads || settings.laps) {
    throw BadInput(
        "--track, --pace, --threads and --laps are for a server that load starts: leave ADDR out, or set them on "
        "yours");
  }
  const auto websockets = std::ranges::count(settings.transports, client::TransportKind::ws);
  if (websockets > 0 && websockets < std::ssize(settings.transports) && settings.http.empty() &&
      settings.metrics.empty()) {
    throw BadInput("a mix of ws and other transports needs two ports: give the game's as ADDR, and --http HTTP_ADDR");
  }
}

}  // namespace

Thresholds Thresholds::or_else(const Thresholds& other) const {
  const auto either = [&](auto field) { return this->*field ? this->*field : other.*field; };
  return {either(&Thresholds::max_p99_ms), either(&Thresholds::max_lateness_p99_ms),
          either(&Thresholds::max_missed_pct), either(&Thresholds::min_ticks_per_s)};
}

Shard Shard::parse(const std::string& text) {
  const std::size_t slash = text.find('/');
  try {
    if (slash != std::string::npos) {
      const std::uint64_t count = parse_whole(text.substr(slash + 1), 1, kMaxShards);
      return {static_cast<int>(parse_whole(text.substr(0, slash), 0, count - 1)), static_cast<int>(count)};
    }
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the message below says more
  }
  throw BadInput(
      fmt::format("must be I/N, with I from 0 to N-1 and N at most {}, not \"{}\"", kMaxShards, printable(text)));
}

std::string Shard::text() const { return fmt::format("{}/{}", index, count); }

Transports parse_transports(const std::string& text) {
  Transports transports;
  for (const auto part : std::views::split(text, ',')) {
    std::string name(part.begin(), part.end());
    std::erase(name, ' ');
    transports.push_back(static_cast<client::TransportKind>(parse_choice(name, kNames<client::TransportKind>)));
  }
  if (transports.empty()) throw BadInput("must name a transport");
  return transports;
}

std::string transports_text(const Transports& transports) {
  std::string text;
  for (const client::TransportKind each : transports) text.append(text.empty() ? "" : ",").append(name_of(each));
  return text;
}

std::vector<int> Settings::own_rooms() const {
  const Shard share = shard.value_or(Shard{});
  std::vector<int> numbers;
  for (int room = share.index; room < rooms; room += share.count) numbers.push_back(room);
  return numbers;
}

// With laps enough that no race ends, since a room that waits in its lobby is no load.
Settings Settings::with_server_defaults() const {
  Settings filled = *this;
  if (!address.empty()) return filled;
  if (track.empty()) filled.track = kDefaultTrack;
  filled.pace = pace.value_or(wire::Pace::realtime);
  filled.threads = threads.value_or(1);
  filled.laps = laps.value_or(kMaxLaps);
  return filled;
}

void Settings::check() const {
  if (shard && shard->count > rooms)
    throw BadInput(fmt::format("--rooms {} leaves some of the {} shards idle", rooms, shard->count));
  if (std::ssize(own_rooms()) * room_size() > kMaxClients) {
    throw BadInput(fmt::format(
        "--rooms times the racers and spectators of a room must be at most {} for one generator: use --shard for more",
        kMaxClients));
  }
  if (shard && seconds > kMaxShardSeconds)
    throw BadInput(fmt::format("with --shard, --seconds must be at most {}", kMaxShardSeconds));
  if (ramp && (shard || start_at)) throw BadInput("--ramp runs on one generator, with no --shard or --start-at");
  if (ramp && pace == wire::Pace::turbo) throw BadInput("--ramp looks for 50 Hz, which turbo does not keep to");
  check_server_settings(*this);
}

Json to_json(const Settings& settings) {
  Json json = Json::object();
  for_each_setting(settings, [&](const char* key, const auto& value) {
    const auto plain = plain_setting(value);
    json.add(key, plain ? Json{*plain} : Json{});
  });
  return json;
}

std::vector<std::pair<std::string, std::string>> as_typed(const Settings& settings) {
  std::vector<std::pair<std::string, std::string>> typed;
  for_each_setting(settings, [&](const char* key, const auto& value) {
    if constexpr (std::same_as<decltype(value), const bool&>) {
      if (!value) return;
    }
    if (const auto plain = plain_setting(value)) typed.emplace_back(key, fmt::format("{}", *plain));
  });
  return typed;
}

std::string command_line(const Settings& settings) {
  std::string line = "driftlock load";
  for (auto [key, value] : as_typed(settings)) {
    const bool is_switch = key == "ramp" || key == "observations";
    std::ranges::replace(key, '_', '-');
    if (key != "address") line += " --" + key;
    if (!is_switch) line += ' ' + shell_word(value);
  }
  return line;
}

}  // namespace driftlock::load
