// Beast's WebSocket client wants to own the reads, and the generator needs the kernel's time on each, so it frames
// here.
#include <fmt/format.h>

#include <stdexcept>

#include "client/load/line.hpp"
#include "shared/wire/messages.hpp"
#include "shared/wire/size_prefix.hpp"

namespace driftlock::load {
namespace {

class StreamLine : public Line {
 public:
  bool receive(Instant /*at*/, ByteView bytes, const link::Deliver& deliver) final {
    if (close_by_) {
      is_closed_ = is_closed_ || bytes.empty();
      return false;
    }
    if (bytes.empty()) throw std::runtime_error(is_answered_ ? "the server hung up" : "the server does not answer");
    inbox_.insert(inbox_.end(), bytes.begin(), bytes.end());
    ByteView rest{inbox_};
    while (const std::optional<ByteView> message = cut(rest)) {
      is_answered_ = true;
      deliver(*message);
      if (close_by_) break;
    }
    inbox_.erase(inbox_.begin(), inbox_.end() - std::ssize(rest));
    return false;
  }

  bool next_datagram(Instant now, link::Datagram& out) final {
    is_closed_ = is_closed_ || now >= close_by_.value_or(kNever);
    answer_by_ = std::min(answer_by_, now + kDialTime);
    if (!is_answered_ && now > answer_by_) throw std::runtime_error("the server does not answer");
    out.size = std::min(outbox.size(), out.buffer.size());
    if (out.size == 0) return false;
    std::copy_n(outbox.begin(), out.size, out.buffer.begin());
    outbox.erase(outbox.begin(), outbox.begin() + static_cast<std::ptrdiff_t>(out.size));
    return true;
  }

  void send_reliably(ByteView message) final { send(message); }

  // The server hangs up first, since closing on unread bytes would reset the stream and might lose our last message.
  void close(Instant latest) final { close_by_ = latest; }

  [[nodiscard]] bool closed() const final { return is_closed_; }
  [[nodiscard]] bool is_busy() const final { return false; }
  [[nodiscard]] std::optional<Duration> round_trip() const final { return std::nullopt; }

 protected:
  // Takes one whole message from the front of `rest`, if there is one.
  virtual std::optional<ByteView> cut(ByteView& rest) = 0;

  static std::optional<ByteView> cut_body(link::Reader& after_header, std::uint64_t size, ByteView& rest) {
    if (size > wire::kMaxServerMessageBytes) throw std::runtime_error("that is not a Driftlock server's port");
    const ByteView body = after_header.take(size);
    if (!after_header.ok()) return std::nullopt;
    rest = after_header.rest();
    return body;
  }

  link::Writer extend_outbox(std::size_t bytes) {
    outbox.resize(outbox.size() + bytes);
    return link::Writer{std::span{outbox}.last(bytes)};
  }

  Bytes outbox;

 private:
  Bytes inbox_;
  Instant answer_by_ = kNever;
  bool is_answered_ = false;
  std::optional<Instant> close_by_;
  bool is_closed_ = false;
};

class TcpLine final : public StreamLine {
 public:
  void send(ByteView message) override {
    link::Writer writer = extend_outbox(sizeof(wire::SizePrefix) + message.size());
    writer.put(static_cast<wire::SizePrefix>(message.size()));
    writer.append(message);
  }

 private:
  std::optional<ByteView> cut(ByteView& rest) override {
    link::Reader reader{rest};
    return cut_body(reader, reader.get<wire::SizePrefix>(), rest);
  }
};

// RFC 6455, as far as our server uses it: every frame that it sends is one whole binary message, or the close.
class WebSocketLine final : public StreamLine {
 public:
  WebSocketLine(const link::Address& server, const std::string& room, std::uint32_t mask)
      : mask_(std::bit_cast<Mask>(mask)) {
    fmt::format_to(std::back_inserter(outbox),
                   "GET /ws?room={} HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                   "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ZHJpZnRsb2NrIGxvYWQgIQ==\r\n\r\n",
                   room, server.text());
  }

  void send(ByteView message) override {
    const bool is_short = message.size() < kTwoByteSize;
    link::Writer writer = extend_outbox((is_short ? 2 : 4) + mask_.size() + message.size());
    writer.put(kWholeBinary, static_cast<std::uint8_t>(kMasked | (is_short ? message.size() : kTwoByteSize)));
    if (!is_short) writer.put(__builtin_bswap16(static_cast<std::uint16_t>(message.size())));
    writer.put(mask_);
    for (std::size_t at = 0; at < message.size(); ++at) {
      writer.put(static_cast<std::uint8_t>(message[at] ^ mask_[at % mask_.size()]));
    }
  }

 private:
  using Mask = std::array<std::uint8_t, 4>;
  static constexpr std::uint8_t kWholeBinary = 0x82;
  static constexpr std::uint8_t kMasked = 0x80;
  static constexpr std::uint8_t kTwoByteSize = 126;
  static constexpr std::uint8_t kEightByteSize = 127;

  std::optional<ByteView> cut(ByteView& rest) override {
    if (!is_open_ && !cut_http_response(rest)) return std::nullopt;
    if (!rest.empty() && rest[0] != kWholeBinary) throw std::runtime_error("the server hung up");
    link::Reader reader{rest};
    reader.take(1);
    std::uint64_t size = reader.get<std::uint8_t>();
    if (size == kEightByteSize) {
      size = __builtin_bswap64(reader.get<std::uint64_t>());
    } else if (size == kTwoByteSize) {
      size = __builtin_bswap16(reader.get<std::uint16_t>());
    }
    return cut_body(reader, size, rest);
  }

  bool cut_http_response(ByteView& rest) {
    const ByteView accepted = bytes_of("HTTP/1.1 101");
    if (rest.size() >= accepted.size() && !std::ranges::equal(rest.first(accepted.size()), accepted)) {
      throw std::runtime_error("no WebSocket opens there: with --transport ws, ADDR is the server's HTTP port");
    }
    const auto end_of_headers = std::ranges::search(rest, bytes_of("\r\n\r\n"));
    is_open_ = !end_of_headers.empty();
    if (is_open_) rest = {end_of_headers.end(), rest.end()};
    return is_open_;
  }

  Mask mask_;
  bool is_open_ = false;
};

}  // namespace

std::unique_ptr<Line> tcp_line() { return std::make_unique<TcpLine>(); }

std::unique_ptr<Line> websocket_line(const link::Address& server, const std::string& room, std::uint32_t mask) {
  return std::make_unique<WebSocketLine>(server, room, mask);
}

}  // namespace driftlock::load
