#include "shared/track/item_grid.hpp"

#include <algorithm>

namespace driftlock {
namespace {

constexpr float kUsualReach = 4;  // a tick at 150 m/s
constexpr float kSmallestCell = 8;
constexpr float kMostCellsAcross = 64;

bool triggers(const Item& item) { return item.kind != ItemKind::mover && item.kind != ItemKind::prop; }

Box reach_of(const Item& item) { return Box{item.at, item.at}.grown(item.radius + kUsualReach); }

}  // namespace

ItemGrid::ItemGrid(std::span<const Item> items) {
  for (const Item& item : items) {
    if (triggers(item)) area_.add(reach_of(item));
  }
  cells_per_metre_ = 1 / max(kSmallestCell, max(area_.size().x, area_.size().z) / kMostCellsAcross);
  columns_ = truncate(max(area_.size().x, 0) * cells_per_metre_) + 1;
  rows_ = truncate(max(area_.size().z, 0) * cells_per_metre_) + 1;

  std::vector<std::vector<std::uint16_t>> cells(static_cast<std::size_t>(columns_) * rows_ + 1);
  for (std::size_t number = 0; number < items.size(); ++number) {
    if (!triggers(items[number])) continue;
    cells.back().push_back(static_cast<std::uint16_t>(number));
    const Box reach = reach_of(items[number]);
    for (int row = row_of(reach.low.z); row <= row_of(reach.high.z); ++row) {
      for (int column = column_of(reach.low.x); column <= column_of(reach.high.x); ++column) {
        cells[row * columns_ + column].push_back(static_cast<std::uint16_t>(number));
      }
    }
  }
  cell_start_ = {0};
  for (const auto& cell : cells) {
    items_.insert(items_.end(), cell.begin(), cell.end());
    cell_start_.push_back(static_cast<std::uint32_t>(items_.size()));
  }
}

std::span<const std::uint16_t> ItemGrid::near(Vec3 point, float reach) const {
  const int cell = reach <= kUsualReach ? row_of(point.z) * columns_ + column_of(point.x) : rows_ * columns_;
  return std::span(items_).subspan(cell_start_[cell], cell_start_[cell + 1] - cell_start_[cell]);
}

int ItemGrid::column_of(float x) const {
  return std::clamp(truncate((x - area_.low.x) * cells_per_metre_), 0, columns_ - 1);
}

int ItemGrid::row_of(float z) const { return std::clamp(truncate((z - area_.low.z) * cells_per_metre_), 0, rows_ - 1); }

}  // namespace driftlock
