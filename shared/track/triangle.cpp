#include "shared/track/triangle.hpp"

namespace driftlock {
namespace {

// A ball must sink this far to be stopped. One that slides along a face then passes the seams to its neighbours, which
// it only just touches, without catching on them.
constexpr float kSlop = 0.002F;
constexpr int kMaxRefinements = 12;

Vec3 nearest_on_edge(Vec3 point, Vec3 from, Vec3 to) { return lerp(from, to, nearest_on_segment(point, from, to)); }

// From the nearest point of the triangle to `point`.
Vec3 offset_from(const Triangle& t, Vec3 point) {
  const auto inside = [&](Vec3 from, Vec3 to) { return dot(cross(to - from, point - from), t.normal) >= 0; };
  if (inside(t.a, t.b) && inside(t.b, t.c) && inside(t.c, t.a)) return t.normal * dot(point - t.a, t.normal);

  Vec3 best = point - nearest_on_edge(point, t.a, t.b);
  for (const Vec3 other : {point - nearest_on_edge(point, t.b, t.c), point - nearest_on_edge(point, t.c, t.a)}) {
    if (length_squared(other) < length_squared(best)) best = other;
  }
  return best;
}

}  // namespace

std::optional<Triangle> Triangle::make(Vec3 a, Vec3 b, Vec3 c, std::uint32_t face, Surface surface) {
  const Vec3 normal = normalised_or(cross(b - a, c - a), Vec3{});
  if (normal == Vec3{}) return std::nullopt;
  return Triangle{a, b, c, normal, face, surface};
}

std::optional<Hit> Triangle::cast(const Ray& ray) const {
  const Vec3 to_a = a - ray.origin;
  const Vec3 to_b = b - ray.origin;
  const Vec3 to_c = c - ray.origin;
  const float u = dot(ray.direction, cross(to_b, to_c));
  const float v = dot(ray.direction, cross(to_c, to_a));
  const float w = dot(ray.direction, cross(to_a, to_b));
  const float facing = dot(normal, ray.direction);
  const float distance = dot(normal, to_a) / facing;
  const bool inside = 0 <= min(min(u, v), w) || max(max(u, v), w) <= 0;
  if (inside && 0 <= distance && distance <= ray.length) {
    return Hit{distance, facing < 0 ? normal : -normal, 0, face, surface};
  }
  return std::nullopt;
}

// The distance to a convex shape is convex in time, so Newton's method closes in on the first touch from the safe side
// and never overshoots it. Against the face itself it is exact in one step.
std::optional<Hit> Triangle::cast(const Sweep& sweep) const {
  const Triangle near{a - sweep.from, b - sweep.from, c - sweep.from, normal, face, surface};
  float share = 0;
  for (int refinement = 1;; ++refinement) {
    const Vec3 offset = offset_from(near, sweep.motion * share);
    const float gap = length(offset);
    const Vec3 away = gap > 1e-6F ? offset / gap : normal;
    const float closing = -dot(away, sweep.motion);
    if (closing <= 1e-5F) return std::nullopt;

    const float depth = sweep.radius - gap;
    if (depth >= kSlop / 2 || refinement == kMaxRefinements) return Hit{share, away, max(depth, 0), face, surface};
    share += (kSlop - depth) / closing;
    if (share > 1) return std::nullopt;
  }
}

}  // namespace driftlock
