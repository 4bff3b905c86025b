// Every option of the server. Each is declared once, and is then a flag, a variable and a key of the config file.
#pragma once

#include "server/app/log.hpp"
#include "server/core/quotas.hpp"
#include "server/ops/room_options.hpp"

namespace driftlock::server {

struct Options {
  link::Address game{link::Ip::loopback(), 7450};
  link::Address http{link::Ip::loopback(), 7451};
  std::string public_url;
  std::size_t threads = 1;
  bool agones = false;

  RoomOptions room;
  Limits limits;
  std::string password_file;
  std::string admin_token;
  std::string admin_token_file;
  std::string key_file;

  std::string out = "races";
  bool record = true;
  bool sync = true;
  std::size_t keep = 0;
  LogLevel log_level = LogLevel::info;
  std::optional<LogFormat> log_format;
  bool json = false;
  bool print_config = false;
  const Command* command = nullptr;

  void declare(Command& program);

  // As a config file that gives the same outcome, but for the secrets.
  [[nodiscard]] std::string as_toml() const;
};

}  // namespace driftlock::server
