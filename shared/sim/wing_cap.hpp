// The equations of one frame of wing-cap flight, bit for bit. Angles are wrapping int16, 65536 to a turn.
#pragma once

#include <cstdint>

#include "shared/math/angle.hpp"
#include "shared/sim/racer.hpp"

namespace driftlock {

inline constexpr int kSteepestPitch = 10922;

float table_sin(std::int16_t angle);
float table_cos(std::int16_t angle);

constexpr std::int16_t wrap_angle(std::int32_t angle) { return static_cast<std::int16_t>(angle); }
constexpr std::int16_t to_flight_angle(float in_radians) {
  return wrap_angle(round_to_int(in_radians * (32768 / kPi)));
}
constexpr float from_flight_angle(std::int16_t angle) { return static_cast<float>(angle) * (kPi / 32768); }

void fly_one_frame(Flight& flight, Input input);

}  // namespace driftlock
