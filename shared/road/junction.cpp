#include <ranges>

#include "shared/road/spine.hpp"

namespace driftlock {
namespace {

constexpr float kParting = 14;  // metres sideways, over which a branch goes back to its own height and bank

// Takes the stations in order, from the junction at `along` outward.
void blend(auto&& stations, const Spine& main, float along, float verges) {
  for (RoadStation& station : stations) {
    const RoadStation previous = main.station_at(along);
    along += dot(station.at - previous.at, previous.axes.forward);
    const RoadStation beside = main.station_at(along);
    const Vec3 own = beside.axes.to_own(station.at - beside.at);
    const float clear = length({own.x, 0, own.z}) - (station.width + beside.width) / 2 - verges;
    const float weight = 1 - eased(clear / kParting);
    if (weight <= 0) return;
    station.at -= beside.axes.up * (own.y * weight);
    station.axes.up = slerp(station.axes.up, beside.axes.up, weight);
  }
}

}  // namespace

void blend_junctions(Spine& branch, const RoadPlan& plan, const Spine& main, float verges) {
  const std::span<RoadStation> stations = branch.stations();
  if (plan.fork) blend(stations, main, plan.fork->along, verges);
  if (plan.merge) blend(std::views::reverse(stations), main, plan.merge->along, verges);
  for (RoadStation& station : stations) station.axes = Axes::facing(station.axes.forward, station.axes.up);
}

}  // namespace driftlock
