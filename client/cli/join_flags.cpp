#include "client/cli/join_flags.hpp"

#include "shared/base/bad_input.hpp"
#include "shared/files/secret_file.hpp"
#include "shared/wire/names.hpp"

namespace driftlock {

void JoinFlags::declare(Command& command) {
  command.text("ADDR", address, "The server, as host:port or [v6]:port");
  command.text("--room", room, "The room to join; an unknown name opens it").shown_as("NAME");
  command.flag("--stay", stay, "Stay for the next races too");
  declare_secrets(command);
}

void JoinFlags::declare_secrets(Command& command) {
  command.text("--password", password, "The server's password");
  command.text("--password-file", password_file, "The same, kept out of the process list").shown_as("FILE");
  command.text("--server-key", server_key, "Talk only to the server that prints this key").shown_as("HEX");
}

client::ClientOptions JoinFlags::options(const std::string& name) const {
  if (const auto fault = wire::name_fault(name)) throw std::runtime_error("refused: the name " + *fault);
  if (const auto fault = wire::name_fault(room)) throw std::runtime_error("refused: the room's name " + *fault);
  client::ClientOptions made;
  made.join = {.room = room,
               .name = name,
               .password = password_file.empty() ? password : first_line_of(password_file),
               .stay = stay};
  if (made.join.password.size() > wire::kMaxTextBytes) throw BadInput("the password is over 1024 bytes");
  if (!server_key.empty() && !link::from_hex(server_key, made.server_key.emplace())) {
    throw BadInput("--server-key: must be 64 hexadecimal digits, not \"" + server_key + '"');
  }
  return made;
}

void run_clients(client::UdpClients& network, std::span<client::Client* const> clients, const JoinFlags& flags,
                 bool keep_seats) {
  const auto all_go = [clients, keep_seats] {
    for (client::Client* each : clients) keep_seats ? each->detach() : each->leave(std::chrono::steady_clock::now());
  };
  network.on_interrupt(all_go);
  while (network.run()) all_go();
  for (const client::Client* each : clients) {
    if (each->failure()) throw std::runtime_error(flags.address + ": " + *each->failure());
  }
}

}  // namespace driftlock
