#include "shared/link/handshake.hpp"

#include <doctest/doctest.h>

#include "shared/link/client_handshake.hpp"
#include "tests/fake/parts.hpp"

namespace driftlock::link {
namespace {

crypto::KeyPair pair_of(std::uint8_t every_byte) {
  crypto::Key secret{};
  secret.fill(every_byte);
  return crypto::KeyPair::from_secret(secret);
}

std::string sealed_sample(const crypto::CipherKey& key) {
  Bytes sealed(4 + crypto::kTagBytes);
  crypto::encrypt(key, 5, bytes_of("header"), bytes_of("text"), sealed.data());
  return crypto::to_hex(sealed);
}

NoiseAnswer sample_answer() {
  return *answer_noise(bytes_of("prologue"), pair_of(1).public_key, pair_of(3), pair_of(2), bytes_of("payload"));
}

}  // namespace

// The expected bytes are what dissononce 0.34.3, another implementation of Noise, gives for these keys.
TEST_CASE("the handshake is Noise_NX_25519_ChaChaPoly_SHA256") {
  const NoiseAnswer answer = sample_answer();
  CHECK(crypto::to_hex(answer.message) ==
        "ce8d3ad1ccb633ec7b70c17814a5c76ecd029685050d344745ba05870e587d590371d2a04ee5465efd1041627ed63aea0207f49e6617"
        "51190a4426a215ed69590532daf2273af7416ee79679fe5553090f9d05cc84583a9b5126b803060b137e4756782092462d");
  const auto outcome = finish_noise(bytes_of("prologue"), pair_of(1), answer.message);
  REQUIRE(outcome);
  CHECK(outcome->server_key == pair_of(3).public_key);
  CHECK(sealed_sample(outcome->keys.sending) == "763da8ccf376e35ceb4717e646bd9e488c58ca87");
  CHECK(sealed_sample(outcome->keys.receiving) == "ad1f2c301ae23fe62b8961141532cf3498e54f59");
  CHECK(answer.keys.sending == outcome->keys.receiving);
  CHECK(answer.keys.receiving == outcome->keys.sending);
}

TEST_CASE("a handshake fails if any byte is changed or missing, or a key is degenerate") {
  const Bytes message = sample_answer().message;
  for (std::size_t at = 0; at < message.size(); ++at) {
    Bytes changed = message;
    changed[at] ^= 1;
    CHECK_FALSE(finish_noise(bytes_of("prologue"), pair_of(1), changed));
    CHECK_FALSE(finish_noise(bytes_of("prologue"), pair_of(1), ByteView{message}.first(at)));
  }
  CHECK_FALSE(finish_noise(bytes_of("other"), pair_of(1), message));
  CHECK_FALSE(answer_noise({}, crypto::Key{}, pair_of(3), pair_of(2), {}));
}

TEST_CASE("an accept names a cipher only if it is AES, and a client takes that only if it offered it") {
  const Bytes plain{4, 3, 2, 1};
  const Bytes with_aes{4, 3, 2, 1, 1};
  CHECK(write_terms({0x01020304}) == plain);
  CHECK(write_terms({0x01020304, crypto::Cipher::aes256_gcm}) == with_aes);

  const Hello offer{.offers_aes = true};
  CHECK(read_terms(offer, plain).value().cipher == crypto::Cipher::chacha20_poly1305);
  CHECK(read_terms(offer, with_aes).value().cipher == crypto::Cipher::aes256_gcm);
  CHECK(read_terms(offer, with_aes).value().id == 0x01020304);
  CHECK_FALSE(read_terms({}, with_aes));
  for (const Bytes& wrong : {Bytes{}, Bytes{4, 3, 2}, Bytes{4, 3, 2, 1, 2}, Bytes{4, 3, 2, 1, 1, 0}})
    CHECK_FALSE(read_terms(offer, wrong));
}

TEST_CASE("a hello's offer is the lowest bit of the byte after its cookie, and the other bits are ignored") {
  constexpr std::size_t kOffersAt = 5 + 4 + 2 + 32 + 16;
  Datagram datagram;
  write_hello({.offers_aes = true}, datagram);
  CHECK(datagram.buffer[kOffersAt] == 1);
  datagram.buffer[kOffersAt] = 0xfe;
  CHECK_FALSE(read_hello(datagram.bytes()).value().offers_aes);
  datagram.buffer[kOffersAt] = 0xff;
  CHECK(read_hello(datagram.bytes()).value().offers_aes);
}

TEST_CASE("a cookie is good for one address and one hello, for 10 to 20 s") {
  const CookieSigner signer{crypto::Key{9}};
  Hello hello{.ephemeral = {1}};
  CHECK_FALSE(signer.verifies(fake::kStart, fake::stranger(1), hello));
  hello.cookie = signer.sign(fake::kStart, fake::stranger(1), hello);
  CHECK(signer.verifies(fake::kStart + 10s, fake::stranger(1), hello));
  CHECK_FALSE(signer.verifies(fake::kStart + 20s, fake::stranger(1), hello));
  CHECK_FALSE(signer.verifies(fake::kStart, fake::stranger(2), hello));
  CHECK_FALSE(signer.verifies(fake::kStart, fake::stranger(1, 5001), hello));
  hello.ephemeral[0] = 2;
  CHECK_FALSE(signer.verifies(fake::kStart, fake::stranger(1), hello));
}

TEST_CASE("a refusal is never longer than its hello, and counts only if it echoes it") {
  crypto::Entropy entropy = fake::entropy_from(1);
  ClientHandshake handshake{1, 7, entropy};
  Datagram datagram;
  REQUIRE(handshake.next_datagram(fake::kStart, datagram));
  const Hello hello = *read_hello(datagram.bytes());
  CHECK_FALSE(read_hello(datagram.bytes().first(datagram.size - 1)));

  write_refusal({.route = 7}, "blind", datagram);
  CHECK(std::holds_alternative<ClientHandshake::Pending>(handshake.receive(datagram.bytes())));
  write_refusal(hello, std::string(1000, 'x'), datagram);
  CHECK(datagram.size == kHelloBytes);
  CHECK(std::holds_alternative<ClientHandshake::Refused>(handshake.receive(datagram.bytes())));
}

}  // namespace driftlock::link
