// The server's secrets, from wherever the options say. Each function throws BadInput.
#pragma once

#include <filesystem>

#include "server/app/options.hpp"
#include "shared/link/crypto.hpp"

namespace driftlock::server {

struct AdminToken {
  std::string text;
  std::filesystem::path file{};  // empty if it was given as text
};

std::string password_of(const Options& options);

// These two make their file if there is none.
link::KeyPair identity_of(const Options& options);
AdminToken admin_token_of(const Options& options);

}  // namespace driftlock::server
