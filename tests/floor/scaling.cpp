// What the server's core costs for each client, with no kernel and on a made-up clock, so that one core can show more
// clients than it could serve in real time.
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <deque>

#include "client/tools/load/load_room.hpp"
#include "shared/files/course.hpp"
#include "shared/flags/command.hpp"
#include "tests/fake/parts.hpp"
#include "tests/fake/socket.hpp"
#include "tests/floor/cpu_time.hpp"

namespace driftlock {
namespace {

constexpr int kRoomSize = 8;
constexpr std::size_t kBatch = 64;
constexpr Duration kStep = wire::kTick / 4;
constexpr int kRounds = 15;
constexpr Duration kRoundTime = 1s;

struct Options {
  int clients = 4000;
  int against = 400;
  std::string track = kDefaultTrack;
};

double heap_kib() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1024;
}

class Simulation {
 public:
  Simulation(const server::RoomSettings& settings, int clients) : server_(std::in_place, settings) {
    for (int room = 0; room < clients / kRoomSize; ++room) {
      std::vector<load::LoadClientSetup> setups(kRoomSize);
      for (load::LoadClientSetup& each : setups) each.socket = &sockets_.emplace_back();
      rooms_.emplace_back(load::LoadRoomSetup{{.join = {.room = fmt::format("load-{}", room)}}}, setups, context_);
    }
    for (Duration waited{}; context_.census.rooms_started < std::ssize(rooms_); waited += kStep) {
      if (waited > 1min) throw std::runtime_error("the rooms did not all begin to race");
      step();
    }
  }

  // The first tick only fills the caches, which the other simulation has used.
  double ns_per_client_tick() {
    for (Duration raced{}; raced < wire::kTick; raced += kStep) step();
    context_.counters = {};
    server_time_ = {};
    for (Duration raced{}; raced < kRoundTime; raced += kStep) step();
    return static_cast<double>(server_time_ / 1ns) / static_cast<double>(context_.counters.ticks);
  }

  // It ends the server, to see what that frees.
  double kib_per_client() {
    std::string{}.swap(server_->hooks.log);
    const double with_server = heap_kib();
    server_.reset();
    return (with_server - heap_kib()) / static_cast<double>(sockets_.size());
  }

 private:
  void step() {
    now_ += kStep;
    joined_ = std::min(joined_ + 1, rooms_.size());
    for (std::size_t room = 0; room < joined_; ++room) {
      if (now_ < rooms_[room].next_turn_at() && !rooms_[room].is_eager()) continue;
      rooms_[room].receive(now_);
      rooms_[room].send(now_);
    }
    receive_all();
    do {
      on_the_clock([&](server::Shard& shard) { shard.advance(now_); });
      send_all();
    } while (server_->shard.room_manager().next_wakeup() <= now_);
  }

  // Datagrams pass through one batch, as the socket's do. Copying them in and out is the kernel's part.
  void receive_all() {
    std::size_t count = 0;
    const auto receive_batch = [&](server::Shard& shard) {
      const auto datagrams = std::span{batch_}.first(std::exchange(count, 0));
      shard.udp().prefetch_for_receive(datagrams);
      for (const link::Datagram& each : datagrams) shard.receive(now_, each.peer, each.bytes());
    };
    for (std::size_t client = 0; client < sockets_.size(); ++client) {
      for (const Bytes& bytes : std::exchange(sockets_[client].written, {})) {
        link::Datagram& datagram = batch_[count];
        datagram.peer = {link::Ip::loopback(), static_cast<std::uint16_t>(client + 1)};
        datagram.size = bytes.size();
        std::ranges::copy(bytes, datagram.buffer.begin());
        if (++count == kBatch) on_the_clock(receive_batch);
      }
    }
    on_the_clock(receive_batch);
  }

  void send_all() {
    for (std::size_t count = kBatch; count == kBatch;) {
      on_the_clock([&](server::Shard& shard) {
        for (count = 0; count < kBatch && shard.next_datagram(now_, batch_[count]);) ++count;
      });
      for (const link::Datagram& each : std::span{batch_}.first(count))
        sockets_[each.peer.port - 1].deliver(now_, each.bytes());
    }
  }

  [[gnu::noinline]] void on_the_clock(const auto& work) {
    const Duration before = thread_cpu_time();
    work(server_->shard);
    server_time_ += thread_cpu_time() - before;
  }

  std::optional<fake::Server> server_;
  load::LoadContext context_{fake::entropy_from(7)};
  Instant now_ = fake::kStart;
  Duration server_time_{};
  std::deque<fake::QueueSocket> sockets_;
  std::deque<load::LoadRoom> rooms_;
  std::size_t joined_ = 0;
  std::vector<link::Datagram> batch_{kBatch};
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

int measure_scaling(const Options& options) {
  const LoadedCourse course = load_race_course(options.track);
  server::RoomSettings settings;
  settings.rotation = {server::prepare_assets(course.track, course.rules, kMaxLaps)};
  settings.seed = 1;
  Simulation many{settings, options.clients};
  Simulation few{settings, options.against};

  std::vector<double> many_ns;
  std::vector<double> few_ns;
  std::vector<double> ratios;
  for (int round = 0; round < kRounds; ++round) {
    many_ns.push_back(many.ns_per_client_tick());
    few_ns.push_back(few.ns_per_client_tick());
    ratios.push_back(many_ns.back() / few_ns.back());
  }
  const auto print = [](int clients, double ns, double kib) {
    fmt::print("{} clients: {:.0f} ns for each client and tick, and {:.1f} KiB for each client\n", clients, ns, kib);
  };
  print(options.clients, median(many_ns), many.kib_per_client());
  print(options.against, median(few_ns), few.kib_per_client());
  fmt::print("The first costs {:.2f} times the second, as the median of {} rounds in turn\n", median(ratios), kRounds);
  return kExitDone;
}

}  // namespace
}  // namespace driftlock

int main(int argc, char** argv) {
  using namespace driftlock;
  Command program{"scaling", "Measure the server's core on a made-up clock"};
  Options& options = program.runs(measure_scaling);
  program.number("--clients", options.clients, kRoomSize, 8000, "In rooms of 8");
  program.number("--against", options.against, kRoomSize, 8000, "The clients of a second server, to compare with");
  program.text("--track", options.track, "A built-in track's name, or a track file");
  return run_program(program, argc, argv);
}
