// One message to each binary WebSocket message.
#pragma once

#include "server/net/stream.hpp"

namespace driftlock::server {

// `request` is the HTTP request that asked for the upgrade, which has not been answered.
void greet_websocket(Streams& streams, TcpSocket socket, const std::string& request);

}  // namespace driftlock::server
