// The parts of a track file that describe a line: `path`, [road], [[stretch]] and [[loop]].
#pragma once

#include "shared/files/toml.hpp"
#include "shared/road/road.hpp"

namespace driftlock {

inline constexpr std::size_t kMaxStretches = 512;
inline constexpr std::size_t kMaxLoops = 32;

// A point's number, or [number, metres further on].
Mark read_mark(const Toml& value, const RoadPlan& plan);

RoadPlan read_main_plan(const Toml& file);

// A shortcut looks like the main road unless it says otherwise.
RoadPlan read_shortcut_plan(const Toml& table, const RoadPlan& main_plan, const Road& main_road);

}  // namespace driftlock
