#pragma once

#include <sys/socket.h>

namespace driftlock::server {

// For options that only tune a socket, or whose failure the next call will show.
inline void set_option(int descriptor, int level, int option, int value) {
  setsockopt(descriptor, level, option, &value, sizeof value);
}

}  // namespace driftlock::server
