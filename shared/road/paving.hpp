// Turns roads, blocks and pools into a track's faces.
#pragma once

#include <span>

#include "shared/road/road.hpp"

namespace driftlock {

// Paves those of the roads that are built. They go together because a rail stops wherever another road carries on
// behind it: that is what opens a crossing, a fork and the inside of a hairpin.
void pave(std::span<const Road> roads, TrackData& data);

void add_block(TrackData& data, Vec3 centre, const Axes& axes, Vec3 size, Surface surface);

// A level sheet.
void add_pool(TrackData& data, Vec3 centre, float yaw, float width, float length, Surface surface);

}  // namespace driftlock
