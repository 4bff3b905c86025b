#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "shared/crypto/crypto.hpp"

namespace driftlock::link {
namespace {

using crypto::Cipher;

std::vector<Cipher> ciphers_here() {
  if (crypto::has_aes256_gcm()) return {Cipher::chacha20_poly1305, Cipher::aes256_gcm};
  return {Cipher::chacha20_poly1305};
}

}  // namespace

// The expected bytes are OpenSSL's, given the nonce as the Noise specification lays it out.
TEST_CASE("each cipher has Noise's nonce") {
  for (const Cipher cipher : ciphers_here()) {
    crypto::CipherKey key{.cipher = cipher};
    key.key.fill(7);
    Bytes sealed(4 + crypto::kTagBytes);
    crypto::encrypt(key, 0x0102030405060708, bytes_of("header"), bytes_of("text"), sealed.data());
    CHECK(crypto::to_hex(sealed) == (cipher == Cipher::aes256_gcm ? "a74e00043ed0b656c25793111269dc4b9b45508f"
                                                                  : "233ededc355218ddbe2a97f302851258f4838fb5"));
  }
}

TEST_CASE("each cipher works in place, and takes no altered bit") {
  crypto::Entropy entropy{crypto::Key{9}};
  for (const Cipher cipher : ciphers_here()) {
    for (std::size_t size = 0; size <= 1200; size += 25) {
      const crypto::CipherKey key{entropy.draw<crypto::Key>(), cipher};
      const auto nonce = entropy.draw<std::uint64_t>();
      Bytes plain(size);
      Bytes context(size % 35);
      for (Bytes* bytes : {&plain, &context})
        std::ranges::generate(*bytes, [&] { return entropy.draw<std::uint8_t>(); });

      Bytes sealed = plain;
      sealed.resize(size + crypto::kTagBytes);
      crypto::encrypt(key, nonce, context, ByteView{sealed}.first(size), sealed.data());
      Bytes opened(sealed.size());
      REQUIRE(crypto::decrypt(key, nonce, context, sealed, opened.data()));
      REQUIRE(std::ranges::equal(std::span{opened}.first(size), plain));

      REQUIRE_FALSE(crypto::decrypt(key, nonce + 1, context, sealed, opened.data()));
      sealed[nonce % sealed.size()] ^= static_cast<std::uint8_t>(1 << size % 8);
      Bytes refused(size);
      REQUIRE_FALSE(crypto::decrypt(key, nonce, context, sealed, refused.data()));
      // libsodium blanks the output, with a byte that depends on its version and the cipher.
      REQUIRE(std::ranges::adjacent_find(refused, std::not_equal_to{}) == refused.end());
      if (cipher == Cipher::chacha20_poly1305) REQUIRE(refused == Bytes(size));
    }
  }
}

}  // namespace driftlock::link
