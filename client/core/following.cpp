#include "client/core/following.hpp"

#include <utility>

#include "shared/base/bad_input.hpp"
#include "shared/sim/state.hpp"

namespace driftlock::client {
namespace {

constexpr Duration kSendAgainInterval = 2 * wire::kTick;
constexpr Duration kAskAgainInterval = 250ms;

}  // namespace

Following::Following(std::uint32_t race, const Course& course, wire::Feed feed, const std::optional<Senses>& senses,
                     Connection& connection, Player& player)
    : race_(race), course_(course), connection_(&connection), player_(&player), senses_(senses) {
  if (feed == wire::Feed::inputs) replica_.emplace(course);
}

void Following::take(Instant now, const wire::Sync& sync, const wire::Welcome& room, const InputTiming& timing) {
  if (room.seats.size() != sync.racer_count) throw BadInput("the race does not have the roster's seats");
  if (!std::exchange(begun_, true)) player_->begin(room.your_seat, sync.seed);
  if (!std::exchange(in_sync_, true) && room.your_seat) {
    inputs_.emplace(now, room, sync, timing, connection_->quality().round_trip);
    if (replica_) predictor_.emplace(*room.your_seat);
  }
  view_ = nullptr;
  if (!replica_) {
    snapshots_.emplace(course_, sync);
    return;
  }
  restore(*replica_, sync);
  show(now, replica_->view());
  step_replica(now, *replica_);
}

void Following::restore(Replica& replica, const wire::Sync& sync) {
  const World world = load_state(sync.state, *course_.track);
  if (world.race.tick != sync.tick || world.race.racer_count != sync.racer_count) {
    throw BadInput("the state is not the one that was announced");
  }
  if (const auto& desync = replica.desync()) {
    ++desyncs_mended_;
    player_->resynchronised(desync->tick, sync.difference);
  }
  replica.restore(world);
}

void Following::take(Instant now, const wire::Frames& frames) {
  if (!replica_) return;
  replica_->take(frames);
  if (!in_sync_) return;
  step_replica(now, *replica_);
  if (!inputs_) send_at_ = kAtOnce;  // a racer's acknowledgement rides on its next input
}

void Following::take(Instant now, const wire::Snapshot& part) {
  if (in_sync_ && snapshots_ && snapshots_->take(part)) show(now, snapshots_->view());
}

void Following::take(Instant /*now*/, const wire::Observation& observation) {
  if (!senses_ || observation.seen.layout != senses_->layout) throw BadInput("an observation that was not asked for");
  if (!in_sync_ || observation.seen.tick <= sensed_tick_) return;
  sensed_tick_ = observation.seen.tick;
  player_->sense(observation.seen);
}

void Following::take(Instant /*now*/, const wire::Timing& timing) {
  if (inputs_) inputs_->take(timing);
}

void Following::step_replica(Instant now, Replica& replica) {
  while (replica.step_next()) show(now, replica.view());
}

void Following::show(Instant now, const RaceView& view) {
  view_ = &view;
  have_tick_ = view.tick;
  if (inputs_) inputs_->note_sealed(now, view.tick, connection_->quality().round_trip);
  player_->see(view);
}

void Following::interrupt() {
  in_sync_ = false;
  inputs_.reset();
  send_at_ = kNever;
}

void Following::advance(Instant now) {
  if (view_ == nullptr) return;
  if (inputs_ && now >= input_due_at()) decide(now, *inputs_);
  if (now >= send_at_) send_inputs(now);
  if (replica_ && now >= resync_at()) ask_for_resync(now, *replica_);
}

Instant Following::next_wakeup() const {
  if (view_ == nullptr) return kNever;
  return std::min({input_due_at(), send_at_, resync_at()});
}

Instant Following::input_due_at() const {
  const bool awaits_observation = senses_ && sensed_tick_ < have_tick_;
  return inputs_ && !awaits_observation ? inputs_->next_due_at() : kNever;
}

// One input a call, so that a slow player still reads the network between two of them.
void Following::decide(Instant now, InputStream& inputs) {
  const std::uint32_t tick = inputs.tick_to_decide(now);
  const auto lag_ticks = std::clamp<std::int64_t>(std::int64_t{tick} - 1 - view_->tick, 0, 2 * wire::kMaxInputs);
  if (!player_->can_drive(*view_, static_cast<int>(lag_ticks))) return;
  const Input input = sanitised(player_->drive(*view_, static_cast<int>(lag_ticks)));
  inputs.submit(now, tick, input);
  if (predictor_) predictor_->note_input(now, tick, input);
  send_at_ = kAtOnce;
}

void Following::send_inputs(Instant now) {
  wire::Inputs message{race_, have_tick_};
  if (inputs_) message = {race_, have_tick_, inputs_->first_unheard_tick(), inputs_->unheard()};
  if (inputs_ && senses_)
    message.have_tick = std::min(have_tick_, sensed_tick_.value_or(0));  // so a lost one is resent
  connection_->send(encoder_.encode(message));
  send_at_ = inputs_ ? now + kSendAgainInterval : kNever;
}

Instant Following::resync_at() const {
  const bool is_needed = in_sync_ && replica_ && (replica_->desync() || replica_->has_gap());
  return is_needed && !connection_->is_busy() ? asked_at_ + kAskAgainInterval : kNever;
}

void Following::ask_for_resync(Instant now, const Replica& replica) {
  const auto& desync = replica.desync();
  connection_->send_reliably(
      encoder_.encode(desync ? wire::Resync{race_, desync->tick, desync->state} : wire::Resync{race_, replica.tick()}));
  asked_at_ = now;
}

Outcome Following::outcome(const RaceResult& result) const {
  if (!replica_) return {result, std::nullopt, 0};
  return {result, state_hash(replica_->world()), desyncs_mended_ + (replica_->desync() ? 1 : 0)};
}

std::optional<Pose> Following::pose(Instant now) {
  if (!predictor_ || !replica_ || view_ == nullptr) return std::nullopt;
  return predictor_->pose(now, *replica_);
}

}  // namespace driftlock::client
