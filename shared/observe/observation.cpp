#include "shared/observe/observation.hpp"

#include "shared/math/angle.hpp"

namespace driftlock {

std::optional<std::string> senses_fault(const Senses& senses) {
  for (const auto& [name, count] : {std::pair{"path", &Layout::path}, std::pair{"rays", &Layout::rays},
                                    std::pair{"rivals", &Layout::rivals}, std::pair{"items", &Layout::items}}) {
    if (senses.layout.*count >= 0 && senses.layout.*count <= kLargestLayout.*count) continue;
    return std::string{name} + " must be from 0 to " + std::to_string(kLargestLayout.*count) + ", not " +
           std::to_string(senses.layout.*count);
  }
  const auto within = [](float value, float low, float high) { return value >= low && value <= high; };
  if (!within(senses.path_spacing, 0.5F, 50)) return "path_spacing must be from 0.5 to 50 metres";
  if (!within(senses.ray_range, 1, kFarthestSight)) return "ray_range must be from 1 to 200 metres";
  if (!within(senses.ray_spread, 0, 2 * kPi)) return "ray_spread must be from 0 to 2 pi radians";
  return std::nullopt;
}

}  // namespace driftlock
