// A loop is one turn of a helix. That is a straight line on its cylinder, so a racer needs no steering inside it.
#include "shared/math/angle.hpp"
#include "shared/road/spine.hpp"

namespace driftlock {
namespace {

constexpr float kLongestSwing = 60;
constexpr int kStationsInLoop = 360;

// Leads from the middle to half of `shift` aside, arriving at the helix's own `slope`; and back again after the loop.
void swing_aside(Spine& spine, float along, float shift, float slope) {
  const float reach = min(kLongestSwing, spine.length() / 3);
  for (RoadStation& station : spine.stations()) {
    const float past = spine.offset(along, station.along);
    const float t = 1 - abs(past) / reach;
    if (t <= 0) continue;
    const float aside = shift / 2 * eased(t) + slope * reach * t * t * (1 - t);
    const float heading = slope * t * (3 * t - 2) - 3 * shift * t * (1 - t) / reach;
    const Vec3 left = station.axes.left();
    station.at += left * (past > 0 ? aside : -aside);
    station.axes = Axes::facing(station.axes.forward + left * heading, station.axes.up);
    station.bank *= 1 - eased(t);
  }
}

}  // namespace

void add_loop(Spine& spine, float along, float radius, float shift) {
  const std::size_t index = spine.split_at(along);
  const RoadStation foot = spine.stations()[index];
  const float slope = shift / (2 * kPi * radius);
  swing_aside(spine, foot.along, shift, slope);

  std::vector<RoadStation> turn;
  for (int i = 1; i <= kStationsInLoop; ++i) {
    const float share = static_cast<float>(i) / kStationsInLoop;
    const auto [sin, cos] = sin_cos(2 * kPi * share);
    const Vec3 at = foot.at + foot.axes.to_world({shift * (share - 0.5F), radius * (1 - cos), radius * sin});
    const Axes axes = Axes::facing(foot.axes.to_world({slope, sin, cos}), foot.axes.to_world({0, cos, -sin}));
    turn.push_back({at, axes, foot.width, foot.point});
  }
  spine.insert(index, turn);
}

}  // namespace driftlock
