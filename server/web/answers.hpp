// The JSON that the routes answer with.
#pragma once

#include "server/core/status.hpp"
#include "shared/http/json_answers.hpp"

namespace driftlock::server {

Json room_json(const RoomStatus& room);
Json rooms_json(const std::vector<RoomStatus>& rooms);

}  // namespace driftlock::server
