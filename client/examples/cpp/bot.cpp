// Steers for a point on the path, and slows for bends. Usage: example-bot HOST:PORT
#include <algorithm>
#include <cmath>
#include <driftlock/driftlock.hpp>
#include <iostream>

namespace {

constexpr int kWaypoints = 12;
constexpr float kSpacing = 4;
constexpr float kTurnRate = 1.4F;  // radians a second, at full stick

driftlock::Input decide(const driftlock::Observation& seen) {
  const float speed = std::max(seen.own->velocity.ahead, 5.0F);
  const float reach = 6 + speed * (0.25F + static_cast<float>(seen.lag_ticks) / 25);
  const auto aim = seen.path[std::min(static_cast<int>(reach / kSpacing), kWaypoints - 1)].at;
  const float bend = 2 * std::atan2(aim.right, aim.ahead) / reach;

  float sharpest = std::abs(bend);
  for (int point = 0; point < kWaypoints / 2; ++point)
    sharpest = std::max(sharpest, std::abs(seen.path[point].curvature));

  driftlock::Input input{};
  input.steer = std::clamp(speed * bend / kTurnRate, -1.0F, 1.0F);
  input.throttle = speed > 8 && speed * sharpest > kTurnRate ? -0.5F : 1;
  return input;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: example-bot HOST:PORT");
  driftlock::JoinOptions options = driftlock::joining(argv[1]);
  options.name = "C++ bot";
  options.driver.senses.path = kWaypoints;
  options.driver.senses.path_spacing = kSpacing;

  driftlock::Client client{options};
  while (const driftlock::Observation* seen = client.next()) client.drive(decide(*seen));
  std::cout << client.result_json() << '\n';
  return client.finished() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
