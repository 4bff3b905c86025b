#include "client/core/predictor.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sim/state.hpp"
#include "shared/sim/step.hpp"

namespace driftlock::client {
namespace {

constexpr double kFadeTicks = 8;
constexpr float kTeleportMetres = 8;  // a respawn is shown as the jump that it is

// The playhead trails the newest input by a little over a tick, and changes speed by a tenth at most to stay there.
constexpr double kTrailTicks = 1.5;
constexpr double kMaxSpeedChange = 0.1;
constexpr double kJumpBeyondTicks = 10;

double fractional_ticks(Duration span) { return in_seconds(span) * kTicksPerSecond; }

Pose squared_up(Vec3 position, Vec3 forward, Vec3 up) {
  return {position, Axes::facing(forward, normalised_or(up, kWorldUp))};
}

}  // namespace

void Predictor::note_input(Instant now, std::uint32_t tick, Input input) {
  const std::uint32_t count = std::min(tick - newest_input_tick_, kTicksKept);
  for (std::uint32_t ago = 0; ago < count; ++ago) inputs_[(tick - ago) % kTicksKept] = input;
  newest_input_tick_ = tick;
  newest_input_at_ = now;
}

Pose Predictor::pose(Instant now, const Replica& replica) {
  const double elapsed_ticks = std::max(fractional_ticks(now - shown_at_), 0.0);
  shown_at_ = now;
  if (!agrees_with(replica)) roll_back(replica);
  run_ahead(replica);
  move_playhead(now, elapsed_ticks);

  for (Vec3& error : fading_error_) error = error * static_cast<float>(std::exp(-elapsed_ticks / kFadeTicks));
  const auto [position, axes] = guess_at_playhead();
  return squared_up(position + fading_error_[0], axes.forward + fading_error_[1], axes.up + fading_error_[2]);
}

bool Predictor::agrees_with(const Replica& replica) const {
  return ahead_ && replica.tick() >= oldest_guess_tick_ && replica.tick() <= ahead_->race.tick &&
         guesses_[replica.tick() % kTicksKept].hash == state_hash(replica.world());
}

void Predictor::roll_back(const Replica& replica) {
  const bool overlaps = ahead_ && replica.tick() >= oldest_guess_tick_ && replica.tick() <= ahead_->race.tick + 1;
  const std::optional<Pose> shown = overlaps ? std::optional{guess_at_playhead()} : std::nullopt;
  if (!ahead_) ahead_ = std::make_unique<World>();
  if (!overlaps) oldest_guess_tick_ = replica.tick();
  *ahead_ = replica.world();
  keep_guess();
  run_ahead(replica);
  if (!shown) return;

  const Pose truer = guess_at_playhead();
  fading_error_[0] += shown->position - truer.position;
  fading_error_[1] += shown->axes.forward - truer.axes.forward;
  fading_error_[2] += shown->axes.up - truer.axes.up;
  if (length(fading_error_[0]) > kTeleportMetres) fading_error_ = {};
}

void Predictor::run_ahead(const Replica& replica) {
  Frame frame = replica.last_frame();
  frame.retired_seats = 0;
  Events events;
  while (ahead_->race.tick < std::min(newest_input_tick_, replica.tick() + kTicksKept - 1)) {
    frame.inputs[seat_] = inputs_[(ahead_->race.tick + 1) % kTicksKept];
    step(*ahead_, *replica.course().track, replica.course().rules, frame, events);
    keep_guess();
  }
}

void Predictor::keep_guess() {
  RaceView view;
  observe(*ahead_, Events{}, view);
  guesses_[view.tick % kTicksKept] = {{view.racers[seat_].position, view.racers[seat_].axes}, state_hash(*ahead_)};
  if (view.tick >= oldest_guess_tick_ + kTicksKept) oldest_guess_tick_ = view.tick + 1 - kTicksKept;
}

void Predictor::move_playhead(Instant now, double elapsed_ticks) {
  const double newest = ahead_->race.tick;
  const double aim = newest - kTrailTicks + std::clamp(fractional_ticks(now - newest_input_at_), 0.0, kTrailTicks);
  const double error = aim - (playhead_ + elapsed_ticks);
  const double most = std::abs(error) > kJumpBeyondTicks ? std::abs(error) : kMaxSpeedChange * elapsed_ticks;
  playhead_ =
      std::clamp<double>(playhead_ + elapsed_ticks + std::clamp(error, -most, most), oldest_guess_tick_, newest);
}

Pose Predictor::guess_at_playhead() const {
  const double at = std::clamp<double>(playhead_, oldest_guess_tick_, ahead_->race.tick);
  const auto tick = static_cast<std::uint32_t>(at);
  const Pose& from = guesses_[tick % kTicksKept].pose;
  const Pose& to = guesses_[std::min(tick + 1, ahead_->race.tick) % kTicksKept].pose;
  const float share = distance(from.position, to.position) > kTeleportMetres ? 0 : static_cast<float>(at - tick);
  return squared_up(lerp(from.position, to.position, share), lerp(from.axes.forward, to.axes.forward, share),
                    lerp(from.axes.up, to.axes.up, share));
}

}  // namespace driftlock::client
