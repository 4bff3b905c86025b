// Our own trigonometry, because libm's last bits differ between platforms. Radians; errors stay under 1e-6.
#pragma once

namespace driftlock {

inline constexpr float kPi = 3.14159265358979F;

constexpr float radians(float in_degrees) { return in_degrees * (kPi / 180); }
constexpr float degrees(float in_radians) { return in_radians * (180 / kPi); }

struct SinCos {
  float sin;
  float cos;
};

SinCos sin_cos(float angle);

// The angle of (x, y) from +x, -pi to pi; 0 at the origin.
float arctan2(float y, float x);

}  // namespace driftlock
