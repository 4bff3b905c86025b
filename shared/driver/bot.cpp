#include "shared/driver/bot.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "shared/driver/memory_fields.hpp"
#include "shared/driver/recovery.hpp"
#include "shared/driver/route_planner.hpp"
#include "shared/driver/spell_planner.hpp"
#include "shared/driver/stuck_detector.hpp"
#include "shared/driver/traffic.hpp"

namespace driftlock {
namespace {

constexpr float kLaneChangePerTick = 0.14F;
constexpr float kCommittedMetres = 25;
constexpr std::uint64_t kFirstBotStream = 100;
constexpr std::uint8_t kMemoryVersion = 1;

}  // namespace

struct Bot::State {
  std::shared_ptr<const RacePlan> plan;
  int seat;
  SkillSettings skill_settings;
  Random random;
  BotSettings settings;
  RacerModel model{*plan};
  RoutePlanner planner{*plan, skill_settings.daring};
  Recovery recovery{};
  StuckDetector headway{};
  Tactic tactic{.corner_speed_share = skill_settings.corner_speed_share, .may_drift = skill_settings.drifts};
  float habit = 2 * random.unit() - 1;  // metres off the line, so that no two bots drive quite alike
  bool thrifty = random.between(0, 2) == 0;
  int spell_wait_ticks = 0;

  // All that changes in a race. Whoever changes this list, or the meaning of anything in it, raises kMemoryVersion.
  auto memory() {
    return std::tuple_cat(std::tie(random, spell_wait_ticks), model.memory(), planner.memory(), recovery.memory(),
                          headway.memory(), tactic.memory());
  }

  Input race(const RaceView& view, StepBudget& budget, int lag_ticks) {
    const RacerAtTick now = model.catch_up(view, seat, lag_ticks);
    mind_traffic(view, now.racer);
    StepBudget unlimited{std::numeric_limits<int>::max()};
    Rollouts rollouts{*plan, model, now, settings.keeps_to_budget && !plan->exempt_from_budget() ? budget : unlimited};
    planner.review(rollouts, tactic);
    Input input = follow_line(*plan, now.racer, tactic);
    recovery.review(now.racer, input, random);
    if (view.racers[seat].status != Status::racing) return input;
    input.buttons.add(spell_press(rollouts, lag_ticks));
    if (settings.respawns_when_lost && headway.wants_respawn(*plan, now.racer, tactic))
      input.buttons.add(Button::respawn);
    return input;
  }

  void mind_traffic(const RaceView& view, const Racer& racer) {
    const RacerView& self = view.racers[seat];
    const Overtake way = way_past_traffic(*plan, view, seat);
    const float own_cap = skill_settings.speed_share * plan->rules().handling.top_speed * self.dash_power;
    tactic.speed_cap = min(own_cap, way.speed_cap);

    // A leap was rolled out on one line, and keeps to it.
    const bool leaping = plan->line_at(route_point_of(*plan, racer, tactic)).gap_ahead < kCommittedMetres;
    if (leaping && racer.motion != Motion::flying) return;
    tactic.leftward = move_toward(tactic.leftward, way.leftward.value_or(habit), kLaneChangePerTick);
  }

  Buttons spell_press(Rollouts& rollouts, int lag_ticks) {
    if (--spell_wait_ticks > 0 || tactic.leap.trick != Trick::none) return {};
    const Buttons press = choose_spell(rollouts, tactic, thrifty);
    // A press must show in the view before the next, or a draw would be taken for a cast.
    spell_wait_ticks = skill_settings.spell_interval_ticks + random.between(0, 8) + (press.empty() ? 0 : lag_ticks);
    return press;
  }

  [[nodiscard]] Input await_start(std::uint32_t ticks_to_go) const {
    return {.throttle = ticks_to_go <= skill_settings.start_hold_ticks ? kFullStick : std::int8_t{0}};
  }
};

Bot::Bot(std::shared_ptr<const RacePlan> plan, int seat, Skill skill, std::uint64_t seed, BotSettings settings)
    : state_(std::make_unique<State>(State{std::move(plan), seat, kSkillSettings[index_of(skill)],
                                           Random::stream(seed, kFirstBotStream + static_cast<std::uint64_t>(seat)),
                                           settings})) {}
Bot::Bot(const Bot& other) : state_(std::make_unique<State>(*other.state_)) {}
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;
Bot::~Bot() = default;

Bytes Bot::memory() const {
  Bytes bytes{kMemoryVersion};
  std::apply([&](const auto&... fields) { (write_field(fields, bytes), ...); }, state_->memory());
  return bytes;
}

void Bot::adopt(const World& world) { state_->model.adopt({world.seats[state_->seat], world.race.race_tick}); }

void Bot::recall(ByteView memory) {
  if (memory.empty() || memory.front() != kMemoryVersion) return;
  ByteView rest = memory.subspan(1);
  auto recalled = std::make_unique<State>(*state_);
  const Track& track = state_->plan->track();
  const bool is_whole =
      std::apply([&](auto&... fields) { return (read_field(rest, track, fields) && ...); }, recalled->memory());
  const int route = recalled->tactic.route;
  if (is_whole && rest.empty() && route >= 0 && route <= std::ssize(track.shortcuts())) state_ = std::move(recalled);
}

Input Bot::drive(const RaceView& view, int lag_ticks) {
  StepBudget budget;
  return drive(view, budget, lag_ticks);
}

Input Bot::drive(const RaceView& view, StepBudget& budget, int lag_ticks) {
  if (state_->plan->track().endless()) return {.throttle = kFullStick};
  const auto lag = static_cast<std::uint32_t>(std::max(lag_ticks, 0));
  Input input;
  if (view.race_tick + lag < view.go_tick) {
    input = state_->await_start(view.go_tick - view.race_tick - lag);
  } else if (!view.paused) {
    input = state_->race(view, budget, static_cast<int>(lag));
  }
  state_->model.remember(view.tick + 1 + lag, input);
  return input;
}

}  // namespace driftlock
