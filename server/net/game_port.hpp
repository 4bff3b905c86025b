// One port number, held for both UDP and TCP.
#pragma once

#include "server/net/udp_socket.hpp"

namespace driftlock::server {

struct GamePort {
  std::vector<UdpSocket> udp;  // one for each thread
  int tcp = -1;                // listening; the event loops take it over

  // Throws std::system_error, naming the address.
  static GamePort open(const link::Address& address, std::size_t threads);

  [[nodiscard]] link::Address address() const { return udp.front().address(); }
};

}  // namespace driftlock::server
