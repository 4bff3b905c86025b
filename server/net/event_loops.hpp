// The server's threads. Each has a socket and a shard, and shares nothing with the others while a race runs.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/core/shard.hpp"
#include "server/net/udp_socket.hpp"

namespace driftlock::server {

class EventLoops {
 public:
  // Datagrams that came to the wrong thread and wait for the right one. Past this they are dropped and counted.
  static constexpr std::size_t kMaxStrays = 1024;

  // One thread for each socket.
  EventLoops(std::vector<UdpSocket> sockets, const Commons& commons);
  EventLoops(const EventLoops&) = delete;
  EventLoops& operator=(const EventLoops&) = delete;
  ~EventLoops();

  void start();

  // The only way in from another thread: runs `task` on each thread in turn, between two ticks, and waits for it.
  void visit(const std::function<void(Instant now, Shard& shard)>& task);

  [[nodiscard]] std::vector<RoomStatus> rooms();
  [[nodiscard]] Verdicts verdicts();

 private:
  class Loop;
  std::vector<std::unique_ptr<Loop>> loops_;
};

}  // namespace driftlock::server
