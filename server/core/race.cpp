#include "server/core/race.hpp"

#include "shared/base/bad_input.hpp"
#include "shared/sim/state.hpp"
#include "shared/sim/step.hpp"
#include "shared/track/track.hpp"

namespace driftlock::server {

Race::Race(std::shared_ptr<const Venue> venue, const RaceSetup& setup)
    : venue_(std::move(venue)),
      seed_(setup.seed),
      world_(start_race(*venue_->track, venue_->rules, setup)),
      before_history_(world_) {
  history_.reserve(wire::kMaxFrames);
  observe(world_, events_[0], view_);
}

void Race::seal(const Frame& frame) {
  if (history_.size() == wire::kMaxFrames) {
    history_.erase(history_.begin(), history_.begin() + kKeyframeInterval);
    before_history_ = amid_history_;
  }
  if (history_.size() == kKeyframeInterval) amid_history_ = world_;

  Events& events = events_[(tick() + 1) % events_.size()];
  step(world_, *venue_->track, venue_->rules, frame, events);
  scoreboard_.record(world_, events);
  history_.push_back({frame, static_cast<std::uint32_t>(state_hash(world_))});
}

const RaceView& Race::view() {
  if (view_.tick != tick()) observe(world_, events(), view_);
  return view_;
}

EventSet Race::recent_events(std::size_t seat, std::uint32_t ticks) const {
  EventSet all;
  for (std::uint32_t ago = 0; ago < std::min(ticks, tick()); ++ago)
    all.add(events_[(tick() - ago) % events_.size()][seat]);
  return all;
}

std::string Race::diagnose(std::uint32_t at_tick, ByteView their_state) const {
  if (at_tick < before_history_.race.tick || at_tick > tick()) return "that tick is not in the server's history";
  World ours = before_history_;
  Events events;
  for (const wire::SealedFrame& sealed : history().first(at_tick - ours.race.tick)) {
    step(ours, *venue_->track, venue_->rules, sealed.frame, events);
  }
  try {
    return first_difference(load_state(their_state, *venue_->track), ours).value_or("no field differs");
  } catch (const BadInput& error) {
    return error.what();
  }
}

RaceResult Race::result(std::vector<std::string> names) const {
  return {venue_->track->data().name,    seed_,           world_.race.laps, tick(), state_hash(world_),
          scoreboard_.standings(world_), std::move(names)};
}

}  // namespace driftlock::server
