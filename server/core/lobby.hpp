// When a waiting room's race starts, and with whom.
#pragma once

#include "server/core/heat.hpp"
#include "server/core/roster.hpp"

namespace driftlock::server {

// How long the start waits for a racer who is still loading the track.
inline constexpr Duration kLoadingTime = 30s;

// `first_joined_at` counts only while a client has a seat. A start that an admin has called waits for nobody to join.
Instant start_time(const Roster& roster, const RoomSettings& settings, Instant first_joined_at, bool called);

Heat::Setup line_up(Instant now, const Roster& roster, std::shared_ptr<const Venue> venue, std::uint64_t seed);

}  // namespace driftlock::server
