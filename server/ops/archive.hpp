// A folder of races: it names their files, knows which are its own, and removes the oldest of those.
//
// A name ends in a checksum of the rest of it and the server's key. So a file that somebody renamed, copied under
// another name or brought from another server is never taken for ours, and there is no list on disk to fall out of
// step.
#pragma once

#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

#include "shared/replay/result_file.hpp"

namespace driftlock::server {

// Safe from any thread, and never holds its lock while it waits for the disk.
class Archive {
 public:
  // The most races that it remembers. With no limit on keeping, older ones stay on disk but are not listed.
  static constexpr std::size_t kMaxRaces = 1'000'000;

  // Finds the races of earlier runs. A `keep` of 0 removes nothing.
  Archive(std::filesystem::path folder, std::size_t keep, std::string server_key);

  // Such as 20260314T190509.250Z-main-3fa81c07. Names differ, and sort by time.
  std::string name_race(replay::WallTime started, std::string_view room);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::filesystem::path replay_path(const std::string& name) const;
  [[nodiscard]] std::filesystem::path result_path(const std::string& name) const;
  [[nodiscard]] bool is_ours(std::string_view name) const;

  // For a race that has ended. Returns a complaint for each old file that could not be removed.
  std::vector<std::string> admit(std::string name);

  // Newest first.
  [[nodiscard]] std::vector<std::string> newest(std::size_t count) const;

 private:
  [[nodiscard]] std::string with_mark(std::string_view unmarked) const;
  std::optional<std::string> take_surplus();

  std::filesystem::path folder_;
  std::size_t keep_;
  std::string server_key_;
  mutable std::mutex mutex_;
  replay::WallTime last_named_{};
  std::deque<std::string> names_;  // oldest first
};

}  // namespace driftlock::server
