#include "shared/driver/bot.hpp"

#include <algorithm>
#include <utility>

#include "shared/driver/recovery.hpp"
#include "shared/driver/spellcraft.hpp"
#include "shared/driver/traffic.hpp"

namespace driftlock {
namespace {

constexpr float kLaneChangePerTick = 0.12F;

}  // namespace

struct Bot::Mind {
  std::shared_ptr<const RacePlan> plan;
  int seat;
  Temperament temperament;
  Random random;
  Foresight foresight{*plan};
  Recovery recovery{};
  float leftward = 0;
  float habit = random.unit() - 0.5F;  // metres off the line, so that no two bots drive quite alike
  int spell_wait_ticks = 0;

  Input race(const RaceView& view, int lag_ticks) {
    const Moment now = foresight.catch_up(view, seat, lag_ticks);
    const RacerView& self = view.racers[seat];
    const LinePoint line = plan->line_at(
        station_of(*plan, now.racer, {}).ahead(-now.racer.body.speed * kTickSeconds * static_cast<float>(lag_ticks)));
    leftward = move_toward(leftward, habit + way_past_traffic(view, seat, line), kLaneChangePerTick);

    Tactic tactic{.leftward = leftward, .pace = temperament.pace, .may_drift = temperament.drifts};
    if (line.gap_ahead > 80)
      tactic.speed_cap = temperament.speed_cap * plan->rules().handling.top_speed * self.dash_power;
    Input input = pilot(*plan, now.racer, tactic);
    recovery.review(now.racer, input, random);

    if (self.status == Status::racing && --spell_wait_ticks <= 0) {
      const Buttons press = choose_spell(*plan, foresight, now, tactic);
      input.buttons.add(press);
      // A press must show in the view before the next, or a draw would be taken for a cast.
      spell_wait_ticks = temperament.spell_interval_ticks + random.between(0, 8) + (press.empty() ? 0 : lag_ticks);
    }
    return input;
  }
};

Bot::Bot(std::shared_ptr<const RacePlan> plan, int seat, Skill skill, std::uint64_t seed)
    : mind_(std::make_unique<Mind>(Mind{std::move(plan), seat, kTemperaments[index_of(skill)],
                                        Random::stream(seed, 100 + static_cast<std::uint64_t>(seat))})) {}
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;
Bot::~Bot() = default;

Input Bot::drive(const RaceView& view, int lag_ticks) {
  if (mind_->plan->track().endless()) return {.throttle = kFullStick};
  lag_ticks = std::max(lag_ticks, 0);
  const bool started = view.race_tick + static_cast<std::uint32_t>(lag_ticks) >= view.go_tick;
  const Input input = started && !view.paused ? mind_->race(view, lag_ticks) : Input{};
  mind_->foresight.remember(view.tick + 1 + static_cast<std::uint32_t>(lag_ticks), input);
  return input;
}

}  // namespace driftlock
