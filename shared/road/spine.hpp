// The middle of a road, as a row of stations that can be looked up by distance or by mark.
#pragma once

#include <span>
#include <vector>

#include "shared/math/rotation.hpp"
#include "shared/road/plan.hpp"

namespace driftlock {

struct RoadStation {
  Vec3 at;
  Axes axes;
  float width = 0;
  float point = 0;  // as in a Mark
  float bank = 0;   // radians, still to be applied to `axes`
  float along = 0;
};

// From 0 to 1 as `t` goes from 0 to 1, level at both ends.
constexpr float eased(float t) { return square(saturate(t)) * (3 - 2 * saturate(t)); }

class Spine {
 public:
  // A closed spine's last station repeats its first.
  Spine(std::vector<RoadStation> stations, bool closed, bool curved);

  [[nodiscard]] std::span<RoadStation> stations() { return stations_; }
  [[nodiscard]] std::span<const RoadStation> stations() const { return stations_; }
  [[nodiscard]] float length() const { return stations_.back().along; }

  // Not wrapped, so that the mark of the last point plus one is a whole lap.
  [[nodiscard]] float along(Mark mark) const;

  // A closed spine wraps, and an open one stops at its ends.
  [[nodiscard]] float wrapped(float along) const;
  [[nodiscard]] RoadStation station_at(float along) const;

  // How far `to` is ahead of `from`: on a closed spine, by the shorter way round.
  [[nodiscard]] float offset(float from, float to) const;

  // Makes sure of a station at `along`, and returns its number.
  std::size_t split_at(float along);

  // Puts these after station `index`, and measures the spine again.
  void insert(std::size_t index, std::span<const RoadStation> added);

 private:
  [[nodiscard]] std::size_t index_before(float along) const;
  void measure();

  std::vector<RoadStation> stations_;
  bool closed_;
  bool curved_;
};

// A station on each of the plan's points, with straight lines between.
Spine straight_spine(const RoadPlan& plan);

// A smooth curve through the plan's points, with stations about half a metre apart.
Spine curved_spine(const RoadPlan& plan);

// The road swings aside before the loop and back after it, so the designer's line need only be straight there.
void add_loop(Spine& spine, float along, float radius, float shift);

// Lays a branch flush with the main road for as long as the two, with `verges` between them, overlap.
void blend_junctions(Spine& branch, const RoadPlan& plan, const Spine& main, float verges);

}  // namespace driftlock
