// Noise_NX_25519_ChaChaPoly_SHA256, with no payload in the first message:
//   -> e
//   <- e, ee, s, es
#pragma once

#include <optional>

#include "shared/crypto/crypto.hpp"

namespace driftlock::link {

struct SessionKeys {
  crypto::CipherKey sending{};
  crypto::CipherKey receiving{};

  [[nodiscard]] SessionKeys for_use_with(crypto::Cipher cipher) const {
    return {{sending.key, cipher}, {receiving.key, cipher}};
  }
};

struct NoiseAnswer {
  Bytes message;
  SessionKeys keys;
};

struct NoiseOutcome {
  crypto::Key server_key{};
  Bytes payload;
  SessionKeys keys;
};

// The server's half. The first message is just `client_ephemeral`.
std::optional<NoiseAnswer> answer_noise(ByteView prologue, const crypto::Key& client_ephemeral,
                                        const crypto::KeyPair& identity, const crypto::KeyPair& ephemeral,
                                        ByteView payload);

// The client's half. Nothing unless `message` answers this very `ephemeral`.
std::optional<NoiseOutcome> finish_noise(ByteView prologue, const crypto::KeyPair& ephemeral, ByteView message);

}  // namespace driftlock::link
