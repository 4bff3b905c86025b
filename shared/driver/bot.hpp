// The built-in driver. It sees only the render view, so it drives the same from either feed or inside the server.
#pragma once

#include <cstdint>
#include <memory>

#include "shared/base/bytes.hpp"
#include "shared/driver/skill.hpp"
#include "shared/driver/step_budget.hpp"
#include "shared/sim/frame.hpp"
#include "shared/sim/view.hpp"

namespace driftlock {

class Track;
struct Rules;
struct World;

// The racing lines of one track under one set of rules. It takes up to a second to work out, so share it.
class RacePlan;
std::shared_ptr<const RacePlan> plan_race(std::shared_ptr<const Track> track, const Rules& rules);

struct BotSettings {
  bool keeps_to_budget = true;
  bool respawns_when_lost = true;

  friend bool operator==(BotSettings, BotSettings) = default;
};

// A training save holds only the learner's inputs, so one of format 1 restores only against rivals that drive like
// this.
inline constexpr BotSettings kFormat1Bot{.keeps_to_budget = false, .respawns_when_lost = false};

class Bot {
 public:
  Bot(std::shared_ptr<const RacePlan> plan, int seat, Skill skill, std::uint64_t seed, BotSettings settings = {});
  Bot(const Bot& other);  // drives on just as the other would
  Bot(Bot&&) noexcept;
  Bot& operator=(const Bot& other) { return *this = Bot{other}; }
  Bot& operator=(Bot&&) noexcept;
  ~Bot();

  // The input for frame `view.tick + 1 + lag_ticks`. Call once for each frame; the view may repeat or skip, and the
  // first may be from mid-race. The bot makes up for the lag by itself, from the inputs that it last gave.
  Input drive(const RaceView& view, int lag_ticks = 0);

  // The same, for one of several bots on a thread, which share the tick's budget. The form above has one to itself.
  Input drive(const RaceView& view, StepBudget& budget, int lag_ticks = 0);

  // For a caller that has the world of the view that it is about to give. The bot then need not step its own racer
  // through the ticks since its last view.
  void adopt(const World& world);

  // What it has in mind, for a save. A bot that was made alike and recalls this drives on just as this one would.
  [[nodiscard]] Bytes memory() const;

  // It ignores the memory of a release that drives differently, and picks the race up from the next view.
  void recall(ByteView memory);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace driftlock
