// A connected socket whose reads carry the time at which the kernel got the bytes. So the generator can read each
// socket once a tick, with no wake-up for each datagram, and still know when every state arrived.
#pragma once

#include <cstdint>
#include <functional>

#include "client/load/line.hpp"

namespace driftlock::load {

// Raises the soft limit if it must. Throws std::runtime_error, which says how to raise the hard one.
void make_room_for_sockets(int count);

class StampedSocket {
 public:
  // Throws std::system_error.
  StampedSocket(const link::Address& server, Transport transport);
  StampedSocket(const StampedSocket&) = delete;
  StampedSocket& operator=(const StampedSocket&) = delete;
  ~StampedSocket();

  // Takes all that is waiting. A stream that has ended gives no bytes.
  // Returns how many datagrams the kernel has dropped since the last call, for want of room.
  std::uint32_t read(const std::function<void(Instant at, ByteView datagram)>& take);

  // A datagram that cannot be sent is lost, as on a network. What a stream cannot send yet waits for the next call.
  void send(ByteView bytes);

  // Of a stream; 0 until it has connected.
  [[nodiscard]] Duration least_round_trip() const;

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  bool is_stream_;
  int descriptor_;
  std::uint32_t drops_ = 0;
  Bytes unsent_;
};

}  // namespace driftlock::load
