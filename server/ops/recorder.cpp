#include "server/ops/recorder.hpp"

#include <fmt/core.h>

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

}  // namespace

Recorder::Recorder(Settings settings, Listener listener)
    : settings_(std::move(settings)),
      listener_(std::move(listener)),
      races_(settings_.folder, settings_.keep, settings_.server_key),
      load_tests_(settings_.folder / "load", load_tests_to_keep(settings_.keep), settings_.server_key) {
  std::error_code error;
  std::filesystem::create_directories(settings_.folder, error);
  if (error)
    throw BadInput(fmt::format("--out: cannot make the folder {}: {}", settings_.folder.string(), error.message()));
}

std::vector<ListedRace> Recorder::list(std::size_t most) const {
  std::vector<ListedRace> listed;
  for (const std::string& name : races_.newest(most)) {
    ListedRace race{name, is_file(races_.replay_path(name)), std::nullopt};
    try {
      if (is_file(races_.result_path(name))) race.result = replay::load_result(races_.result_path(name));
    } catch (const BadInput& error) {
      listener_.complain(error.what());
    }
    if (race.has_replay || race.result) listed.push_back(std::move(race));
  }
  return listed;
}

std::optional<std::filesystem::path> Recorder::find_replay(std::string_view name) const {
  if (name.ends_with(replay::kExtension)) name.remove_suffix(replay::kExtension.size());
  if (!races_.is_ours(name)) return std::nullopt;
  const std::filesystem::path path = races_.replay_path(std::string{name});
  return is_file(path) ? std::optional{path} : std::nullopt;
}

void Recorder::write_replay(RaceFiles& files, void (RaceFiles::*write)(ByteView),
                            const std::function<Bytes()>& encode) {
  try {
    const Bytes bytes = encode();
    (files.*write)(bytes);
    if (files.replay_is_sound()) counters_.bytes_written += bytes.size();
  } catch (const std::runtime_error& error) {
    ++counters_.replays_failed;
    complain(files.room(), fmt::format("the replay cannot be written: {}", error.what()));
  }
}

void Recorder::conclude(RaceFiles& files, const replay::End& end) {
  write_replay(files, &RaceFiles::extend_replay, [&] { return encoder_.end(end); });
  const bool whole = files.replay_is_sound() && end.ending != replay::Ending::overrun;
  if (whole) ++counters_.replays_written;

  std::filesystem::path result_file;
  try {
    if (end.result) result_file = files.save_result(*end.result, whole);
  } catch (const std::runtime_error& error) {
    report_lost_result(files.room(), *end.result, error.what());
  }
  if (!result_file.empty()) ++counters_.results_written;
  for (const std::string& complaint : files.close()) listener_.complain(complaint);
  if (end.result) listener_.saved({files.room(), *end.result, whole ? files.replay_path() : "", result_file});
}

void Recorder::report_lost_result(const std::string& room, const RaceResult& result, std::string_view cause) {
  ++counters_.results_failed;
  complain(room, fmt::format("the result cannot be written: {}. It was {}", cause, to_json(result).text()));
}

void Recorder::complain(const std::string& room, std::string_view what) const {
  listener_.complain(fmt::format("room \"{}\": {}", room, what));
}

Recording::Recording(Recorder& recorder, replay::Header header, SharedBytes packed_track, const World& start,
                     bool is_private)
    : recorder_(&recorder),
      files_(std::make_shared<RaceFiles>(recorder.archive_for(header.room), header.room, header.started, is_private)) {
  if (!recorder.settings_.record) return;
  tape_.emplace(start);
  const std::size_t bytes = bytes_held(header);
  auto job = [&recorder, files = files_, header = std::move(header), track = std::move(packed_track)] {
    recorder.write_replay(*files, &RaceFiles::open_replay, [&] { return recorder.encoder_.opening(header, *track); });
  };
  if (!recorder.queue_.offer(bytes, recorder.settings_.replay_limit_bytes, std::move(job))) give_up(0);
}

Recording::~Recording() { close(std::nullopt); }

void Recording::send_block() {
  replay::Block block = tape_->take();
  const std::size_t bytes = bytes_held(block);
  const std::uint32_t ticks_before = block.first_tick - 1;
  auto job = [recorder = recorder_, files = files_, block = std::move(block)] {
    recorder->write_replay(*files, &RaceFiles::extend_replay, [&] { return recorder->encoder_.block(block); });
  };
  if (!recorder_->queue_.offer(bytes, recorder_->settings_.replay_limit_bytes, std::move(job))) give_up(ticks_before);
}

// Frames after a hole could never be simulated, so the replay ends at the first block that is lost.
void Recording::give_up(std::uint32_t last_tick) {
  tape_.reset();
  overrun_ = true;
  ++recorder_->counters_.replays_overrun;
  recorder_->complain(
      files_->room(),
      fmt::format("the disk cannot keep up: the replay ends at tick {}, and the race goes on", last_tick));
}

void Recording::close(const std::optional<RaceResult>& result) {
  if (!files_) return;
  if (tape_ && !tape_->empty()) send_block();
  tape_.reset();

  using replay::Ending;
  const replay::End end{overrun_ ? Ending::overrun : (result ? Ending::finished : Ending::stopped), result};
  const std::shared_ptr<RaceFiles> files = std::move(files_);
  const auto job = [recorder = recorder_, files, end] { recorder->conclude(*files, end); };
  if (recorder_->queue_.offer(bytes_held(end), recorder_->settings_.result_limit_bytes, job) || !result) return;
  recorder_->report_lost_result(files->room(), *result, "the disk cannot keep up");
  recorder_->listener_.saved({files->room(), *result});
}

}  // namespace driftlock::server
