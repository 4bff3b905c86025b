#include "shared/driver/pilot.hpp"

#include "shared/math/angle.hpp"

namespace driftlock {
namespace {

constexpr float kNearestAim = 4;
constexpr float kAimSeconds = 0.22F;
constexpr float kAirAimSeconds = 0.5F;
constexpr float kSlowestTurnAround = 5;

std::int8_t stick(float share) { return static_cast<std::int8_t>(round_to_int(clamp(share, -1, 1) * kFullStick)); }

Vec3 aim_point(const RacePlan& plan, Station station, float leftward) {
  const LinePoint point = plan.line_at(station);
  return point.at + point.left * clamp(leftward, point.room.rightmost, point.room.leftmost);
}

struct Pursuit {
  float bearing;    // of the aim point from the way that the racer is going; + left
  float turn_rate;  // radians a second, for the arc that leads there
};

Pursuit pursue(const Body& body, Vec3 aim) {
  const Vec3 own = body.axes.to_own(aim - body.position);
  const float speed = max(body.speed, 8);
  const float bearing = arctan2(own.x, own.z) - 0.6F * body.side_speed / speed;
  return {bearing, 2 * speed * bearing / max(length(horizontal(own)), 2)};
}

std::int8_t throttle_for(float speed, float wanted) {
  if (speed < wanted) return kFullStick;
  return speed > wanted + 0.7F ? -kFullStick : 0;
}

}  // namespace

Station station_of(const RacePlan& plan, const Racer& racer, const Tactic& tactic) {
  const Progress& progress = racer.progress;
  if (progress.route > 0) return {progress.route, progress.along_shortcut};
  if (tactic.route > 0) {
    const float past_fork = progress.along - plan.track().shortcuts()[tactic.route - 1].leaves_at;
    if (past_fork < kForkLength) return {tactic.route, past_fork};
  }
  return {0, progress.along};
}

Input pilot(const RacePlan& plan, const Racer& racer, const Tactic& tactic) {
  const HandlingRules& handling = plan.rules().handling;
  const Body& body = racer.body;
  const bool airborne = !racer.footing.grounded;
  const Station station = station_of(plan, racer, tactic);
  const float reach = kNearestAim + max(body.speed, 0) * (airborne ? kAirAimSeconds : kAimSeconds);
  const Pursuit pursuit = pursue(body, aim_point(plan, station.ahead(reach), tactic.leftward));

  Input input;
  const float plain_rate = radians(handling.turn_rate);
  const bool drift = tactic.may_drift && !airborne && body.speed > 10 &&
                     abs(pursuit.turn_rate) > plain_rate * (racer.controls.drifting ? 0.7F : 1);
  input.buttons.set(Button::drift, drift);
  const float full_rate =
      drift ? radians(handling.drift_turn_rate) : plain_rate * (airborne ? handling.air_control : 1);
  input.x = stick(-pursuit.turn_rate / max(full_rate, 0.01F));

  const LinePoint here = plan.line_at(station.ahead(body.speed * 0.1F));
  const float best_rate = radians(tactic.may_drift ? handling.drift_turn_rate : handling.turn_rate);
  float wanted = min(here.speed_limit * tactic.pace, tactic.speed_cap);
  if (here.gap_ahead > 0 && abs(pursuit.turn_rate) > best_rate) {
    wanted = min(wanted, max(body.speed * best_rate / abs(pursuit.turn_rate) * 1.15F, kSlowestTurnAround));
  }
  if (abs(pursuit.bearing) > 1.2F) wanted = min(wanted, kSlowestTurnAround);
  input.throttle = throttle_for(body.speed, wanted);
  if (airborne && here.gap_ahead < 10) input.y = tactic.stick_y;
  return input;
}

}  // namespace driftlock
