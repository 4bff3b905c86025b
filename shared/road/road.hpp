// Works a plan out into cross-sections. It uses our own trigonometry alone, so a road has the same bits everywhere.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "shared/road/plan.hpp"
#include "shared/road/spine.hpp"

namespace driftlock {

// A road is laid in strips, so that a boost pad or a hole can take part of its width, and so that it twists smoothly.
inline constexpr int kRoadLanes = 8;

// What the road is made of, from one section to the next.
struct Profile {
  std::array<std::optional<Surface>, kRoadLanes> lanes{};  // from the right edge to the left; none in a gap
  bool gap = false;                                        // no verges or rails either
  Surface verge_surface = Surface::offroad;
  Sides rails = Sides::both;
  float rail_height = 2;
  Surface rail_surface = Surface::wall;
  bool no_respawn = false;

  friend bool operator==(const Profile&, const Profile&) = default;
};

struct Section {
  Vec3 at;
  Axes axes;
  float width;
  float verge;
  Profile profile;
};

class Road {
 public:
  // A plan with a fork or a merge needs the `main` road that it meets.
  explicit Road(const RoadPlan& plan, const Road* main = nullptr);

  [[nodiscard]] bool built() const { return built_; }

  // As few as keep neighbouring faces within a few degrees. A closed road's last section repeats its first.
  [[nodiscard]] std::span<const Section> sections() const { return sections_; }

  // The middle of the road's surface.
  [[nodiscard]] RoadStation station_at(Mark mark) const { return spine_.station_at(spine_.along(mark)); }

  [[nodiscard]] std::vector<PathPoint> path() const;

 private:
  Spine spine_;
  std::vector<Section> sections_;
  bool closed_;
  bool built_;
};

}  // namespace driftlock
