#include "server/ops/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "shared/replay/replay.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace driftlock::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMarkLetters = 9;  // a hyphen and eight digits

bool is_plain(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
         letter == '-' || letter == '_';
}

// A room's name is a stranger's text, so only its plainest letters reach a file's.
std::string plain_letters(std::string_view room) {
  constexpr std::size_t kMostLetters = 48;
  std::string letters{room.substr(0, kMostLetters)};
  std::ranges::replace_if(letters, std::not_fn(is_plain), '_');
  return letters;
}

}  // namespace

Archive::Archive(fs::path folder, std::size_t keep, std::string server_key)
    : folder_(std::move(folder)), keep_(keep), server_key_(std::move(server_key)) {
  std::set<std::string> found;
  std::error_code no_folder_yet;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder_, no_folder_yet}) {
    const fs::path& path = entry.path();
    const std::string name = path.stem();
    if (is_ours(name) && (path == replay_path(name) || path == result_path(name))) found.insert(name);
  }
  names_.assign(found.begin(), found.end());
}

std::string Archive::name_race(replay::WallTime started, std::string_view room) {
  const std::scoped_lock lock{mutex_};
  last_named_ = std::max(started, last_named_ + replay::WallTime::duration{1});
  std::string stamp = replay::time_text(last_named_);
  std::erase_if(stamp, [](char letter) { return letter == '-' || letter == ':'; });
  return with_mark(stamp + '-' + plain_letters(room));
}

fs::path Archive::replay_path(const std::string& name) const { return (folder_ / name) += replay::kExtension; }
fs::path Archive::result_path(const std::string& name) const { return (folder_ / name) += replay::kResultExtension; }

// The mark guards against accidents and is no secret, so the letters are checked too.
bool Archive::is_ours(std::string_view name) const {
  return name.size() > kMarkLetters &&
         std::ranges::all_of(name, [](char letter) { return is_plain(letter) || letter == '.'; }) &&
         name == with_mark(name.substr(0, name.size() - kMarkLetters));
}

std::vector<std::string> Archive::admit(std::string name) {
  {
    const std::scoped_lock lock{mutex_};
    names_.push_back(std::move(name));
  }
  std::vector<std::string> complaints;
  while (const std::optional<std::string> oldest = take_surplus()) {
    if (keep_ == 0) continue;
    for (const fs::path& path : {replay_path(*oldest), result_path(*oldest)}) {
      std::error_code error;
      fs::remove(path, error);
      if (error) complaints.push_back(fmt::format("{}: cannot remove it: {}", path.string(), error.message()));
    }
  }
  return complaints;
}

std::vector<std::string> Archive::newest(std::size_t count) const {
  const std::scoped_lock lock{mutex_};
  return {names_.rbegin(), names_.rbegin() + static_cast<std::ptrdiff_t>(std::min(count, names_.size()))};
}

std::string Archive::with_mark(std::string_view unmarked) const {
  const std::string keyed = server_key_ + std::string{unmarked};
  return fmt::format("{}-{:08x}", unmarked, XXH32(keyed.data(), keyed.size(), 0));
}

std::optional<std::string> Archive::take_surplus() {
  const std::scoped_lock lock{mutex_};
  if (names_.size() <= (keep_ == 0 ? kMaxRaces : keep_)) return std::nullopt;
  std::string oldest = std::move(names_.front());
  names_.pop_front();
  return oldest;
}

}  // namespace driftlock::server
