// Each file in flight/ is 300 frames of the published equations: the stick, and the state after each frame.
#include <doctest/doctest.h>

#include <bit>
#include <sstream>

#include "tests/shared/sim/traces/table.hpp"
#include "tests/support/scratch.hpp"

namespace driftlock {
namespace {

std::size_t tick_of_frame(std::size_t frame) { return 20 * (frame - 1) / 12 + 1; }

std::uint32_t hex_bits(const CsvRow& row, const char* column) {
  return static_cast<std::uint32_t>(std::stoul(row.text(column), nullptr, 16));
}

std::string scenario_for(const Table& golden) {
  const CsvRow& start = golden.front();
  std::ostringstream toml;
  toml << "track = 'void'\nticks = 500\n[[racer]]\n"
       << "flight = { speed = " << std::bit_cast<float>(hex_bits(start, "forward_vel_bits"))
       << ", pitch = " << start.text("pitch") << ", yaw = " << start.text("yaw") << " }\ninput = [\n";
  for (std::size_t frame = 1; frame < golden.size(); ++frame) {
    toml << "{ tick = " << tick_of_frame(frame) << ", x = " << golden[frame].text("stick_x")
         << ", y = " << golden[frame].text("stick_y") << " },\n";
  }
  return toml.str() + "]\n";
}

void require_same_frame(const CsvRow& ours, const CsvRow& golden) {
  REQUIRE(ours.text("flight_frame") == golden.text("frame"));
  REQUIRE(ours.text("flight_pitch") == golden.text("pitch"));
  REQUIRE(ours.text("flight_yaw") == golden.text("yaw"));
  REQUIRE(ours.text("flight_roll") == golden.text("roll"));
  REQUIRE(ours.text("flight_pitch_rate") == golden.text("pitch_vel"));
  REQUIRE(ours.text("flight_yaw_rate") == golden.text("yaw_vel"));

  const auto bits = [&](const char* column) { return std::bit_cast<std::uint32_t>(ours.number(column)); };
  REQUIRE(bits("flight_speed") == hex_bits(golden, "forward_vel_bits"));
  REQUIRE(bits("flight_velocity_x") == hex_bits(golden, "vel_x_bits"));
  REQUIRE(bits("flight_velocity_y") == hex_bits(golden, "vel_y_bits"));
  REQUIRE(bits("flight_velocity_z") == hex_bits(golden, "vel_z_bits"));
}

}  // namespace

TEST_CASE("driftlock trace matches the five golden flights bit for bit") {
  for (const std::string name : {"full_climb_stall", "full_dive", "neutral_glide", "random_walk", "slalom"}) {
    const Table golden = read_table("tests/shared/sim/traces/flight/" + name + ".csv");
    REQUIRE(golden.size() == 301);
    const Scratch scratch;
    const Table ours = trace(scratch.write("flight.toml", scenario_for(golden)));
    for (std::size_t frame = 1; frame < golden.size(); ++frame) {
      INFO(name, ", frame ", frame);
      require_same_frame(ours.at(tick_of_frame(frame)), golden[frame]);
    }
  }
}

}  // namespace driftlock
