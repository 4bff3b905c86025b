#include "shared/math/random.hpp"

#include <map>
#include <set>

#include "tests/shared/math/near.hpp"

namespace driftlock {

TEST_CASE("the stream is SplitMix64") {
  Random random{0};
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(random.next() == 0x6e789e6aa1b965f4);
  CHECK(random.next() == 0x06c45d188009454f);
}

TEST_CASE("between draws evenly, with both ends included") {
  Random random{3};
  std::map<int, int> draws;
  for (int i = 0; i < 50'000; ++i) ++draws[random.between(-2, 2)];
  CHECK(draws.size() == 5);
  for (int value = -2; value <= 2; ++value) CHECK(draws[value] == near(10'000, 400));
}

TEST_CASE("unit draws evenly from 0 up to 1") {
  Random random{4};
  std::map<double, int> tenths;
  for (int i = 0; i < 100'000; ++i) ++tenths[std::floor(double{random.unit()} * 10)];
  CHECK(tenths.size() == 10);
  for (int tenth = 0; tenth < 10; ++tenth) CHECK(tenths[tenth] == near(10'000, 400));
}

TEST_CASE("the streams of neighbouring seeds and numbers share no draw") {
  std::set<std::uint64_t> draws;
  for (std::uint64_t i = 0; i < 16; ++i) {
    Random random = Random::stream(i / 4, i % 4);
    for (int draw = 0; draw < 100; ++draw) draws.insert(random.next());
  }
  CHECK(draws.size() == 1600);
}

}  // namespace driftlock
