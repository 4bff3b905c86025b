// A road as its designer describes it. Sideways distances count to the left, as a racer's own X axis does.
#pragma once

#include <optional>
#include <vector>

#include "shared/track/track_data.hpp"

namespace driftlock {

// A place on a line: a point's number, from 0 and with fractions between points, and then some metres further on.
struct Mark {
  float point = 0;
  float metres = 0;

  friend bool operator==(Mark, Mark) = default;
};

enum class Sides : std::uint8_t { none, left, right, both };
constexpr auto names_of(Sides) { return names("none", "left", "right", "both"); }

// What a style leaves unset shows through from the one beneath it.
struct Style {
  std::optional<Surface> surface;
  std::optional<bool> gap;
  std::optional<float> bank;  // radians; + raises the left edge, as a right turn wants
  std::optional<float> verge;
  std::optional<Surface> verge_surface;
  std::optional<Sides> rails;
  std::optional<float> rail_height;
  std::optional<Surface> rail_surface;
  std::optional<bool> no_respawn;
};

struct Stretch {
  Mark from;
  Mark to;  // on a closed line it may be past the start
  Style style;
  std::optional<std::array<float, 2>> strip;  // confines `surface` and `gap` to these distances from the middle
  std::optional<float> ease;                  // metres before and after, over which bank and verge change
  float kicker = 0;                           // radians at the lip of a ramp that ends at `from`
  float kicker_length = 12;
};

struct Loop {
  Mark along;
  float radius = 16;
  std::optional<float> shift;  // from the way in to the way out; by default just enough to clear it
};

struct Junction {
  Vec3 direction;
  float along;  // the main road
};

struct RoadPlan {
  std::vector<PathPoint> points;
  bool closed = true;
  bool built = true;             // else a mesh is the road, and the line runs straight from point to point
  std::optional<Junction> fork;  // where an open line leaves the main road, and where it joins it again
  std::optional<Junction> merge;
  Style style;
  float corner_bank = 0;           // radians, in the tightest turns
  std::vector<Stretch> stretches;  // each lies over those before it
  std::vector<Loop> loops;
};

}  // namespace driftlock
