// All that decides a load test, but for its secrets. Each field is a flag of `driftlock load`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/transport/transport.hpp"
#include "shared/text/json.hpp"

namespace driftlock::load {

inline constexpr int kMaxClients = 16'384;  // of one generator
inline constexpr int kMaxShards = 1024;
inline constexpr int kMaxClientsPerSocket = 32;
inline constexpr int kMaxShardSeconds = 4 * 3600;  // a shard keeps every second's histograms

struct Thresholds {
  std::optional<double> max_p99_ms{};
  std::optional<double> max_lateness_p99_ms{};
  std::optional<double> max_missed_pct{};
  std::optional<double> min_ticks_per_s{};

  // These, with the other's in place of those that are not given.
  [[nodiscard]] Thresholds or_else(const Thresholds& other) const;
};

// One of the generators that share a test.
struct Shard {
  int index = 0;
  int count = 1;

  // "I/N". Throws BadInput.
  static Shard parse(const std::string& text);
  [[nodiscard]] std::string text() const;
};

using Transports = std::vector<client::TransportKind>;

// Such as "udp,udp,ws". Throws BadInput.
Transports parse_transports(const std::string& text);
std::string transports_text(const Transports& transports);

struct Settings {
  std::string address{};  // with none, the test starts a server
  std::string http{};
  std::string metrics{};
  Transports transports{client::TransportKind::udp};  // the clients take them in turn
  int rooms = 16;                                     // of all the shards together
  int racers = 8;
  int spectators = 0;
  double seconds = 10;
  std::optional<wire::Feed> feed{};
  bool observations = false;
  double input_delay_s = 0.03;
  double latency_s = 0;
  double jitter_s = 0;
  double loss_pct = 0;
  double churn_per_s = 0;  // of all the shards together
  int workers = 1;
  std::optional<int> clients_per_socket{};
  bool ramp = false;
  std::optional<Shard> shard{};
  std::optional<double> start_at{};  // Unix time

  // Of a server that it starts.
  std::string track{};
  std::optional<wire::Pace> pace{};
  std::optional<int> threads{};
  std::optional<int> laps{};

  Thresholds thresholds{};

  [[nodiscard]] int room_size() const { return racers + spectators; }

  // The numbers of this generator's rooms, from 0.
  [[nodiscard]] std::vector<int> own_rooms() const;

  // Fills in what is not given of a server that it starts.
  [[nodiscard]] Settings with_server_defaults() const;

  // Throws BadInput if they do not go together.
  void check() const;
};

// Gives each field with its key, which is its flag with `_` for `-`.
void for_each_setting(auto& settings, const auto& visit) {
  visit("address", settings.address);
  visit("http", settings.http);
  visit("metrics", settings.metrics);
  visit("transport", settings.transports);
  visit("rooms", settings.rooms);
  visit("racers", settings.racers);
  visit("spectators", settings.spectators);
  visit("seconds", settings.seconds);
  visit("feed", settings.feed);
  visit("observations", settings.observations);
  visit("input_delay", settings.input_delay_s);
  visit("latency", settings.latency_s);
  visit("jitter", settings.jitter_s);
  visit("loss_pct", settings.loss_pct);
  visit("churn", settings.churn_per_s);
  visit("workers", settings.workers);
  visit("clients_per_socket", settings.clients_per_socket);
  visit("ramp", settings.ramp);
  visit("shard", settings.shard);
  visit("start_at", settings.start_at);
  visit("track", settings.track);
  visit("pace", settings.pace);
  visit("threads", settings.threads);
  visit("laps", settings.laps);
  visit("max_p99_ms", settings.thresholds.max_p99_ms);
  visit("max_lateness_p99_ms", settings.thresholds.max_lateness_p99_ms);
  visit("max_missed_pct", settings.thresholds.max_missed_pct);
  visit("min_ticks_per_s", settings.thresholds.min_ticks_per_s);
}

// What is not set is null.
Json to_json(const Settings& settings);

// The key and the value, as it would be typed, of each that is set. That of a switch is "true".
std::vector<std::pair<std::string, std::string>> as_typed(const Settings& settings);

// The shell command that runs the test again.
std::string command_line(const Settings& settings);

}  // namespace driftlock::load
