#include "server/web/metrics.hpp"

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <limits>

#include "shared/sim/step.hpp"

namespace driftlock::server {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricType;

class Page {
 public:
  Page& counter(std::string name, std::string help) {
    return begin({std::move(name), std::move(help), MetricType::Counter, {}});
  }
  Page& gauge(std::string name, std::string help) {
    return begin({std::move(name), std::move(help), MetricType::Gauge, {}});
  }

  // To the latest counter or gauge.
  Page& is(const auto& value, std::vector<ClientMetric::Label> labels = {}) {
    ClientMetric& series = families_.back().metric.emplace_back();
    series.label = std::move(labels);
    series.counter.value = series.gauge.value = static_cast<double>(value);
    return *this;
  }

  Page& is(const auto& value, const char* label, std::string_view label_value) {
    return is(value, {{label, std::string{label_value}}});
  }

  void histogram(std::string name, std::string help, const TimeHistogram& times) {
    begin({std::move(name), std::move(help), MetricType::Histogram, {}});
    ClientMetric::Histogram& series = families_.back().metric.emplace_back().histogram;
    series.sample_sum = times.sum_s;
    for (std::size_t bucket = 0; bucket < times.counts.size(); ++bucket) {
      const bool is_last = bucket == TimeHistogram::kBounds.size();
      series.sample_count += times.counts[bucket];
      series.bucket.push_back({series.sample_count, is_last ? std::numeric_limits<double>::infinity()
                                                            : in_seconds(TimeHistogram::kBounds[bucket])});
    }
  }

  [[nodiscard]] std::string text() const { return prometheus::TextSerializer{}.Serialize(families_); }

 private:
  Page& begin(prometheus::MetricFamily family) {
    families_.push_back(std::move(family));
    return *this;
  }

  std::vector<prometheus::MetricFamily> families_;
};

void add_rooms(Page& page, const std::vector<RoomStatus>& rooms) {
  page.gauge("driftlock_rooms", "Open rooms.");
  for (const RoomPhase phase : every<RoomPhase>()) {
    page.is(std::ranges::count(rooms, phase, &RoomStatus::phase), "phase", name_of(phase));
  }
  std::int64_t racers = 0;
  std::int64_t spectators = 0;
  for (const RoomStatus& room : rooms) {
    racers += std::ranges::count_if(room.seats, &SeatStatus::connected);
    spectators += room.spectators;
  }
  page.gauge("driftlock_clients", "Clients in rooms.").is(racers, "role", "racer").is(spectators, "role", "spectator");
}

void add_races(Page& page, const Meters& meters) {
  const TickTimes times = meters.tick_times();
  page.histogram("driftlock_tick_duration_seconds", "To seal, step, encode and record one room's frame.",
                 times.duration);
  page.histogram("driftlock_tick_lateness_seconds", "From when a realtime frame was due until work on it began.",
                 times.lateness);
  page.counter("driftlock_races_total", "Races that have ended.")
      .is(meters.races_finished, "ending", "finished")
      .is(meters.races_stopped, "ending", "stopped");

  const auto count = [&](Incident incident, const char* help) {
    page.counter(fmt::format("driftlock_{}s_total", name_of(incident)), help).is(meters.incidents[index_of(incident)]);
  };
  count(Incident::late_input, "Inputs that a frame waited for or went without.");
  count(Incident::filled_input, "Inputs that a frame went without.");
  count(Incident::desync, "Times that a client's state differed from the server's.");
  count(Incident::refused_join, "Joins refused after the handshake.");
  count(Incident::slip, "Times that a race fell too far behind to catch up.");
}

void add_network(Page& page, EventLoops& loops) {
  const Verdicts verdicts = loops.verdicts();
  page.counter("driftlock_datagrams_accepted_total", "Datagrams that were taken in.")
      .is(verdicts[index_of(link::Verdict::accepted)]);
  page.counter("driftlock_datagrams_dropped_total", "Datagrams that came and were not taken in.");
  for (const link::Verdict cause : every<link::Verdict>()) {
    if (cause != link::Verdict::accepted) page.is(verdicts[index_of(cause)], "cause", name_of(cause));
  }
  const Traffic traffic = loops.traffic();
  page.counter("driftlock_received_bytes_total", "From clients, without IP, UDP and TCP headers.")
      .is(traffic.received_bytes);
  page.counter("driftlock_sent_bytes_total", "To clients, without IP, UDP and TCP headers.").is(traffic.sent_bytes);
}

void add_disk(Page& page, const Recorder& recorder) {
  const Recorder::Counters& counters = recorder.counters();
  page.counter("driftlock_replays_total", "Replays that were written whole, failed on a write, or outran the disk.")
      .is(counters.replays_written, "outcome", "written")
      .is(counters.replays_failed, "outcome", "failed")
      .is(counters.replays_overrun, "outcome", "overrun");
  page.counter("driftlock_results_total", "Result files.")
      .is(counters.results_written, "outcome", "written")
      .is(counters.results_failed, "outcome", "failed");
  page.counter("driftlock_replay_written_bytes_total", "Of all replays.").is(counters.bytes_written);
  page.gauge("driftlock_recorder_queued_bytes", "Memory that waits for the disk.").is(recorder.queued_bytes());
}

void add_process(Page& page) {
  page.gauge("driftlock_build_info", "Always 1.")
      .is(1, {{"version", DRIFTLOCK_VERSION},
              {"protocol", std::to_string(wire::kProtocolVersion)},
              {"physics", std::to_string(kSimVersion)}});
  page.counter("process_cpu_seconds_total", "User and system time.")
      .is(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  long all_pages = 0;
  long resident_pages = 0;
  std::ifstream{"/proc/self/statm"} >> all_pages >> resident_pages;
  page.gauge("process_resident_memory_bytes", "Resident memory.").is(resident_pages * sysconf(_SC_PAGESIZE));
  std::error_code none_to_spare;
  const std::filesystem::directory_iterator descriptors{"/proc/self/fd", none_to_spare};
  page.gauge("process_open_fds", "Open descriptors.").is(std::distance(descriptors, {}));
}

}  // namespace

std::string metrics_text(EventLoops& loops, const Meters& meters, const Recorder& recorder) {
  Page page;
  add_rooms(page, loops.rooms());
  add_races(page, meters);
  add_network(page, loops);
  add_disk(page, recorder);
  add_process(page);
  return page.text();
}

}  // namespace driftlock::server
