// Watches a race's seats, and names in the log those that hold it up, fall silent or come back.
#pragma once

#include <array>

#include "server/core/observer.hpp"
#include "server/core/status.hpp"

namespace driftlock::server {

class Steward {
 public:
  static constexpr Duration kReviewInterval = 250ms;

  void review(Instant now, int seat, const Conduct& conduct, std::string_view name, const link::Quality& quality,
              const RoomLog& log);

  // Tells the observer of the late and filled inputs that it has not heard of yet.
  void tally(int seat, const Conduct& conduct, Observer& observer);

 private:
  static constexpr Duration kComplaintInterval = 5s;
  static constexpr std::uint32_t kLateInputsWorthNaming = 10;

  struct Record {
    bool stood_in = false;
    bool budget_spent = false;
    std::uint32_t late_inputs_named = 0;
    Instant complained_at = kAtOnce;
    Conduct tallied;
  };

  std::array<Record, kMaxRacers> records_{};
};

}  // namespace driftlock::server
