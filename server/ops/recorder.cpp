#include "server/ops/recorder.hpp"

#include <fmt/format.h>

#include <map>

#include "server/ops/race_files.hpp"
#include "shared/base/bad_input.hpp"

namespace driftlock::server {
namespace {

// Estimates of the memory that a waiting job holds. The track is shared, and costs nothing more.
std::size_t bytes_held(const replay::Header& header) {
  return sizeof header + header.rules.size() * 2 * sizeof(wire::RuleValue) + header.seats.size() * sizeof(wire::Seat);
}

std::size_t bytes_held(const replay::Block& block) {
  return block.frames.capacity() * sizeof(wire::SealedFrame) + block.poses.capacity() * sizeof(RacerView) +
         block.prop_eyes.capacity();
}

std::size_t bytes_held(const replay::End& end) {
  const std::size_t racers = end.result ? end.result->standings.size() : 0;
  const std::size_t laps = end.result ? end.result->laps : 0;
  return sizeof(RaceFiles) + sizeof end + racers * (sizeof(Standing) + sizeof(std::string) + laps * sizeof(double));
}

std::size_t load_tests_to_keep(std::size_t keep) {
  return keep == 0 ? Recorder::kMaxLoadTestRaces : std::min(keep, Recorder::kMaxLoadTestRaces);
}

bool is_file(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(std::filesystem::symlink_status(path, absent));
}

std::optional<replay::StoredResult> public_result(const Archive& archive, const std::string& name) try {
  if (!is_file(archive.result_path(name)) || !is_file(archive.replay_path(name))) return std::nullopt;
  replay::StoredResult stored = replay::load_result(archive.result_path(name));
  if (stored.is_private || stored.replay != archive.replay_path(name).filename()) return std::nullopt;
  return stored;
} catch (const BadInput&) {
  return std::nullopt;  // nothing then says that it had no password
}

}  // namespace

// Only hosted races are synced, so that strangers cannot make the recorder wait for the disk.
Recorder::Recorder(Settings settings, Listener listener)
    : settings_(std::move(settings)),
      listener_(std::move(listener)),
      hosted_({settings_.folder, settings_.keep, settings_.server_key, settings_.sync, listener_.log}),
      guests_({settings_.folder / "guests", kKeptGuestRaces, settings_.server_key, false, listener_.log}),
      load_tests_(
          {settings_.folder / "load", load_tests_to_keep(settings_.keep), settings_.server_key, false, listener_.log}),
      queue_([this](const std::exception& error) {
        ++counters_.exceptions;
        listener_.log(Severity::error, fmt::format("the recorder failed, and goes on: {}", error.what()));
      }) {}

Archive& Recorder::archive_for(RoomKind kind) {
  if (kind == RoomKind::hosted) return hosted_;
  return kind == RoomKind::guest ? guests_ : load_tests_;
}

std::vector<ListedRace> Recorder::list(std::size_t most) const {
  std::map<Archive::Race, const Archive*, std::greater<>> newest;
  for (const Archive* archive : {&hosted_, &guests_}) {
    for (Archive::Race& race : archive->newest(most)) newest.emplace(std::move(race), archive);
  }
  std::vector<ListedRace> listed;
  for (const auto& [race, archive] : newest) {
    if (listed.size() == most) break;
    ListedRace found{race.name, is_file(archive->replay_path(race.name)), std::nullopt};
    try {
      if (const auto path = archive->result_path(race.name); is_file(path)) found.result = replay::load_result(path);
    } catch (const BadInput& error) {
      listener_.log(Severity::error, error.what());
    }
    if (found.has_replay || found.result) listed.push_back(std::move(found));
  }
  return listed;
}

std::optional<std::filesystem::path> Recorder::find_replay(std::string_view name) const {
  if (name.ends_with(replay::kExtension)) name.remove_suffix(replay::kExtension.size());
  for (const Archive* archive : {&hosted_, &guests_}) {
    std::filesystem::path path = archive->replay_path(std::string{name});
    if (archive->is_ours(name) && is_file(path)) return path;
  }
  return std::nullopt;
}

std::vector<replay::StoredResult> Recorder::list_public(std::size_t most) {
  std::vector<replay::StoredResult> listed;
  for (Archive* archive : {&hosted_, &guests_}) {
    const std::size_t enough = listed.size() + most;
    std::optional<Archive::Race> race = Archive::Race{kNever, {}};
    while (listed.size() < enough && (race = archive->maybe_public_before(*race))) {
      if (std::optional<replay::StoredResult> stored = public_result(*archive, race->name)) {
        listed.push_back(*std::move(stored));
      } else {
        archive->note_not_public(*race);
      }
    }
  }
  std::ranges::sort(listed, std::greater{}, &replay::StoredResult::replay);
  return listed;
}

std::optional<std::filesystem::path> Recorder::find_public_replay(std::string_view name) const {
  if (name.empty() || !is_plain_name(name)) return std::nullopt;
  for (const Archive* archive : {&hosted_, &guests_}) {
    if (public_result(*archive, std::string{name})) return archive->replay_path(std::string{name});
  }
  return std::nullopt;
}

void Recorder::write_replay(RaceFiles& files, void (RaceFiles::*write)(ByteView),
                            const std::function<Bytes()>& encode) {
  try {
    const Bytes bytes = encode();
    (files.*write)(bytes);
    if (files.replay_is_sound()) counters_.bytes_written += bytes.size();
  } catch (const std::exception& error) {
    files.abandon_replay();
    ++counters_.replays_failed;
    log(Severity::error, files.room(), fmt::format("the replay cannot be written: {}", error.what()));
  }
}

void Recorder::conclude(RaceFiles& files, const replay::End& end) {
  write_replay(files, &RaceFiles::end_replay, [&] { return encoder_.end(end); });
  const bool whole = files.replay_is_sound() && end.ending != replay::Ending::overrun;
  if (whole) ++counters_.replays_written;

  std::filesystem::path result_file;
  try {
    if (end.result) result_file = files.save_result(*end.result, whole);
  } catch (const std::exception& error) {
    report_lost_result(files.room(), *end.result, error.what());
  }
  if (!result_file.empty()) ++counters_.results_written;
  files.close();
  if (end.result) listener_.saved({files.room(), *end.result, whole ? files.replay_path() : "", result_file});
}

void Recorder::report_lost_result(const std::string& room, const RaceResult& result, std::string_view cause) {
  ++counters_.results_failed;
  log(Severity::error, room, fmt::format("the result cannot be written: {}. It was {}", cause, to_json(result).text()));
}

void Recorder::log(Severity severity, const std::string& room, std::string_view what) const {
  listener_.log(severity, fmt::format("room \"{}\": {}", room, what));
}

std::shared_future<void> Recorder::in_turn(std::function<void()> write_state) {
  constexpr std::size_t kUsualStateBytes = 2048;
  const auto done = std::make_shared<std::promise<void>>();
  std::shared_future<void> outcome = done->get_future();
  const auto fail = [this, done](std::string_view cause) {
    const std::string message = fmt::format("the state cannot be saved: {}", cause);
    listener_.log(Severity::error, message);
    done->set_exception(std::make_exception_ptr(std::runtime_error{message}));
  };
  auto job = [done, fail, write = std::move(write_state)] {
    try {
      write();
      done->set_value();
    } catch (const std::exception& error) {
      fail(error.what());
    }
  };
  if (!queue_.offer(kUsualStateBytes, settings_.result_limit_bytes, std::move(job))) fail("the disk cannot keep up");
  return outcome;
}

void Recorder::reopen(const std::string& name, std::uintmax_t replay_bytes) {
  settings_.disk->truncate(hosted_.replay_path(name), replay_bytes);
  settings_.disk->remove(hosted_.draft_path(name));
  hosted_.reopen(name);
}

Recording::Recording(Recorder& recorder, replay::Header header, SharedBytes packed_track, const World& start,
                     RoomKind kind, bool is_private)
    : recorder_(&recorder),
      files_(std::make_shared<RaceFiles>(recorder.archive_for(kind), *recorder.settings_.disk, header.room,
                                         header.started, is_private)),
      name_(files_->name()) {
  if (!recorder.settings_.record) return;
  blocks_.emplace(start);
  const std::size_t bytes = bytes_held(header);
  auto job = [&recorder, files = files_, header = std::move(header), track = std::move(packed_track)] {
    recorder.write_replay(*files, &RaceFiles::open_replay, [&] { return recorder.encoder_.opening(header, *track); });
  };
  if (!recorder.queue_.offer(bytes, recorder.settings_.replay_limit_bytes, std::move(job))) give_up(0);
}

Recording::Recording(Recorder& recorder, const std::string& room, const RecoveredRace& recovered, bool is_private)
    : recorder_(&recorder),
      files_(
          std::make_shared<RaceFiles>(recorder.hosted_, *recorder.settings_.disk, room, recovered.started, is_private)),
      name_(recovered.saved.name),
      blocks_(recovered.race.world()) {
  files_->adopt_replay(name_);
}

// It may be an exception that is ending the room.
Recording::~Recording() {
  try {
    close(std::nullopt);
  } catch (const std::exception&) {
    ++recorder_->counters_.replays_failed;
  }
}

void Recording::send_block() {
  replay::Block block = blocks_->take();
  const std::size_t bytes = bytes_held(block);
  const std::uint32_t ticks_before = block.first_tick - 1;
  auto job = [recorder = recorder_, files = files_, block = std::move(block)] {
    recorder->write_replay(*files, &RaceFiles::extend_replay, [&] { return recorder->encoder_.block(block); });
  };
  if (!recorder_->queue_.offer(bytes, recorder_->settings_.replay_limit_bytes, std::move(job))) give_up(ticks_before);
}

// Frames after a hole could never be simulated, so the replay ends at the first block that is lost.
void Recording::give_up(std::uint32_t last_tick) {
  blocks_.reset();
  overrun_ = true;
  ++recorder_->counters_.replays_overrun;
  recorder_->log(Severity::error, files_->room(),
                 fmt::format("the disk cannot keep up: the replay ends at tick {}, and the race goes on", last_tick));
}

void Recording::close(const std::optional<RaceResult>& result) {
  if (!files_) return;
  if (blocks_ && !blocks_->empty()) send_block();
  blocks_.reset();

  using replay::Ending;
  const replay::End end{overrun_ ? Ending::overrun : (result ? Ending::finished : Ending::stopped), result};
  const std::shared_ptr<RaceFiles> files = std::move(files_);
  const auto job = [recorder = recorder_, files, end] { recorder->conclude(*files, end); };
  if (recorder_->queue_.offer(bytes_held(end), recorder_->settings_.result_limit_bytes, job) || !result) return;
  recorder_->report_lost_result(files->room(), *result, "the disk cannot keep up");
  recorder_->listener_.saved({files->room(), *result});
}

}  // namespace driftlock::server
