#include "client/tools/league/league_runner.hpp"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "client/tools/league/file_lock.hpp"
#include "shared/crypto/crypto.hpp"

namespace driftlock::league {
namespace {

// What the jobs share with the caller's thread.
struct Board {
  std::vector<const ScheduledRace*> waiting{};
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> is_stopping = false;

  std::mutex mutex{};
  std::condition_variable has_news{};
  std::vector<FinishedRace> finished{};
  std::exception_ptr failure{};
  int jobs_running = 0;
};

// Each race is hashed and synced while the next one runs.
void run_job(const RaceRunner::Setup& setup, const std::filesystem::path& folder, Board& board) {
  const auto store = [&](const RaceRun& run, const ScheduledRace& scheduled) {
    FinishedRace race = store_race(folder, run.folder, run.record, setup.file.league, scheduled);
    const std::scoped_lock lock{board.mutex};
    board.finished.push_back(std::move(race));
    board.has_news.notify_one();
  };
  std::exception_ptr failure;
  try {
    RaceRunner runner{setup};
    std::future<void> storing;
    for (std::size_t index = board.next++; index < board.waiting.size() && !board.is_stopping; index = board.next++) {
      std::optional<RaceRun> run = runner.run(*board.waiting[index]);
      if (!run) break;
      if (storing.valid()) storing.get();
      storing = std::async(std::launch::async, store, *std::move(run), *board.waiting[index]);
    }
    if (storing.valid()) storing.get();
  } catch (...) {
    failure = std::current_exception();
    board.is_stopping = true;
  }
  const std::scoped_lock lock{board.mutex};
  if (failure) board.failure = failure;
  --board.jobs_running;
  board.has_news.notify_one();
}

}  // namespace

void run_races(const LeagueFile& file, std::span<const ScheduledRace> schedule, const RunSettings& settings,
               FinishedRaces& finished) {
  const std::string name = fmt::format(".shard-{}-of-{}", settings.shard.index, settings.shard.count);
  const FileLock running{settings.folder / (name + ".lock"), FileLock::IfHeld::give_up};
  if (!running.is_ours())
    throw std::runtime_error(settings.folder.string() + ": another run of this league is under way there");
  const ScratchFolder scratch{settings.folder / name};

  Board board;
  for (const ScheduledRace& race : schedule) {
    if (settings.shard.holds(race) && !finished.contains(race.number)) board.waiting.push_back(&race);
  }
  const int job_count = settings.goes_on() ? std::min(settings.jobs, static_cast<int>(board.waiting.size())) : 0;
  board.jobs_running = job_count;
  std::vector<std::jthread> jobs;
  jobs.reserve(job_count);
  for (int job = 0; job < job_count; ++job) {
    jobs.emplace_back([&, job](const std::stop_token& stop) {
      const auto should_stop = [&] { return board.is_stopping || stop.stop_requested(); };
      run_job({file, scratch.path() / std::to_string(job), should_stop, settings.warn}, settings.folder, board);
    });
  }

  for (bool is_running = job_count > 0; is_running;) {
    std::unique_lock lock{board.mutex};
    board.has_news.wait_for(lock, 100ms, [&] { return !board.finished.empty() || board.jobs_running == 0; });
    for (FinishedRace& race : std::exchange(board.finished, {}))
      finished.emplace(race.scheduled.number, std::move(race));
    is_running = board.jobs_running > 0;
    lock.unlock();
    if (!settings.goes_on()) board.is_stopping = true;
  }
  if (board.failure) std::rethrow_exception(board.failure);
}

ScratchFolder::ScratchFolder(std::filesystem::path path) : path_(std::move(path)) {
  std::filesystem::remove_all(path_);
  std::filesystem::create_directory(path_);
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
}

ScratchFolder::ScratchFolder()
    : ScratchFolder(std::filesystem::temp_directory_path() /
                    fmt::format("driftlock-league-{:x}", crypto::Entropy::from_system().draw<std::uint64_t>())) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace driftlock::league
