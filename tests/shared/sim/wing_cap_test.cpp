#include "shared/sim/wing_cap.hpp"

#include <bit>
#include <numbers>

#include "tests/shared/sim/motion/wings.hpp"

namespace driftlock {
namespace {

std::uint32_t sine_bits(int entry) { return std::bit_cast<std::uint32_t>(table_sin(wrap_angle(entry * 16))); }

Flight after_a_frame(Flight flight, Input input = {}) {
  fly_one_frame(flight, input);
  return flight;
}

}  // namespace

TEST_CASE("the sine table is sin(2 pi i / 4096) rounded to float32, with +0 at 0 and 2048") {
  CHECK(sine_bits(0) == 0);
  CHECK(sine_bits(2048) == 0);
  CHECK(sine_bits(1) == 0x3ac90fd5);
  CHECK(sine_bits(512) == 0x3f3504f3);
  CHECK(sine_bits(1023) == 0x3f7fffec);
  for (int entry = 1; entry < 4096; ++entry) {
    if (entry == 2048) continue;
    const auto exact = static_cast<float>(std::sin(2 * std::numbers::pi * entry / 4096));
    REQUIRE(table_sin(wrap_angle(entry * 16 + 15)) == exact);
    REQUIRE(table_cos(wrap_angle(entry * 16 - 16384)) == exact);
  }
}

TEST_CASE("a rate comes to rest by 64 a frame, turns round by 64, builds by its gain and eases by its ease") {
  const auto pitch_rate = [](std::int16_t from, Input input) {
    return after_a_frame({.speed = 50, .pitch_rate = from}, input).pitch_rate;
  };
  CHECK(pitch_rate(100, {}) == 36);
  CHECK(pitch_rate(-50, {}) == 0);
  CHECK(pitch_rate(-100, kStickBack) == -36);
  CHECK(pitch_rate(-1, kStickBack) == 32);
  CHECK(pitch_rate(100, kStickBack) == 132);
  CHECK(pitch_rate(630, kStickBack) == 64 * 50 / 5);
  CHECK(pitch_rate(1000, kStickBack) == 936);

  const auto yaw_rate = [](std::int16_t from) {
    return after_a_frame({.speed = 50, .yaw_rate = from}, {.x = 64}).yaw_rate;
  };
  CHECK(yaw_rate(-100) == -116);
  CHECK(yaw_rate(-790) == -64 * 50 / 4);
  CHECK(yaw_rate(-1000) == -968);
}

TEST_CASE("speed trims the pitch by 6 above 16, by 10 above 4, and else drops it by 1024, within +-10922") {
  CHECK(after_a_frame({.speed = 16.35F}).pitch == -94);
  CHECK(after_a_frame({.speed = 15.85F}).pitch == -162);
  CHECK(after_a_frame({.speed = 4.35F}).pitch == -277);
  CHECK(after_a_frame({.speed = 4}).pitch == -1024);
  CHECK(after_a_frame({.speed = 0}).speed == 0);
  CHECK(after_a_frame({.speed = 0, .pitch = -10900}).pitch == -10922);
  CHECK(after_a_frame({.speed = 90, .pitch = 10900}).pitch == 10922);
  CHECK(after_a_frame({.speed = 2047, .pitch = -10922}).speed < 2048);
}

TEST_CASE("pumping never gains height for ever") {
  for (const int stroke_ticks : {20, 40, 60, 90, 130}) {
    Stage stage(void_track(), flyer_at(0));
    for (int pump = 0; pump < 200; ++pump)
      stage.hold(kStickForward).run(stroke_ticks).hold(kStickBack).run(stroke_ticks);
    CHECK(stage.at().y < -100);
  }
}

}  // namespace driftlock
