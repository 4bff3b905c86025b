#include "client/offline/benchmark.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <functional>
#include <future>
#include <stdexcept>

#include "shared/sim/state.hpp"
#include "shared/sim/step.hpp"

namespace driftlock {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMaxRecordedTicks = 30'000;

// From the end of the countdown until the first racer is done, so that every seat is at work in every frame.
struct Recording {
  World start;
  std::vector<Frame> frames;
  std::uint64_t hashes = 0;  // of every tick, folded together
};

struct Effort {
  double passes = 0;
  double cpu_s = 0;
  double wall_s = 0;
};

double thread_cpu_s() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

void run_countdown(BotRace& race) {
  while (race.world().race.phase == Phase::countdown) race.step();
}

Recording record(BotRace race) {
  run_countdown(race);
  Recording recording{race.world(), {}};
  const auto racing = [](const Racer& racer) { return racer.progress.status == Status::racing; };
  while (recording.frames.size() < kMaxRecordedTicks && std::ranges::all_of(race.world().racers(), racing)) {
    recording.frames.push_back(race.step());
    recording.hashes += state_hash(race.world());
  }
  return recording;
}

// Runs whole passes, each of which returns the CPU time that counts.
Effort repeat(int threads, double seconds, const std::function<double()>& pass) {
  const Clock::time_point start = Clock::now();
  const auto elapsed_s = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
  const auto work = [&] {
    Effort effort;
    for (; effort.passes == 0 || elapsed_s() < seconds; ++effort.passes) effort.cpu_s += pass();
    return effort;
  };
  std::vector<std::future<Effort>> workers(threads);
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  Effort total;
  for (auto& worker : workers) {
    const Effort effort = worker.get();
    total = {total.passes + effort.passes, total.cpu_s + effort.cpu_s, elapsed_s()};
  }
  return total;
}

// Times one call of `tick` for each recorded frame. Checking the hashes proves that the work was done, and done right.
double time_pass(const Recording& recording, auto tick) {
  const double start_s = thread_cpu_s();
  std::uint64_t hashes = 0;
  for (const Frame& frame : recording.frames) hashes += state_hash(tick(frame));
  const double cpu_s = thread_cpu_s() - start_s;
  if (hashes != recording.hashes) throw std::runtime_error("a repeat of the race went differently");
  return cpu_s;
}

}  // namespace

Throughput measure_throughput(const std::shared_ptr<const Track>& track, const Rules& rules, const BotRaceSetup& setup,
                              int threads, double seconds) {
  const auto plan = plan_race(track, rules);
  const Recording recording = record(BotRace(track, rules, plan, setup));

  const Effort replayed = repeat(threads, seconds / 2, [&] {
    World world = recording.start;
    Events events;
    return time_pass(recording, [&](const Frame& frame) -> const World& {
      step(world, *track, rules, frame, events);
      return world;
    });
  });
  const Effort driven = repeat(threads, seconds / 2, [&] {
    BotRace race(track, rules, plan, setup);
    run_countdown(race);
    return time_pass(recording, [&](const Frame&) -> const World& {
      race.step();
      return race.world();
    });
  });

  const double racer_ticks = static_cast<double>(recording.frames.size()) * setup.racers;
  const auto ns_each = [&](const Effort& effort) { return effort.cpu_s * 1e9 / (effort.passes * racer_ticks); };
  return {ns_each(replayed), ns_each(driven), replayed.passes * racer_ticks / replayed.wall_s};
}

}  // namespace driftlock
