#include <stdexcept>

#include "client/load/line.hpp"

namespace driftlock::load {
namespace {

class UdpLine final : public Line {
 public:
  UdpLine(const client::Connection::Setup& setup, const link::Entropy& entropy) : connection_(setup, entropy) {}

  void prepare_for_use() const override { prefetch(*this); }

  bool receive(Instant at, ByteView bytes, const link::Deliver& deliver) override {
    const auto unless_closing = [&](ByteView message) {
      if (!connection_.closing()) deliver(message);
    };
    return connection_.receive(at, bytes, std::cref(unless_closing));
  }

  bool next_datagram(Instant now, link::Datagram& out) override {
    if (const auto& failure = connection_.failure()) throw std::runtime_error(*failure);
    return connection_.next_datagram(now, out);
  }

  void send(ByteView message) override { connection_.send(message); }
  void send_reliably(ByteView message) override { connection_.send_reliably(message); }
  void close(Instant latest) override { connection_.close(latest); }

  [[nodiscard]] bool closed() const override { return connection_.closed(); }
  [[nodiscard]] bool is_busy() const override { return connection_.is_busy(); }
  [[nodiscard]] std::optional<Duration> round_trip() const override { return connection_.quality().round_trip; }

 private:
  client::Connection connection_;
};

}  // namespace

std::unique_ptr<Line> udp_line(const client::Connection::Setup& setup, const link::Entropy& entropy) {
  return std::make_unique<UdpLine>(setup, entropy);
}

}  // namespace driftlock::load
