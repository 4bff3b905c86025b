// The few libsodium primitives that we use, over spans.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "shared/base/bytes.hpp"

namespace driftlock::crypto {

using Key = std::array<std::uint8_t, 32>;
using Digest = std::array<std::uint8_t, 32>;

inline constexpr std::size_t kTagBytes = 16;

// Unpredictable bytes from a seed. Production seeds it from the system; a test picks the seed, and so can replay.
class Entropy {
 public:
  explicit Entropy(const Key& seed);
  static Entropy from_system();

  template <class T>
  T draw() {
    static_assert(sizeof(T) <= sizeof(Key));
    T value{};
    fill({reinterpret_cast<std::uint8_t*>(&value), sizeof value});
    return value;
  }

 private:
  void fill(std::span<std::uint8_t> out);

  Key seed_;
};

// X25519.
struct KeyPair {
  Key secret{};
  Key public_key{};

  static KeyPair from_secret(const Key& secret);

  // Nothing if `theirs` is a point that would force a known outcome.
  [[nodiscard]] std::optional<Key> agree(const Key& theirs) const;
};

// Noise's two, with its nonces. The numbers are those on the wire.
enum class Cipher : std::uint8_t { chacha20_poly1305, aes256_gcm };

// It takes half the time on a short message, and is there only on a CPU with instructions for it.
bool has_aes256_gcm();

struct CipherKey {
  Key key{};
  Cipher cipher = Cipher::chacha20_poly1305;

  friend bool operator==(const CipherKey&, const CipherKey&) = default;
};

// `out` takes kTagBytes more, or fewer, than came in, and may begin where the input does.
void encrypt(const CipherKey& with, std::uint64_t nonce, ByteView context, ByteView plain, std::uint8_t* out);
[[nodiscard]] bool decrypt(const CipherKey& with, std::uint64_t nonce, ByteView context, ByteView encrypted,
                           std::uint8_t* out);

Digest sha256(ByteView first, ByteView second = {});
Digest hmac_sha256(ByteView key, ByteView first, ByteView second = {});

// Takes the same time wherever the two differ.
bool same_secret(ByteView a, ByteView b);

std::string to_hex(ByteView bytes);

// False unless the text is exactly the digits that fill `out`.
[[nodiscard]] bool from_hex(std::string_view text, std::span<std::uint8_t> out);

}  // namespace driftlock::crypto
