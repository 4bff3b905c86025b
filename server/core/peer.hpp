// A connected client as the rooms see it, whatever carries its messages.
#pragma once

#include "shared/link/link.hpp"

namespace driftlock::server {

// None of these calls back into the host, so a room may use them at any point.
class Peer {
 public:
  Peer() = default;
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  virtual ~Peer() = default;

  // For what the next tick replaces: it may be lost.
  virtual void send(ByteView message) = 0;
  virtual void send_reliably(SharedBytes message) = 0;

  // It has joined a room, and may now stay until it has been silent for this long.
  virtual void admit(Duration patience) = 0;

  // Hangs up once the reliable messages are through, or at `latest`. Nothing more is heard from it.
  virtual void close(Instant latest) = 0;

  // Reliable messages still on their way.
  [[nodiscard]] virtual std::size_t backlog() const = 0;
  [[nodiscard]] virtual link::Quality quality() const = 0;
  [[nodiscard]] virtual link::Address address() const = 0;
};

}  // namespace driftlock::server
