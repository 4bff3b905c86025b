#include "shared/crypto/crypto.hpp"

#include <sodium.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace driftlock::crypto {
namespace {

// Every key comes from one of its callers, so this runs before the first cipher does.
void start_sodium() {
  if (sodium_init() < 0) std::abort();  // only if it cannot take a lock
}

// As Noise lays it out: four zero bytes, then the number, which is big-endian for AES.
auto wide_nonce(Cipher cipher, std::uint64_t nonce) {
  if (cipher == Cipher::aes256_gcm) nonce = __builtin_bswap64(nonce);
  return std::bit_cast<std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>>(
      std::array{0U, static_cast<std::uint32_t>(nonce), static_cast<std::uint32_t>(nonce >> 32)});
}

}  // namespace

Entropy::Entropy(const Key& seed) : seed_(seed) { start_sodium(); }

Entropy Entropy::from_system() {
  Entropy entropy{Key{}};
  randombytes_buf(entropy.seed_.data(), entropy.seed_.size());
  return entropy;
}

// Each draw replaces the seed, so a later look at memory does not give away earlier keys.
void Entropy::fill(std::span<std::uint8_t> out) {
  std::array<std::uint8_t, 2 * sizeof(Key)> stream{};
  randombytes_buf_deterministic(stream.data(), stream.size(), seed_.data());
  std::copy_n(stream.begin(), seed_.size(), seed_.begin());
  std::copy_n(stream.begin() + sizeof(Key), out.size(), out.begin());
  sodium_memzero(stream.data(), stream.size());
}

KeyPair KeyPair::from_secret(const Key& secret) {
  start_sodium();
  KeyPair pair{secret};
  crypto_scalarmult_base(pair.public_key.data(), secret.data());
  return pair;
}

std::optional<Key> KeyPair::agree(const Key& theirs) const {
  Key agreed{};
  if (crypto_scalarmult(agreed.data(), secret.data(), theirs.data()) != 0) return std::nullopt;
  return agreed;
}

bool has_aes256_gcm() {
  start_sodium();
  return crypto_aead_aes256gcm_is_available() == 1;
}

void encrypt(const CipherKey& with, std::uint64_t nonce, ByteView context, ByteView plain, std::uint8_t* out) {
  const auto run =
      with.cipher == Cipher::aes256_gcm ? crypto_aead_aes256gcm_encrypt : crypto_aead_chacha20poly1305_ietf_encrypt;
  run(out, nullptr, plain.data(), plain.size(), context.data(), context.size(), nullptr,
      wide_nonce(with.cipher, nonce).data(), with.key.data());
}

bool decrypt(const CipherKey& with, std::uint64_t nonce, ByteView context, ByteView encrypted, std::uint8_t* out) {
  const auto run =
      with.cipher == Cipher::aes256_gcm ? crypto_aead_aes256gcm_decrypt : crypto_aead_chacha20poly1305_ietf_decrypt;
  return encrypted.size() >= kTagBytes &&
         run(out, nullptr, nullptr, encrypted.data(), encrypted.size(), context.data(), context.size(),
             wide_nonce(with.cipher, nonce).data(), with.key.data()) == 0;
}

Digest sha256(ByteView first, ByteView second) {
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  for (const ByteView part : {first, second}) crypto_hash_sha256_update(&state, part.data(), part.size());
  Digest digest{};
  crypto_hash_sha256_final(&state, digest.data());
  return digest;
}

Digest hmac_sha256(ByteView key, ByteView first, ByteView second) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  for (const ByteView part : {first, second}) crypto_auth_hmacsha256_update(&state, part.data(), part.size());
  Digest digest{};
  crypto_auth_hmacsha256_final(&state, digest.data());
  return digest;
}

bool same_secret(ByteView a, ByteView b) {
  return a.size() == b.size() && (a.empty() || sodium_memcmp(a.data(), b.data(), a.size()) == 0);
}

std::string to_hex(ByteView bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

bool from_hex(std::string_view text, std::span<std::uint8_t> out) {
  return text.size() == 2 * out.size() &&
         sodium_hex2bin(out.data(), out.size(), text.data(), text.size(), nullptr, nullptr, nullptr) == 0;
}

}  // namespace driftlock::crypto
