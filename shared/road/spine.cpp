#include "shared/road/spine.hpp"

#include <algorithm>
#include <utility>

namespace driftlock {

Spine::Spine(std::vector<RoadStation> stations, bool closed, bool curved)
    : stations_(std::move(stations)), closed_(closed), curved_(curved) {
  measure();
}

void Spine::measure() {
  double total = 0;
  for (std::size_t i = 1; i < stations_.size(); ++i) {
    total += distance(stations_[i - 1].at, stations_[i].at);
    stations_[i].along = static_cast<float>(total);
  }
}

float Spine::along(Mark mark) const {
  const auto next =
      std::ranges::lower_bound(stations_.begin() + 1, stations_.end() - 1, mark.point, {}, &RoadStation::point);
  const RoadStation& previous = *(next - 1);
  const float t = saturate((mark.point - previous.point) / max(next->point - previous.point, 1e-9F));
  return lerp(previous.along, next->along, t) + mark.metres;
}

float Spine::wrapped(float along) const {
  if (!closed_) return clamp(along, 0, length());
  const float rest = along - length() * static_cast<float>(truncate(along / length()));
  return rest < 0 ? rest + length() : rest;
}

float Spine::offset(float from, float to) const {
  if (!closed_) return to - from;
  const float ahead = wrapped(to - from);
  return ahead > length() / 2 ? ahead - length() : ahead;
}

std::size_t Spine::index_before(float along) const {
  const auto next =
      std::ranges::upper_bound(stations_.begin() + 1, stations_.end() - 1, along, {}, &RoadStation::along);
  return next - stations_.begin() - 1;
}

RoadStation Spine::station_at(float along) const {
  along = wrapped(along);
  const std::size_t index = index_before(along);
  const RoadStation& a = stations_[index];
  const RoadStation& b = stations_[index + 1];
  const float t = saturate((along - a.along) / max(b.along - a.along, 1e-6F));
  const Vec3 up = normalised_or(lerp(a.axes.up, b.axes.up, t), a.axes.up);
  const Axes axes = curved_ ? Axes::facing(lerp(a.axes.forward, b.axes.forward, t), up) : a.axes;
  return {lerp(a.at, b.at, t),     axes, lerp(a.width, b.width, t), lerp(a.point, b.point, t),
          lerp(a.bank, b.bank, t), along};
}

std::size_t Spine::split_at(float along) {
  constexpr float kNearEnough = 0.05F;
  const RoadStation station = station_at(along);
  const std::size_t index = index_before(station.along);
  if (station.along - stations_[index].along < kNearEnough) return index;
  if (stations_[index + 1].along - station.along >= kNearEnough) {
    stations_.insert(stations_.begin() + static_cast<std::ptrdiff_t>(index) + 1, station);
  }
  return closed_ ? (index + 1) % (stations_.size() - 1) : index + 1;
}

void Spine::insert(std::size_t index, std::span<const RoadStation> added) {
  stations_.insert(stations_.begin() + static_cast<std::ptrdiff_t>(index) + 1, added.begin(), added.end());
  measure();
}

}  // namespace driftlock
