// A connected UDP socket whose datagrams carry the time at which the kernel got them. So the generator can read each
// socket once a tick, with no wake-up for each datagram, and still know when every state arrived.
#pragma once

#include <cstdint>
#include <functional>

#include "shared/link/datagram.hpp"
#include "shared/link/time.hpp"

namespace driftlock::load {

// Raises the soft limit if it must. Throws std::runtime_error, which says how to raise the hard one.
void make_room_for_sockets(int count);

class StampedSocket {
 public:
  // Throws std::system_error.
  explicit StampedSocket(const link::Address& server);
  StampedSocket(const StampedSocket&) = delete;
  StampedSocket& operator=(const StampedSocket&) = delete;
  ~StampedSocket();

  // Takes all that is waiting. Returns how many datagrams the kernel has dropped since the last call, for want of room.
  std::uint32_t read(const std::function<void(Instant at, ByteView datagram)>& take);

  // One that cannot be sent is lost, as on a network.
  void send(ByteView datagram) const;

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
  std::uint32_t drops_ = 0;
};

}  // namespace driftlock::load
