#include <utility>

#include "shared/base/inplace_vector.hpp"
#include "shared/base/prefetch.hpp"
#include "shared/math/coarse_pair.hpp"
#include "shared/math/wide_lanes.hpp"
#include "shared/track/bvh_cast.hpp"

namespace driftlock {
namespace {

// How much of a ray to take at once, so that the box around it is thin.
[[gnu::noinline]] float stretch_of(const Ray& ray) {
  constexpr float kWidestBox = 2.5F;
  constexpr float kMostStretches = 16;
  const Vec3 slope = max(ray.direction, -ray.direction);
  const float second_steepest = max(min(slope.x, slope.y), min(max(slope.x, slope.y), slope.z));
  return max(kWidestBox / max(second_steepest, 1e-6F), ray.length / kMostStretches);
}

// The nodes that queries have yet to open. It is filled and emptied with no branch, since no CPU can guess a way down
// the tree.
class OpenQueue {
 public:
  [[nodiscard]] bool empty() const { return head_ == tail_; }
  [[nodiscard]] bool full() const { return tail_ == entries_.size(); }

  void add(BvhChildren nodes, std::size_t query) {
    entries_[tail_] = {nodes.child, nodes.lanes, static_cast<std::uint32_t>(query)};
    tail_ += nodes.lanes != 0 ? 1 : 0;
  }

  // The next node, and the query that it is for.
  std::pair<std::uint32_t, std::size_t> take() {
    Entry& entry = entries_[head_];
    const int lane = take_lane(entry.lanes);
    head_ += entry.lanes == 0 ? 1 : 0;
    return {entry.child[lane], entry.query};
  }

 private:
  struct Entry {
    const std::uint32_t* child;
    unsigned lanes;
    std::uint32_t query;
  };

  std::size_t head_ = 0;
  std::size_t tail_ = 0;
  std::array<Entry, 16 * Bvh::kMaxGathered> entries_;
};

static_assert(BvhStartNode::kParts == 3);

unsigned overlaps(const CoarseLanes& query, const BvhStartNode& start) {
  return query.overlaps(start.boxes[0]) | query.overlaps(start.boxes[1]) << 8 | query.overlaps(start.boxes[2]) << 16;
}

template <int kWidth>
std::array<unsigned, 2> overlaps(const CoarseLanes& one, const CoarseLanes& other, const BvhStartNode& start) {
#ifdef DRIFTLOCK_AVX2
  if constexpr (kWidth == 8) {
    const CoarsePair both(one, other);
    const unsigned first_two = both.overlaps(start.boxes[0], start.boxes[1]);
    const unsigned third = both.overlaps(start.boxes[2], start.boxes[2]);
    return {(first_two & 0xffff) | (third & 0xff) << 16, first_two >> 16 | (third & 0xff0000)};
  }
#endif
  return {overlaps(one, start), overlaps(other, start)};
}

}  // namespace

const BvhStartNode& Bvh::start_node_for(const CoarseLanes& query) const {
  const BvhCell& cell = map_.cells[map_.index_at(query.box().x.low, query.box().z.low)];
  return start_nodes_[query.lies_in(cell) ? cell.start_node : 0];
}

// There are seldom more than two, and a loop would cost a wrong guess at its end.
void Bvh::prefetch_first_and_last(BvhChildren packets) const {
  const auto fetch = [&](int lane) { prefetch(packets_[packets.child[lane] & ~BvhNode::kPacketBit]); };
  if (packets.lanes == 0) return;
  fetch(std::countr_zero(packets.lanes));
  fetch(31 - std::countl_zero(packets.lanes));
}

void Bvh::gather(std::span<NearbyPair> pairs) const {
  run_widest([&]<int kWidth>() { this->fill<kWidth>(pairs); });
}

template <int kWidth>
void Bvh::fill(std::span<NearbyPair> pairs) const {
  InplaceVector<CoarseLanes, 2 * kMaxGathered> queries;
  std::array<const BvhStartNode*, kMaxGathered> starts;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const CoarseLanes& first = queries.emplace_back(grid_, pairs[pair][0].box);
    const CoarseLanes& second = queries.emplace_back(grid_, pairs[pair][1].box);
    starts[pair] = &start_node_for({first, second});
    prefetch(*starts[pair]);
  }

  OpenQueue to_open;
  const auto add = [&](Nearby& list, std::size_t query, BvhChildren near, unsigned packets) {
    to_open.add({near.child, near.lanes & ~packets}, query);
    list.packets[list.count] = {near.child, near.lanes & packets};
    list.count += (near.lanes & packets) != 0 ? 1 : 0;
  };
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    const BvhStartNode& start = *starts[pair];
    const auto [one, other] = overlaps<kWidth>(queries[2 * pair], queries[2 * pair + 1], start);
    add(pairs[pair][0], 2 * pair, {start.child.data(), one}, start.packet_lanes);
    add(pairs[pair][1], 2 * pair + 1, {start.child.data(), other}, start.packet_lanes);
    prefetch_first_and_last({start.child.data(), (one | other) & start.packet_lanes});
  }
  while (!to_open.empty()) {
    const auto [number, query] = to_open.take();
    const BvhNode& node = nodes_[number];
    Nearby& list = pairs[query / 2][query % 2];
    if (to_open.full() || list.count == Nearby::kMaxNodes) {
      list.box = {};
    } else {
      const unsigned near = queries[query].overlaps(node.boxes);
      add(list, query, {node.child.data(), near}, packet_lanes(node));
      prefetch_first_and_last({node.child.data(), near & packet_lanes(node)});
    }
  }
}

[[gnu::flatten, gnu::noinline]] void Bvh::walk(const Box& box, const auto& query, std::optional<Hit>& best) const {
  const CoarseLanes coarse(grid_, box);
  std::array<std::uint32_t, std::size_t{CoarseBoxes::kCount} * kMaxDepth + BvhStartNode::kLanes> pending;
  std::size_t count = 0;
  const BvhStartNode& start = start_node_for(coarse);
  for (unsigned near = overlaps(coarse, start); near != 0;) pending[count++] = start.child[take_lane(near)];
  while (count > 0) {
    const std::uint32_t child = pending[--count];
    if (is_packet(child)) {
      cast_at(packets_[child & ~BvhNode::kPacketBit], query, best);
      continue;
    }
    const BvhNode& node = nodes_[child];
    for (unsigned near = coarse.overlaps(node.boxes); near != 0;) pending[count++] = node.child[take_lane(near)];
  }
}

void Bvh::search(const Box& box, const Ray& ray, std::optional<Hit>& best) const { walk(box, ray, best); }
void Bvh::search(const Box& box, const Sweep& sweep, std::optional<Hit>& best) const { walk(box, sweep, best); }

void Bvh::search_further(const Ray& ray, std::optional<Hit>& best) const {
  for (float reach = kFirstStretch; reach < (best ? best->distance : ray.length);) {
    const Vec3 from = ray.origin + ray.direction * reach;
    reach = min(reach + stretch_of(ray), ray.length);
    walk(Box::around(from, ray.origin + ray.direction * reach), ray, best);
  }
}

std::optional<Hit> Bvh::cast(const Ray& ray, const Nearby* nearby) const { return cast_inline(ray, nearby); }
std::optional<Hit> Bvh::cast(const Sweep& sweep, const Nearby* nearby) const { return cast_inline(sweep, nearby); }

}  // namespace driftlock
