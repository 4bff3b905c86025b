// The datagrams that come before a link. The layouts of hello and refusal are the same in every protocol version, so
// that any two programs can tell each other that they differ.
#pragma once

#include <optional>

#include "shared/base/time.hpp"
#include "shared/link/datagram.hpp"
#include "shared/link/noise.hpp"

namespace driftlock::link {

// A hello is padded to this, and no answer is longer, so a forged source address amplifies nothing.
inline constexpr std::size_t kHelloBytes = 192;

using Cookie = std::array<std::uint8_t, 16>;

struct Hello {
  Route route = 0;
  std::uint16_t version = 0;
  crypto::Key ephemeral{};
  Cookie cookie{};  // zero until the server has given one
  bool offers_aes = false;
};

void write_hello(const Hello& hello, Datagram& out);
std::optional<Hello> read_hello(ByteView datagram);

// The server's three answers. Each begins by echoing a part of the hello that nobody off the path can know.
void write_cookie(const Hello& hello, const Cookie& cookie, Datagram& out);
void write_refusal(const Hello& hello, std::string_view reason, Datagram& out);
void write_accept(const Hello& hello, ByteView noise_message, Datagram& out);

struct Answer {
  Kind kind;
  ByteView body;
};

std::optional<Answer> read_answer(const Hello& hello, ByteView datagram);

// What an accept tells its client, under the handshake's encryption.
struct Terms {
  ConnectionId id = 0;
  crypto::Cipher cipher = crypto::Cipher::chacha20_poly1305;
};

Bytes write_terms(const Terms& terms);

// Nothing if they are malformed, or name a cipher that the hello did not offer.
std::optional<Terms> read_terms(const Hello& hello, ByteView payload);

// Binds the keys to the parts of the hello that travel in the clear. The offer is not among them: whoever alters it can
// only choose between two sound ciphers, or stop the handshake.
Bytes prologue_of(const Hello& hello);

// Proves, with no state for each client, that a hello's sender can hear at its address.
class CookieSigner {
 public:
  // A cookie is good for at least one period and at most two.
  static constexpr Duration kPeriod = 10s;

  explicit CookieSigner(const crypto::Key& secret) : secret_(secret) {}

  [[nodiscard]] Cookie sign(Instant now, const Address& from, const Hello& hello) const;
  [[nodiscard]] bool verifies(Instant now, const Address& from, const Hello& hello) const;

 private:
  crypto::Key secret_;
};

}  // namespace driftlock::link
