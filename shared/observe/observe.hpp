// The one function behind every observation, on a server and in a training process.
#pragma once

#include "shared/observe/guide.hpp"
#include "shared/observe/observation.hpp"

namespace driftlock {

struct World;

// Fills `row`, which has `senses.layout.floats()` of them. The senses must have no fault. It allocates nothing.
void observe(const World& world, int seat, const Track& track, const Guide& guide, const Senses& senses,
             std::span<float> row);

}  // namespace driftlock
