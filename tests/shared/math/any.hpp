// Seeded values for property tests.
#pragma once

#include "shared/math/random.hpp"
#include "shared/math/vec3.hpp"

namespace driftlock {

inline float any_float(Random& random, float low, float high) { return lerp(low, high, random.unit()); }

inline Vec3 any_point(Random& random, float reach) {
  return {any_float(random, -reach, reach), any_float(random, -reach, reach), any_float(random, -reach, reach)};
}

inline Vec3 any_direction(Random& random) { return normalised_or(any_point(random, 1), kWorldUp); }

inline bool one_in(Random& random, int chances) { return random.between(1, chances) == 1; }

}  // namespace driftlock
