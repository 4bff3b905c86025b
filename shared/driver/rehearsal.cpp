#include "shared/driver/rehearsal.hpp"

namespace driftlock {
namespace {

constexpr int kTicksForAWall = 4;
constexpr float kSlowestMetresPerTick = 0.2F;
constexpr int kSpareTicks = 150;

}  // namespace

int rehearse(const RacePlan& plan, Foresight& foresight, Moment moment, const Trial& trial) {
  const Racer& racer = moment.racer;
  const auto covered = [&, start = racer.progress] {
    const auto circuits = static_cast<float>(racer.progress.circuit - start.circuit);
    return circuits * plan.track().path().length() + racer.progress.along - start.along;
  };
  Tactic tactic = trial.tactic;
  int penalty = 0;
  const int most_ticks = kSpareTicks + truncate(trial.metres / kSlowestMetresPerTick);
  for (int ticks = 1; ticks < most_ticks; ++ticks) {
    Input input = pilot(plan, racer, tactic);
    if (ticks == 1) input.buttons.add(trial.press);
    const EventSet events = foresight.advance(moment, input);
    if (events.has(Event::respawn) || racer.progress.astray_ticks > 0) break;
    if (events.has(Event::wall)) penalty += kTicksForAWall;
    if (covered() >= trial.metres && racer.motion == Motion::ground) return ticks + penalty;
  }
  return kFailed;
}

}  // namespace driftlock
