// The common case of a cast, for a caller that would have it inlined.
#pragma once

#include "shared/math/lanes.hpp"
#include "shared/track/bvh.hpp"

namespace driftlock {

// A bit for each child that is a packet.
inline unsigned packet_lanes(const BvhNode& node) {
  const auto [first, last] = std::bit_cast<std::array<Lanes, 2>>(node.child);
  return sign_bits(first) | sign_bits(last) << 4;
}

// The lanes in which a line from the origin passes through the triangle with these corners.
inline LaneMask passes_through(const Lanes3& direction, const Lanes3& to_a, const Lanes3& to_b, const Lanes3& to_c) {
  const Lanes u = dot(direction, cross(to_b, to_c));
  const Lanes v = dot(direction, cross(to_c, to_a));
  const Lanes w = dot(direction, cross(to_a, to_b));
  const Lanes zero = lanes(0);
  return (zero <= min(min(u, v), w)) | (max(max(u, v), w) <= zero);
}

// `Triangle::cast`, four at a time.
inline void cast_at(const BvhPacket& packet, const Ray& ray, std::optional<Hit>& best) {
  const Lanes3 origin = lanes(ray.origin);
  const Lanes3 direction = lanes(ray.direction);
  const Lanes3 to_a = lanes(packet.a) - origin;
  const Lanes3 to_b = lanes(packet.b) - origin;
  const Lanes3 to_c = lanes(packet.c) - origin;
  unsigned inside = lane_bits(passes_through(direction, to_a, to_b, to_c)) & packet.used_lanes;
  if (inside == 0) return;

  const Lanes3 normal = lanes(packet.normal);
  const Lanes facing = dot(normal, direction);
  const Lanes distance = dot(normal, to_a) / facing;
  for (inside &= lane_bits((lanes(0) <= distance) & (distance <= lanes(ray.length))); inside != 0;) {
    const int lane = take_lane(inside);
    if (best && !comes_before(distance[lane], packet.face[lane], *best)) continue;
    Hit& hit = best.emplace();
    hit.distance = distance[lane];
    hit.normal = facing[lane] < 0 ? lane_of(normal, lane) : -lane_of(normal, lane);
    hit.face = packet.face[lane];
    hit.surface = packet.surface[lane];
  }
}

// Rules out, four at a time, the faces whose plane or box the ball never nears. Few are left for the exact test.
inline void cast_at(const BvhPacket& packet, const Sweep& sweep, std::optional<Hit>& best) {
  const Lanes3 a = lanes(packet.a);
  const Lanes3 normal = lanes(packet.normal);
  const Lanes start = dot(normal, lanes(sweep.from) - a);
  const Lanes end = start + dot(normal, lanes(sweep.motion));
  unsigned near = lane_bits((min(start, end) <= lanes(sweep.radius)) & (lanes(-sweep.radius) <= max(start, end)));
  near &= packet.used_lanes;
  if (near == 0) return;

  const Lanes3 b = lanes(packet.b);
  const Lanes3 c = lanes(packet.c);
  const Box swept = sweep.bounds();
  near &=
      lane_bits(all_at_most(min(min(a, b), c), lanes(swept.high)) & all_at_most(lanes(swept.low), max(max(a, b), c)));
  while (near != 0) {
    const int lane = take_lane(near);
    const Triangle triangle{lane_of(a, lane),      lane_of(b, lane),  lane_of(c, lane),
                            lane_of(normal, lane), packet.face[lane], packet.surface[lane]};
    if (const auto hit = triangle.cast(sweep); hit && comes_before(*hit, best)) best = hit;
  }
}

inline void Bvh::cast_in(const Box& box, const Nearby* nearby, const auto& query, std::optional<Hit>& best) const {
  if (nearby == nullptr || !nearby->box.encloses(box)) {
    search(box, query, best);
    return;
  }
  for (BvhChildren packets : std::span{nearby->packets.data(), nearby->count}) {
    do {
      cast_at(packets_[packets.child[take_lane(packets.lanes)] & ~BvhNode::kPacketBit], query, best);
    } while (packets.lanes != 0);
  }
}

inline std::optional<Hit> Bvh::cast_inline(const Ray& ray, const Nearby* nearby) const {
  std::optional<Hit> best;
  cast_in(first_stretch_of(ray), nearby, ray, best);
  if (kFirstStretch < (best ? best->distance : ray.length)) search_further(ray, best);
  return best;
}

inline std::optional<Hit> Bvh::cast_inline(const Sweep& sweep, const Nearby* nearby) const {
  std::optional<Hit> best;
  cast_in(sweep.bounds(), nearby, sweep, best);
  return best;
}

}  // namespace driftlock
