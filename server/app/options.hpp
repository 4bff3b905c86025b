// Every option of the server. Each is declared once, and is then a flag, a variable and a key of the config file.
#pragma once

#include <filesystem>

#include "server/app/logbook.hpp"
#include "server/core/quotas.hpp"
#include "server/core/settings.hpp"
#include "shared/content/built_in.hpp"
#include "shared/flags/command.hpp"
#include "shared/link/crypto.hpp"

namespace driftlock::server {

struct Options {
  link::Address game{link::Ip::v4({127, 0, 0, 1}), 7450};
  link::Address http{link::Ip::v4({127, 0, 0, 1}), 7451};
  std::size_t threads = 1;

  std::vector<std::string> tracks{kDefaultTrack};
  std::string rules_file;
  std::optional<int> laps;
  std::optional<float> finish_grace_s;

  RoomSettings room;  // all but what `room_settings` adds
  double lobby_wait_s = in_seconds(room.lobby_wait);
  double seat_timeout_s = in_seconds(room.seat_timeout);
  std::optional<double> stall_budget_s;
  std::string password_file;
  Limits limits;

  std::string out = "races";
  std::string key_file;
  LogLevel log_level = LogLevel::info;
  bool json = false;
  bool print_config = false;
  const Command* command = nullptr;

  void declare(Command& program);

  // These throw BadInput. The first loads the tracks, and the second makes the key if there is none.
  [[nodiscard]] RoomSettings room_settings(Logbook& log) const;
  [[nodiscard]] link::KeyPair identity() const;

  // As a config file that gives the same outcome, but for the password.
  [[nodiscard]] std::string as_toml() const;
};

}  // namespace driftlock::server
