#include "shared/sim/scenery.hpp"

namespace driftlock {
namespace {

// An endless floor is one tile that keeps under the racer, in steps that floats hold exactly.
Vec3 over_the_tile(const Track& track, Vec3 point) {
  constexpr float kStep = 64;
  const auto within_step = [](float a) { return a - static_cast<float>(truncate(a / kStep)) * kStep; };
  return track.endless() ? Vec3{within_step(point.x), point.y, within_step(point.z)} : point;
}

}  // namespace

std::optional<Hit> cast(const RacerTick& tick, const Ray& ray) {
  return tick.track.solid().cast(Ray{over_the_tile(tick.track, ray.origin), ray.direction, ray.length});
}

std::optional<Hit> cast(const RacerTick& tick, const Sweep& sweep) {
  return tick.track.solid().cast(Sweep{over_the_tile(tick.track, sweep.from), sweep.motion, sweep.radius});
}

}  // namespace driftlock
