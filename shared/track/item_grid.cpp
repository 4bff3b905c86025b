#include "shared/track/item_grid.hpp"

namespace driftlock {
namespace {

constexpr float kSmallestCell = 8;
constexpr float kMostCellsAcross = 64;

bool triggers(const Item& item) { return item.kind != ItemKind::mover && item.kind != ItemKind::prop; }

}  // namespace

ItemGrid::ItemGrid(std::span<const Item> items) {
  const auto reach_of = [](const Item& item) { return Box{item.at, item.at}.grown(item.radius + kUsualReach); };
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

}  // namespace driftlock
