// The curve through a plan's points: cubic pieces, each close to an arc of a circle.
#include <algorithm>

#include "shared/road/spine.hpp"

namespace driftlock {
namespace {

constexpr float kStationSpacing = 0.5F;
constexpr float kSamePlace = 0.01F;
constexpr float kStraightCos = 0.9998F;  // about a degree
constexpr float kCornerCos = 0.087F;     // 85 degrees
constexpr float kCornerReach = 40;       // a corner's swing ends this far from it, given room

struct Knot {
  Vec3 at;
  float width;
  float point;
  Vec3 direction{};
  bool corner = false;
};

Axes level_axes(Vec3 forward) { return {forward, Axes::facing(kWorldUp, forward).forward}; }

Vec3 direction_between(const Knot& from, const Knot& to) { return normalised_or(to.at - from.at, kWorldForward); }

// A closed line's last knot repeats its first.
std::vector<Knot> knots_of(const RoadPlan& plan) {
  std::vector<Knot> knots;
  for (std::size_t i = 0; i < plan.points.size() + (plan.closed ? 1 : 0); ++i) {
    const PathPoint& point = plan.points[i % plan.points.size()];
    knots.push_back({point.at, point.width, static_cast<float>(i)});
  }
  return knots;
}

// A crest or a dip is level at its point, and a level stretch stays level: hills never overshoot.
Vec3 without_overshoot(Vec3 direction, Vec3 in, Vec3 out) {
  const float steepest = in.y * out.y > 0 ? 2 * min(abs(in.y), abs(out.y)) : 0;
  direction.y = clamp(direction.y, -steepest, steepest);
  return normalised_or(direction, level_axes(in).left());
}

// `chords` are the two before the knot and the two after it. Three points in a row make a true straight.
void aim(Knot& knot, const std::array<Vec3, 4>& chords, bool has_before, bool has_after) {
  const auto in_line = [](Vec3 a, Vec3 b) {
    return dot(normalised_or(horizontal(a), a), normalised_or(horizontal(b), b)) > kStraightCos;
  };
  const auto& [before, in, out, after] = chords;
  const bool straight_in = has_before && in_line(before, in);
  const bool straight_out = has_after && in_line(out, after);
  Vec3 direction = normalised_or(in + out, {});
  if (straight_in != straight_out) direction = horizontal(straight_in ? in : out) + Vec3{0, (in.y + out.y) / 2, 0};
  knot.direction = without_overshoot(direction, in, out);
  knot.corner = straight_in == straight_out && dot(in, out) < kCornerCos;
}

void aim_all(std::vector<Knot>& knots, const RoadPlan& plan) {
  const int count = static_cast<int>(knots.size()) - 1;
  const auto chord = [&](int i) {
    i = plan.closed ? (i + 2 * count) % count : std::clamp(i, 0, count - 1);
    return direction_between(knots[i], knots[i + 1]);
  };
  for (int i = 0; i <= count; ++i) {
    aim(knots[i], {chord(i - 2), chord(i - 1), chord(i), chord(i + 1)}, plan.closed || i >= 2,
        plan.closed || i + 2 <= count);
  }
  if (plan.fork) knots.front().direction = plan.fork->direction;
  if (plan.merge) knots.back().direction = plan.merge->direction;
}

// Left to itself, a long side between sharp corners would bow far from the line that its designer drew.
std::vector<Knot> with_sides_held_straight(const std::vector<Knot>& knots) {
  std::vector<Knot> held{knots.front()};
  for (std::size_t i = 1; i < knots.size(); ++i) {
    const Knot& from = knots[i - 1];
    const Knot& to = knots[i];
    const auto hold = [&](float t) {
      held.push_back({lerp(from.at, to.at, t), lerp(from.width, to.width, t), lerp(from.point, to.point, t),
                      direction_between(from, to)});
    };
    const float share = kCornerReach / distance(from.at, to.at);
    if (share < 0.45F) {
      if (from.corner) hold(share);
      if (to.corner) hold(1 - share);
    } else if (share < 0.6F && (from.corner || to.corner)) {
      hold(0.5F);
    }
    held.push_back(to);
  }
  return held;
}

void add_piece(const Knot& from, const Knot& to, std::vector<RoadStation>& stations) {
  const Vec3 chord = to.at - from.at;
  // Dividing by cos^2 of half the angle to the chord makes a piece with like ends follow a circle.
  const auto tangent = [&](Vec3 direction) {
    return direction * (2 * length(chord) / (1 + max(dot(direction, direction_between(from, to)), 0)));
  };
  const Vec3 start = tangent(from.direction);
  const Vec3 end = tangent(to.direction);
  const Vec3 quadratic = chord * 3 - start * 2 - end;
  const Vec3 cubic = start + end - chord * 2;
  const int steps = 1 + truncate(max(length(start), length(end)) / kStationSpacing);
  for (int step = 0; step < steps; ++step) {
    const float t = static_cast<float>(step) / static_cast<float>(steps);
    const Vec3 forward = normalised_or(start + (quadratic * 2 + cubic * (3 * t)) * t, from.direction);
    stations.push_back({from.at + (start + (quadratic + cubic * t) * t) * t, level_axes(forward),
                        lerp(from.width, to.width, eased(t)), lerp(from.point, to.point, t)});
  }
}

}  // namespace

Spine straight_spine(const RoadPlan& plan) {
  const std::vector<Knot> knots = knots_of(plan);
  std::vector<RoadStation> stations;
  for (std::size_t i = 0; i < knots.size(); ++i) {
    const std::size_t from = std::min(i, knots.size() - 2);
    const Axes axes = level_axes(direction_between(knots[from], knots[from + 1]));
    stations.push_back({knots[i].at, axes, knots[i].width, knots[i].point});
  }
  return {std::move(stations), plan.closed, false};
}

Spine curved_spine(const RoadPlan& plan) {
  std::vector<Knot> knots = knots_of(plan);
  const auto repeats = [](const Knot& a, const Knot& b) { return distance(a.at, b.at) < kSamePlace; };
  knots.erase(std::ranges::unique(knots, repeats).begin(), knots.end());
  if (knots.size() < 2) return straight_spine(plan);
  aim_all(knots, plan);
  knots = with_sides_held_straight(knots);

  std::vector<RoadStation> stations;
  for (std::size_t i = 1; i < knots.size(); ++i) add_piece(knots[i - 1], knots[i], stations);
  stations.push_back({knots.back().at, level_axes(knots.back().direction), knots.back().width, knots.back().point});
  return {std::move(stations), plan.closed, true};
}

}  // namespace driftlock
