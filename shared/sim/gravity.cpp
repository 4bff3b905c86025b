#include "shared/sim/gravity.hpp"

#include "shared/sim/progress.hpp"

namespace driftlock {
namespace {

bool ufo_weighs(const RacerTick& tick) {
  return tick.racer.powers.under(Effect::ufo) &&
         (tick.track.endless() || !node_under(tick.track, tick.racer.progress).no_respawn);
}

bool rain_lightens(const RacerTick& tick) {
  const Powers& powers = tick.racer.powers;
  const int rank = tick.racer.progress.place - (tick.rules.rain_zero_based_rank ? 1 : 0);
  const bool raining = powers.under(Effect::rain) || (tick.rules.red_eyes_lightens && powers.under(Effect::red_eyes));
  return raining && rank <= tick.race.racer_count / 2;
}

float loss_in_a_tick(const RacerTick& tick, float gravity) {
  float loss = gravity * kTickSeconds;
  if (ufo_weighs(tick)) loss *= kUfoWeight;
  if (rain_lightens(tick)) loss *= kRainWeight;
  return loss;
}

}  // namespace

void update_y_velocity(RacerTick& tick) {
  const Footing& footing = tick.racer.footing;
  float& y_velocity = tick.racer.body.y_velocity;
  if (footing.grounded) {
    y_velocity = 0;
  } else if (tick.rules.air == AirModule::heading) {
    const HeadingAirRules& rules = tick.rules.heading_air;
    y_velocity -= loss_in_a_tick(tick, rules.gravity);
    if (rules.terminal_speed > 0) y_velocity = max(y_velocity, -rules.terminal_speed);
  } else {
    const float gravity = footing.ground_type == Surface::no_jump ? kNoJumpGravity : kGravity;
    y_velocity = max(y_velocity - loss_in_a_tick(tick, gravity), -kFastestFall);
  }
}

}  // namespace driftlock
