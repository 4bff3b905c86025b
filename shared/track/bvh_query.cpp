#include "shared/math/lanes.hpp"
#include "shared/track/bvh.hpp"

namespace driftlock {
namespace {

// Calls `visit` for each packet under the boxes that `overlapping_lanes` picks.
void traverse(std::span<const BvhNode> nodes, std::span<const BvhPacket> packets, auto overlapping_lanes, auto visit) {
  if (nodes.empty()) return;
  std::array<std::uint32_t, 3 * Bvh::kMaxDepth + 1> pending;  // a stack, written before it is read
  std::size_t count = 0;
  for (std::uint32_t current = 0;; current = pending[--count]) {
    if ((current & Bvh::kLeafBit) != 0) {
      visit(packets[current & ~Bvh::kLeafBit]);
    } else {
      const BvhNode& node = nodes[current];
      for (unsigned hit = overlapping_lanes(node); hit != 0;) pending[count++] = node.child[take_lane(hit)];
    }
    if (count == 0) return;
  }
}

struct BoxLanes {
  Lanes3 low, high;

  explicit BoxLanes(const Box& box) : low(lanes(box.low)), high(lanes(box.high)) {}

  [[nodiscard]] LaneMask overlaps(const Lanes3& other_low, const Lanes3& other_high) const {
    return all_at_most(other_low, high) & all_at_most(low, other_high);
  }
  unsigned operator()(const BvhNode& node) const { return lane_bits(overlaps(lanes(node.low), lanes(node.high))); }
};

// Picks the boxes that a ray enters before its best hit so far.
struct SlabLanes {
  const std::optional<Hit>* best;
  float length;
  Lanes3 origin, per_metre;

  SlabLanes(const Ray& ray, const std::optional<Hit>& best_hit)
      : best(&best_hit), length(ray.length), origin(lanes(ray.origin)), per_metre(lanes(inverse(ray.direction))) {}

  static Vec3 inverse(Vec3 v) {
    const auto finite = [](float a) { return sign(a) / max(abs(a), 1e-8F); };
    return {finite(v.x), finite(v.y), finite(v.z)};
  }

  unsigned operator()(const BvhNode& node) const {
    const Lanes3 to_low = (lanes(node.low) - origin) * per_metre;
    const Lanes3 to_high = (lanes(node.high) - origin) * per_metre;
    const Lanes3 in = min(to_low, to_high);
    const Lanes3 out = max(to_low, to_high);
    const Lanes enters = max(max(in.x, in.y), max(in.z, lanes(0)));
    const Lanes leaves = min(min(out.x, out.y), min(out.z, lanes(*best ? (*best)->distance : length)));
    return lane_bits((enters <= leaves) & (lanes(node.low.x) <= lanes(node.high.x)));
  }
};

// `Triangle::cast`, four at a time.
void cast_at(const BvhPacket& packet, const Ray& ray, std::optional<Hit>& best) {
  const Lanes3 origin = lanes(ray.origin);
  const Lanes3 direction = lanes(ray.direction);
  const Lanes3 to_a = lanes(packet.a) - origin;
  const Lanes3 to_b = lanes(packet.b) - origin;
  const Lanes3 to_c = lanes(packet.c) - origin;
  const Lanes u = dot(direction, cross(to_b, to_c));
  const Lanes v = dot(direction, cross(to_c, to_a));
  const Lanes w = dot(direction, cross(to_a, to_b));
  const Lanes zero = lanes(0);
  unsigned inside = lane_bits((zero <= min(min(u, v), w)) | (max(max(u, v), w) <= zero)) & packet.used_lanes;
  if (inside == 0) return;

  const Lanes3 normal = lanes(packet.normal);
  const Lanes facing = dot(normal, direction);
  const Lanes distance = dot(normal, to_a) / facing;
  for (inside &= lane_bits((zero <= distance) & (distance <= lanes(ray.length))); inside != 0;) {
    const int lane = take_lane(inside);
    const Vec3 side = facing[lane] < 0 ? lane_of(normal, lane) : -lane_of(normal, lane);
    const Hit hit{distance[lane], side, 0, packet.face[lane], packet.surface[lane]};
    if (comes_before(hit, best)) best = hit;
  }
}

// Rules out, four at a time, the faces whose plane or box the ball never nears. Few are left for the exact test.
void cast_at(const BvhPacket& packet, const Sweep& sweep, const BoxLanes& swept, std::optional<Hit>& best) {
  const Lanes3 a = lanes(packet.a);
  const Lanes3 normal = lanes(packet.normal);
  const Lanes start = dot(normal, lanes(sweep.from) - a);
  const Lanes end = start + dot(normal, lanes(sweep.motion));
  unsigned near = lane_bits((min(start, end) <= lanes(sweep.radius)) & (lanes(-sweep.radius) <= max(start, end)));
  if ((near &= packet.used_lanes) == 0) return;

  const Lanes3 b = lanes(packet.b);
  const Lanes3 c = lanes(packet.c);
  for (near &= lane_bits(swept.overlaps(min(min(a, b), c), max(max(a, b), c))); near != 0;) {
    const int lane = take_lane(near);
    const Triangle triangle{lane_of(a, lane),      lane_of(b, lane),  lane_of(c, lane),
                            lane_of(normal, lane), packet.face[lane], packet.surface[lane]};
    if (const auto hit = triangle.cast(sweep); hit && comes_before(*hit, best)) best = hit;
  }
}

}  // namespace

// Nearly every ray ends on the ground just under it. For so short a stretch a box culls as well as slabs do, for less.
[[gnu::flatten]] std::optional<Hit> Bvh::cast(const Ray& ray) const {
  constexpr float kUsualLength = 1.3F;
  std::optional<Hit> best;
  const auto visit = [&](const BvhPacket& packet) { cast_at(packet, ray, best); };
  const float first_length = min(ray.length, kUsualLength);
  traverse(nodes_, packets_, BoxLanes(Ray{ray.origin, ray.direction, first_length}.bounds()), visit);
  if (first_length < (best ? best->distance : ray.length)) traverse(nodes_, packets_, SlabLanes(ray, best), visit);
  return best;
}

[[gnu::flatten]] std::optional<Hit> Bvh::cast(const Sweep& sweep) const {
  std::optional<Hit> best;
  const BoxLanes swept(sweep.bounds());
  traverse(nodes_, packets_, swept, [&](const BvhPacket& packet) { cast_at(packet, sweep, swept, best); });
  return best;
}

}  // namespace driftlock
