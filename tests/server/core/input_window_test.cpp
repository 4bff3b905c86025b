#include "server/core/input_window.hpp"

#include <doctest/doctest.h>

#include <map>

#include "shared/math/random.hpp"

namespace driftlock::server {
namespace {

Input stick(int x, bool spell = false) {
  return {static_cast<std::int8_t>(x), 0, 0, spell ? Buttons::of(Button::spell) : Buttons{}};
}

// By the tick on which each comes: its own tick, and the input.
using Arrivals = std::multimap<int, std::pair<std::uint32_t, Input>>;

int presses_sealed(Arrivals arrivals) {
  InputWindow window;
  int sealed_presses = 0;
  bool was_down = false;
  for (int tick = 1; tick <= 320; ++tick) {
    for (; !arrivals.empty() && arrivals.begin()->first <= tick; arrivals.erase(arrivals.begin())) {
      window.offer(arrivals.begin()->second.first, arrivals.begin()->second.second);
    }
    const bool is_down = window.take_next().buttons.has(Button::spell);
    sealed_presses += is_down && !was_down ? 1 : 0;
    was_down = is_down;
  }
  return sealed_presses;
}

}  // namespace

TEST_CASE("delay one input by three ticks: later inputs land on their own ticks") {
  InputWindow window;
  std::vector<int> sealed;
  for (int tick = 1; tick <= 7; ++tick) {
    if (tick != 3) window.offer(tick, stick(tick));
    if (tick == 6) window.offer(3, stick(3));
    sealed.push_back(window.take_next().x);
  }
  CHECK(sealed == std::vector{1, 2, 2, 4, 5, 6, 7});
}

TEST_CASE("a fill-in keeps the last stick and button levels") {
  InputWindow window;
  window.offer(1, stick(30, true));
  for (int tick = 1; tick <= 200; ++tick) CHECK(window.take_next() == stick(30, true));
}

TEST_CASE("a press that comes late moves to the next frame") {
  InputWindow window;
  window.take_next();
  window.take_next();
  window.offer(1, stick(1, true));
  window.offer(2, stick(2));
  window.offer(3, stick(3));
  CHECK(window.take_next() == stick(3, true));
  CHECK(window.take_next() == stick(3));
}

TEST_CASE("the window takes each tick once, and only 64 ticks either way") {
  InputWindow window{1000};
  CHECK(window.offer(1064, stick(1)));
  CHECK_FALSE(window.offer(1065, stick(1)));
  CHECK(window.offer(937, stick(1)));
  CHECK_FALSE(window.offer(936, stick(1)));
  CHECK(window.offer(1001, {127, -128, 0, {0xc0}}));
  CHECK_FALSE(window.offer(1001, stick(5)));
  CHECK(window.take_next() == Input{64, -64, 0, {}});
}

TEST_CASE("however inputs are delayed, reordered and repeated, each press is sealed once") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random{seed};
    Arrivals arrivals;
    int presses = 0;
    bool down = false;
    for (int tick = 1, change_at = 1; tick <= 300; ++tick) {
      if (tick == change_at) {
        down = !down;
        presses += down ? 1 : 0;
        change_at += down ? random.between(1, 6) : random.between(7, 12);
      }
      for (int copies = random.between(1, 2); copies > 0; --copies) {
        arrivals.insert({tick + random.between(-3, 5), {tick, stick(0, down)}});
      }
    }
    CHECK_MESSAGE(presses_sealed(arrivals) == presses, "seed ", seed);
  }
}

}  // namespace driftlock::server
