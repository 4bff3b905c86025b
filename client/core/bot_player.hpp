// The built-in driver as a client's player.
#pragma once

#include "client/core/player.hpp"
#include "shared/driver/bot.hpp"

namespace driftlock::client {

// The plan for the course last asked about, so that bots who race together work it out once.
class PlanCache {
 public:
  std::shared_ptr<const RacePlan> plan_for(const Course& course);

 private:
  std::shared_ptr<const Track> track_;
  std::vector<wire::RuleValue> rules_;
  std::shared_ptr<const RacePlan> plan_;
};

class BotPlayer : public Player {
 public:
  BotPlayer(PlanCache& plans, Skill skill) : plans_(&plans), skill_(skill) {}

  void prepare(const Course& course) override { plan_ = plans_->plan_for(course); }
  void begin(std::optional<int> seat, std::uint64_t seed) override;
  Input drive(const RaceView& view, int lag_ticks) override { return bot_ ? bot_->drive(view, lag_ticks) : Input{}; }

 protected:
  void adopt(const World& world) {
    if (bot_) bot_->adopt(world);
  }

 private:
  PlanCache* plans_;
  Skill skill_;
  std::shared_ptr<const RacePlan> plan_;
  std::optional<Bot> bot_;
};

}  // namespace driftlock::client
