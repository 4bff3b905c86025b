#include "shared/sim/gravity.hpp"

#include <limits>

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

// Y velocity alone could never undo a push that is faster than its fastest fall, so what it cannot lose, the push does.
void lose_down_to(Body& body, float loss, float lowest) {
  body.y_velocity -= loss;
  if (body.y_velocity >= lowest) return;
  body.carried -= body.axes.up * clamp(dot(body.carried, body.axes.up), 0, lowest - body.y_velocity);
  body.y_velocity = lowest;
}

}  // namespace

void update_y_velocity(RacerTick& tick) {
  const Footing& footing = tick.racer.footing;
  Body& body = tick.racer.body;
  if (footing.grounded) {
    body.y_velocity = 0;
  } else if (tick.rules.air == AirModule::heading) {
    const HeadingAirRules& rules = tick.rules.heading_air;
    const float fastest = rules.terminal_speed > 0 ? rules.terminal_speed : std::numeric_limits<float>::max();
    lose_down_to(body, loss_in_a_tick(tick, rules.gravity), -fastest);
  } else {
    const float gravity = footing.ground_type == Surface::no_jump ? kNoJumpGravity : kGravity;
    lose_down_to(body, loss_in_a_tick(tick, gravity), -kFastestFall);
  }
}

}  // namespace driftlock
