#include "server/core/race_session.hpp"

#include <utility>

namespace driftlock::server {
namespace {

// Nobody drives for an absent owner. The brakes come off just short of rest, where they would turn into reverse. A
// flyer has none, and would glide on from one respawn to the next, so it drops.
Input stopping(const Racer& racer, const Rules& rules) {
  if (racer.motion == Motion::flying) return {.buttons = Buttons::of(Button::pound).without(racer.controls.held)};
  if (abs(racer.body.speed) <= rules.handling.braking * kTickSeconds) return {};
  return {.throttle = racer.body.speed > 0 ? std::int8_t{-kFullStick} : kFullStick};
}

}  // namespace

RaceSession::RaceSession(LocalRace race, Instant first_due, const RoomSettings& settings)
    : schedule_(settings.pace, first_due, race.tick()),
      pace_(settings.pace),
      race_(std::move(race)),
      history_(race_.world()) {
  for (const Participant& participant : race_.setup().participants) {
    seats_.emplace_back(first_due, participant.bot ? DrivenBy::bot : DrivenBy::owner, settings, race_.tick());
  }
  if (settings.match) think_clocks_.assign(seats_.size(), ThinkClock{settings.match->think_time});
}

void RaceSession::offer(Instant now, int seat, const wire::Inputs& inputs) {
  run_think_clocks(now);
  seats_[seat].offer(now, inputs, schedule_);
}

void RaceSession::run_think_clocks(Instant now) {
  for (int seat = 0; seat < std::ssize(think_clocks_); ++seat) {
    ThinkClock& clock = think_clocks_[seat];
    const bool is_awaited = seats_[seat].hold_until(schedule_) > now;
    clock.advance(now, is_awaited);
    if (!is_awaited || !clock.has_run_out()) continue;
    if (race_.is_racing(seat)) clock.mark_overspent();
    retire(seat, DnfCause::kicked);
  }
}

std::optional<Thinking> RaceSession::thinking(int seat) const {
  if (think_clocks_.empty() || race_.setup().participants[seat].bot) return std::nullopt;
  return think_clocks_[seat].stats();
}

void RaceSession::go_on(Instant first_due, std::uint32_t paused_ticks, std::uint32_t connected_seats,
                        const RoomSettings& settings) {
  schedule_ = {pace_, first_due, race_.tick()};
  paused_until_tick_ = race_.tick() + paused_ticks;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (race_.setup().participants[seat].bot) continue;
    const bool is_connected = (connected_seats >> seat & 1) != 0;
    seats_[seat] = {is_connected ? first_due : first_due - settings.seat_timeout, DrivenBy::owner, settings,
                    race_.tick()};
    if (!is_connected) seats_[seat].disconnect();
  }
}

void RaceSession::retire(int seat, DnfCause cause) {
  race_.retire(seat, cause);
  seats_[seat].end_race();
  seats_[seat].disconnect();
}

Instant RaceSession::seal_at() const {
  if (race_.finished()) return kNever;
  Instant at = paused() && pace_ == wire::Pace::turbo ? schedule_.deadline() : schedule_.earliest();
  if (pace_ == wire::Pace::realtime) return at;
  for (const SeatInput& seat : seats_) at = std::max(at, seat.hold_until(schedule_));
  return at;
}

void RaceSession::prefetch_for_seal() const {
  for (const SeatInput& seat : seats_) seat.prefetch_for(race_.tick() + 1);
  race_.prefetch_for_step();
  history_.prefetch_for_add();
}

Duration RaceSession::seal(Instant now) {
  Frame frame{.paused = paused()};
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (!race_.is_racing(seat)) seats_[seat].end_race();
    const std::optional<Input> owners = seats_[seat].take(now, schedule_);
    if (!think_clocks_.empty() && !seats_[seat].is_absent(now)) think_clocks_[seat].add_tick();
    frame.inputs[seat] = owners ? *owners : stopping(race_.world().seats[seat], race_.course().rules);
  }
  history_.add(race_.step(frame), race_);
  const Duration lost = mark_sealed(now);
  if (!frame.paused) end_if_deserted(now);
  return lost;
}

Duration RaceSession::mark_sealed(Instant now) {
  const Duration forgotten = schedule_.mark_sealed(now);
  if (forgotten == 0s) return 0s;
  Duration stalled{};
  for (const SeatInput& seat : seats_) stalled += seat.stats(now, schedule_).stalled;
  const bool seats_are_to_blame = stalled - std::exchange(stalled_at_last_slip_, stalled) > forgotten / 2;
  if (seats_are_to_blame) return 0s;
  for (SeatInput& seat : seats_) seat.discount_server_stall(forgotten);
  return forgotten;
}

void RaceSession::end_if_deserted(Instant now) {
  const int count = static_cast<int>(seats_.size());
  for (int seat = 0; seat < count; ++seat) {
    if (race_.is_racing(seat) && !seats_[seat].has_timed_out(now)) return;
  }
  for (int seat = 0; seat < count; ++seat) race_.retire(seat, DnfCause::absent);
}

RaceResult RaceSession::result(Instant now) const {
  RaceResult result = race_.result();
  for (Standing& standing : result.standings) {
    standing.filled_inputs = stats(now, standing.seat).filled_inputs;
    if (standing.dnf_cause == DnfCause::out_of_time && seats_[standing.seat].is_absent(now))
      standing.dnf_cause = DnfCause::absent;
  }
  return result;
}

}  // namespace driftlock::server
