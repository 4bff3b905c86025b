#include "shared/track/placement.hpp"

#include <algorithm>
#include <optional>

#include "shared/track/bvh.hpp"
#include "shared/track/path.hpp"

namespace driftlock {
namespace {

constexpr float kGridRowLength = 3.6F;
constexpr float kGridColumnWidth = 3.2F;
constexpr float kRunUp = 70;    // reaches top speed from rest
constexpr float kWayAhead = 4;  // must be free of obstacles

Placement on_line(const Path& path, float along, float leftward) {
  const Axes& axes = path.node(path.index_at(along)).axes;
  return {path.point_at(along) + axes.left() * leftward, axes, along};
}

// The spot beside the line, if it has ground under it, is on the line's side of any wall, and has room to drive off.
std::optional<Placement> standing_at(const Path& path, const Bvh& ground, float along, float leftward) {
  Placement spot = on_line(path, along, leftward);
  const Ray ray{spot.at + spot.axes.up, -spot.axes.up, 2};
  const auto hit = ground.cast(ray);
  if (!hit || !is_drivable(hit->surface) || dot(hit->normal, spot.axes.up) < 0.9F) return std::nullopt;
  spot.at = ray.origin + ray.direction * hit->distance;
  spot.axes = Axes::facing(spot.axes.forward, hit->normal);

  const Vec3 lift = spot.axes.up * (kHullRadius + kRideHeight);
  const Vec3 centre = spot.at + lift;
  const auto blocked = [&](Vec3 from, Vec3 to) {
    const auto obstacle = ground.cast(Sweep{from, to - from, kHullRadius});
    return obstacle && dot(obstacle->normal, spot.axes.up) < 0.7F;
  };
  if (blocked(path.point_at(along) + lift, centre) || blocked(centre - spot.axes.forward, centre) ||
      blocked(centre, centre + spot.axes.forward * kWayAhead)) {
    return std::nullopt;
  }
  return spot;
}

struct GridSpot {
  float along;
  float leftward;
};

GridSpot grid_spot(const Path& path, int number) {
  const int columns = std::clamp(truncate(path.node(0).width / kGridColumnWidth), 2, 4);
  const float along = -kGridRowLength * (1 + static_cast<float>(number) / static_cast<float>(columns));
  const float usable_width = min(path.node(path.index_at(along)).width, kGridColumnWidth * static_cast<float>(columns));
  return {along, usable_width * (0.5F - (static_cast<float>(number % columns) + 0.5F) / static_cast<float>(columns))};
}

bool can_restart_at(const Path& path, const Bvh& ground, int index) {
  const PathNode& node = path.node(index);
  return node.has_ground && !node.no_respawn && node.axes.up.y > 0.8F &&
         standing_at(path, ground, static_cast<float>(index) * path.spacing(), 0);
}

bool has_run_up(const Path& path, int index) {
  const int last = index + truncate(kRunUp / path.spacing());
  for (int ahead = index; ahead < last; ++ahead) {
    if (!path.node(ahead).has_ground && !path.node(ahead + 1).has_ground) return false;
  }
  return true;
}

}  // namespace

Placement place_on_grid(const Path& path, const Bvh& ground, int slot) {
  constexpr int kMostCandidates = 128;
  int found = 0;
  for (int number = 0; number < kMostCandidates; ++number) {
    const auto [along, leftward] = grid_spot(path, number);
    if (along <= -path.length()) break;
    const auto spot = standing_at(path, ground, along, leftward);
    if (spot && found++ == slot) return *spot;
  }
  const auto [along, leftward] = grid_spot(path, slot);
  return on_line(path, along, leftward);
}

std::vector<int> find_respawn_setbacks(const Path& path, const Bvh& ground) {
  std::vector<int> quality(path.nodes().size());
  for (int i = 0; i < path.size(); ++i) {
    if (can_restart_at(path, ground, i)) quality[i] = has_run_up(path, i) ? 2 : 1;
  }
  // A track with no place of the best kind makes do with the best that it has.
  const auto best = std::ranges::max_element(quality);
  const auto first = static_cast<int>(best - quality.begin());
  std::vector<int> setbacks(quality.size());
  for (int i = first + 1; i < first + path.size(); ++i) {
    if (quality[path.wrapped(i)] != *best) setbacks[path.wrapped(i)] = setbacks[path.wrapped(i - 1)] + 1;
  }
  return setbacks;
}

Placement place_for_respawn(const Path& path, const Bvh& ground, int index, int attempt) {
  constexpr std::array kShareOfWidth{0.0F, 0.2F, -0.2F};
  const float along = static_cast<float>(index) * path.spacing();
  const float leftward = kShareOfWidth[static_cast<unsigned>(attempt) % kShareOfWidth.size()] * path.node(index).width;
  if (const auto beside = standing_at(path, ground, along, leftward)) return *beside;
  return standing_at(path, ground, along, 0).value_or(on_line(path, along, 0));
}

}  // namespace driftlock
