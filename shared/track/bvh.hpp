// An immutable four-way bounding volume hierarchy over triangles. Its shape decides only how fast a query is: every
// answer equals the one from testing each triangle in turn, with ties going to the lower face number.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/math/box.hpp"
#include "shared/track/track_data.hpp"

namespace driftlock {

struct Ray {
  Vec3 origin;
  Vec3 direction;  // unit
  float length;
};

// A ball that moves in a straight line.
struct Sweep {
  Vec3 from;
  Vec3 motion;
  float radius;
};

struct Hit {
  float distance;  // for a ray, metres; for a sweep, the share of the motion, 0 to 1
  Vec3 normal;     // unit, on the side that the ray or ball came from
  float depth;     // how far a ball overlapped the face before it moved
  std::uint32_t face;
  Surface surface;
};

// Four boxes, lane by lane.
struct alignas(16) BvhNode {
  std::array<std::array<float, 4>, 3> low, high;
  std::array<std::uint32_t, 4> child;  // a node, or kLeafBit and a packet
};

// Four triangles, lane by lane. Spare lanes repeat the first.
struct alignas(16) BvhPacket {
  std::array<std::array<float, 4>, 3> a, b, c, normal;
  std::array<std::uint32_t, 4> face;
  std::array<Surface, 4> surface;
};

class Bvh {
 public:
  Bvh() = default;

  // Holds the faces whose surface `wanted` accepts, but for those with no area.
  Bvh(std::span<const Vec3> vertices, std::span<const Face> faces, bool (*wanted)(Surface));

  [[nodiscard]] const Box& bounds() const { return bounds_; }

  [[nodiscard]] std::optional<Hit> cast(const Ray& ray) const;

  // The first face that stops the ball. One that it already overlaps stops it only from going deeper.
  [[nodiscard]] std::optional<Hit> cast(const Sweep& sweep) const;

 private:
  std::vector<BvhNode> nodes_;
  std::vector<BvhPacket> packets_;
  Box bounds_;
};

}  // namespace driftlock
