#include "shared/sim/wing_cap.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace driftlock {
namespace {

constexpr float kFastestFlight = 2047;  // any faster, and the rates' targets overflow

// The compiler works the table out, in double, so no library's sine is involved.
constexpr double taylor_sin(double a) {
  double term = a;
  double sum = a;
  for (int n = 3; n < 32; n += 2) {
    term *= -a * a / (n * (n - 1));
    sum += term;
  }
  return sum;
}

constexpr auto kSines = [] {
  std::array<float, 4096> table{};
  for (std::size_t i = 1; i <= 1024; ++i) {
    table[i] = table[2048 - i] =
        static_cast<float>(taylor_sin(static_cast<double>(i) * (3.14159265358979323846 / 2048)));
    table[2048 + i] = table[4096 - i] = -table[i];
  }
  return table;
}();

std::int16_t approach_rate(int rate, int target, int gain, int ease) {
  if (target == 0) return wrap_angle(rate - std::clamp(rate, -64, 64));
  const int side = target < 0 ? -1 : 1;
  const int toward = rate * side;
  if (toward < 0) return wrap_angle(side * std::min(toward + 64, gain));
  const int wanted = std::abs(target);
  return wrap_angle(side * (toward < wanted ? std::min(toward + gain, wanted) : std::max(toward - ease, wanted)));
}

int rate_target(std::int8_t stick, float gain) { return wrap_angle(-truncate(static_cast<float>(stick) * gain)); }

// Speed above 32 lifts the nose, and less drops it.
std::int16_t trimmed(std::int16_t pitch, float speed) {
  if (speed <= 4) return wrap_angle(pitch - 1024);
  return wrap_angle(truncate(static_cast<float>(pitch) + (speed - 32) * (speed > 16 ? 6.0F : 10.0F)));
}

}  // namespace

float table_sin(std::int16_t angle) { return kSines[static_cast<std::uint16_t>(angle) >> 4]; }
float table_cos(std::int16_t angle) { return table_sin(wrap_angle(angle + 16384)); }

void fly_one_frame(Flight& flight, Input input) {
  float& v = flight.speed;
  flight.pitch_rate = approach_rate(flight.pitch_rate, rate_target(input.y, v / 5), 32, 64);
  flight.yaw_rate = approach_rate(flight.yaw_rate, rate_target(input.x, v / 4), 16, 32);
  flight.yaw = wrap_angle(flight.yaw + flight.yaw_rate);
  flight.roll = wrap_angle(-20 * flight.yaw_rate);

  v -= 2 * (static_cast<float>(flight.pitch) / 16384) + 0.1F;
  v -= 0.5F * (1 - table_cos(flight.yaw_rate));
  v = clamp(v, 0, kFastestFlight);

  const int pitch = wrap_angle(trimmed(flight.pitch, v) + flight.pitch_rate);
  flight.pitch = wrap_angle(std::clamp(pitch, -kSteepestPitch, kSteepestPitch));

  const float level_speed = v * table_cos(flight.pitch);
  flight.velocity = {level_speed * table_sin(flight.yaw), v * table_sin(flight.pitch),
                     level_speed * table_cos(flight.yaw)};
}

}  // namespace driftlock
