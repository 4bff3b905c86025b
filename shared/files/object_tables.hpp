// The parts of a track file that stand on or beside a line: [[item]], [[block]] and [[pool]].
#pragma once

#include "shared/files/toml.hpp"
#include "shared/road/road.hpp"

namespace driftlock {

inline constexpr std::size_t kMaxShapes = 4096;  // blocks and pools on one line
inline constexpr std::size_t kMaxCopies = 256;   // that one table makes

// `table` is the track file, or one of its shortcuts.
void add_objects(const Toml& table, const RoadPlan& plan, const Road& road, TrackData& data);

}  // namespace driftlock
