#include "server/core/pilot.hpp"

#include <utility>

namespace driftlock::server {

Pilot::Pilot(Instant now, int seat, Driver driver, const RoomSettings& settings)
    : seat_(seat),
      pace_(settings.pace),
      seat_timeout_(settings.seat_timeout),
      stall_budget_(pace_ == wire::Pace::realtime ? 0s : settings.stall_budget),
      heard_at_(now),
      conduct_{driver} {}

void Pilot::offer(Instant now, const wire::Inputs& message, const Schedule& schedule) {
  const bool was_missing = is_missing();
  std::uint32_t tick = message.first_tick;
  for (const Input input : message.inputs) {
    if (!window_.offer(tick++, input)) continue;
    heard_at_ = now;
    conduct_.driver = Driver::owner;
    const Arrival arrival{tick - 1, now};
    const auto earliness = [&](const Arrival& of) { return schedule.due(of.tick) - of.at; };
    if (!least_early_ || earliness(arrival) < earliness(*least_early_)) least_early_ = arrival;
  }
  if (was_missing && !is_missing() && now > schedule.deadline() && budget_left() > 0s) {
    ++conduct_.late_inputs;
    charge_wait(now, schedule);
  }
}

void Pilot::restart(Instant now, std::uint32_t sealed_tick) {
  window_ = InputWindow{sealed_tick};
  heard_at_ = now;
  least_early_.reset();
}

Instant Pilot::hold_until(const Schedule& schedule) const {
  // Out of budget, a seat still has the tick's own 20 ms, which only turbo would otherwise skip.
  if (!is_missing() || (budget_left() <= 0s && pace_ != wire::Pace::turbo)) return kAtOnce;
  return std::min(schedule.deadline() + budget_left(), heard_at_ + seat_timeout_);
}

Input Pilot::take_input(Instant now, const Schedule& schedule, Race& race) {
  if (window_.has_next()) {
    heard_at_ = now;  // an owner whose input sat waiting for another's has not been silent
  } else if (is_missing()) {
    ++conduct_.late_inputs;
    ++conduct_.filled_inputs;
    charge_wait(now, schedule);
    if (now >= heard_at_ + seat_timeout_) conduct_.driver = Driver::stand_in;
  }

  const Input owners = window_.take_next();
  if (conduct_.driver == Driver::owner) return owners;
  if (conduct_.driver == Driver::nobody) return {};
  if (!bot_) bot_.emplace(race.venue().plan, seat_, kDefaultSkill, race.seed());
  return sanitised(bot_->drive(race.view()));
}

void Pilot::charge_wait(Instant now, const Schedule& schedule) {
  conduct_.stalled += std::clamp<Duration>(now - schedule.deadline(), 0s, budget_left());
}

std::optional<wire::Timing> Pilot::take_timing(const Schedule& schedule) {
  const std::optional<Arrival> worst = std::exchange(least_early_, std::nullopt);
  if (!worst) return std::nullopt;
  return wire::Timing{.heard_tick = window_.newest_tick(),
                      .worst_tick = worst->tick,
                      .early_us = wire_microseconds(schedule.due(worst->tick) - worst->at),
                      .slip_us = schedule.slip() / 1us,
                      .filled_inputs = conduct_.filled_inputs};
}

Conduct Pilot::conduct(Instant now, const Schedule& schedule) const {
  Conduct conduct = conduct_;
  conduct.budget_spent = stall_budget_ > 0s && budget_left() <= 0s;
  conduct.waited_for = now > schedule.deadline() && hold_until(schedule) > now;
  return conduct;
}

}  // namespace driftlock::server
