#pragma once

#include <string>

#include "shared/link/address.hpp"

namespace driftlock::client {

// "host:port" or "[v6]:port". Throws BadInput if it is neither, and std::runtime_error if the host is not found.
link::Address resolve_server(const std::string& address);

}  // namespace driftlock::client
