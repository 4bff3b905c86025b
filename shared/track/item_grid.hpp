// Finds the few items that a racer might touch, from a map of the track seen from above.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/math/box.hpp"
#include "shared/track/item.hpp"

namespace driftlock {

class ItemGrid {
 public:
  ItemGrid() = default;

  // Movers and props are left out: they trigger nothing.
  explicit ItemGrid(std::span<const Item> items);

  // In rising order, the number of each item whose edge is within `reach` of `point`, and perhaps of others.
  [[nodiscard]] std::span<const std::uint16_t> near(Vec3 point, float reach) const {
    const int cell = reach <= kUsualReach ? row_of(point.z) * columns_ + column_of(point.x) : rows_ * columns_;
    return std::span(items_).subspan(cell_start_[cell], cell_start_[cell + 1] - cell_start_[cell]);
  }

 private:
  static constexpr float kUsualReach = 4;  // a tick at 150 m/s

  [[nodiscard]] int cell_of(float metres, int count) const {
    return static_cast<int>(clamp(metres * cells_per_metre_, 0, static_cast<float>(count - 1)));
  }
  [[nodiscard]] int column_of(float x) const { return cell_of(x - area_.low.x, columns_); }
  [[nodiscard]] int row_of(float z) const { return cell_of(z - area_.low.z, rows_); }

  Box area_;
  float cells_per_metre_ = 0;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<std::uint32_t> cell_start_{0, 0, 0};  // a last cell holds every item
  std::vector<std::uint16_t> items_;
};

}  // namespace driftlock
