// The client's side of a handshake: it says hello until the server accepts or refuses.
#pragma once

#include <string>
#include <variant>

#include "shared/link/handshake.hpp"

namespace driftlock::link {

class ClientHandshake {
 public:
  static constexpr Duration kRetryInterval = 200ms;

  struct Pending {};
  struct Refused {
    std::string reason;  // as it came, and not authenticated
  };
  struct Accepted {
    ConnectionId id;
    crypto::Key server_key;
    SessionKeys keys;
  };
  using Progress = std::variant<Pending, Refused, Accepted>;

  ClientHandshake(std::uint16_t version, Route route, crypto::Entropy& entropy,
                  bool offers_aes = crypto::has_aes256_gcm());

  Progress receive(ByteView datagram);
  bool next_datagram(Instant now, Datagram& out);
  [[nodiscard]] Instant next_wakeup() const { return hello_at_; }

 private:
  void take_cookie(ByteView body);
  [[nodiscard]] Progress finish(ByteView body) const;

  crypto::KeyPair ephemeral_;
  Hello hello_;
  Instant hello_at_ = kAtOnce;
};

}  // namespace driftlock::link
