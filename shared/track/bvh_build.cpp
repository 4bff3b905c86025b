// Top-down construction, splitting where the surface area heuristic says that queries will be cheapest.
#include <algorithm>
#include <memory>
#include <ranges>
#include <tuple>

#include "shared/math/coarse_lanes.hpp"
#include "shared/track/bvh_cast.hpp"

namespace driftlock {
namespace {

constexpr std::size_t kPacketSize = 4;
constexpr int kBins = 16;

// Wider than any rounding in the triangle tests, so that a box never hides a hit.
constexpr float kBoxPadding = 0.02F;

// Below this, splits halve the count instead, which bounds the depth whatever the mesh.
constexpr int kHeuristicDepth = Bvh::kMaxDepth - 24;
static_assert(kMaxTriangles <= std::size_t{1} << 24);

struct Entry {
  Box box;
  std::uint32_t triangle;
};
using Entries = std::span<Entry>;

float on_axis(Vec3 v, int axis) { return std::array{v.x, v.y, v.z}[axis]; }

// How likely a query is to meet the box. Long rays run mostly level, so the sides count for more than the top, and
// that keeps walls apart from the floor beside them.
float exposure(const Box& box) {
  constexpr float kWeightOfTop = 0.1F;
  const Vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x * kWeightOfTop;
}

Box bounds_of(Entries entries) {
  Box box;
  for (const Entry& entry : entries) box.add(entry.box);
  return box;
}

struct Bin {
  Box box;
  std::size_t count = 0;

  void add(const Bin& other) {
    box.add(other.box);
    count += other.count;
  }
  [[nodiscard]] float cost() const {
    const std::size_t packets = (count + kPacketSize - 1) / kPacketSize;
    return exposure(box) * static_cast<float>(packets);
  }
};

struct Split {
  int axis = 0;
  float low = 0;
  float bins_per_metre = 0;
  int first_right_bin = 0;
  float cost = 1e38F;

  [[nodiscard]] int bin_of(const Entry& entry) const {
    return std::min(truncate((on_axis(entry.box.centre(), axis) - low) * bins_per_metre), kBins - 1);
  }
};

Split best_split_on(Entries entries, const Box& centres, int axis) {
  Split split{axis, on_axis(centres.low, axis), kBins / max(on_axis(centres.size(), axis), 1e-6F)};
  std::array<Bin, kBins> bins{};
  for (const Entry& entry : entries) bins[split.bin_of(entry)].add({entry.box, 1});

  std::array<Bin, kBins> from_right = bins;
  for (int bin = kBins - 2; bin >= 0; --bin) from_right[bin].add(from_right[bin + 1]);
  Bin left;
  for (int bin = 1; bin < kBins; ++bin) {
    left.add(bins[bin - 1]);
    if (left.count == 0 || from_right[bin].count == 0) continue;
    const float cost = left.cost() + from_right[bin].cost();
    if (cost < split.cost) {
      split.first_right_bin = bin;
      split.cost = cost;
    }
  }
  return split;
}

// Reorders the entries, and returns how many go left.
std::size_t divide(Entries entries, int depth) {
  Box centres;
  for (const Entry& entry : entries) centres.add(entry.box.centre());
  Split best;
  for (int axis = 0; axis < 3 && depth < kHeuristicDepth; ++axis) {
    const Split split = best_split_on(entries, centres, axis);
    if (split.cost < best.cost) best = split;
  }
  if (best.first_right_bin == 0) return entries.size() / 2;
  const auto goes_left = [&](const Entry& entry) { return best.bin_of(entry) < best.first_right_bin; };
  return entries.size() - std::ranges::stable_partition(entries, goes_left).size();
}

constexpr int kNodeLanes = CoarseBoxes::kCount;

// The binary tree of splits, and the cheapest way to gather it into nodes of eight (Ylitie, Karras and Laine, 2017).
class Subtree {
 public:
  // For each number of a node's lanes, the exposure of all the nodes that it needs if it may fill that many.
  using Costs = std::array<float, kNodeLanes + 1>;

  Costs split(Entries entries, int depth) {
    entries_ = entries;
    box_ = bounds_of(entries);
    Costs costs{};
    if (entries.size() <= kPacketSize) return costs;

    const std::size_t middle = divide(entries, depth);
    halves_ = std::make_unique<std::array<Subtree, 2>>();
    const Costs left = halves_->front().split(entries.first(middle), depth + 1);
    const Costs right = halves_->back().split(entries.subspan(middle), depth + 1);
    for (int lanes = 2; lanes <= kNodeLanes; ++lanes) {
      const auto cost = [&](int left_lanes) { return left[left_lanes] + right[lanes - left_lanes]; };
      left_lanes_[lanes] = static_cast<std::uint8_t>(std::ranges::min(std::views::iota(1, lanes), {}, cost));
      costs[lanes] = cost(left_lanes_[lanes]);
    }
    costs[1] = costs[kNodeLanes] + exposure(box_.grown(kQueryRadius));
    for (int lanes = 2; lanes < kNodeLanes; ++lanes) {
      if (costs[lanes] <= costs[1]) continue;
      costs[lanes] = costs[1];
      left_lanes_[lanes] = 0;
    }
    return costs;
  }

  // Adds the subtrees that fill this many lanes best.
  void cut(int lanes, std::vector<const Subtree*>& parts) const {
    if (left_lanes_[lanes] == 0) {
      parts.push_back(this);
      return;
    }
    halves_->front().cut(left_lanes_[lanes], parts);
    halves_->back().cut(lanes - left_lanes_[lanes], parts);
  }

  [[nodiscard]] bool is_packet() const { return !halves_; }
  [[nodiscard]] Entries entries() const { return entries_; }
  [[nodiscard]] const Box& box() const { return box_; }

 private:
  static constexpr float kQueryRadius = 0.5F;

  Entries entries_;
  Box box_;
  std::unique_ptr<std::array<Subtree, 2>> halves_;
  std::array<std::uint8_t, kNodeLanes + 1> left_lanes_{};  // of so many, its left half's; 0 if it is better kept whole
};

struct Builder {
  std::span<const Triangle> triangles;
  CoarseGrid grid;
  std::vector<BvhNode>* nodes;
  std::vector<BvhPacket>* packets;

  [[nodiscard]] std::uint32_t add_packet(Entries entries) const {
    BvhPacket& packet = packets->emplace_back();
    for (std::size_t lane = 0; lane < kPacketSize; ++lane) {
      const Triangle& triangle = triangles[entries[lane < entries.size() ? lane : 0].triangle];
      packet.a.set(lane, triangle.a);
      packet.b.set(lane, triangle.b);
      packet.c.set(lane, triangle.c);
      packet.normal.set(lane, triangle.normal);
      packet.face[lane] = triangle.face;
      packet.surface[lane] = triangle.surface;
    }
    packet.used_lanes = static_cast<std::uint8_t>((1U << entries.size()) - 1);
    return BvhNode::kPacketBit | static_cast<std::uint32_t>(packets->size() - 1);
  }

  [[nodiscard]] std::uint32_t add_node(const Subtree& tree) const {
    const auto index = static_cast<std::uint32_t>(nodes->size());
    BvhNode node = nodes->emplace_back();
    std::vector<const Subtree*> parts;
    tree.cut(kNodeLanes, parts);
    for (int lane = 0; const Subtree* part : parts) {
      node.boxes.set(lane, CoarseLanes(grid, part->box().grown(kBoxPadding)).box());
      node.child[lane++] = part->is_packet() ? add_packet(part->entries()) : add_node(*part);
    }
    (*nodes)[index] = node;
    return index;
  }
};

}  // namespace

Bvh::Bvh(std::span<const Vec3> vertices, std::span<const Face> faces, bool (*wanted)(Surface)) {
  std::vector<Triangle> triangles;
  std::vector<Entry> entries;
  for (std::uint32_t number = 0; number < faces.size(); ++number) {
    const auto& [corners, surface] = faces[number];
    if (!wanted(surface)) continue;
    const auto made = Triangle::make(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]], number, surface);
    if (!made) continue;
    Box box = Box::around(made->a, made->b);
    box.add(made->c);
    entries.push_back({box, static_cast<std::uint32_t>(triangles.size())});
    triangles.push_back(*made);
  }
  bounds_ = bounds_of(entries);
  if (entries.empty()) return;
  // With room to spare, so that a query from far outside, which counts as at the edge, overlaps nothing.
  grid_ = CoarseGrid::over(bounds_.grown(2));
  nodes_.clear();
  Subtree tree;
  tree.split(entries, 1);
  std::ignore = Builder{triangles, grid_, &nodes_, &packets_}.add_node(tree);
  start_nodes_.front() = {{nodes_.front().boxes}, packet_lanes(nodes_.front())};
  std::ranges::copy(nodes_.front().child, start_nodes_.front().child.begin());
}

}  // namespace driftlock
