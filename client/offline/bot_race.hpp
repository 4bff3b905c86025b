// A race among bots, with no network and no clock.
#pragma once

#include <memory>
#include <vector>

#include "shared/driver/bot.hpp"
#include "shared/sim/rules.hpp"
#include "shared/sim/scoreboard.hpp"
#include "shared/sim/setup.hpp"

namespace driftlock {

struct BotRaceSetup {
  int racers = 8;
  int laps = 3;
  std::uint64_t seed = 1;
  Skill skill = kDefaultSkill;

  [[nodiscard]] RaceSetup line_up() const { return {seed, laps, std::vector<Entrant>(racers)}; }
};

// Metres past the line of the first lap; negative on the grid.
double metres_raced(const Track& track, const Progress& progress);

class BotRace {
 public:
  // On a track that nobody can finish, the field retires after this long with no racer getting any further.
  static constexpr std::uint32_t kPatienceTicks = 120 * kTicksPerSecond;

  BotRace(std::shared_ptr<const Track> track, const Rules& rules, const std::shared_ptr<const RacePlan>& plan,
          const BotRaceSetup& setup);

  // Returns the frame that it stepped.
  Frame step();

  [[nodiscard]] bool finished() const { return world_.race.phase == Phase::finished; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const RaceView& view() const { return view_; }
  [[nodiscard]] const Events& events() const { return events_; }
  [[nodiscard]] std::vector<Standing> standings() const { return scoreboard_.standings(world_); }

 private:
  bool is_hopeless();

  std::shared_ptr<const Track> track_;
  Rules rules_;
  World world_;
  Events events_{};
  RaceView view_;
  Scoreboard scoreboard_;
  std::vector<Bot> bots_;
  std::vector<double> furthest_;  // by seat, in metres
  std::uint32_t headway_tick_ = 0;
};

}  // namespace driftlock
