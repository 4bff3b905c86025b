#include "server/app/secrets.hpp"

#include <fmt/core.h>

#include "shared/base/bad_input.hpp"
#include "shared/files/secret_file.hpp"

namespace driftlock::server {
namespace {

namespace fs = std::filesystem;

std::string fresh_secret() { return link::to_hex(link::Entropy::from_system().draw<link::Key>()); }

fs::path given_or_in_out(const std::string& given, const Options& options, const char* name) {
  if (!given.empty()) return given;
  std::error_code error;
  fs::create_directories(options.out, error);
  if (error) throw BadInput(fmt::format("--out: cannot make the folder {}: {}", options.out, error.message()));
  return fs::path{options.out} / name;
}

}  // namespace

std::string password_of(const Options& options) {
  if (options.password_file.empty()) return options.room.plain.password;
  if (!options.room.plain.password.empty()) throw BadInput("give --password or --password-file, not both");
  return first_line_of(options.password_file);
}

link::KeyPair identity_of(const Options& options) {
  const fs::path path = given_or_in_out(options.key_file, options, "server.key");
  link::Key secret{};
  if (!link::from_hex(kept_secret(path, fresh_secret()), secret)) {
    throw BadInput(path.string() + ":1: a key is 64 hexadecimal digits");
  }
  return link::KeyPair::from_secret(secret);
}

AdminToken admin_token_of(const Options& options) {
  AdminToken token{options.admin_token};
  if (token.text.empty()) {
    token.file = given_or_in_out(options.admin_token_file, options, "admin.token");
    token.text = kept_secret(token.file, fresh_secret());
  } else if (!options.admin_token_file.empty()) {
    throw BadInput("give --admin-token or --admin-token-file, not both");
  }
  // HTTP strips such spaces from a header, so nobody could ever present the token.
  if (token.text.starts_with(' ') || token.text.ends_with(' ')) {
    const std::string place = token.file.empty() ? "--admin-token" : token.file.string() + ":1";
    throw BadInput(place + ": the token must not begin or end with a space");
  }
  return token;
}

}  // namespace driftlock::server
