// Works out, for each cell of the map, the smallest parts of the tree that hold all that is near it.
#include <algorithm>
#include <bit>

#include "shared/math/coarse_lanes.hpp"
#include "shared/track/bvh.hpp"

namespace driftlock {
namespace {

constexpr float kSmallestMapCell = 4;
constexpr int kMostMapCellsAcross = 256;

// A query belongs to the cell of its low corner, and may reach this far past it: a hull's width, and a tick at 50 m/s.
constexpr float kOverhang = 2.5F;

struct Branch {
  CoarseBox box;
  std::uint32_t child;
};

void add_branches(std::vector<Branch>& branches, const BvhNode& node, const CoarseLanes& region) {
  for (unsigned near = region.overlaps(node.boxes); near != 0;) {
    const int lane = take_lane(near);
    branches.push_back({node.boxes[lane], node.child[lane]});
  }
}

// Seen from above, and so a measure of how many of the region's queries would enter the box.
std::int64_t shared_area(const CoarseBox& a, const CoarseBox& b) {
  const auto shared = [](CoarseBox::Range one, CoarseBox::Range other) -> std::int64_t {
    return std::min(one.high, other.high) - std::max(one.low, other.low) + 1;
  };
  return shared(a.x, b.x) * shared(a.z, b.z);
}

// Starts at the root, and puts a node's branches in its place for as long as they fit.
BvhStartNode cut_around(const CoarseBox& region, std::span<const BvhNode> nodes) {
  const CoarseLanes lanes(region);
  std::vector<Branch> cut;
  add_branches(cut, nodes.front(), lanes);
  const auto worth_of_opening = [&](const Branch& branch) -> std::int64_t {
    if (is_packet(branch.child)) return 0;
    const int parts = std::popcount(lanes.overlaps(nodes[branch.child].boxes));
    if (parts <= 1) return INT64_MAX;
    return cut.size() - 1 + parts <= BvhStartNode::kLanes ? shared_area(branch.box, region) : 0;
  };
  while (!cut.empty()) {
    const auto best = std::ranges::max_element(cut, {}, worth_of_opening);
    if (worth_of_opening(*best) == 0) break;
    const std::uint32_t opened = best->child;
    cut.erase(best);
    add_branches(cut, nodes[opened], lanes);
  }

  BvhStartNode node;
  for (int lane = 0; lane < std::ssize(cut); ++lane) {
    node.boxes[lane / CoarseBoxes::kCount].set(lane % CoarseBoxes::kCount, cut[lane].box);
    if (is_packet(cut[lane].child)) node.packet_lanes |= 1U << lane;
    node.child[lane] = cut[lane].child;
  }
  return node;
}

CoarseBox::Range clamped_range(int low, int high) {
  const auto clamped = [](int steps) { return static_cast<std::int16_t>(std::clamp(steps, -32'001, 32'001)); };
  return {clamped(low), clamped(high)};
}

BvhMap blank_map(const CoarseBox& area, float steps_per_metre) {
  BvhMap map;
  const auto cells_in = [&](CoarseBox::Range range) {
    return (range.high >> map.shift) - (range.low >> map.shift) + 1;
  };
  while (static_cast<float>(1 << map.shift) < kSmallestMapCell * steps_per_metre ||
         std::max(cells_in(area.x), cells_in(area.z)) > kMostMapCellsAcross) {
    ++map.shift;
  }
  map.columns = cells_in(area.x);
  map.first = (area.z.low >> map.shift) * map.columns + (area.x.low >> map.shift);
  map.cells.resize(map.columns * cells_in(area.z) + 1);
  return map;
}

// Grows the regions of the cells under `place` to its height.
void cover(BvhMap& map, const CoarseBox& place, int overhang) {
  const int side = 1 << map.shift;
  for (int z = place.z.low & -side; z <= place.z.high; z += side) {
    for (int x = place.x.low & -side; x <= place.x.high; x += side) {
      CoarseBox& region = map.cells[map.index_at(x, z)].region;
      region = {clamped_range(x, x + side + overhang),
                {std::min(region.y.low, place.y.low), std::max(region.y.high, place.y.high)},
                clamped_range(z, z + side + overhang)};
    }
  }
}

}  // namespace

void Bvh::add_start_nodes(std::span<const Box> places) {
  if (places.empty() || packets_.empty()) return;
  Box area;
  for (const Box& place : places) area.add(place);
  map_ = blank_map(CoarseLanes(grid_, area).box(), grid_.steps_per_metre);
  for (const Box& place : places) {
    cover(map_, CoarseLanes(grid_, place).box(), truncate(kOverhang * grid_.steps_per_metre) + 1);
  }
  for (BvhCell& cell : map_.cells) {
    if (cell.region.y.low > cell.region.y.high) continue;
    cell.start_node = static_cast<std::uint32_t>(start_nodes_.size());
    start_nodes_.push_back(cut_around(cell.region, nodes_));
  }
  start_nodes_.shrink_to_fit();
}

}  // namespace driftlock
