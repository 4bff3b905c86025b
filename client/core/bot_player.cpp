#include "client/core/bot_player.hpp"

namespace driftlock::client {

std::shared_ptr<const RacePlan> PlanCache::plan_for(const Course& course) {
  std::vector<wire::RuleValue> rules = wire::values_of(course.rules);
  if (course.track != track_ || rules != rules_) {
    plan_ = plan_race(course.track, course.rules);
    track_ = course.track;
    rules_ = std::move(rules);
  }
  return plan_;
}

void BotPlayer::begin(std::optional<int> seat, std::uint64_t seed) {
  bot_.reset();
  if (seat) bot_.emplace(plan_, *seat, skill_, seed);
}

}  // namespace driftlock::client
