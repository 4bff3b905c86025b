#include "client/tools/load/generator.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>

#include "client/sdk/resolve.hpp"
#include "client/tools/load/server_monitor.hpp"
#include "client/tools/load/server_process.hpp"
#include "client/tools/load/worker.hpp"
#include "shared/base/bad_input.hpp"
#include "shared/files/course.hpp"

namespace driftlock::load {
namespace {

constexpr Duration kMostTimeToStart = 120s;  // from when the last room joins
constexpr Duration kWarmUp = 1s;

// From the last room's joining to --start-at: enough for a lobby that waits for more racers, and for a countdown.
constexpr Duration kTimeToGetRacing = 30s;

// As long as a client on UDP keeps trying. A stream to a frozen server would stay open for ever.
constexpr Duration kMostSilence = 20s;

Instant now() { return std::chrono::steady_clock::now(); }
double unix_time() { return in_seconds(std::chrono::system_clock::now().time_since_epoch()); }

Endpoint endpoint_at(std::string address) {
  if (address.starts_with("https://")) throw BadInput("load speaks plain HTTP: give the HTTP port itself");
  if (address.starts_with("http://")) address.erase(0, std::string_view{"http://"}.size());
  if (address.ends_with("/metrics")) address.erase(address.rfind('/'));
  if (address.ends_with('/')) address.pop_back();
  return {address, client::resolve_server(address)};
}

std::vector<std::string> own_server_flags(const Settings& given) {
  const Settings settings = given.with_server_defaults();
  return {"--track",          settings.track,
          "--pace",           std::string(name_of(*settings.pace)),
          "--threads",        std::to_string(*settings.threads),
          "--racers",         std::to_string(settings.racers),
          "--max-spectators", std::to_string(2 * settings.spectators),
          "--max-clients",    std::to_string(4 * kMaxClients),
          "--max-rooms",      std::to_string(settings.own_rooms().size() + 1),
          "--laps",           std::to_string(*settings.laps)};
}

// Starts the workers, tells them when to measure, and gathers what they count. It notes in `result` why it stops.
class Generator {
 public:
  Generator(const Settings& settings, const client::ClientOptions& options, const Operator& user, Measurement& result)
      : plan_{settings, options, {}, {}, {}}, rooms_(settings.own_rooms()), user_(&user), result_(&result) {
    find_server();
    plan_.options.join.room = fmt::format("load-{:08x}-", crypto::Entropy::from_system().draw<std::uint32_t>());
  }

  ~Generator() {
    for (Worker& worker : workers_) worker.leave();
  }

  void run() {
    const Settings& settings = plan_.settings;
    const Instant start_at = settings.start_at ? now() + from_seconds(*settings.start_at - unix_time()) : kAtOnce;
    const Duration joining_takes = plan_.joins_at(settings.rooms) - plan_.joins_from;
    if (settings.start_at && !wait_until(start_at - joining_takes - kTimeToGetRacing)) return;
    if (!get_racing()) return;

    Instant from = now() + kWarmUp;
    if (settings.start_at && from > start_at) {
      const auto late = std::chrono::ceil<std::chrono::seconds>(from - start_at);
      result_->warnings.push_back(fmt::format("the measurement began {} s after --start-at", late.count()));
      from = start_at + late;
    }
    measure(std::max(from, start_at));
  }

  // Of those who dropped out without ending the test.
  void note_losses() {
    const Census all = census();
    result_->lost_clients = all.lost;
    if (all.cause.empty()) return;
    const std::string lost = fmt::format("{} of {} clients were lost: ", all.lost, result_->clients);
    result_->faults.push_back(all.lost == 0 ? all.cause : lost + all.cause + when(all.cause_heard_at));
  }

 private:
  void find_server() {
    const Settings& settings = plan_.settings;
    if (settings.address.empty()) {
      own_server_.emplace(ServerProcess::beside_this_program(), own_server_flags(settings));
      plan_.game = endpoint_at(own_server_->game_address().text());
      plan_.http = endpoint_at(own_server_->http_address().text());
      return;
    }
    plan_.http = plan_.game = {settings.address, client::resolve_server(settings.address)};
    if (!settings.metrics.empty()) metrics_ = endpoint_at(settings.metrics);
    const bool is_all_ws =
        std::ranges::count(settings.transports, client::TransportKind::ws) == std::ssize(settings.transports);
    if (metrics_ && !is_all_ws) plan_.http = *metrics_;
    if (!settings.http.empty()) plan_.http = endpoint_at(settings.http);
    result_->share_of_server = static_cast<double>(rooms_.size()) / settings.rooms;
    if (metrics_ && !sample_server()) throw std::runtime_error(sample_fault_);
  }

  bool get_racing() {
    begin_stage("joining");
    plan_.joins_from = now();
    const std::size_t count = std::min<std::size_t>(plan_.settings.workers, rooms_.size());
    for (std::size_t worker = 0; worker < count; ++worker) {
      std::vector<int> share;
      for (std::size_t room = worker; room < rooms_.size(); room += count) share.push_back(rooms_[room]);
      workers_.emplace_back(plan_, std::move(share));
    }
    const auto is_racing = [this] { return census().rooms_started == std::ssize(rooms_); };
    while (!is_racing()) {
      const std::string state = fmt::format("{} of {} rooms", census().rooms_started, rooms_.size());
      if (now() > plan_.joins_at(plan_.settings.rooms) + kMostTimeToStart)
        return stop("only " + state + " began to race");
      const bool is_slow = now() > plan_.joins_at(plan_.settings.rooms) + 3s;
      user_->show_progress("joining: " + state + " are racing" +
                           (is_slow ? "; a room with more seats than --racers waits out its lobby first" : ""));
      if (!wait_until(now() + 1s, is_racing)) return false;
    }
    return true;
  }

  void measure(Instant from) {
    begin_stage("the warm-up");
    Instant until = from + from_seconds(plan_.settings.seconds);
    for (Worker& worker : workers_) worker.measure(from, until);
    if (!wait_until(from)) return;
    begin_stage("the measurement");
    result_->started_at = unix_time() - in_seconds(now() - from);

    const std::optional<ServerSample> first = sample_server();
    std::optional<ServerSample> last = first;
    for (Instant end = from; end < until;) {
      end = std::min(end + 1s, until);
      if (!wait_until(end)) {
        until = std::min(until, now());
        for (Worker& worker : workers_) worker.measure(from, until);
      }
      // After a slow answer, the seconds that have passed meanwhile go without.
      const auto sample = now() < end + 500ms || end >= until ? sample_server() : std::nullopt;
      add_second(last && sample ? use_between(*last, *sample) : std::nullopt);
      if (sample) last = sample;
    }
    result_->seconds = in_seconds(until - from);
    for (Worker& worker : workers_) result_->counters.add(worker.total());
    if (first && last) result_->server = use_between(*first, *last);
    if (metrics_ && !result_->server && !is_stopped_) result_->faults.push_back(sample_fault_);

    // A server that went in the last moments has not been missed yet.
    wait_until(kNever, [&] { return census().heard_at > until; });
  }

  void add_second(const std::optional<ServerUse>& server) {
    Second sum{.server = server};
    for (Worker& worker : workers_) {
      const Second part = worker.next_second().value_or(Second{});
      sum.clients += part.clients;
      sum.counters.add(part.counters);
    }
    const SeriesPoint& point = result_->series.emplace_back(point_of(sum));
    user_->show_progress(fmt::format("{:4} s  {} clients  {:.1f} ticks/s  {:.2f}% missed  p99 {:.1f} ms",
                                     result_->series.size(), point.clients, point.ticks_per_client_s,
                                     point.missed_inputs_pct, point.input_to_state_p99_ms.value_or(0)));
    if (plan_.settings.shard) result_->whole_seconds.push_back(std::move(sum));
  }

  std::optional<ServerSample> sample_server() try {
    if (own_server_) return sample_process(own_server_->id());
    return metrics_ ? std::optional{sample_metrics(metrics_->addresses)} : std::nullopt;
  } catch (const std::runtime_error& error) {
    sample_fault_ = fmt::format("cannot read --metrics {}: {}", plan_.settings.metrics, error.what());
    return std::nullopt;
  }

  [[nodiscard]] Census census() const {
    Census all;
    for (const Worker& worker : workers_) {
      const Census part = worker.status().census;
      all.rooms_started += part.rooms_started;
      all.lost += part.lost;
      all.refused += part.refused;
      all.heard_at = std::max(all.heard_at, part.heard_at);
      if (part.cause.empty() || (!all.cause.empty() && all.cause_heard_at < part.cause_heard_at)) continue;
      all.cause = part.cause;
      all.cause_heard_at = part.cause_heard_at;
    }
    return all;
  }

  // False if the test must stop.
  bool wait_until(Instant end, const std::function<bool()>& is_done = {}) {
    constexpr Duration kCheckInterval = 50ms;
    while (can_go_on()) {
      if (now() >= end || (is_done && is_done())) return true;
      std::this_thread::sleep_until(std::min(now() + kCheckInterval, end));
    }
    return false;
  }

  // Once it measures, it goes on for as long as any client is left.
  bool can_go_on() {
    if (is_stopped_) return false;
    const Census all = census();
    const auto give_up = [this](const std::string& fault) {
      result_->is_last = true;
      return stop(fault);
    };
    if (user_->has_interrupted()) return give_up(fmt::format("interrupted {}", moment(now())));
    if (const auto cause = own_server_ ? own_server_->exit_cause() : std::nullopt)
      return give_up(*cause + when(all.heard_at));
    if (all.heard_at != kAtOnce && now() > all.heard_at + kMostSilence)
      return give_up(fmt::format("the server has sent nothing for {} s{}", kMostSilence / 1s, when(all.heard_at)));
    for (const Worker& worker : workers_) {
      if (const auto error = worker.status().error) result_->own_fault = "the generator failed: " + *error;
    }
    const int out = all.lost + all.refused;
    is_stopped_ = result_->own_fault || out == result_->clients || (out > 0 && result_->started_at == 0);
    result_->is_last = is_stopped_ && (all.heard_at == kAtOnce || all.lost == result_->clients);
    return !is_stopped_;
  }

  bool stop(const std::string& fault) {
    result_->faults.push_back(fault);
    is_stopped_ = true;
    return false;
  }

  void begin_stage(std::string_view name) {
    stage_ = name;
    stage_began_at_ = now();
  }

  [[nodiscard]] std::string moment(Instant at) const {
    return fmt::format("{:.1f} s into {}", std::max(in_seconds(at - stage_began_at_), 0.0), stage_);
  }

  [[nodiscard]] std::string when(Instant heard_at) const {
    return heard_at == kAtOnce ? "" : fmt::format(" (last heard from {})", moment(heard_at));
  }

  LoadPlan plan_;
  std::vector<int> rooms_;
  const Operator* user_;
  Measurement* result_;
  std::optional<ServerProcess> own_server_;
  std::optional<Endpoint> metrics_;
  std::string sample_fault_ = "the server was started again, by its metrics";
  std::deque<Worker> workers_;
  std::string_view stage_ = "the wait for --start-at";
  Instant stage_began_at_ = now();
  bool is_stopped_ = false;
};

}  // namespace

Measurement run_load(const Settings& settings, const client::ClientOptions& options, const Operator& user) {
  const auto rooms = static_cast<int>(settings.own_rooms().size());
  Measurement result{.clients = rooms * settings.room_size(), .spectators = rooms * settings.spectators};
  const bool is_all_udp =
      std::ranges::count(settings.transports, client::TransportKind::udp) == std::ssize(settings.transports);
  const int sharing = is_all_udp ? settings.clients_per_socket.value_or(1) : 1;
  try {
    make_room_for_sockets(rooms * ((settings.room_size() + sharing - 1) / sharing));
  } catch (const std::runtime_error& error) {
    result.own_fault = error.what();
    return result;
  }
  try {
    Generator generator{settings, options, user, result};
    generator.run();
    generator.note_losses();
  } catch (const BadInput&) {
    throw;
  } catch (const std::runtime_error& error) {
    result.faults.emplace_back(error.what());
    result.is_last = true;
  }
  // A room closes a moment after its clients have left, and until then would count against the next run's limits.
  if (settings.ramp && !settings.address.empty() && !result.is_last) std::this_thread::sleep_for(1s);
  return result;
}

void make_room_for_sockets(int count) {
  constexpr int kOtherDescriptors = 32;
  const auto needed = static_cast<rlim_t>(count) + kOtherDescriptors;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur >= needed) return;
  limit.rlim_cur = needed;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw std::runtime_error(fmt::format(
        "{} sockets need {} descriptors, and the hard limit is {}: as root, run `ulimit -Hn {}`, or raise nofile in "
        "/etc/security/limits.conf",
        count, needed, limit.rlim_max, needed));
  }
}

}  // namespace driftlock::load
