#include <sys/resource.h>

#include <csignal>
#include <list>

#include "server/ops/event_printer.hpp"
#include "tests/server/ops/recorder_fixture.hpp"

namespace driftlock::server {
namespace {

namespace fs = std::filesystem;
using replay::Ending;

void check_verifies(const fs::path& file, std::uint32_t ticks, Ending ending) {
  replay::Reader reader{file};
  const replay::Verdict verdict = replay::simulate(reader);
  CHECK(!verdict.difference);
  CHECK(verdict.result.ticks == ticks);
  CHECK(reader.end().ending == ending);
}

// Holds the recorder's thread, as a disk that hangs would, until it is destroyed.
std::unique_lock<std::mutex> hang_the_disk(RecorderFixture& fixture) {
  std::unique_lock hung{fixture.disk};
  RecordedRace{fixture.recorder(), 1, "first"}.tick();
  while (fixture.recorder().counters().results_written == 0) std::this_thread::sleep_for(1ms);
  return hung;
}

TEST_CASE_FIXTURE(RecorderFixture, "a race leaves a replay that verifies, and a result that names it") {
  const SavedRace kept = race("main", 123);
  check_verifies(kept.replay, 123, Ending::finished);
  const replay::StoredResult stored = replay::load_result(kept.result_file);
  CHECK(stored.result.hash == kept.result.hash);
  CHECK(stored.room == "main");
  CHECK(stored.replay == kept.replay.filename());
  CHECK(files() == std::set{kept.replay, kept.result_file});
  CHECK(recorder().counters().bytes_written == fs::file_size(kept.replay));
  CHECK(recorder().counters().replays_written == 1);
  CHECK(errors.empty());
  CHECK(result_event(kept, true).starts_with(R"({"event":"result","room":"main","replay":")" + kept.replay.string()));
}

TEST_CASE_FIXTURE(RecorderFixture, "each second is on disk while the race runs, and a stop completes the replay") {
  {
    RecordedRace running{recorder(), 1000};
    running.run_to(149);
    settle();
    check_verifies(replay_of("main"), 100, Ending::cut_short);
  }
  settle();
  check_verifies(replay_of("main"), 149, Ending::stopped);
  CHECK(saved.empty());
}

TEST_CASE_FIXTURE(RecorderFixture, "with recording off only the result is written") {
  settings.record = false;
  const SavedRace kept = race();
  CHECK(files() == std::set{kept.result_file});
  CHECK_HAS(result_event(kept, true), R"("replay":null)");
}

TEST_CASE_FIXTURE(RecorderFixture, "at 50 Hz a hung disk ends the replay, not the race, and the loss is reported") {
  settings.replay_limit_bytes = 100'000;
  std::unique_lock hung = hang_the_disk(*this);
  RecordedRace{recorder(), 2000}.run_to(2000);
  CHECK(recorder().counters().replays_overrun == 1);
  CHECK(recorder().queued_bytes() < 110'000);
  hung.unlock();
  settle();

  replay::Reader reader{replay_of("main")};
  CHECK(!replay::simulate(reader).difference);
  CHECK(reader.end().ending == Ending::overrun);
  CHECK(reader.ticks() > 0);
  CHECK_HAS(errors, "the replay ends at tick " + std::to_string(reader.ticks()) + ',');
  CHECK(saved.back().replay.empty());
  CHECK(replay::load_result(saved.back().result_file).result.ticks == 2000);
}

TEST_CASE_FIXTURE(RecorderFixture, "in turbo a hung disk holds the race, and nothing is lost") {
  settings.turbo_limit_bytes = 50'000;
  settings.replay_limit_bytes = 100'000;
  std::unique_lock hung = hang_the_disk(*this);
  RecordedRace turbo{recorder(), 2000};
  while (!turbo.finished() && !recorder().backlogged()) turbo.tick();
  CHECK(!turbo.finished());
  hung.unlock();
  while (!turbo.finished()) recorder().backlogged() ? settle() : turbo.tick();
  settle();
  check_verifies(saved.back().replay, 2000, Ending::finished);
  CHECK(errors.empty());
}

TEST_CASE_FIXTURE(RecorderFixture, "a result that finds the queue full is still announced and logged") {
  settings.result_limit_bytes = settings.replay_limit_bytes = 0;
  const SavedRace kept = race();
  CHECK(kept.result.ticks == 20);
  CHECK(files().empty());
  CHECK(recorder().counters().results_failed == 1);
  CHECK_HAS(errors, to_json(kept.result).text());
}

TEST_CASE_FIXTURE(RecorderFixture, "when nothing can be written the race goes on, and the next one tries again") {
  recorder();
  write("out", "a file where the folder was");
  const SavedRace lost = race("main", 200);
  CHECK(lost.replay.empty());
  CHECK(lost.result_file.empty());
  CHECK(recorder().counters().replays_failed == 1);
  CHECK(recorder().counters().results_failed == 1);
  CHECK_HAS(errors, "room \"main\": the replay cannot be written: " + path("out"));
  CHECK_HAS(errors, "Not a directory");

  fs::remove(path("out"));
  check_verifies(race().replay, 20, Ending::finished);
}

TEST_CASE_FIXTURE(RecorderFixture, "a hosted race's replay, result and folder are synced, unless that is off") {
  struct CountingDisk final : Disk {
    void write(const fs::path& path, Mode mode, ByteView bytes, bool sync) override {
      syncs += sync ? 1 : 0;
      Disk::write(path, mode, bytes, false);
    }
    void sync(const fs::path& /*folder*/) override { ++syncs; }
    std::atomic<int> syncs = 0;
  };
  for (const bool sync : {true, false}) {
    CountingDisk counting;
    settings.disk = &counting;
    settings.sync = sync;
    CHECK(fs::exists(race().result_file));
    restart();
    CHECK(counting.syncs == (sync ? 3 : 0));
  }
}

TEST_CASE_FIXTURE(RecorderFixture, "a disk that fills in mid-block leaves a replay with no hole") {
  RecordedRace running{recorder(), 300};
  running.run_to(100);
  settle();
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit nearly_full{fs::file_size(replay_of("main")) + 100, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &nearly_full);
  running.run_to(150);
  const bool settled = recorder().flush(120s);
  setrlimit(RLIMIT_FSIZE, &usual);
  REQUIRE(settled);

  running.run_to(300);
  settle();
  check_verifies(replay_of("main"), 100, Ending::cut_short);
  CHECK(recorder().counters().replays_failed == 1);
  CHECK(recorder().counters().results_written == 1);
}

TEST_CASE_FIXTURE(RecorderFixture, "a thousand rooms on four threads all get their replays, and hold no descriptors") {
  const auto descriptors = [] { return std::ranges::distance(fs::directory_iterator{"/proc/self/fd"}); };
  const auto descriptors_before = descriptors();
  Recorder& shared = recorder();
  std::array<std::list<RecordedRace>, 4> rooms;
  const auto run_all_to = [&](std::uint32_t tick) {
    std::vector<std::jthread> threads;
    threads.reserve(rooms.size());
    for (std::list<RecordedRace>& own : rooms) {
      threads.emplace_back([&] {
        while (own.size() < 250) own.emplace_back(shared, 70);
        for (RecordedRace& room : own) room.run_to(tick);
      });
    }
  };
  run_all_to(50);
  settle();
  CHECK(descriptors() == descriptors_before);
  run_all_to(70);
  settle();
  CHECK(files().size() == 2000);
  REQUIRE(saved.size() == 1000);
  for (const SavedRace& kept : saved) check_verifies(kept.replay, 70, Ending::finished);
}

}  // namespace
}  // namespace driftlock::server
