// A link to one server that dials again when it breaks.
#pragma once

#include <optional>
#include <string>

#include "shared/link/dialler.hpp"
#include "shared/link/link.hpp"

namespace driftlock::client {

class Connection {
 public:
  static constexpr Duration kSilenceBeforeRedial = 5s;
  static constexpr Duration kRedialTime = 15s;

  struct Setup {
    std::uint16_t version = 0;
    link::Route route = 0;
    std::optional<link::Key> server_key;  // with none, the first one that answers is trusted from then on
    Duration dial_time{};
  };

  Connection(const Setup& setup, const link::Entropy& entropy);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() = default;

  // True if this opened a new link, on which the server knows nothing about us yet.
  bool receive(Instant now, ByteView datagram, const link::Deliver& deliver);
  bool next_datagram(Instant now, link::Datagram& out);
  [[nodiscard]] Instant next_wakeup() const;

  // The network says that nothing listens there. Anyone can forge that, so it counts only if the server is silent too.
  void note_unreachable(Instant now);

  // Both do nothing while there is no link.
  void send(ByteView message);
  void send_reliably(ByteView message);

  // For good, once the reliable messages are through or at `latest`.
  void close(Instant latest);
  void fail(std::string reason);

  [[nodiscard]] bool closing() const { return closing_; }
  [[nodiscard]] bool closed() const { return closing_ && (!link_ || link_->closed()); }
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
  [[nodiscard]] bool is_busy() const { return !link_ || link_->backlog() > 0; }
  [[nodiscard]] link::Quality quality() const { return link_ ? link_->quality() : link::Quality{}; }

 private:
  bool open(Instant now, const link::Dialler::Accepted& accepted);
  void redial(Instant now);
  [[nodiscard]] Instant redial_at() const;

  Setup setup_;
  link::Entropy entropy_;
  std::optional<link::Dialler> dialler_;
  std::optional<link::Link> link_;
  std::int64_t hellos_left_;  // not a deadline, which would run out while the program is busy with something else
  std::optional<Instant> opened_at_;
  bool closing_ = false;
  std::optional<std::string> failure_;
};

}  // namespace driftlock::client
