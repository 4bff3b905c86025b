#include "shared/track/item_grid.hpp"

#include <algorithm>

#include "tests/shared/math/any.hpp"
#include "tests/shared/math/near.hpp"

namespace driftlock {

TEST_CASE("the grid lists every item within reach, in rising order, and few others") {
  Random random{8};
  std::vector<Item> items(400);
  for (Item& item : items) item = {.at = horizontal(any_point(random, 150)), .radius = any_float(random, 1, 9)};
  const ItemGrid grid(items);
  for (int i = 0; i < 2000; ++i) {
    const Vec3 point = horizontal(any_point(random, 200));
    const float reach = any_float(random, 0, 8);
    const auto listed = grid.near(point, reach);
    REQUIRE(std::ranges::is_sorted(listed));
    for (std::size_t number = 0; number < items.size(); ++number) {
      if (distance(point, items[number].at) <= items[number].radius + reach) {
        REQUIRE(std::ranges::count(listed, number) == 1);
      }
    }
    REQUIRE(grid.near(point, 2).size() < 20);
  }
}

TEST_CASE("movers and props trigger nothing") {
  const std::array items{Item{.kind = ItemKind::mover}, Item{.kind = ItemKind::prop}};
  CHECK(ItemGrid(items).near({}, 1).empty());
  CHECK(ItemGrid(items).near({}, 1000).empty());
}

}  // namespace driftlock
