// A bot's private copy of its own racer, alone on the track. The view leaves out much of a racer's state, so the copy
// is stepped with the inputs that the bot gave and corrected by each view. From it the bot looks past its lag, and
// rolls out a jump or a spell before it commits.
#pragma once

#include <array>
#include <tuple>

#include "shared/driver/control.hpp"
#include "shared/sim/view.hpp"
#include "shared/sim/world.hpp"

namespace driftlock {

// A racer at a moment.
struct RacerAtTick {
  Racer racer;
  std::uint32_t race_tick = 0;
};

class RacerModel {
 public:
  explicit RacerModel(const RacePlan& plan);

  // The racer as it will be when the input for frame `view.tick + 1 + lag_ticks` reaches it.
  RacerAtTick catch_up(const RaceView& view, int seat, int lag_ticks);

  // The next `catch_up` then has no ticks to go over again.
  void adopt(const RacerAtTick& exact) { seen_ = exact; }

  void remember(std::uint32_t frame, Input input);

  // One tick on from `moment`.
  EventSet advance(RacerAtTick& moment, Input input);

  auto memory() { return std::tie(world_.race.cards, seen_.racer, seen_.race_tick, last_given_frame_, given_); }

 private:
  static constexpr std::uint32_t kRememberedFrames = 64;

  void replay(RacerAtTick& moment, std::uint32_t after_frame, std::uint32_t frames);

  const RacePlan* plan_;
  World world_;
  RacerAtTick seen_;
  std::uint32_t last_given_frame_ = 0;
  std::array<Input, kRememberedFrames> given_{};
};

}  // namespace driftlock
