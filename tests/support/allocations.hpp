#pragma once

#include <cstddef>

namespace driftlock {

// How often this program has called `new`.
std::size_t allocations();

}  // namespace driftlock
