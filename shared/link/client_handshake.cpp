#include "shared/link/client_handshake.hpp"

#include "shared/link/cursor.hpp"

namespace driftlock::link {

ClientHandshake::ClientHandshake(std::uint16_t version, Route route, crypto::Entropy& entropy, bool offers_aes)
    : ephemeral_(crypto::KeyPair::from_secret(entropy.draw<crypto::Key>())),
      hello_{route, version, ephemeral_.public_key, {}, offers_aes} {}

ClientHandshake::Progress ClientHandshake::receive(ByteView datagram) {
  const std::optional<Answer> answer = read_answer(hello_, datagram);
  if (!answer) return Pending{};
  if (answer->kind == Kind::refusal) return Refused{{answer->body.begin(), answer->body.end()}};
  if (answer->kind == Kind::accept) return finish(answer->body);
  if (answer->kind == Kind::cookie) take_cookie(answer->body);
  return Pending{};
}

bool ClientHandshake::next_datagram(Instant now, Datagram& out) {
  if (now < hello_at_) return false;
  hello_at_ = now + kRetryInterval;
  write_hello(hello_, out);
  return true;
}

void ClientHandshake::take_cookie(ByteView body) {
  if (body.size() != sizeof(Cookie)) return;
  if (hello_.cookie == Cookie{}) hello_at_ = kAtOnce;  // only once, or a server could keep us spinning
  hello_.cookie = Reader{body}.get<Cookie>();
}

ClientHandshake::Progress ClientHandshake::finish(ByteView body) const {
  const std::optional<NoiseOutcome> outcome = finish_noise(prologue_of(hello_), ephemeral_, body);
  const std::optional<Terms> terms = outcome ? read_terms(hello_, outcome->payload) : std::nullopt;
  if (!terms) return Pending{};
  return Accepted{terms->id, outcome->server_key, outcome->keys.for_use_with(terms->cipher)};
}

}  // namespace driftlock::link
