#include "shared/link/noise.hpp"

#include <utility>

#include "shared/link/cursor.hpp"

namespace driftlock::link {
namespace {

constexpr std::string_view kProtocolName = "Noise_NX_25519_ChaChaPoly_SHA256";
static_assert(kProtocolName.size() == sizeof(crypto::Digest), "a name of this length is its own first hash");

// The specification's SymmetricState. In NX each key encrypts one thing, so every nonce is 0.
class Transcript {
 public:
  Transcript(ByteView prologue, const crypto::Key& client_ephemeral, const crypto::Key& server_ephemeral)
      : hash_(Reader{bytes_of(kProtocolName)}.get<crypto::Digest>()), chain_(hash_) {
    mix_hash(prologue);
    mix_hash(client_ephemeral);
    mix_hash({});  // the first message's payload
    mix_hash(server_ephemeral);
  }

  [[nodiscard]] bool mix_key(const std::optional<crypto::Key>& agreed) {
    if (agreed) std::tie(chain_, key_) = derive(*agreed);
    return agreed.has_value();
  }

  void encrypt_and_hash(ByteView plain, Bytes& out) {
    const std::size_t start = out.size();
    out.resize(start + plain.size() + crypto::kTagBytes);
    crypto::encrypt({key_}, 0, hash_, plain, &out[start]);
    mix_hash(ByteView{out}.subspan(start));
  }

  std::optional<Bytes> decrypt_and_hash(ByteView encrypted) {
    Bytes plain(encrypted.size());
    if (!crypto::decrypt({key_}, 0, hash_, encrypted, plain.data())) return std::nullopt;
    mix_hash(encrypted);
    plain.resize(encrypted.size() - crypto::kTagBytes);
    return plain;
  }

  // The client's sending key, then the server's.
  [[nodiscard]] std::pair<crypto::Key, crypto::Key> split() const { return derive({}); }

 private:
  void mix_hash(ByteView bytes) { hash_ = crypto::sha256(hash_, bytes); }

  [[nodiscard]] std::pair<crypto::Key, crypto::Key> derive(ByteView material) const {
    const crypto::Key extracted = crypto::hmac_sha256(chain_, material);
    const crypto::Key first = crypto::hmac_sha256(extracted, bytes_of("\x01"));
    return {first, crypto::hmac_sha256(extracted, first, bytes_of("\x02"))};
  }

  crypto::Digest hash_;
  crypto::Key chain_;
  crypto::Key key_{};
};

}  // namespace

std::optional<NoiseAnswer> answer_noise(ByteView prologue, const crypto::Key& client_ephemeral,
                                        const crypto::KeyPair& identity, const crypto::KeyPair& ephemeral,
                                        ByteView payload) {
  Transcript transcript{prologue, client_ephemeral, ephemeral.public_key};
  Bytes message(ephemeral.public_key.begin(), ephemeral.public_key.end());
  if (!transcript.mix_key(ephemeral.agree(client_ephemeral))) return std::nullopt;
  transcript.encrypt_and_hash(identity.public_key, message);
  if (!transcript.mix_key(identity.agree(client_ephemeral))) return std::nullopt;
  transcript.encrypt_and_hash(payload, message);
  const auto [from_client, from_server] = transcript.split();
  return NoiseAnswer{std::move(message), {{from_server}, {from_client}}};
}

std::optional<NoiseOutcome> finish_noise(ByteView prologue, const crypto::KeyPair& ephemeral, ByteView message) {
  Reader reader{message};
  const auto server_ephemeral = reader.get<crypto::Key>();
  const ByteView sealed_key = reader.take(sizeof(crypto::Key) + crypto::kTagBytes);
  Transcript transcript{prologue, ephemeral.public_key, server_ephemeral};
  if (!reader.ok() || !transcript.mix_key(ephemeral.agree(server_ephemeral))) return std::nullopt;

  const std::optional<Bytes> key_bytes = transcript.decrypt_and_hash(sealed_key);
  if (!key_bytes) return std::nullopt;
  const auto server_key = Reader{*key_bytes}.get<crypto::Key>();
  if (!transcript.mix_key(ephemeral.agree(server_key))) return std::nullopt;

  std::optional<Bytes> payload = transcript.decrypt_and_hash(reader.rest());
  if (!payload) return std::nullopt;
  const auto [from_client, from_server] = transcript.split();
  return NoiseOutcome{server_key, std::move(*payload), {{from_client}, {from_server}}};
}

}  // namespace driftlock::link
