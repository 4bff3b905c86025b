#include "client/core/replica.hpp"

#include "shared/sim/state.hpp"
#include "shared/sim/step.hpp"

namespace driftlock::client {

void Replica::restore(const World& world) {
  world_ = world;
  desync_.reset();
  observe(world_, Events{}, view_);
}

void Replica::take(const wire::Frames& message) {
  std::uint32_t at_tick = message.first_tick;
  for (const wire::SealedFrame& sealed : message.frames) {
    Slot& slot = frames_[at_tick % frames_.size()];
    if (at_tick > slot.tick) slot = {at_tick, sealed};
    newest_tick_ = std::max(newest_tick_, at_tick++);
  }
}

const wire::SealedFrame* Replica::find(std::uint32_t at_tick) const {
  const Slot& slot = frames_[at_tick % frames_.size()];
  return slot.tick == at_tick ? &slot.sealed : nullptr;
}

// A replica that has gone wrong keeps stepping: nearly right is better to drive by than frozen.
bool Replica::step_next() {
  const wire::SealedFrame* next = find(tick() + 1);
  if (next == nullptr) return false;
  Events events;
  last_frame_ = next->frame;
  step(world_, *course_.track, course_.rules, last_frame_, events);
  observe(world_, events, view_);
  if (!desync_ && static_cast<std::uint32_t>(state_hash(world_)) != next->hash) desync_ = {tick(), save_state(world_)};
  return true;
}

}  // namespace driftlock::client
