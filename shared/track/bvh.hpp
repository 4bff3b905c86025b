// An immutable four-way bounding volume hierarchy over triangles. Its shape decides only how fast a query is: every
// answer equals the one from testing each triangle in turn, with ties going to the lower face number.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/math/box.hpp"
#include "shared/math/vec3x4.hpp"
#include "shared/track/track_data.hpp"
#include "shared/track/triangle.hpp"

namespace driftlock {

// Four boxes, lane by lane.
struct alignas(16) BvhNode {
  Vec3x4 low, high;
  std::array<std::uint32_t, 4> child;  // a node, or kLeafBit and a packet
};

// Four triangles, lane by lane.
struct alignas(16) BvhPacket {
  Vec3x4 a, b, c, normal;
  std::array<std::uint32_t, 4> face;
  std::array<Surface, 4> surface;
  std::uint8_t used_lanes;  // a bit for each
};

class Bvh {
 public:
  static constexpr std::uint32_t kLeafBit = 1U << 31;
  static constexpr int kMaxDepth = 40;

  Bvh() = default;

  // Holds the faces whose surface `wanted` accepts, but for those with no area.
  Bvh(std::span<const Vec3> vertices, std::span<const Face> faces, bool (*wanted)(Surface));

  [[nodiscard]] const Box& bounds() const { return bounds_; }

  [[nodiscard]] std::optional<Hit> cast(const Ray& ray) const;
  [[nodiscard]] std::optional<Hit> cast(const Sweep& sweep) const;

 private:
  std::vector<BvhNode> nodes_;
  std::vector<BvhPacket> packets_;
  Box bounds_;
};

}  // namespace driftlock
