// One load client's way to the server, whatever the transport. It owns no socket or clock.
#pragma once

#include <memory>

#include "client/core/connection.hpp"
#include "shared/base/enum.hpp"

namespace driftlock::load {

enum class Transport : std::uint8_t { udp, tcp, ws };
constexpr auto names_of(Transport) { return names("udp", "tcp", "ws"); }

// One that breaks before it is closed throws std::runtime_error.
class Line {
 public:
  Line() = default;
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  virtual ~Line() = default;

  virtual void prepare_for_use() const {}

  // True if that finished a handshake, so that it is time to join. A stream is given no bytes when it has ended.
  virtual bool receive(Instant at, ByteView bytes, const link::Deliver& deliver) = 0;

  // On a stream, the next run of bytes.
  virtual bool next_datagram(Instant now, link::Datagram& out) = 0;

  virtual void send(ByteView message) = 0;
  virtual void send_reliably(ByteView message) = 0;
  virtual void close(Instant latest) = 0;

  [[nodiscard]] virtual bool closed() const = 0;
  [[nodiscard]] virtual bool is_busy() const = 0;

  // Nothing on a stream, where only the kernel knows it.
  [[nodiscard]] virtual std::optional<Duration> round_trip() const = 0;
};

// How long a server has to give its first answer.
inline constexpr Duration kDialTime = 4s;

std::unique_ptr<Line> udp_line(const client::Connection::Setup& setup, const link::Entropy& entropy);
std::unique_ptr<Line> tcp_line();
std::unique_ptr<Line> websocket_line(const link::Address& server, const std::string& room, std::uint32_t mask);

}  // namespace driftlock::load
