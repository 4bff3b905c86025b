#include "shared/link/handshake.hpp"

#include <algorithm>

#include "shared/link/cursor.hpp"

namespace driftlock::link {
namespace {

using Magic = std::array<char, 4>;
using Echo = std::array<std::uint8_t, 8>;

constexpr Magic kMagic{'D', 'R', 'F', 'T'};
constexpr std::uint8_t kAesBit = 1;  // of a hello's offers

Echo echo_of(const Hello& hello) { return Reader{hello.ephemeral}.get<Echo>(); }

void write_answer(const Hello& hello, Kind kind, ByteView body, Datagram& out) {
  Writer writer{std::span{out.buffer}.first(kHelloBytes)};
  writer.put(ConnectionId{hello.route}, kind, echo_of(hello));
  writer.append(body.first(std::min(body.size(), writer.room())));
  out.size = writer.size();
}

}  // namespace

void write_hello(const Hello& hello, Datagram& out) {
  std::fill_n(out.buffer.begin(), kHelloBytes, 0);
  Writer{out.buffer}.put(ConnectionId{hello.route}, Kind::hello, kMagic, hello.version, hello.ephemeral, hello.cookie,
                         hello.offers_aes ? kAesBit : std::uint8_t{0});
  out.size = kHelloBytes;
}

std::optional<Hello> read_hello(ByteView datagram) {
  Reader reader{datagram};
  const Route route = route_of(reader.get<ConnectionId>());
  if (datagram.size() < kHelloBytes || reader.get<Kind>() != Kind::hello || reader.get<Magic>() != kMagic) {
    return std::nullopt;
  }
  return Hello{route, reader.get<std::uint16_t>(), reader.get<crypto::Key>(), reader.get<Cookie>(),
               (reader.get<std::uint8_t>() & kAesBit) != 0};
}

void write_cookie(const Hello& hello, const Cookie& cookie, Datagram& out) {
  write_answer(hello, Kind::cookie, cookie, out);
}

void write_refusal(const Hello& hello, std::string_view reason, Datagram& out) {
  write_answer(hello, Kind::refusal, bytes_of(reason), out);
}

void write_accept(const Hello& hello, ByteView noise_message, Datagram& out) {
  write_answer(hello, Kind::accept, noise_message, out);
}

std::optional<Answer> read_answer(const Hello& hello, ByteView datagram) {
  Reader reader{datagram};
  const auto id = reader.get<ConnectionId>();
  const auto kind = reader.get<Kind>();
  if (reader.get<Echo>() != echo_of(hello) || !reader.ok() || id != hello.route) return std::nullopt;
  return Answer{kind, reader.rest()};
}

// The handshake's own cipher goes without saying, for the clients that know no other.
Bytes write_terms(const Terms& terms) {
  Bytes payload(sizeof terms.id + sizeof terms.cipher);
  Writer{payload}.put(terms.id, terms.cipher);
  if (terms.cipher == Terms{}.cipher) payload.pop_back();
  return payload;
}

std::optional<Terms> read_terms(const Hello& hello, ByteView payload) {
  const auto id = Reader{payload}.get<ConnectionId>();
  if (payload.size() == sizeof id) return Terms{id};
  const Terms with_aes{id, crypto::Cipher::aes256_gcm};
  if (hello.offers_aes && std::ranges::equal(payload, write_terms(with_aes))) return with_aes;
  return std::nullopt;
}

Bytes prologue_of(const Hello& hello) {
  Bytes prologue(sizeof kMagic + sizeof hello.version + sizeof hello.route);
  Writer{prologue}.put(kMagic, hello.version, hello.route);
  return prologue;
}

Cookie CookieSigner::sign(Instant now, const Address& from, const Hello& hello) const {
  std::array<std::uint8_t, 64> space{};
  Writer claim{space};
  claim.put(now.time_since_epoch() / kPeriod, from.ip.bytes, from.port, hello.route, hello.ephemeral);
  return Reader{crypto::hmac_sha256(secret_, claim.written())}.get<Cookie>();
}

bool CookieSigner::verifies(Instant now, const Address& from, const Hello& hello) const {
  if (hello.cookie == Cookie{}) return false;
  return crypto::same_secret(hello.cookie, sign(now, from, hello)) ||
         crypto::same_secret(hello.cookie, sign(now - kPeriod, from, hello));
}

}  // namespace driftlock::link
