// A seat's allowance of thinking time in a match, like a chess clock with an increment. It runs while the race waits
// for the seat's input.
#pragma once

#include <algorithm>
#include <utility>

#include "server/core/status.hpp"

namespace driftlock::server {

class ThinkClock {
 public:
  // To begin with, for a first decision that has a model to load.
  static constexpr Duration kCredit = 1s;

  // A race that waits reads the clock every other tick. A much longer gap is the server's own stall, and is not
  // charged.
  static constexpr Duration kLongestCharge = 100ms;

  explicit ThinkClock(Duration each_tick) : each_tick_(each_tick) {}

  // `was_running` is for the time since the last call. The first call starts the clock.
  void advance(Instant now, bool was_running) {
    if (read_at_ == kNever) read_at_ = now;
    if (now <= read_at_) return;
    const Duration elapsed = now - std::exchange(read_at_, now);
    if (was_running) stats_.used += std::min(elapsed, kLongestCharge);
  }

  void add_tick() { ++stats_.ticks; }
  void mark_overspent() { stats_.overspent = true; }

  [[nodiscard]] bool has_run_out() const { return stats_.used > kCredit + each_tick_ * stats_.ticks; }
  [[nodiscard]] const Thinking& stats() const { return stats_; }

 private:
  Duration each_tick_;
  Instant read_at_ = kNever;
  Thinking stats_;
};

}  // namespace driftlock::server
