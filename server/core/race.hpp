// A world, the frames that made it, and nothing about time or clients.
#pragma once

#include <string>
#include <vector>

#include "server/core/venue.hpp"
#include "shared/sim/setup.hpp"

namespace driftlock::server {

class Race {
 public:
  Race(std::shared_ptr<const Venue> venue, const RaceSetup& setup);

  // The only thing that changes the world.
  void seal(const Frame& frame);

  [[nodiscard]] const Venue& venue() const { return *venue_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] std::uint32_t tick() const { return world_.race.tick; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] bool finished() const { return world_.race.phase == Phase::finished; }

  // The latest frames, oldest first: all of them, or at least half of wire::kMaxFrames.
  [[nodiscard]] std::span<const wire::SealedFrame> history() const { return history_; }

  // Of the latest frame.
  [[nodiscard]] const Events& events() const { return events_[tick() % events_.size()]; }

  // Made at most once a tick.
  const RaceView& view();

  // What befell a seat in the last `ticks` frames, at most a second's.
  [[nodiscard]] EventSet recent_events(std::size_t seat, std::uint32_t ticks) const;

  // Where a client's state at a recent tick first differs from what the server's was.
  [[nodiscard]] std::string diagnose(std::uint32_t at_tick, ByteView their_state) const;

  [[nodiscard]] RaceResult result(std::vector<std::string> names) const;

 private:
  static constexpr std::size_t kKeyframeInterval = wire::kMaxFrames / 2;

  std::shared_ptr<const Venue> venue_;
  std::uint64_t seed_;
  World world_;
  Scoreboard scoreboard_;
  std::vector<wire::SealedFrame> history_;
  World before_history_;
  World amid_history_;                            // after its first kKeyframeInterval frames
  std::array<Events, kTicksPerSecond> events_{};  // by tick
  RaceView view_;
};

}  // namespace driftlock::server
