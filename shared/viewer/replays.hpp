// Lists replays, and serves their reels. A request only ever picks from the list, so it cannot name a file.
#pragma once

#include <deque>
#include <future>

#include "shared/http/json_answers.hpp"
#include "shared/link/time.hpp"
#include "shared/viewer/reel.hpp"

namespace driftlock::viewer {

// Gives the newest races. One that is private or has no replay is then neither listed nor served.
using PastRaces = std::function<std::vector<replay::StoredResult>(std::size_t most)>;

// What a link calls a replay: its file's stem, with `_` for each byte that a URL would escape.
std::string replay_id(const std::filesystem::path& file);

class Replays {
 public:
  static constexpr std::size_t kMaxListed = 100;
  static constexpr std::size_t kMaxReels = 4;  // in memory
  static constexpr Duration kListLife = 1s;

  Replays(std::filesystem::path folder, PastRaces past_races)
      : folder_(std::move(folder)), past_races_(std::move(past_races)) {}

  Json list();

  // `part` is empty for the facts, `opening`, or a page's number. Reels are made on another thread, one at a time, and
  // the answer meanwhile is 202.
  HttpResponse answer(std::string_view id, std::string_view part);

 private:
  struct Loan {
    std::string id;
    std::shared_future<Reel> reel;
  };

  const std::vector<replay::StoredResult>& races();
  std::optional<Loan> take_loan(std::string_view id);
  [[nodiscard]] bool is_busy() const;

  std::filesystem::path folder_;
  PastRaces past_races_;
  std::vector<replay::StoredResult> races_;
  Instant listed_at_ = kAtOnce;
  std::deque<Loan> loans_;  // the most recently asked for is last
};

}  // namespace driftlock::viewer
