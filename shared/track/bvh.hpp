// An immutable eight-way bounding volume hierarchy over triangles. Its shape decides only how fast a query is: every
// answer equals the one from testing each triangle in turn, with ties going to the lower face number.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/math/coarse_box.hpp"
#include "shared/math/vec3x4.hpp"
#include "shared/track/track_data.hpp"
#include "shared/track/triangle.hpp"

namespace driftlock {

class CoarseLanes;

// Two cache lines.
struct alignas(64) BvhNode {
  static constexpr std::uint32_t kPacketBit = 1U << 31;

  CoarseBoxes boxes;
  std::array<std::uint32_t, CoarseBoxes::kCount> child{};  // a node, or kPacketBit and a packet
};

constexpr bool is_packet(std::uint32_t child) { return (child & BvhNode::kPacketBit) != 0; }

// Four triangles, lane by lane.
struct alignas(32) BvhPacket {
  Vec3x4 a, b, c, normal;
  std::array<std::uint32_t, 4> face;
  std::array<Surface, 4> surface;
  std::uint8_t used_lanes;  // a bit for each
};

// Leads to every triangle in a small region, so that a query in there can skip the top of the tree. It is wide enough
// for most of its children to be packets.
struct BvhStartNode {
  static constexpr int kParts = 3;
  static constexpr int kLanes = kParts * CoarseBoxes::kCount;

  std::array<CoarseBoxes, kParts> boxes;
  unsigned packet_lanes = 0;
  std::array<std::uint32_t, kLanes> child{};
};

// Its start node serves the queries that lie in its region.
struct alignas(16) BvhCell {
  CoarseBox region;
  std::uint32_t start_node = 0;
};

// The start nodes, on a map seen from above.
struct BvhMap {
  int shift = 0;  // from steps to cells
  int columns = 0;
  int first = 0;
  std::vector<BvhCell> cells = std::vector<BvhCell>(1);  // the last is closed

  // Off the map it gives some other cell, whose region then fails to hold the query.
  [[nodiscard]] std::size_t index_at(int x, int z) const {
    const auto index = static_cast<std::size_t>((z >> shift) * columns + (x >> shift) - first);
    return index < cells.size() ? index : cells.size() - 1;
  }
};

// Some of a node's children, a bit for each.
struct BvhChildren {
  const std::uint32_t* child;
  unsigned lanes;
};

// The triangles in a box, listed ahead of a query that will probably stay inside it.
struct Nearby {
  static constexpr std::uint32_t kMaxNodes = 8;

  explicit Nearby(const Box& around) : box(around) {}

  Box box;  // emptied if it holds too much to list
  std::uint32_t count = 0;
  std::array<BvhChildren, kMaxNodes> packets;
};

// Two lists whose boxes lie close together, and so share a way down the tree.
struct NearbyPair : std::array<Nearby, 2> {
  NearbyPair(const Box& one, const Box& other) : array{Nearby{one}, Nearby{other}} {}
};

// Rays of one length from one point.
struct RayBundle {
  static constexpr std::size_t kMaxRays = 32;

  Vec3 origin;
  std::span<const Vec3> directions;  // unit
  float length;

  [[nodiscard]] Ray operator[](std::size_t ray) const { return {origin, directions[ray], length}; }
};

class Bvh {
 public:
  static constexpr int kMaxDepth = 72;  // in splits, of which a node holds at least one
  static constexpr std::size_t kMaxGathered = 32;

  Bvh() = default;

  // Holds the faces whose surface passes `wanted`, less those with no area.
  Bvh(std::span<const Vec3> vertices, std::span<const Face> faces, bool (*wanted)(Surface));

  // Makes queries of a racer's size quicker in these places. Call it at most once.
  void add_start_nodes(std::span<const Box> places);

  [[nodiscard]] const Box& bounds() const { return bounds_; }

  // Fills in up to kMaxGathered new pairs. One walk down the tree mostly waits for memory and for wrong guesses at
  // branches, so many at once take far less time than one after another.
  void gather(std::span<NearbyPair> pairs) const;

  // What to gather for a ray. Nearly every one ends on the ground just under it.
  static constexpr Box first_stretch_of(const Ray& ray) {
    return Ray{ray.origin, ray.direction, min(ray.length, kFirstStretch)}.bounds();
  }

  // A list that this tree gathered saves the walk if the query stays in its box, and never changes the answer.
  [[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Nearby* nearby = nullptr) const;
  [[nodiscard]] std::optional<Hit> cast(const Sweep& sweep, const Nearby* nearby = nullptr) const;

  // Gives each ray's distance to its first hit, or else its length. This is several times quicker than a cast for each.
  void cast(const RayBundle& rays, std::span<float> distances) const;

  // `cast`, defined in bvh_cast.hpp.
  [[nodiscard]] inline std::optional<Hit> cast_inline(const Ray& ray, const Nearby* nearby) const;
  [[nodiscard]] inline std::optional<Hit> cast_inline(const Sweep& sweep, const Nearby* nearby) const;

 private:
  static constexpr float kFirstStretch = 1.3F;

  [[nodiscard]] const BvhStartNode& start_node_for(const CoarseLanes& query) const;
  template <int kWidth>
  void fill(std::span<NearbyPair> pairs) const;
  void prefetch_first_and_last(BvhChildren packets) const;
  void search(const Box& box, const Ray& ray, std::optional<Hit>& best) const;
  void search(const Box& box, const Sweep& sweep, std::optional<Hit>& best) const;
  void search_further(const Ray& ray, std::optional<Hit>& best) const;
  void walk(const Box& box, const auto& query, std::optional<Hit>& best) const;
  void cast_in(const Box& box, const Nearby* nearby, const auto& query, std::optional<Hit>& best) const;

  CoarseGrid grid_;
  BvhMap map_;
  std::vector<BvhNode> nodes_ = std::vector<BvhNode>(1);                  // the root comes first
  std::vector<BvhStartNode> start_nodes_ = std::vector<BvhStartNode>(1);  // the first is for anywhere
  std::vector<BvhPacket> packets_;
  Box bounds_;
};

}  // namespace driftlock
