#include "shared/sim/handling.hpp"

#include <cstdlib>

#include "shared/math/angle.hpp"

namespace driftlock {
namespace {

constexpr int kHardStick = 56;
constexpr int kTightenFromTick = 20;
constexpr int kTightenToTick = 80;
constexpr float kAccelerationLeftAtTop = 0.3F;

float rain_slowing(const RacerTick& tick) {
  const RainRules& rain = tick.rules.rain;
  const std::array by_place{rain.first_slowed, rain.second_slowed, rain.third_slowed};
  const std::size_t place = tick.racer.progress.place;
  return place <= by_place.size() ? by_place[place - 1] : 0;
}

float red_eyes_sway(const RacerTick& tick) {
  const Powers& powers = tick.racer.powers;
  if (!powers.under(Effect::red_eyes) || powers.under(Effect::ufo)) return 0;
  const RedEyesRules& rules = tick.rules.red_eyes;
  const std::uint32_t phase = tick.race.race_tick % static_cast<std::uint32_t>(rules.sway_ticks);
  return rules.sway * sin_cos(2 * kPi * static_cast<float>(phase) / static_cast<float>(rules.sway_ticks)).sin;
}

float hard_turn_gain(RacerTick& tick) {
  Controls& controls = tick.racer.controls;
  const auto side = static_cast<std::int8_t>(std::abs(tick.input.x) < kHardStick ? 0 : sign(tick.input.x));
  if (side != controls.turn_side) controls.turn_ticks = 0;
  controls.turn_side = side;
  if (side != 0 && controls.turn_ticks < kTightenToTick) ++controls.turn_ticks;
  const float held = static_cast<float>(controls.turn_ticks - kTightenFromTick) / (kTightenToTick - kTightenFromTick);
  return lerp(1, tick.rules.handling.hard_turn_gain, saturate(held));
}

}  // namespace

float top_speed(const RacerTick& tick) {
  const Powers& powers = tick.racer.powers;
  const float top = tick.rules.handling.top_speed * powers.dash_power;
  if (powers.under(Effect::ufo)) return top * tick.rules.ufo.speed;
  return powers.under(Effect::rain) ? top * (1 - rain_slowing(tick)) : top;
}

void work_throttle(RacerTick& tick, const Engine& engine) {
  const HandlingRules& rules = tick.rules.handling;
  float& speed = tick.racer.body.speed;
  const float throttle = tick.throttle();
  const float wanted = throttle * (throttle > 0 ? engine.top : rules.reverse_speed);

  float rate = engine.coasting;
  if (speed * throttle < 0) {
    rate = rules.braking;
  } else if (abs(speed) < abs(wanted)) {
    const bool dashing = tick.racer.powers.dash_ticks > 0;
    rate = dashing ? rules.dash_acceleration
                   : engine.acceleration * tick.rules.of(tick.racer.character).acceleration *
                         lerp(1, kAccelerationLeftAtTop, abs(speed) / engine.top);
  } else if (abs(speed) > engine.top) {
    rate = max(rate, engine.overspeed_drag);
  }
  speed = move_toward(speed, wanted, max(rate, 0) * kTickSeconds);
}

void steer(RacerTick& tick, float degrees_per_second, float grip) {
  Body& body = tick.racer.body;
  const float rate = radians(degrees_per_second) * tick.rules.of(tick.racer.character).turn_rate * hard_turn_gain(tick);
  const float angle = -(tick.stick_x() + red_eyes_sway(tick)) * rate * kTickSeconds;
  body.axes = body.axes.turned(angle);
  const float slip = (body.side_speed - body.speed * angle) * (1 - grip * kTickSeconds);
  body.side_speed = abs(slip) < 1e-4F ? 0 : slip;  // never decays into slow denormals
}

}  // namespace driftlock
