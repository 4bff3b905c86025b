#include "shared/driver/traffic.hpp"

namespace driftlock {
namespace {

constexpr float kBerth = 2.1F;
constexpr float kAlongside = 2.5F;
constexpr float kWarningSeconds = 0.9F;
constexpr float kSlowestFollowing = 12;  // so that a parked racer is pushed aside, not queued behind

}  // namespace

Way way_past_traffic(const RaceView& view, int seat, const LinePoint& line) {
  const RacerView& self = view.racers[seat];
  const Vec3 left = self.axes.left();
  const float own_leftward = dot(self.position - line.at, line.left);
  float nearest = 1e9F;
  Way way;
  for (int other = 0; other < view.racer_count; ++other) {
    const RacerView& rival = view.racers[other];
    const Vec3 apart = rival.position - self.position;
    const float ahead = dot(apart, self.axes.forward);
    if (other == seat || rival.status != Status::racing || ahead < -kAlongside || abs(ahead) > nearest) continue;
    const float closing = max(dot(self.velocity - rival.velocity, self.axes.forward), 0);
    const float aside = dot(apart, left);
    if (ahead > kAlongside + closing * kWarningSeconds || abs(aside) > 2 * kBerth || abs(dot(apart, self.axes.up)) > 2)
      continue;

    nearest = abs(ahead);
    const float theirs = own_leftward + aside;
    const bool room_on_left = theirs + kBerth <= line.room.leftmost;
    const bool room_on_right = theirs - kBerth >= line.room.rightmost;
    const bool pass_left = room_on_left == room_on_right || ahead < kAlongside ? aside < 0 : room_on_left;
    way.leftward = pass_left ? max(theirs + kBerth, 0) : min(theirs - kBerth, 0);
    const bool boxed_in = ahead > 0 && !(pass_left ? room_on_left : room_on_right);
    way.speed_cap =
        boxed_in ? max(dot(rival.velocity, self.axes.forward) + ahead - kAlongside, kSlowestFollowing) : kNoCap;
  }
  return way;
}

}  // namespace driftlock
