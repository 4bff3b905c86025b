// Writes every room's replays and results. A tick only copies; one thread compresses and writes for all of them.
#pragma once

#include <future>
#include <memory>

#include "server/ops/archive.hpp"
#include "server/ops/disk.hpp"
#include "server/ops/work_queue.hpp"
#include "shared/replay/block_recorder.hpp"
#include "shared/replay/encode.hpp"

namespace driftlock::server {

class RaceFiles;

// A finished race, once its files are written. A path is empty if that file is missing or not whole.
struct SavedRace {
  std::string room;
  RaceResult result;
  std::filesystem::path replay{};
  std::filesystem::path result_file{};
};

struct ListedRace {
  std::string name;
  bool has_replay = false;
  std::optional<replay::StoredResult> result;  // none for a race that was stopped
};

// Safe from any thread. It must outlive its recordings, and its destructor writes what still waits.
class Recorder {
 public:
  // Such races have folders and limits of their own, so they never push out hosted ones.
  static constexpr std::size_t kKeptGuestRaces = 1000;
  static constexpr std::size_t kMaxLoadTestRaces = 100;

  struct Settings {
    std::filesystem::path folder;
    bool record = true;    // results are written either way
    std::size_t keep = 0;  // of hosted races; 0 keeps all
    std::string server_key{};
    bool sync = true;  // for hosted races
    Disk* disk = &Disk::system();

    // Of memory that waits for the disk. Past the first, `backlogged` holds turbo races. Past the second, a replay ends
    // where it is. Past the third, a result goes only to `saved` and the log.
    std::size_t turbo_limit_bytes = 1 << 20;
    std::size_t replay_limit_bytes = 64 << 20;
    std::size_t result_limit_bytes = 80 << 20;
  };

  // Called on the recorder's thread, or on a tick's when the queue is full. They must not block.
  struct Listener {
    std::function<void(Severity severity, std::string_view line)> log;
    std::function<void(const SavedRace&)> saved;
  };

  struct Counters {
    std::atomic<std::uint64_t> bytes_written = 0;
    std::atomic<std::uint64_t> replays_written = 0;  // to their end, whether or not the race finished
    std::atomic<std::uint64_t> replays_failed = 0;   // the disk refused a write
    std::atomic<std::uint64_t> replays_overrun = 0;  // the disk was too slow
    std::atomic<std::uint64_t> results_written = 0;
    std::atomic<std::uint64_t> results_failed = 0;
    std::atomic<std::uint64_t> exceptions = 0;

    [[nodiscard]] std::uint64_t lost_replays() const { return replays_failed + replays_overrun; }
  };

  Recorder(Settings settings, Listener listener);

  // A turbo race seals nothing while this holds, and so never loses a block. It costs one atomic load.
  [[nodiscard]] bool backlogged() const { return queue_.held_bytes() > settings_.turbo_limit_bytes; }

  // False if something still waits when the time is up.
  bool flush(Duration patience) { return queue_.flush(patience); }

  // Writes the state, after all that has been given to the recorder so far. A failure is logged, and is in the future.
  std::shared_future<void> in_turn(std::function<void()> write_state);

  // Before a hosted race of an earlier run goes on: cuts its replay to this size. It waits for the disk.
  void reopen(const std::string& name, std::uintmax_t replay_bytes);

  [[nodiscard]] const Archive& hosted() const { return hosted_; }
  void log(Severity severity, const std::string& room, std::string_view what) const;

  [[nodiscard]] const Counters& counters() const { return counters_; }
  [[nodiscard]] std::size_t queued_bytes() const { return queue_.held_bytes(); }

  // The rest read the disk, so they are not for a tick's thread, and they leave load tests out. The list is of ended
  // races, newest first. `name` is a listed one, with or without .dlr; any other text finds nothing.
  [[nodiscard]] std::vector<ListedRace> list(std::size_t most) const;
  [[nodiscard]] std::optional<std::filesystem::path> find_replay(std::string_view name) const;

  // A public race has finished, has its replay, and was open to all. The list has the newest `most` hosted ones and the
  // newest `most` of guests, newest first. Any public race is found by its name, however old, and under whatever key.
  [[nodiscard]] std::vector<replay::StoredResult> list_public(std::size_t most);
  [[nodiscard]] std::optional<std::filesystem::path> find_public_replay(std::string_view name) const;

 private:
  friend class Recording;

  Archive& archive_for(RoomKind kind);

  // These run on the queue's thread.
  void write_replay(RaceFiles& files, void (RaceFiles::*write)(ByteView), const std::function<Bytes()>& encode);
  void conclude(RaceFiles& files, const replay::End& end);

  void report_lost_result(const std::string& room, const RaceResult& result, std::string_view cause);

  Settings settings_;
  Listener listener_;
  Counters counters_;
  Archive hosted_;
  Archive guests_;
  Archive load_tests_;
  replay::Encoder encoder_;
  WorkQueue queue_;  // last, so that its jobs end while the rest still stands
};

// One race. It belongs to the room's thread, and never waits for the disk.
class Recording {
 public:
  // `packed_track` comes from wire::pack_track, and `start` is the world of tick 0.
  Recording(Recorder& recorder, replay::Header header, SharedBytes packed_track, const World& start, RoomKind kind,
            bool is_private);

  // Goes on with a replay that the recorder has reopened.
  Recording(Recorder& recorder, const std::string& room, const RecoveredRace& recovered, bool is_private);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;

  // Unless it has finished, the replay is completed as that of a stopped race.
  ~Recording();

  // After every step.
  void add(const wire::SealedFrame& sealed, const World& world, const Events& events) {
    if (!blocks_) return;
    blocks_->add(sealed, world, events);
    if (blocks_->full()) send_block();
  }

  void finish(const RaceResult& result) { close(result); }

  // Of its files.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  void send_block();
  void give_up(std::uint32_t last_tick);
  void close(const std::optional<RaceResult>& result);

  Recorder* recorder_;
  std::shared_ptr<RaceFiles> files_;  // null once closed; only the recorder's thread changes it
  std::string name_;
  std::optional<replay::BlockRecorder> blocks_;  // none when nothing more is to be recorded
  bool overrun_ = false;
};

}  // namespace driftlock::server
