// A race's latest frames and events, for clients that have missed some or have gone wrong.
#pragma once

#include <string>
#include <vector>

#include "shared/wire/messages.hpp"

namespace driftlock::server {

class FrameHistory {
 public:
  explicit FrameHistory(const World& start);

  // After every step, with the frame that it returned.
  void add(const Frame& frame, const LocalRace& race);

  void prefetch_for_add() const;

  // Oldest first: all of them, or at least half of wire::kMaxFrames.
  [[nodiscard]] std::span<const wire::SealedFrame> frames() const { return frames_; }

  // What befell a seat in the last `ticks` frames, at most a second's.
  [[nodiscard]] EventSet recent_events(std::size_t seat, std::uint32_t ticks) const;

  // Where a client's state at a recent tick first differs from what the server's was.
  [[nodiscard]] std::string diagnose(const PreparedCourse& course, std::uint32_t at_tick, ByteView their_state) const;

 private:
  static constexpr std::size_t kKeyframeInterval = wire::kMaxFrames / 2;

  std::uint32_t tick_;
  std::vector<wire::SealedFrame> frames_;
  std::array<Events, kTicksPerSecond> events_{};  // by tick
  World before_frames_;
  World keyframe_;  // after the first kKeyframeInterval of them
};

}  // namespace driftlock::server
