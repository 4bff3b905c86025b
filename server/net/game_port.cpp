#include "server/net/game_port.hpp"

#include "shared/io/listener.hpp"

namespace driftlock::server {

// A port that is free for UDP may be taken for TCP, so a pick of any port is tried a few times.
GamePort GamePort::open(const link::Address& address, std::size_t threads) {
  for (int tries_left = address.port == 0 ? 32 : 0;; --tries_left) {
    GamePort port{UdpSocket::bind_group(address, threads)};
    try {
      boost::asio::io_context context;
      port.tcp = io::listen(context, port.address(), "TCP").release();
      return port;
    } catch (const std::system_error&) {
      if (tries_left == 0) throw;
    }
  }
}

}  // namespace driftlock::server
