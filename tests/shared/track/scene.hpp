// Scenery for tests, drawn as seen from the side: +Z runs to the right and everything is 200 m wide.
#pragma once

#include <utility>
#include <vector>

#include "shared/math/angle.hpp"
#include "shared/track/track_data.hpp"

namespace driftlock {

struct SidePoint {
  float z;
  float y;
};

class Scene {
 public:
  static constexpr float kStartLine = -200;
  static constexpr float kNearEnd = -400;
  static constexpr float kFarEnd = 1600;

  // Nothing but a path, which runs through the origin along +Z and comes back far to the right.
  Scene() {
    data.path = {
        {{0, 0, kStartLine}}, {{0, 0, kFarEnd}}, {{-400, 0, kFarEnd}}, {{-400, 0, kNearEnd}}, {{0, 0, kNearEnd}}};
  }

  Scene& profile(const std::vector<SidePoint>& points, Surface surface = Surface::road) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      const auto [from, to] = std::pair{points[i - 1], points[i]};
      const auto first = static_cast<std::uint32_t>(data.vertices.size());
      data.vertices.insert(data.vertices.end(),
                           {{-100, from.y, from.z}, {100, from.y, from.z}, {100, to.y, to.z}, {-100, to.y, to.z}});
      data.faces.push_back({{first, first + 1, first + 2}, surface});
      data.faces.push_back({{first, first + 2, first + 3}, surface});
    }
    return *this;
  }

  Scene& sheet(float y, Surface surface = Surface::road) { return profile({{kNearEnd, y}, {kFarEnd, y}}, surface); }
  Scene& floor(Surface surface = Surface::road) { return sheet(0, surface); }
  Scene& floor_until(float z, Surface surface = Surface::road) { return profile({{kNearEnd, 0}, {z, 0}}, surface); }
  Scene& floor_from(float z, Surface surface = Surface::road) { return profile({{z, 0}, {kFarEnd, 0}}, surface); }
  Scene& wall(float z, Surface surface = Surface::road) { return profile({{z, -200}, {z, 200}}, surface); }

  // A plane through `through` that rises toward +Z.
  Scene& slope(float in_degrees, SidePoint through = {0, 0}, Surface surface = Surface::road) {
    const auto [sin, cos] = sin_cos(radians(in_degrees));
    const auto at = [&](float metres) { return SidePoint{through.z + metres * cos, through.y + metres * sin}; };
    return profile({at(-100), at(100)}, surface);
  }

  Scene& box(Vec3 centre, Vec3 size, Surface surface = Surface::road) {
    add_box(data, centre, size, surface);
    return *this;
  }

  Scene& item(const Item& added) {
    data.items.push_back(added);
    return *this;
  }

  operator TrackData() const { return data; }  // NOLINT(google-explicit-constructor): a scene is a track

  TrackData data;
};

}  // namespace driftlock
