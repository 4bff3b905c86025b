#include "server/core/frame_history.hpp"

#include <utility>

#include "shared/base/prefetch.hpp"
#include "shared/sim/state.hpp"
#include "shared/sim/step.hpp"

namespace driftlock::server {

FrameHistory::FrameHistory(const World& start) : tick_(start.race.tick), before_frames_(start) {
  frames_.reserve(wire::kMaxFrames);
}

void FrameHistory::add(const Frame& frame, const LocalRace& race) {
  tick_ = race.tick();
  frames_.push_back({frame, static_cast<std::uint32_t>(state_hash(race.world()))});
  events_[tick_ % events_.size()] = race.events();
  if (frames_.size() == kKeyframeInterval) keyframe_ = race.world();
  if (frames_.size() < wire::kMaxFrames) return;
  frames_.erase(frames_.begin(), frames_.begin() + kKeyframeInterval);
  before_frames_ = std::exchange(keyframe_, race.world());
}

void FrameHistory::prefetch_for_add() const {
  prefetch_bytes(std::to_address(frames_.end()), sizeof(wire::SealedFrame));
  prefetch(events_[(tick_ + 1) % events_.size()]);
}

EventSet FrameHistory::recent_events(std::size_t seat, std::uint32_t ticks) const {
  EventSet all;
  for (std::uint32_t ago = 0; ago < std::min(ticks, tick_); ++ago)
    all.add(events_[(tick_ - ago) % events_.size()][seat]);
  return all;
}

std::string FrameHistory::diagnose(const PreparedCourse& course, std::uint32_t at_tick, ByteView their_state) const {
  if (at_tick < before_frames_.race.tick || at_tick > tick_) return "that tick is not in the server's history";
  World ours = before_frames_;
  Events events;
  for (const wire::SealedFrame& sealed : frames().first(at_tick - ours.race.tick)) {
    step(ours, *course.track, course.rules, sealed.frame, events);
  }
  const Expected<World> theirs = load_state(their_state, *course.track);
  return theirs ? first_difference(*theirs, ours).value_or("no field differs") : theirs.error().message;
}

}  // namespace driftlock::server
